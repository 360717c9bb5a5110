"""The program and the lowering that a command's flags ask for."""

from argparse import Namespace
from contextlib import nullcontext

from ..api.load import load
from ..api.lowering import Lowering
from ..api.program import Program
from ..inputs import head_start
from .arguments import choices, loading, what_ifs


def with_what_ifs(args: Namespace, program: Program) -> Program:
    for method, arguments in what_ifs(args):
        program = getattr(program, method)(*arguments)
    return program


def open_program(args: Namespace) -> Program:
    return with_what_ifs(args, load(args.files, **loading(args)))


def open_lowering(args: Namespace, confirmed: bool = True) -> Lowering:
    with head_start.given() if confirmed and _counts_registers_of_one_file(args) else nullcontext():
        lowering = open_program(args).lower(**choices(args))
        return lowering.confirmed(args.target) if confirmed else lowering


def _counts_registers_of_one_file(args: Namespace) -> bool:
    """With --measure, another lowering may be compiled in the place of the file's own."""
    return len(args.files) == 1 and args.measure is None and args.confirm is not False
