"""The life of the child process: threads, fork, spawn, Ctrl-C, and the death of either side."""

import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import assay
from assay import _worker
from assay.metrics import accuracy_score

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or needs a named pipe")


def right_of(rows):
    return accuracy_score(np.arange(rows) % 3, np.arange(rows) % 3, normalize=False)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def start(script, **options):
    command = [sys.executable, "-X", "dev", "-c", textwrap.dedent(script)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


@pytest.fixture
def endless(tmp_path):
    """A file that a job waits on for ever. Opening it to write returns once the job has begun."""
    os.mkfifo(tmp_path / "rows.csv")
    return tmp_path / "rows.csv"


def test_threads_get_their_own_answers():
    sizes = [*range(1, 200), 300_000, 2_000_000]
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(right_of, sizes)) == sizes
    assert len(_worker._pool._all) <= _worker._MOST_WORKERS


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_get_their_own_workers(method):
    assert right_of(5) == 5
    with multiprocessing.get_context(method).Pool(2) as pool, ThreadPoolExecutor(1) as thread:
        meanwhile = thread.map(right_of, range(1, 100))
        assert pool.map(right_of, range(100, 200)) == list(range(100, 200))
    assert list(meanwhile) == list(range(1, 100))


def test_a_child_that_died_while_idle_is_replaced():
    report = assay.evaluate(truth=[0, 1], pred=[0, 1])
    for worker in _worker._pool._idle:
        worker.process.kill()
        worker.process.wait()
    assert right_of(4) == 4 and report.accuracy == 1
    with pytest.raises(assay.WorkerError, match="Run the job again"):
        report.to_html()


@on_linux
def test_a_child_that_is_killed_at_work_is_an_exception(endless):
    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(assay.evaluate, endless)
        with endless.open("w"):
            [busy] = _worker._pool._all - set(_worker._pool._idle)
            busy.process.kill()
            with pytest.raises(assay.WorkerError, match="killed by signal 9"):
                call.result()
    assert right_of(4) == 4


@on_linux
def test_ctrl_c_stops_a_job_and_the_next_call_works(endless, tmp_path):
    script = f"""
        import signal, assay
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            assay.evaluate({str(endless)!r}, html={str(tmp_path / "page.html")!r})
        except KeyboardInterrupt:
            print(assay.metrics.accuracy_score([0, 1], [0, 0]))
    """
    with start(script, start_new_session=True) as python, endless.open("w"):
        os.killpg(python.pid, signal.SIGINT)  # as a terminal and Jupyter do
        assert python.communicate() == ("0.5\n", "")
    assert os.listdir(tmp_path) == ["rows.csv"]


@on_linux
@pytest.mark.parametrize("ending", ["pass", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_nothing_outlives_python(ending, endless, tmp_path):
    """One child is busy, one is idle, and a fork of Python lives on."""
    script = f"""
        import os, sys, threading, assay
        threading.Thread(target=assay.evaluate, args=[{str(endless)!r}], daemon=True).start()
        sys.stdin.readline()
        assay.metrics.accuracy_score(range(100_000), range(100_000))
        print(*(worker.process.pid for worker in assay._worker._pool._all), flush=True)
        if os.fork() == 0:
            sys.stdin.read()
            os._exit(0)
        {ending}
    """
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with start(script, stdin=subprocess.PIPE, env=os.environ | {"TMPDIR": str(scratch)}) as python, endless.open("w"):
        print(file=python.stdin, flush=True)
        children = python.stdout.readline().split()
        python.wait()
        assert len(children) == 2
        until(lambda: all(map(has_ended, children)))
    assert os.listdir(scratch) == []


@on_linux
def test_the_child_has_no_socket():
    assay.evaluate(truth=[0, 1], pred=[0, 1])
    files = [os.readlink(fd) for w in _worker._pool._idle for fd in Path(f"/proc/{w.process.pid}/fd").iterdir()]
    assert files and not any(name.startswith("socket:") for name in files)


@on_linux
def test_a_long_job_is_heard_from(endless, capsys):
    def feed():
        with endless.open("w") as rows:
            until(lambda: "assay eval" in capsys.readouterr().err)
            rows.write("label,pred\na,a\nb,b\n")

    threading.Thread(target=feed).start()
    assert assay.evaluate(endless, progress=True).rows == 2


def test_importing_starts_nothing_and_needs_only_numpy():
    script = """
        import sys, assay
        assert not assay._worker._pool._all
        assay.evaluate(truth=["a", "b"], pred=["a", "b"]).to_html()
        assay.Classifier().fit(["good", "bad"] * 5, [1, 0] * 5).predict(["good"])
        print(sorted(sys.modules.keys() & {"pandas", "polars", "pyarrow", "scipy", "sklearn"}))
    """
    assert start(script).communicate() == ("[]\n", "")


def test_a_program_that_is_missing_or_wrong_is_named(tmp_path):
    for program, said in (tmp_path / "absent", "cannot be started"), (sys.executable, "exited with status 2"):
        python = start(
            "import assay; assay.metrics.auc([0, 1], [0, 1])", env=os.environ | {"ASSAY_BINARY": str(program)}
        )
        assert said in python.communicate()[1]
