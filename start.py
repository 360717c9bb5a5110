"""Set ldsviz up in .venv, then run it. Needs only Python 3.11 or newer.

python start.py [lab] [FILE]   open JupyterLab on the first notebook
python start.py test           run the tests; further arguments go to pytest
python start.py render         run the notebooks and save their outputs
python start.py export         write the notebooks as HTML to html/
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = str(HOME / ("Scripts" if os.name == "nt" else "bin") / "python")
COMMANDS = {
    "lab": ["-m", "ldsviz", "lab", "--folder", str(ROOT / "notebooks")],
    "test": ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadgroup"],
    "render": [str(ROOT / "tools" / "notebooks.py"), "render"],
    "export": [str(ROOT / "tools" / "notebooks.py"), "export"],
}


def install(extra: str) -> None:
    """Does nothing if the same requirements were installed before."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = HOME / f"installed-{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not (HOME / "pyvenv.cfg").exists():
        venv.create(HOME, with_pip=True)
    print("Installing into .venv; the first time takes a few minutes.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".[{extra}]"]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]) or sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this
        sys.exit(__doc__)
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "lab"
    install("lab" if name == "lab" else "dev")
    command = [PYTHON, *COMMANDS[name], *arguments]
    if name != "lab":
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
