"""The command that looks for faults in a kernel's LDS accesses."""

from argparse import Namespace
from typing import Any

from .arguments import USUAL_FLAGS, add_command, launch
from .opening import open_lowering
from .output import show


def lint(args: Namespace) -> int:
    lowering = open_lowering(args)
    table = lowering.lint(args.kernel, **launch(args))
    show(args, table.result, lowering.warnings)
    return int(table["certain"].any())


def add_commands(commands: Any) -> None:
    summary = "accesses out of bounds, races between waves and misaligned accesses; exit 1 if one is certain"
    parser = add_command(commands, lint, summary, *USUAL_FLAGS)
    parser.add_argument("--kernel", metavar="NAME")
