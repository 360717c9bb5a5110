"""A progress bar shows where a person watches, and never gets into a program's output."""

import sys

import ipykernel.iostream
import nbformat
import pytest
from nbclient import NotebookClient

from ldsviz.support.progress import progress


@pytest.mark.usefixtures("capsys")  # standard error is then no terminal, even under pytest -s
def test_a_script_that_has_imported_ipykernel_gets_no_bar():
    assert not isinstance(sys.stdout, ipykernel.iostream.OutStream)
    assert progress("compiling").disable


def test_a_cell_gets_a_bar_unless_a_widget_asks_for_the_work(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    cell = nbformat.v4.new_code_cell(
        "from ldsviz.support.progress import progress, silenced\n"
        "with silenced():\n"
        "    for_a_widget = progress('compiling')\n"
        "print(progress('compiling').disable, for_a_widget.disable)"
    )
    NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute()
    assert cell.outputs[0].text.split() == ["False", "True"]
