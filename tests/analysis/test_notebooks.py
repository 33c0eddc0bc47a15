from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["tune-a-rule", "read-a-campaign"])
def test_a_shipped_notebook_runs_and_is_stored_without_outputs(name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs" / f"{name}.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": ROOT / "docs"}}).execute()
    assert "text/html" in cells[0].outputs[0].data
    assert all(cell.outputs for cell in cells)
    assert any(
        "application/vnd.plotly.v1+json" in one.get("data", ()) for cell in cells for one in cell.outputs
    )
