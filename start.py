"""Set ldsviz up in .venv, then run it. Needs only Python 3.11 or newer.

python start.py [lab] [FILE]   open JupyterLab on FILE, or on the first lesson; flags go to `ldsviz lab`
python start.py test           run the tests, without the long sweeps unless -m is given; arguments go to pytest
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
    "lab": ["-m", "ldsviz", "lab", "--folder", str(ROOT / "ldsviz-notebooks")],
    "test": ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadgroup"],
    "render": [str(ROOT / "tools" / "notebooks.py"), "render"],
    "export": [str(ROOT / "tools" / "notebooks.py"), "export"],
}


def install(extra: str) -> bool:
    """Whether it succeeded. Does nothing if the same requirements were installed before."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = HOME / f"installed-{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return True
    if not (HOME / "pyvenv.cfg").exists():
        venv.create(HOME, with_pip=True)
    print(f"Installing ldsviz[{extra}] into .venv; the first time takes a few minutes.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".[{extra}]"]
    if subprocess.call(pip, cwd=ROOT):
        return False
    stamp.write_bytes(wanted)
    return True


def needs_clang() -> bool:
    """Whether a %%hip cell would find no compiler. CI tests the packaged one in any case."""
    if os.environ.get("CI") or (HOME / "installed-clang").exists():
        return True
    question = "import sys; from ldsviz.inputs import toolchain; sys.exit(not toolchain.has_clang('gfx942'))"
    return subprocess.call([PYTHON, "-c", question], cwd=ROOT) != 0


def command_for(name: str, arguments: list[str]) -> list[str]:
    chooses_marks = any(argument.startswith("-m") for argument in arguments)
    marks = ["-m", "not thorough"] if name == "test" and not chooses_marks else []
    return [PYTHON, *COMMANDS[name], *marks, *arguments]


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]) or sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this
        sys.exit(__doc__)
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "lab"
    if not install("lab" if name == "lab" else "dev"):
        sys.exit("The installation failed; pip's message is above.")
    if needs_clang() and not install("clang"):
        print("No clang could be installed, so IR and binaries will open but source will not.", file=sys.stderr)
    command = command_for(name, arguments)
    if name != "lab":
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
