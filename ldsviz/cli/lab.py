"""`ldsviz lab`: the notebooks in a folder of the user's own, opened in JupyterLab."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from ..errors import Error
from ..program import folder


def lab(a: Namespace) -> int:
    if a.file and not Path(a.file).is_file():
        raise Error(f"{a.file}: no such file")
    if not importlib.util.find_spec("jupyterlab"):
        raise Error("JupyterLab is not installed; run: python -m pip install jupyterlab")
    home, notebooks = Path(a.folder), sorted(folder("notebooks").glob("*.ipynb"))
    try:
        home.mkdir(parents=True, exist_ok=True)
        for notebook in notebooks:
            if not os.path.lexists(home / notebook.name):
                shutil.copyfile(notebook, home / notebook.name)
        flags = shlex.split(a.jupyter)
    except (OSError, ValueError) as error:
        raise Error(f"{home}: cannot start JupyterLab there: {error}") from None
    flags += ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{notebooks[0].name}", *flags]
    environment = os.environ | ({"LDSVIZ_FILE": str(Path(a.file).resolve())} if a.file else {})
    with subprocess.Popen(command, cwd=home, env=environment) as server:
        while server.returncode is None:
            try:
                server.wait()
            except KeyboardInterrupt:  # Jupyter gets it too, and asks before it stops
                continue
    return 2 if server.returncode > 0 else 0
