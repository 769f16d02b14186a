from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_tour_runs_and_shows_its_charts_tables_and_dashboard(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert sum("image/png" in each for each in shown) == 2
    assert any("Sceptic" in each.get("text/html", "") for each in shown)
    assert "application/vnd.jupyter.widget-view+json" in shown[-1]
    assert "watch-page" in str(notebook.metadata["widgets"])
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []
