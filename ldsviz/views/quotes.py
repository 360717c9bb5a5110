"""The text of a program's source files. A file is quoted only if it is known to be the one that was compiled."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from ..api.load import folder
from ..ir import debug
from ..model import Module, per_module
from ..support.labels import printable

LARGEST_FILE = 8 << 20  # bytes
_TEXT_NAME = "cell"  # what debug info calls code that was given as text
_RENUMBERING = re.compile(r"(?m)^\s*#\s*(?:line\s+)?\d")


@per_module
def lines_of(module: Module, file: str) -> list[str]:
    """The lines of a file that debug info names; none if its text cannot be vouched for."""
    text = _as_compiled_here(module, file) or _with_its_checksum(module, file)
    if not text or _RENUMBERING.search(text):
        return []
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


def readable(line: str, longest: int = 200) -> str:
    shown = printable(line[: 2 * longest].expandtabs().rstrip())
    return shown if len(shown) <= longest else shown[:longest] + "…"


def _as_compiled_here(module: Module, file: str) -> str:
    named = (s for s in module.sources if file == (str(s.path.absolute()) if s.path else _TEXT_NAME))
    return next((source.text for source in named), "")


def _with_its_checksum(module: Module, file: str) -> str:
    records = debug.checksums(module).get(file, set())
    if len({checksum for _, _, checksum in records}) != 1:  # linked units may each have a file of this name
        return ""
    directory, function, checksum = min(records)
    for path in _places_to_look(module, directory, file):
        try:
            content = path.read_bytes() if path.is_file() and path.stat().st_size <= LARGEST_FILE else b""
        except (OSError, ValueError):
            continue
        if content and hashlib.new(function, content, usedforsecurity=False).hexdigest() == checksum:
            return content.decode(errors="replace")
    return ""


def _places_to_look(module: Module, directory: str, file: str) -> Iterator[Path]:
    yield Path(directory, file)
    folders = [source.directory for source in module.sources if source.directory]
    folders += [Path(name).parent for name in module.files]
    for near in dict.fromkeys([*folders, folder("data")]):
        yield near / file
        yield near / Path(file).name
