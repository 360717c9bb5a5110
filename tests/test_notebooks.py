"""The committed notebooks run, are up to date, and read without a kernel or a network."""

import re

import nbformat
import pytest

import ldsviz
import notebooks


@pytest.mark.parametrize("path", notebooks.NOTEBOOKS, ids=lambda path: path.stem)
def test_saved_outputs_are_fresh(path):
    saved = notebooks.words(nbformat.read(path, 4))
    assert notebooks.words(notebooks.executed(path)) == saved, "stale outputs; run: python start.py render"


@pytest.mark.parametrize("path", notebooks.NOTEBOOKS, ids=lambda path: path.stem)
def test_fit_to_share(path):
    notebook = nbformat.read(path, 4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "widgets" not in notebook.metadata
    assert not any(notebooks.WIDGET in output.get("data", {}) or output.get("name") == "stderr" for output in outputs)
    assert not re.search(r"/(home|root|tmp|usr|work)/|https?://", " ".join(notebooks.words(notebook)))
    assert "check_answer" in "".join(cell.source for cell in notebook.cells[-2:])
    for link in re.findall(
        r"\]\((.*?)\)", "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    ):
        assert (path.parent / link).exists()
    page = notebooks.as_html(path)
    assert "data:image/png" in page
    assert not re.search(r'src="http|import\("http|href="[^"]*ipynb"', page)


def test_an_exercise_checks_the_answer(capsys):
    ldsviz.check_answer(96, 96, "Count again.")
    assert "Right" in capsys.readouterr().out
    with pytest.raises(ldsviz.Error, match="84 is not it. Count again."):
        ldsviz.check_answer(84, 96, "Count again.")
