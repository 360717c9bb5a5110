"""The command line. Exit status: 0 done, 1 a check or a gate failed, 2 bad input or usage."""

import os
import sys
from collections.abc import Sequence

from ..support.errors import Error
from . import commands, lab
from .arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(argv, lab.add_arguments)
    try:
        return lab.lab(args) if args.command == "lab" else commands.run(args)
    except Error as error:
        commands.say("error", [str(error)])
        return 2
    except MemoryError:
        commands.say("error", ["out of memory"])
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
