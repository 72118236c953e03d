"""The child processes that do the work. internal/front/worker describes the protocol.

A call has a child to itself, and leaves it for the next. A call that is cut short, by Ctrl-C or anything else, closes
the child's stdin: the child then cancels its job and exits, as it does when Python dies.
"""

from __future__ import annotations

import atexit
import io
import json
import mmap
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._binary import find_binary
from ._errors import WorkerError

Json = dict[str, Any]
Span = tuple[int, int]
OnProgress = Callable[[list[Json]], None]
Reply = tuple[Json, list[bytearray], "Worker"]  # the header, the parts, and who sent them

_MOST_WORKERS = max(4, os.cpu_count() or 1)
KEPT_BYTES = 512 << 20  # a child that was sent more is let go, and its memory with it
_EXIT_SECONDS = 3  # a little more than the child gives a cancelled job
_FIRST_READ = 4096

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode
_decode = json.JSONDecoder().raw_decode


class Arrays:
    """The arrays of a request, and where each will lie in the shared file."""

    __slots__ = ("items", "size")

    def __init__(self) -> None:
        self.items: list[tuple[int, NDArray[Any], np.dtype[Any]]] = []
        self.size = 0

    def add(self, array: NDArray[Any], dtype: DTypeLike) -> Span:
        """The array is cast and laid out row after row as it is sent, in one pass."""
        dtype = np.dtype(dtype)
        at, length = self.size, array.size * dtype.itemsize
        self.items.append((at, array, dtype))
        self.size = (at + length + 7) & ~7
        return at, length

    def add_bytes(self, data: Any) -> Span:
        return self.add(np.frombuffer(data, np.uint8), np.uint8)


def _nameless_file() -> io.FileIO:
    """A file that the system removes when the last process closes it, however they end."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return io.FileIO(os.memfd_create("assay"), "r+")
    with tempfile.TemporaryFile(prefix="assay-") as file:
        return io.FileIO(os.dup(file.fileno()), "r+")


class Worker:
    def __init__(self) -> None:
        self.size = 0
        self.forgotten: list[int] = []  # pages that the child may drop
        self._memory: mmap.mmap | None = None
        binary = find_binary()
        self._shared, self._stderr = _nameless_file(), _nameless_file()
        # The child is kept out of the terminal's reach: Ctrl-C is for Python to handle.
        platform: Json
        if sys.platform == "win32":
            import msvcrt

            self._handle = msvcrt.get_osfhandle(self._shared.fileno())
            os.set_handle_inheritable(self._handle, True)
            platform = {
                "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [self._handle]}),
                "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW,
            }
        else:
            self._handle = self._shared.fileno()
            platform = {"pass_fds": [self._handle], "start_new_session": True}
        try:
            self.process = subprocess.Popen(
                [binary, "worker"],
                bufsize=0,  # a buffer has a lock, which a fork may copy while it is held
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                cwd=os.path.abspath(os.sep),  # so as to hold no folder in use
                **platform,
            )
        except OSError as error:
            self._shared.close()
            self._stderr.close()
            raise WorkerError(f"{binary} cannot be started: {error}") from error
        self._requests = cast(io.FileIO, self.process.stdin)
        self._replies = cast(io.FileIO, self.process.stdout)
        self._unread = b""

    def send(self, request: Json, arrays: Arrays) -> None:
        if self._memory is None or arrays.size > self.size:
            self._memory = self._map(max(arrays.size, min(2 * self.size, KEPT_BYTES), 1 << 16))
        for at, array, dtype in arrays.items:
            np.ndarray(array.shape, dtype, self._memory, at)[...] = array
        request["handle"], request["size"], request["used"] = self._handle, self.size, arrays.size
        if self.forgotten:
            request["forget"] = [self.forgotten.pop() for _ in range(len(self.forgotten))]
        line = (_encode(request) + "\n").encode()
        try:
            while line:
                line = line[self._requests.write(line) :]
        except OSError as error:  # a broken pipe, which Windows calls an invalid argument
            raise EOFError from error

    def _map(self, size: int) -> mmap.mmap:
        if sys.platform == "win32":
            memory = mmap.mmap(self._shared.fileno(), size)  # which makes the file longer
        else:
            self._shared.truncate(size)
            memory = mmap.mmap(self._shared.fileno(), size, mmap.MAP_SHARED | getattr(mmap, "MAP_POPULATE", 0))
        self.size = size
        return memory

    def receive(self, on_progress: OnProgress | None) -> Reply:
        while True:
            header: Json = _decode(self._read(int.from_bytes(self._read(4), "little")).decode())[0]
            if "working" not in header:
                return header, [self._read(length) for length in header.get("lengths", ())], self
            if on_progress:
                on_progress(header.get("tasks", []))

    def _read(self, length: int) -> bytearray:
        """A short reply takes one system call in all, and a long part is read into its place."""
        if length and not self._unread:
            self._unread = self._replies.read(_FIRST_READ)
        start, self._unread = self._unread[:length], self._unread[length:]
        if len(start) == length:
            return bytearray(start)
        data = bytearray(length)
        data[: len(start)] = start
        rest = memoryview(data)[len(start) :]
        while rest:
            if not (count := self._replies.readinto(rest)):
                raise EOFError
            rest = rest[count:]
        return data

    def stop(self) -> str:
        """End the child, and return what it wrote to stderr."""
        self._requests.close()
        self._replies.close()
        try:
            self.process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:  # also after a second Ctrl-C
            self.process.kill()
            self.process.wait()
        self._stderr.seek(0)
        said = self._stderr.read(2000).decode(errors="replace").strip()
        self.close()
        return said

    def close(self) -> None:
        self._memory = None
        for file in self._requests, self._replies, self._shared, self._stderr:
            file.close()


class _Pool:
    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
        self._starting = threading.RLock()  # held across a fork, which must not copy pipes that are not yet in _all
        self._turns: queue.SimpleQueue[None] = queue.SimpleQueue()
        for _ in range(_MOST_WORKERS):
            self._turns.put(None)

    def call(
        self, request: Json, arrays: Arrays, on_progress: OnProgress | None = None, *, to: Worker | None = None
    ) -> Reply:
        """Send a request to any child, or to the one that has kept something."""
        turns = self._turns
        turns.get()
        try:
            worker = self._take_any() if to is None else self._take(to)
            try:
                worker.send(request, arrays)
                reply = worker.receive(on_progress)
            except EOFError as error:
                raise WorkerError(self._explain_death(worker)) from error
            except BaseException:
                self._stop(worker)
                raise
            if worker.size > KEPT_BYTES:
                self._stop(worker)
            else:
                self._idle.append(worker)
            return reply
        finally:
            turns.put(None)

    def _take_any(self) -> Worker:
        while True:
            try:
                worker = self._idle.pop()
            except IndexError:
                break
            if worker.process.poll() is None:
                return worker
            self._stop(worker)
        with self._starting:
            worker = Worker()
            self._all.add(worker)
        return worker

    def _take(self, worker: Worker) -> Worker:
        while worker in self._all:
            try:
                self._idle.remove(worker)
                return worker
            except ValueError:  # another thread has it
                time.sleep(0.001)
        raise WorkerError("the worker process that kept this result has ended. Run the job again")

    def _stop(self, worker: Worker) -> str:
        try:
            return worker.stop()
        finally:
            self._all.discard(worker)

    def _explain_death(self, worker: Worker) -> str:
        said, status = self._stop(worker), worker.process.returncode
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        why = ", as happens when memory runs out" if status == -9 else ""
        return f"assay's worker process {how}{why}. The next call starts a new one" + (said and f". It said:\n{said}")

    def before_fork(self) -> None:
        self._starting.acquire()

    def after_fork_in_parent(self) -> None:
        self._starting.release()

    def after_fork_in_child(self) -> None:
        """The children are the parent's. Holding their pipes would keep them alive after it."""
        for worker in self._all:
            worker.process.returncode = 0  # so that Popen neither waits for it nor warns of it
            worker.close()
        self._reset()

    def at_exit(self) -> None:
        """A child that is busy for a daemon thread ends when Python's exit closes its stdin."""
        while self._idle:
            self._stop(self._idle.pop())


_pool = _Pool()
call = _pool.call
atexit.register(_pool.at_exit)
if sys.platform != "win32":
    os.register_at_fork(
        before=_pool.before_fork, after_in_parent=_pool.after_fork_in_parent, after_in_child=_pool.after_fork_in_child
    )
