"""`ldsviz lab`: the lessons in a folder of the user's own, or a notebook for the user's file, opened in JupyterLab."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..api.load import folder, load
from ..core.launch import Launch
from ..explain.formats import tag
from ..support.errors import Error
from ..support.limits import DEFAULT_LIMITS
from ..views.state import LIVE_MARK, START_FOLDER, View
from . import arguments

_WIDGET = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FOREWORD = "This is a still picture. Run > Run All Cells makes it live, with each kernel's source and what to change."
_AFTERWORD = (
    "Once the cell has run, `explorer.program` is the file, and `explorer.lowering` what "
    "is on show. The lessons are in the file browser, from [the first]({}) on."
)


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("lab", help="open JupyterLab on the lessons, or on a file of your own")
    parser.set_defaults(run=lab, output=None)
    parser.add_argument("file", nargs="?", metavar="FILE", help="open this in the explorer, not the first lesson")
    parser.add_argument(
        "--folder", default="ldsviz-notebooks", help="notebooks that are already there stay as they are"
    )
    parser.add_argument("--jupyter", default="", metavar="FLAGS", help="as in --jupyter='--no-browser --port=9000'")
    for add_group in (arguments.add_input, arguments.add_launch, arguments.add_lowering):
        add_group(parser)


def lab(args: Namespace) -> int:
    if args.file and not Path(args.file).is_file():
        raise Error(f"{args.file}: no such file")
    if not importlib.util.find_spec("jupyterlab"):
        raise Error("JupyterLab is not installed; run: python -m pip install jupyterlab")
    home = Path(args.folder)
    lessons = sorted(folder("notebooks").glob("*.ipynb"))
    notebook = _notebook_for(args, lessons[0].name) if args.file else None
    try:
        flags = shlex.split(args.jupyter)
        home.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            if not os.path.lexists(home / lesson.name):
                shutil.copyfile(lesson, home / lesson.name)
        first = _save(notebook, home, Path(args.file).name) if notebook else lessons[0].name
    except (OSError, ValueError) as error:
        raise Error(f"{home}: cannot start JupyterLab there: {error}") from None
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--allow-root")
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{quote(first)}"]
    command += [f"--ServerApp.jpserver_extensions={__name__}=True", *flags]
    environment = os.environ | {START_FOLDER: os.getcwd()}
    with subprocess.Popen(command, cwd=home, env=environment) as server:
        while server.returncode is None:
            try:
                server.wait()
            except KeyboardInterrupt:  # Jupyter gets it too, and asks before it stops
                continue
    return 2 if server.returncode > 0 else 0


def _notebook_for(args: Namespace, first_lesson: str) -> Any:
    """One cell that explores the file. It comes with its picture, so the answer is there before anything is run."""
    from nbformat import v4

    from ..views import pictures

    loading = arguments.loading(args)
    choices = arguments.choices(args)
    launch = arguments.launch(args)
    view = View(load(args.file, **loading), choices, Launch(**launch))
    try:
        parts = [pictures.Words(tag("p", tag("i", _FOREWORD))), *pictures.of_view(view).parts]
        outputs = [v4.new_output("display_data", part.data, metadata=part.metadata) for part in parts]
    except Error as error:  # the explorer offers other lowerings
        outputs = [v4.new_output("display_data", {"text/plain": str(error)})]

    usual = {
        "flags": "",
        "optimize": False,
        "limits": DEFAULT_LIMITS,
        "order": "llvm",
        "confirm": True,
    }
    spelled = [repr(args.file)]
    for name, value in (loading | choices | launch).items():
        if value != usual.get(name):
            spelled.append(f"{name}=ldsviz.{value!r}" if name == "limits" else f"{name}={value!r}")
    lines = [
        "import os, ldsviz",
        f"os.chdir({os.getcwd()!r})",
        f"explorer = ldsviz.explore({', '.join(spelled)})",
        "explorer",
    ]
    cells = [v4.new_code_cell("\n".join(lines), outputs=outputs), v4.new_markdown_cell(_AFTERWORD.format(first_lesson))]
    return v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def _save(notebook: Any, home: Path, stem: str) -> str:
    """Gives the name. It replaces only a notebook with the very same cells, so nothing that the user wrote is lost."""
    import nbformat

    def has_same_cells(path: Path) -> bool:
        try:
            old = nbformat.read(path, 4)
        except (OSError, ValueError, nbformat.ValidationError):
            return False
        return [cell.source for cell in old.cells] == [cell.source for cell in notebook.cells]

    stem = stem.lstrip(".")  # Jupyter serves no hidden file
    paths = (home / (f"{stem}.ipynb" if number == 1 else f"{stem}-{number}.ipynb") for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or has_same_cells(path))
    nbformat.write(notebook, path)
    return path.name


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter's server calls this."""
    server.contents_manager.register_pre_save_hook(_drop_live_explorers)


def _drop_live_explorers(model: dict[str, Any], **_: Any) -> None:
    """A saved widget is an error wherever its kernel is gone. The explorer's picture is in the next output."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(LIVE_MARK):
                output["data"].pop(_WIDGET, None)
