"""The command line. Exit status: 0 done, 1 a check or a budget failed, 2 bad input or usage."""

import os
import sys
from collections.abc import Sequence

from ..errors import Error
from . import commands
from .arguments import parser
from .lab import lab


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        command = lab if arguments.command == "lab" else getattr(commands, arguments.command)
        return int(command(arguments))
    except Error as error:
        print(f"ldsviz: error: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("ldsviz: error: out of memory", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
