"""Run the lessons: `render` saves their outputs, and `export` writes them to html/ as pages that work offline.

The export takes the copies in ldsviz-notebooks/, which JupyterLab edits, where they differ from those in notebooks/.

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
from nbclient.exceptions import CellExecutionError
from nbconvert.filters import markdown2html_mistune, strip_ansi
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from ldsviz.views.state import START_FOLDER

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
GLOSSARY = ROOT / "notebooks" / "glossary.ipynb"
LAB_FOLDER = ROOT / "ldsviz-notebooks"  # which start.py opens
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
    try:
        return nbformat.read(path, 4)
    except (OSError, ValueError, nbformat.ValidationError) as error:
        sys.exit(f"{path} cannot be read as a notebook: {error}")


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def shows_explorer(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and cell.source.rpartition("\n")[2].startswith("ldsviz.explore(")


def run(notebook: NotebookNode, folder: Path = GLOSSARY.parent) -> NotebookNode:
    """Give a notebook fresh outputs. A saved widget would show as an error, so only its picture is kept."""
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(env={START_FOLDER: os.getcwd()} | environment | {"TQDM_DISABLE": "1"}, cwd=folder)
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
    lesson = [cell for cell in notebook.cells if not has_tag(cell, CHECK)]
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


def as_taught(lab_folder: Path) -> list[Path]:
    """The lessons and the glossary, with a teacher's copy in place of each that was edited, and the teacher's own."""

    def cells(path: Path) -> list[tuple[str, str]]:
        return [(cell.cell_type, cell.source) for cell in read(path).cells if not has_tag(cell, CHECK)]

    course = {path.name: path for path in [*LESSONS, GLOSSARY]}
    for copy in sorted(lab_folder.glob("*.ipynb")):
        if copy.name not in course and not re.match(r"\d\d-", copy.name):
            print(f"{copy} is left out, as its name does not begin with a lesson's number, such as 15-.")
        elif copy.name not in course or cells(copy) != cells(course[copy.name]):
            course[copy.name] = copy
    return [course[name] for name in sorted(course)]


def _entry(path: Path) -> Entry:
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^# (.*)\s*(?:\*\*(.*?)\*\*)?", prose)
    title, question = heading.groups("") if heading else (path.stem, "")
    return Entry(f"{path.stem}.html", title, question)


def _prose(text: str, attachments: dict[str, dict[str, str]] | None = None) -> str:
    for name, pictures in (attachments or {}).items():
        for kind, data in pictures.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    return markdown2html_mistune(re.sub(r"(\]\([\w-]+)\.ipynb", r"\1.html", text))


def _code(source: str) -> str:
    language = LANGUAGES.get(source.partition(" ")[0], "python")
    return markdown2html_mistune(f"````{language}\n{source}\n````")


def _fill(**values: object) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(prose=_prose, code=_code, strip_ansi=strip_ansi)
    template = environment.from_string(Path(__file__).with_name("lesson.html").read_text(encoding="utf-8"))
    return template.render(colours=HtmlFormatter().get_style_defs(".highlight"), **values)


def as_html(path: Path, notebook: NotebookNode, lessons: list[Path] = LESSONS) -> str:
    """A page that asks the network for nothing, and links to its neighbours."""
    names = [lesson.name for lesson in lessons]
    neighbours = {}
    if path.name in names:
        place = names.index(path.name)
        if place > 0:
            neighbours["previous"] = _entry(lessons[place - 1])
        if place + 1 < len(lessons):
            neighbours["next"] = _entry(lessons[place + 1])
    cells = [cell for cell in notebook.cells if not has_tag(cell, CHECK)]
    return _fill(title=_entry(path).title, cells=cells, **neighbours)


def index(lessons: list[Path]) -> str:
    return _fill(title="Where a GPU kernel's LDS goes", lessons=[_entry(path) for path in lessons])


def export(path: Path, folder: Path, lessons: list[Path]) -> None:
    notebook = read(path)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        run_alive(notebook, path.parent)
    (folder / f"{path.stem}.html").write_text(as_html(path, notebook, lessons), encoding="utf-8")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["render", "export"])
    parser.add_argument("notebooks", nargs="*", type=Path, default=[], help="only these files")
    parser.add_argument("--folder", type=Path, default=ROOT / "html", help="where the export goes")
    parser.add_argument("--edits", type=Path, default=LAB_FOLDER, help="the folder that JupyterLab was opened in")
    options = parser.parse_intermixed_args(arguments)
    is_export = options.action == "export"
    course = as_taught(options.edits) if is_export else [*LESSONS, GLOSSARY]
    lessons = [path for path in course if path.name != GLOSSARY.name]
    if is_export:
        options.folder.mkdir(parents=True, exist_ok=True)
        (options.folder / "index.html").write_text(index(lessons), encoding="utf-8")

    def write(path: Path) -> str:
        try:
            if is_export:
                export(path, options.folder, lessons)
            else:
                render(path)
        except CellExecutionError as error:
            sys.exit(f"{path} was not written. {strip_ansi(str(error))}")
        return path.name if path.resolve().parent == GLOSSARY.parent else f"{path.name}, as it is in {path.parent}"

    with ThreadPoolExecutor(2) as pool:
        for line in pool.map(write, options.notebooks or course):
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
