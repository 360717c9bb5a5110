"""Run the lessons: `render` saves their outputs, and `export` writes them to html/ as pages that work offline.

Two cell tags matter here. A `check` cell judges the reader's answer, so its output is not saved and no page has it.
A `raises-exception` cell compiles source: without a clang it says so, and the lesson goes on.
"""

import argparse
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import jinja2
import nbformat
from nbclient import NotebookClient
from nbconvert.filters import markdown2html_mistune, strip_ansi
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
GLOSSARY = ROOT / "notebooks" / "glossary.ipynb"
WIDGET = "application/vnd.jupyter.widget-view+json"
CHECK = "check"
NEEDS_CLANG = "raises-exception"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
PAGE_OF_EXPLORER = "display({'text/html': _.lowering.to_html(steps=True)}, raw=True)"
LANGUAGES = {"%%llvm": "llvm", "%%hip": "cpp"}


class Entry(NamedTuple):
    """A page, as the index and its neighbours link to it."""

    file: str
    title: str
    question: str


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, 4)


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def shows_explorer(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and cell.source.rpartition("\n")[2].startswith("ldsviz.explore(")


def run(notebook: NotebookNode, folder: Path = GLOSSARY.parent) -> NotebookNode:
    """Give a notebook fresh outputs. A saved widget would show as an error, so only its picture is kept."""
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(env=environment | {"TQDM_DISABLE": "1"}, cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if has_tag(cell, CHECK):
            cell.outputs = []
        elif cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if WIDGET not in output.get("data", {})]
            for output in cell.outputs:
                _describe_picture(output, cell)
    return notebook


def _describe_picture(output: NotebookNode, cell: NotebookNode) -> None:
    """A cell that plots has its alt text in its metadata. ldsviz's own displays bring theirs."""
    if "image/png" in output.get("data", {}):
        picture = output.metadata.setdefault("image/png", {})
        picture.setdefault("alt", cell.metadata.get("alt") or output.data["text/plain"])


def run_alive(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Like `run`, and each explorer's cell also gets `page`: the review page of the lowering that it shows."""
    lesson = notebook.cells
    askers = {cell.id: nbformat.v4.new_code_cell(PAGE_OF_EXPLORER) for cell in lesson if shows_explorer(cell)}
    notebook.cells = []
    for cell in lesson:
        notebook.cells.append(cell)
        if cell.id in askers:
            notebook.cells.append(askers[cell.id])
    run(notebook, folder)
    notebook.cells = lesson
    for cell in lesson:
        if cell.id in askers:
            cell.page = askers[cell.id].outputs[-1].data["text/html"]
    return notebook


def glossary() -> NotebookNode:
    """The manual's glossary as a notebook, so that it goes wherever the lessons are copied."""
    text = (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8")
    cell = nbformat.v4.new_markdown_cell(text.replace("](../notebooks/", "](").strip(), id="glossary")
    return nbformat.v4.new_notebook(cells=[cell], metadata=METADATA)


def render(path: Path) -> None:
    notebook = glossary() if path.name == GLOSSARY.name else run(read(path), path.parent)
    for cell in notebook.cells:
        if any(output.output_type == "error" for output in cell.get("outputs", [])):
            sys.exit(f"{path.name} was not saved, because this cell failed. Is there a clang?\n{cell.source}")
    nbformat.write(notebook, path)


def _entry(path: Path) -> Entry:
    title, _, rest = read(path).cells[0].source.partition("\n")
    question = re.match(r"\s*\*\*(.*?)\*\*", rest)
    return Entry(f"{path.stem}.html", title.lstrip("# "), question[1] if question else "")


def _prose(text: str) -> str:
    return markdown2html_mistune(re.sub(r"(\]\([\w-]+)\.ipynb", r"\1.html", text))


def _code(source: str) -> str:
    language = LANGUAGES.get(source.partition(" ")[0], "python")
    return markdown2html_mistune(f"````{language}\n{source}\n````")


def _fill(**values: object) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(prose=_prose, code=_code, strip_ansi=strip_ansi)
    template = environment.from_string(Path(__file__).with_name("lesson.html").read_text(encoding="utf-8"))
    return template.render(colours=HtmlFormatter().get_style_defs(".highlight"), **values)


def as_html(path: Path, notebook: NotebookNode) -> str:
    """A page that asks the network for nothing, and links to its neighbours."""
    names = [lesson.name for lesson in LESSONS]
    neighbours = {}
    if path.name in names:
        place = names.index(path.name)
        if place > 0:
            neighbours["previous"] = _entry(LESSONS[place - 1])
        if place + 1 < len(LESSONS):
            neighbours["next"] = _entry(LESSONS[place + 1])
    cells = [cell for cell in notebook.cells if not has_tag(cell, CHECK)]
    return _fill(title=_entry(path).title, cells=cells, **neighbours)


def index() -> str:
    return _fill(title="Where a GPU kernel's LDS goes", lessons=[_entry(path) for path in LESSONS])


def export(path: Path, folder: Path) -> None:
    notebook = read(path) if path.name == GLOSSARY.name else run_alive(read(path), path.parent)
    (folder / f"{path.stem}.html").write_text(as_html(path, notebook), encoding="utf-8")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["render", "export"])
    parser.add_argument("notebooks", nargs="*", type=Path, default=[*LESSONS, GLOSSARY])
    parser.add_argument("--folder", type=Path, default=ROOT / "html", help="where the export goes")
    options = parser.parse_intermixed_args(arguments)
    if options.action == "export":
        options.folder.mkdir(parents=True, exist_ok=True)
        (options.folder / "index.html").write_text(index(), encoding="utf-8")

    def write(path: Path) -> str:
        if options.action == "render":
            render(path)
        else:
            export(path, options.folder)
        return path.name

    with ThreadPoolExecutor(2) as pool:
        for name in pool.map(write, options.notebooks):
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
