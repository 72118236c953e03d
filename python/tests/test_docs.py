"""The Python blocks of the manual, as they are printed."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.filterwarnings("ignore::assay.AssayWarning")


def run_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for block in re.findall(r"(?ms)^```python\n(.*?)^```$", (ROOT / page).read_text("utf-8")):
        exec(block, names)
    return names


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md"])
def test_the_readme(page, capsys, monkeypatch):
    assert run_page(page, monkeypatch)["report"].rows == 60
    assert "weighted avg" in capsys.readouterr().out


def test_the_page_on_python(capsys, monkeypatch):
    names = run_page("docs/python.md", monkeypatch)
    assert capsys.readouterr().out.splitlines() == re.findall(
        r"(?m)^print.*  # (.*)", (ROOT / "docs/python.md").read_text("utf-8")
    )
    assert list(names["model"].classes_) == ["neg", "pos"]
