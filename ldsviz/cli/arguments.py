"""The flags that commands share, and the Python arguments that they stand for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..api.program import LOWERING_ARGUMENTS
from ..core.launch import LAUNCH_ARGUMENTS
from ..core.layout.policies import ORDERS
from ..core.lowering.releases import RELEASES
from ..core.lowering.strategies import STRATEGIES, settings
from ..support.limits import DEFAULT_LIMITS, Limits

TABLE_FORMATS = ("table", "json", "csv", "markdown")
WITH_HTML = (*TABLE_FORMATS, "html")
COMPARABLE: dict[str, Iterable[Any]] = {"strategy": STRATEGIES, "order": ORDERS, "llvm": RELEASES}


def natural(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _shape(text: str) -> int | tuple[int, ...]:
    sizes = tuple(map(natural, text.lower().split("x")))
    return sizes[0] if len(sizes) == 1 else sizes


def _assignment(text: str) -> tuple[str, int]:
    name, _, number = text.rpartition("=")
    return name, natural(number)


def _argument(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value) if "." in value else int(value, 0)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} gives no number; write NAME=4096") from None


def split_items(text: str) -> list[str]:
    """Split at commas, but not within brackets: a label or a type may have template arguments."""
    is_balanced = text.count("<") == text.count(">")  # if not, they are shifts
    opening = "([<" if is_balanced else "(["
    closing = ")]>" if is_balanced else ")]"
    items = [""]
    depth = 0
    for character in text:
        depth += (character in opening) - (character in closing)
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items]


# The flags that `diff` also takes for one side alone.
BY_SIDE: dict[str, dict[str, Any]] = {
    "strategy": {"choices": STRATEGIES},
    "order": {"choices": ORDERS},
    "llvm": {"type": int, "choices": RELEASES, "metavar": f"{min(RELEASES)}..{max(RELEASES)}"},
    "target": {"metavar": "GPU"},
    "clang_flags": {"metavar": "FLAGS"},
    "workgroup_size": {"type": _shape, "metavar": "N|XxY[xZ]"},
    "dynamic_lds": {"type": natural, "metavar": "BYTES"},
}


def given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name, None) is not None}


def add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--target", **BY_SIDE["target"], help="the GPU, such as gfx942; default: the file's own, or its first")
    add("--clang", metavar="PATH", help="the compiler for source; default: the newest on PATH")
    add("--rocm", metavar="DIR", help="the ROCm whose headers to use, or none for the stand-in; default: any installed")
    add("--clang-flags", **BY_SIDE["clang_flags"], default="", help="for source: --clang-flags='-Iinclude -DN=4'")
    add("--optimize", action="store_true", help="run -O2 first, for IR from -save-temps")
    seconds: dict[str, Any] = {"type": float, "metavar": "SECONDS"}
    add("--timeout", **seconds, default=DEFAULT_LIMITS.seconds, help="for each run of LLVM or clang")
    add(
        "--confirm-timeout",
        **seconds,
        default=DEFAULT_LIMITS.confirm_seconds,
        help="for the compile that counts registers",
    )
    add("--max-file-size", type=natural, default=DEFAULT_LIMITS.file_size, metavar="BYTES")
    add("--max-unpacked-size", type=natural, default=DEFAULT_LIMITS.unpacked_size, metavar="BYTES")
    add("--max-memory", type=natural, default=DEFAULT_LIMITS.memory, metavar="BYTES", help="for LLVM's process")


def loading(args: Namespace) -> dict[str, Any]:
    """The arguments of `load`."""
    limits = Limits(
        file_size=args.max_file_size,
        unpacked_size=args.max_unpacked_size,
        seconds=args.timeout,
        memory=args.max_memory,
        confirm_seconds=args.confirm_timeout,
    )
    return {**given(args, ["target", "clang", "rocm", "optimize"]), "flags": args.clang_flags, "limits": limits}


def add_lowering(parser: ArgumentParser) -> None:
    """Two groups, which `--help` lists last."""
    add = parser.add_argument_group("registers (default: counted, by one compile)").add_argument
    add("--no-measure", dest="measure", action="store_false", default=None, help="leave registers out")
    add("--measure", action="store_true", default=None, help="compile this very lowering, however long it takes")

    add = parser.add_argument_group("for studying lowerings (default: what your compiler does)").add_argument
    add("--strategy", **BY_SIDE["strategy"], help="default: the release's own")
    add("--order", **BY_SIDE["order"], default="llvm", help="the sorting policy")
    add("--no-super-align", dest="super_align", action="store_false", default=None, help="keep declared alignments")
    add("--llvm", **BY_SIDE["llvm"], help="the release; default: that of the source's clang, or the newest")
    for name, (owner, setting) in settings().items():
        flag = name.replace("_", "-")
        purpose = setting.metadata["help"]
        if setting.default is True:
            add(f"--no-{flag}", dest=name, action="store_false", default=None, help=f"for {owner}: do not {purpose}")
        else:
            allowed = setting.metadata.get("choices")
            add(f"--{flag}", choices=allowed, type=type(setting.default), help=f"for {owner}: {purpose}")
    add("--no-confirm", dest="confirm", action="store_false", help="the model alone: run no compiler for the figures")


def choices(args: Namespace) -> dict[str, Any]:
    """The arguments of `lower`."""
    return given(args, LOWERING_ARGUMENTS)


def add_launch(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("launch (default: what the file says)").add_argument
    add("--workgroup-size", **BY_SIDE["workgroup_size"])
    add("--dynamic-lds", **BY_SIDE["dynamic_lds"])
    add("--vgprs", type=natural, metavar="N")
    add("--sgprs", type=natural, metavar="N")
    add("--wave-size", type=int, choices=(32, 64))
    add("--cu-mode", action="store_true", default=None)
    add("--launch-number", type=natural, metavar="N", help="which launch in the host code; default: the worst")
    purpose = "the value of a kernel argument, for banks, lint, advice and sweep; may repeat"
    add("--arg", dest="arguments", type=_argument, action="append", metavar="NAME=VALUE", help=purpose)


def launch(args: Namespace) -> dict[str, Any]:
    """The arguments of `occupancy`."""
    arguments = given(args, LAUNCH_ARGUMENTS)
    if "arguments" in arguments:
        arguments["arguments"] = dict(args.arguments)
    return arguments


def add_what_ifs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what if (each may repeat; diff applies them to the new side)").add_argument
    add("--resize", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--realign", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--drop", nargs=1, action="append", default=[], metavar="VARIABLE")
    add("--share", type=split_items, action="append", default=[], metavar="A,B", help="make these variables one union")
    add("--cut", nargs=2, action="append", default=[], metavar=("CALLER", "CALLEE"))


def what_ifs(args: Namespace) -> list[tuple[str, Sequence[Any]]]:
    """Methods of `Program`, each with its arguments."""
    methods = ("resize", "realign", "cut", "drop", "share")
    return [(method, arguments) for method in methods for arguments in getattr(args, method)]


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=natural, metavar="N", help="how many at once; default: one for each processor")


def add_plot(parser: ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="OUT", help="also draw it, as .png, .svg or .pdf")


USUAL_FLAGS = (add_lowering, add_launch, add_what_ifs)


def add_command(
    commands: Any,
    run: Callable[[Namespace], int],
    purpose: str,
    *groups: Callable[[ArgumentParser], None],
    formats: tuple[str, ...] = TABLE_FORMATS,
    files: str = "several are linked; - is standard input",
) -> ArgumentParser:
    """A command that is named after `run`, which returns its exit status."""
    parser: ArgumentParser = commands.add_parser(run.__name__, help=purpose, description=purpose)
    parser.set_defaults(run=run)
    parser.add_argument("files", nargs="+", metavar="FILE", help=files)
    parser.add_argument("-o", "--output", metavar="OUT", help="write here, not to standard output")
    if formats:
        parser.add_argument("--format", choices=formats, default="table")
    for add_group in (add_input, *sorted(groups, key=lambda group: group is add_lowering)):
        add_group(parser)
    return parser
