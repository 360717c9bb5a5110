"""The program and the lowering that a command's flags ask for."""

from argparse import Namespace

from ..api.load import load
from ..api.lowering import Lowering
from ..api.program import Program
from .arguments import choices, loading, what_ifs


def with_what_ifs(args: Namespace, program: Program) -> Program:
    for method, arguments in what_ifs(args):
        program = getattr(program, method)(*arguments)
    return program


def open_program(args: Namespace) -> Program:
    return with_what_ifs(args, load(args.files, **loading(args)))


def open_lowering(args: Namespace, confirmed: bool = True) -> Lowering:
    lowering = open_program(args).lower(**choices(args))
    if confirmed:
        lowering = lowering.confirmed(args.target)
    return lowering
