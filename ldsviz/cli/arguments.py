"""Commands and flags."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from .. import __version__
from ..layout.policies import ORDERS
from ..limits import DEFAULT_LIMITS
from ..lowering.releases import RELEASES
from ..lowering.strategies import STRATEGIES, settings

TABLE_FORMATS = ("table", "json", "csv", "markdown")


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


def _input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--target", metavar="GPU", help="the GPU, such as gfx942; default: the file's own, or its first")
    add("--clang", metavar="PATH", help="the compiler for source; default: the newest on PATH")
    add("--rocm", metavar="DIR", help="the ROCm whose headers to use, or none for the stand-in; default: any installed")
    add("--clang-flags", default="", metavar="FLAGS", help="for source, as in --clang-flags='-Iinclude -DN=4'")
    add("--optimize", action="store_true", help="run -O2 first, for IR from -save-temps")
    add(
        "--timeout", type=float, default=DEFAULT_LIMITS.seconds, metavar="SECONDS", help="for each run of LLVM or clang"
    )
    add("--confirm-timeout", type=float, default=DEFAULT_LIMITS.confirm_seconds, metavar="SECONDS")
    add("--max-file-size", type=natural, default=DEFAULT_LIMITS.file_size, metavar="BYTES")
    add("--max-unpacked-size", type=natural, default=DEFAULT_LIMITS.unpacked_size, metavar="BYTES")
    add("--max-memory", type=natural, default=DEFAULT_LIMITS.memory, metavar="BYTES", help="for LLVM's process")


def _lowering(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("lowering").add_argument
    add("--strategy", choices=STRATEGIES, help="default: the release's own")
    add("--order", choices=ORDERS, default="llvm", help="the sorting policy")
    add("--no-super-align", dest="super_align", action="store_false", default=None, help="keep declared alignments")
    add("--llvm", type=int, choices=RELEASES, metavar="12..22", help="the release; default: 22")
    for name, (owner, setting) in settings().items():
        flag, purpose = name.replace("_", "-"), f"for {owner}: {setting.metadata['help']}"
        if setting.default is True:
            add(f"--no-{flag}", dest=name, action="store_false", default=None, help=purpose.replace(": ", ": do not "))
        else:
            add(f"--{flag}", choices=setting.metadata.get("choices"), type=type(setting.default), help=purpose)
    add("--no-confirm", dest="confirm", action="store_false", help="do not run real LLVM beside the model")
    add("--measure", action="store_true", help="compile once, for registers and private arrays moved into LDS")


def _launch(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("launch (default: what the file says)").add_argument
    add("--workgroup-size", type=_shape, metavar="N|XxY[xZ]")
    add("--dynamic-lds", type=natural, metavar="BYTES")
    add("--vgprs", type=natural, metavar="N")
    add("--sgprs", type=natural, metavar="N")
    add("--wave-size", type=int, choices=(32, 64))
    add("--cu-mode", action="store_true", default=None)


def _what_if(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what if (each may repeat; diff applies them to the new side)").add_argument
    add("--resize", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--realign", type=_assignment, action="append", default=[], metavar="VARIABLE=BYTES")
    add("--drop", action="append", default=[], metavar="VARIABLE")
    add("--cut", nargs=2, action="append", default=[], metavar=("CALLER", "CALLEE"))


def _budgets(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("budgets (exit 1, naming the kernels)").add_argument
    add("--max-lds", type=natural, metavar="BYTES", help="static and dynamic LDS together")
    add("--min-waves", type=natural, metavar="N", help="waves per SIMD")


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="ldsviz", description="See why an AMD GPU kernel takes its LDS, byte-exact with LLVM.")
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(dest="command", required=True)

    def command(
        name: str,
        purpose: str,
        *groups: Callable[[ArgumentParser], None],
        formats: tuple[str, ...] = TABLE_FORMATS,
        files: str = "several are linked; - is standard input",
    ) -> ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose)
        sub.add_argument("files", nargs="+", metavar="FILE", help=files)
        sub.add_argument("-o", "--output", metavar="OUT", help="write here, not to standard output")
        if formats:
            sub.add_argument("--format", choices=formats, default="table")
        for group in (_input, *groups):
            group(sub)
        return sub

    usual = _lowering, _launch, _what_if
    command("report", "every kernel's LDS and occupancy", *usual, _budgets, formats=(*TABLE_FORMATS, "html"))
    command("lower", "write the lowered IR", _lowering, _what_if, formats=())
    check = command("check", "compare with the real LLVM", _lowering, _what_if)
    check.add_argument("--llc", metavar="PATH", help="any release, or a patched build; default: the built-in LLVM")
    command("why", "account for every byte of a kernel", *usual).add_argument("--kernel", required=True, metavar="NAME")
    inside = command("inside", "a variable's members, unions and holes", _what_if)
    inside.add_argument("--variable", required=True, metavar="NAME")
    inside.add_argument("--depth", type=natural, default=2, metavar="N")
    command("advice", "changes that win waves or bytes", *usual).add_argument("--kernel", metavar="NAME")
    compare = command("compare", "all strategies, orders or releases side by side", *usual)
    compare.add_argument("--over", choices=("strategy", "order", "llvm"), default="strategy")
    diff = command(
        "diff", "two builds, or two configurations of one", *usual, _budgets, files="OLD NEW, or one file for both"
    )
    diff.add_argument("--new-strategy", choices=STRATEGIES, help="for the new side only")
    diff.add_argument("--new-order", choices=ORDERS)
    diff.add_argument("--new-llvm", type=int, choices=RELEASES, metavar="12..22")
    diff.add_argument("--plot", metavar="OUT.png", help="also draw the changes")
    survey = command("survey", "every kernel of a build tree", _lowering, _launch, _budgets, files="files and folders")
    survey.add_argument("--jobs", type=natural, metavar="N", help="default: one for each processor")
    lab = commands.add_parser("lab", help="copy the notebooks to a folder of your own, and open JupyterLab")
    lab.add_argument("file", nargs="?", metavar="FILE", help="for the first notebook to open")
    lab.add_argument("--folder", default="ldsviz-notebooks", help="notebooks that are already there stay as they are")
    lab.add_argument("--jupyter", default="", metavar="FLAGS", help="as in --jupyter='--no-browser --port=9000'")
    return top
