"""Commands and flags, and the Python arguments that the flags stand for."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from .. import __version__
from ..api.program import LOWERING_ARGUMENTS
from ..core.launch import LAUNCH_ARGUMENTS
from ..core.layout.policies import ORDERS
from ..core.lowering.releases import RELEASES
from ..core.lowering.strategies import STRATEGIES, settings
from ..support.labels import printable
from ..support.limits import DEFAULT_LIMITS, Limits

TABLE_FORMATS = ("table", "json", "csv", "markdown")
COMPARABLE: dict[str, Iterable[Any]] = {"strategy": STRATEGIES, "order": ORDERS, "llvm": RELEASES}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")  # 010 is eight to C, so it stays as written


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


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


def _items(text: str) -> list[str]:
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


def _macro(text: str) -> tuple[str, list[int | str]]:
    name, _, values = text.partition("=")
    if not values:
        raise ArgumentTypeError(f"{text!r} gives no values; write NAME=1,2")
    return name, [int(value) if _WHOLE_NUMBER.fullmatch(value) else value for value in _items(values)]


# The flags that `diff` also takes for one side alone.
_BY_SIDE: dict[str, dict[str, Any]] = {
    "strategy": {"choices": STRATEGIES},
    "order": {"choices": ORDERS},
    "llvm": {"type": int, "choices": RELEASES, "metavar": f"{min(RELEASES)}..{max(RELEASES)}"},
    "target": {"metavar": "GPU"},
    "clang_flags": {"metavar": "FLAGS"},
    "workgroup_size": {"type": _shape, "metavar": "N|XxY[xZ]"},
    "dynamic_lds": {"type": natural, "metavar": "BYTES"},
}


def _given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name, None) is not None}


# Groups of flags


def add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--target", **_BY_SIDE["target"], help="the GPU, such as gfx942; default: the file's own, or its first")
    add("--clang", metavar="PATH", help="the compiler for source; default: the newest on PATH")
    add("--rocm", metavar="DIR", help="the ROCm whose headers to use, or none for the stand-in; default: any installed")
    add("--clang-flags", **_BY_SIDE["clang_flags"], default="", help="for source: --clang-flags='-Iinclude -DN=4'")
    add("--optimize", action="store_true", help="run -O2 first, for IR from -save-temps")
    seconds: dict[str, Any] = {"type": float, "metavar": "SECONDS"}
    add("--timeout", **seconds, default=DEFAULT_LIMITS.seconds, help="for each run of LLVM or clang")
    add("--confirm-timeout", **seconds, default=DEFAULT_LIMITS.confirm_seconds, help="for LLVM's run beside the model")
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
    return {**_given(args, ["target", "clang", "rocm", "optimize"]), "flags": args.clang_flags, "limits": limits}


def add_lowering(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("lowering").add_argument
    add("--strategy", **_BY_SIDE["strategy"], help="default: the release's own")
    add("--order", **_BY_SIDE["order"], default="llvm", help="the sorting policy")
    add("--no-super-align", dest="super_align", action="store_false", default=None, help="keep declared alignments")
    add("--llvm", **_BY_SIDE["llvm"], help="the release; default: the newest")
    for name, (owner, setting) in settings().items():
        flag = name.replace("_", "-")
        purpose = setting.metadata["help"]
        if setting.default is True:
            add(f"--no-{flag}", dest=name, action="store_false", default=None, help=f"for {owner}: do not {purpose}")
        else:
            allowed = setting.metadata.get("choices")
            add(f"--{flag}", choices=allowed, type=type(setting.default), help=f"for {owner}: {purpose}")
    add("--no-confirm", dest="confirm", action="store_false", help="do not run real LLVM beside the model")
    add("--measure", action="store_true", help="compile once, for registers and private arrays moved into LDS")


def choices(args: Namespace) -> dict[str, Any]:
    """The arguments of `lower`."""
    return _given(args, LOWERING_ARGUMENTS)


def add_launch(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("launch (default: what the file says)").add_argument
    add("--workgroup-size", **_BY_SIDE["workgroup_size"])
    add("--dynamic-lds", **_BY_SIDE["dynamic_lds"])
    add("--vgprs", type=natural, metavar="N")
    add("--sgprs", type=natural, metavar="N")
    add("--wave-size", type=int, choices=(32, 64))
    add("--cu-mode", action="store_true", default=None)


def launch(args: Namespace) -> dict[str, Any]:
    """The arguments of `occupancy`."""
    return _given(args, LAUNCH_ARGUMENTS)


def add_what_ifs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what if (each may repeat; diff applies them to the new side)").add_argument
    add("--resize", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--realign", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--drop", nargs=1, action="append", default=[], metavar="VARIABLE")
    add("--share", type=_items, action="append", default=[], metavar="A,B", help="make these variables one union")
    add("--cut", nargs=2, action="append", default=[], metavar=("CALLER", "CALLEE"))


def what_ifs(args: Namespace) -> list[tuple[str, Sequence[Any]]]:
    """Methods of `Program`, each with its arguments."""
    methods = ("resize", "realign", "cut", "drop", "share")
    return [(method, arguments) for method in methods for arguments in getattr(args, method)]


def _add_budgets(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("gates (exit 1, naming the kernels)").add_argument
    add("--max-lds", type=natural, metavar="BYTES", help="static and dynamic LDS together")
    add("--min-waves", type=natural, metavar="N", help="waves per SIMD")
    add(
        "--allow-unread", action="store_true", help="pass although some files could not be read, or no kernel was found"
    )
    add("--fail-on-unknown", action="store_true", help="fail a budget that holds only on an assumption")


def _add_sides(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for one side alone").add_argument
    for name, form in _BY_SIDE.items():
        for side in ("old", "new"):
            add(f"--{side}-{name.replace('_', '-')}", **form)


def own_flags(args: Namespace, side: str) -> dict[str, Any]:
    """What `--old-*` or `--new-*` gives, under the names of the plain flags."""
    own = _given(args, [f"{side}_{name}" for name in _BY_SIDE])
    return {name.removeprefix(f"{side}_"): value for name, value in own.items()}


def _add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=natural, metavar="N", help="how many at once; default: one for each processor")


def _add_plot(parser: ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="OUT", help="also draw it, as .png, .svg or .pdf")


# Commands


def parse(argv: Sequence[str] | None, add_lab: Callable[[ArgumentParser], None]) -> Namespace:
    """Files may stand before, between and after the flags, which argparse allows only with no commands above."""
    words = list(sys.argv[1:] if argv is None else argv)
    top, commands = _parsers(add_lab)
    if not words or words[0] not in commands or "--" in words:
        return top.parse_args(words)
    return commands[words[0]].parse_intermixed_args(words[1:], Namespace(command=words[0]))


def _parsers(add_lab: Callable[[ArgumentParser], None]) -> tuple[ArgumentParser, dict[str, Any]]:
    top = _Parser(prog="ldsviz", description="See why an AMD GPU kernel takes its LDS, byte-exact with LLVM.")
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(dest="command", required=True)

    def command(
        name: str,
        purpose: str,
        *groups: Callable[[ArgumentParser], None],
        formats: tuple[str, ...] = TABLE_FORMATS,
        files: str = "several are linked; - is standard input",
    ) -> ArgumentParser:
        parser = commands.add_parser(name, help=purpose, description=purpose)
        parser.add_argument("files", nargs="+", metavar="FILE", help=files)
        parser.add_argument("-o", "--output", metavar="OUT", help="write here, not to standard output")
        if formats:
            parser.add_argument("--format", choices=formats, default="table")
        for add_group in (add_input, *groups):
            add_group(parser)
        return parser

    usual = add_lowering, add_launch, add_what_ifs
    with_html = (*TABLE_FORMATS, "html")
    command("report", "every kernel's LDS and occupancy", *usual, _add_budgets, formats=with_html)
    command("lower", "write the lowered IR", add_lowering, add_what_ifs, formats=())

    check = command("check", "compare with the real LLVM", add_lowering, add_what_ifs)
    check.add_argument("--llc", metavar="PATH", help="any release, or a patched build; default: the built-in LLVM")

    why = command("why", "account for every byte of a kernel", *usual)
    why.add_argument("--kernel", required=True, metavar="NAME")

    inside = command("inside", "a variable's members, unions and holes", add_what_ifs)
    inside.add_argument("--variable", required=True, metavar="NAME")
    inside.add_argument("--depth", type=natural, default=2, metavar="N")

    advice = command("advice", "changes that win waves or bytes", *usual)
    advice.add_argument("--kernel", metavar="NAME")
    advice.add_argument("--most", type=natural, default=10, metavar="N", help="kernels to try source changes for")

    banks = command("banks", "the bank conflicts of each LDS access", *usual, _add_plot)
    banks.add_argument("--kernel", metavar="NAME")

    lifetimes = command("lifetimes", "when each variable is live, and which can share", add_what_ifs, _add_plot)
    lifetimes.add_argument("--kernel", required=True, metavar="NAME")

    sweep = command(
        "sweep",
        "compile a source for each value of its macros",
        add_lowering,
        add_launch,
        _add_jobs,
        _add_plot,
        files="one HIP or OpenCL source",
    )
    sweep.add_argument(
        "-D", "--define", type=_macro, action="append", required=True, metavar="NAME=A,B", help="may repeat"
    )

    compare = command("compare", "all strategies, orders or releases side by side", *usual)
    compare.add_argument("--over", choices=COMPARABLE, default="strategy")

    diff = command(
        "diff",
        "two builds, or two configurations of one",
        *usual,
        _add_sides,
        _add_budgets,
        _add_jobs,
        _add_plot,
        formats=with_html,
        files="OLD NEW, or one for both; each is a file, a folder, or a saved JSON report or survey",
    )
    diff.add_argument("--fail-on-regression", action="store_true", help="if a kernel loses a wave or stops fitting")

    survey = command(
        "survey",
        "every kernel of a build tree",
        add_lowering,
        add_launch,
        _add_budgets,
        _add_jobs,
        _add_plot,
        files="files and folders",
    )
    survey.add_argument("--over", choices=COMPARABLE, help="compare each choice with the one that the flags give")

    add_lab(commands.add_parser("lab", help="open JupyterLab on the lessons, or on a file of your own"))
    return top, commands.choices
