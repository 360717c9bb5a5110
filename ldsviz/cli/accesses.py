"""The commands about a kernel's accesses."""

from argparse import Namespace
from typing import Any

from .arguments import (
    USUAL_FLAGS,
    add_command,
    add_plot,
    launch,
)
from .opening import open_lowering
from .output import draw, show


def banks(args: Namespace) -> int:
    lowering = open_lowering(args)
    table = lowering.banks(args.kernel, **launch(args))
    show(args, table.result, lowering.warnings)
    draw(args, "banks", table)
    return 0


def add_commands(commands: Any) -> None:
    parser = add_command(commands, banks, "the bank conflicts of each LDS access", *USUAL_FLAGS, add_plot)
    parser.add_argument("--kernel", metavar="NAME")
