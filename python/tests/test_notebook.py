"""The example notebook, in a real kernel."""

import os

import pytest


def test_the_tour_runs_and_shows_its_pages(examples):
    if os.environ.get("CI") != "true":
        pytest.importorskip("nbclient")
        pytest.importorskip("ipykernel")
    import nbclient
    import nbformat

    notebook = nbformat.read(examples / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(examples))
    shown = [
        output.get("data", {}).get("text/html", "") for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum(page.startswith("<iframe srcdoc=") for page in shown) == 2
    assert "precision" in shown[-1]
