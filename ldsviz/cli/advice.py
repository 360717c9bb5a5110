"""The commands about what to change: advice and lifetimes."""

from argparse import Namespace
from typing import Any

from .arguments import (
    USUAL_FLAGS,
    add_command,
    add_plot,
    add_what_ifs,
    launch,
    natural,
)
from .opening import open_lowering, open_program
from .output import draw, show, write


def advice(args: Namespace) -> int:
    lowering = open_lowering(args)
    result = lowering.advise(args.kernel, most=args.most, **launch(args))
    if args.patch:
        write(result.patch, args.patch)
    if args.patch == "-":
        return 0
    if args.patch:
        result.notes = [*result.notes, result.about_patch(args.patch)]
    show(args, result, lowering.warnings)
    return 0


def lifetimes(args: Namespace) -> int:
    program = open_program(args)
    result = program.lifetimes(args.kernel)
    show(args, result, program.warnings)
    draw(args, "lifetimes", result)
    return 0


def add_commands(commands: Any) -> None:
    parser = add_command(commands, advice, "changes that win waves or cure bank conflicts", *USUAL_FLAGS)
    parser.add_argument("--kernel", metavar="NAME")
    parser.add_argument("--most", type=natural, default=10, metavar="N", help="kernels to try source changes for")
    parser.add_argument("--patch", metavar="OUT.diff", help="write the best set of checked edits, for patch -p1")

    parser = add_command(commands, lifetimes, "when each variable is live, and which can share", add_what_ifs, add_plot)
    parser.add_argument("--kernel", required=True, metavar="NAME")
