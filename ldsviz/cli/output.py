"""Where results, pictures and messages go."""

import io
import os
import shlex
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import combinations
from pathlib import Path

from ..builds.files import inputs_of
from ..explain.results import Result
from ..inputs import read_log
from ..inputs.entries import response_files
from ..support.errors import Error
from ..support.labels import printable

_FORMAT_OF_SUFFIX = {".html": "html", ".htm": "html", ".json": "json", ".csv": "csv", ".md": "markdown"}
_PICTURE_FORMATS = ("png", "svg", "pdf", "eps", "jpg", "jpeg", "webp")
_OUTPUT_FLAGS = {"output": "-o", "plot": "--plot", "patch": "--patch"}


def say(kind: str, messages: Iterable[str]) -> None:
    """Messages go to standard error, where no name in them may steer the terminal."""
    for message in messages:
        lines = map(printable, message.split("\n"))
        print(f"ldsviz: {kind}: " + "\n".join(lines), file=sys.stderr)


def show(args: Namespace, result: Result, warnings: Iterable[str] = ()) -> None:
    """Write a result, after its warnings. One that it holds is not said again where both streams meet the same eyes."""
    is_one_stream = args.output is None and args.format != "csv" and os.path.sameopenfile(1, 2)
    say("warning", (warning for warning in warnings if not (is_one_stream and warning in result.notes)))
    text = repr(result) if args.format == "table" else getattr(result, f"to_{args.format}")()
    write(text, args.output)


def draw(args: Namespace, name: str, subject: object) -> None:
    """Draw with the function of `ldsviz.plot` that has this name, if a picture was asked for."""
    if not args.plot:
        return
    from .. import plot

    suffix = Path(args.plot).suffix.lower().removeprefix(".")
    if suffix and suffix not in _PICTURE_FORMATS:
        say("warning", [f"{args.plot} is written as PNG; its name may end in {', '.join(_PICTURE_FORMATS)}"])
    picture = io.BytesIO()
    figure = getattr(plot, name)(subject).figure.figure
    figure.savefig(picture, format=suffix if suffix in _PICTURE_FORMATS else "png")
    write(picture.getvalue(), args.plot)


@contextmanager
def guarding_inputs(args: Namespace) -> Iterator[None]:
    """No output may replace an input, or another output. Headers are known only once clang has read them."""
    named = {flag: getattr(args, name, None) for name, flag in _OUTPUT_FLAGS.items()}
    outputs = {flag: name for flag, name in named.items() if name not in (None, "-")}
    for (flag, name), (other_flag, other) in combinations(outputs.items(), 2):
        if os.path.realpath(name) == os.path.realpath(other):
            raise Error(f"{name}: {flag} and {other_flag} name the same file")
    existing = [name for name in outputs.values() if os.path.isfile(name)]
    inputs = list(_inputs(args)) if existing else []
    for name in existing:
        _refuse_if_among(name, inputs)
    _warn_of_suffix(args)
    folders = {Path(), *(path for path in inputs if os.path.isdir(path))}
    with read_log.kept(folders) if existing else nullcontext():
        yield


def _refuse_if_among(output: str, inputs: Iterable[Path]) -> None:
    written = os.stat(output)
    for path in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(os.fstat(0) if str(path) == "-" else os.stat(path), written):
                raise Error(f"{output}: this is an input file; choose another output")


def _warn_of_suffix(args: Namespace) -> None:
    implied = _FORMAT_OF_SUFFIX.get(Path(args.output or "").suffix.lower())
    if implied and getattr(args, "format", implied) != implied:
        advice = f"give --format {implied}"
        if implied == "html" and args.command not in ("report", "diff"):
            advice = "only report and diff have --format html"
        say("warning", [f"{args.output} is written in the format {args.format}, whatever its name; {advice}"])


def _inputs(args: Namespace) -> Iterator[Path]:
    programs = [name for name in (args.clang, getattr(args, "llc", None)) if name]
    yield from inputs_of([*args.files, *programs])
    for name in ("clang_flags", "old_clang_flags", "new_clang_flags"):
        with suppress(ValueError):  # it is reported when the flags are used
            yield from response_files(shlex.split(getattr(args, name, None) or ""), Path())


def write(content: str | bytes, output: str | None) -> None:
    data = content if isinstance(content, bytes) else (content.rstrip("\n") + "\n").encode(errors="backslashreplace")
    if output is None or output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    if os.path.isfile(output):
        _refuse_if_among(output, read_log.files())
    try:
        is_device_or_pipe = os.path.exists(output) and not os.path.isfile(output)
        if is_device_or_pipe:
            Path(output).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(output)), data)
    except OSError as error:
        raise Error(f"{output}: cannot write it: {error.strerror}") from None


def _replace(path: Path, data: bytes) -> None:
    """A file is replaced only once its new content is whole."""
    draft = path.with_name(f".ldsviz-{os.getpid()}")
    try:
        draft.write_bytes(data)
        if os.path.lexists(path):
            shutil.copymode(path, draft)  # which fails on a loop of links
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
