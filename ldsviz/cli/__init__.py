"""The command line. Exit status: 0 done, 1 a check or a gate failed, 2 bad input or usage."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from ..support.errors import Error
from ..support.labels import printable
from ..support.version import VERSION
from . import accesses, advice, builds, commands, lab, lint
from .output import guarding_inputs, say


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(argv: Sequence[str] | None) -> Namespace:
    """Files may stand before, between and after the flags, which argparse allows only with no commands above."""
    top = _Parser(prog="ldsviz", description="See why an AMD GPU kernel takes its LDS, byte-exact with LLVM.")
    top.add_argument("--version", action="version", version=VERSION)
    parsers = top.add_subparsers(dest="command", required=True)
    for group in (commands, accesses, lint, advice, builds, lab):
        group.add_commands(parsers)
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in parsers.choices or "--" in words:
        return top.parse_args(words)
    return parsers.choices[words[0]].parse_intermixed_args(words[1:], Namespace(command=words[0]))


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(argv)
    try:
        with guarding_inputs(args):
            return int(args.run(args))
    except Error as error:
        say("error", [str(error)])
        return 2
    except MemoryError:
        say("error", ["out of memory"])
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
