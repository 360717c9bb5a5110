"""The commands about one program's bytes and waves."""

import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ..api.lowering import Lowering
from ..builds import build as builds
from ..core.launch import Launch
from ..explain.results import Digest, Result
from ..explain.waves import for_reading
from ..support.errors import Error
from ..views.state import View
from .arguments import (
    COMPARABLE,
    USUAL_FLAGS,
    WITH_HTML,
    add_command,
    add_lowering,
    add_what_ifs,
    choices,
    launch,
    natural,
)
from .gates import add_budgets, budget_of, gate
from .opening import open_lowering, open_program
from .output import say, show, write


def report(args: Namespace) -> int:
    lowering = open_lowering(args)
    if args.format in ("json", "html"):
        say("warning", lowering.warnings)
    if args.format == "json":
        write(lowering.to_json(kernel=args.kernel, **launch(args)), args.output)
    elif args.format == "html":
        write(lowering.to_html(source=args.source, kernel=args.kernel, **launch(args)), args.output)
    else:
        result = lowering.overview(kernel=args.kernel, **launch(args))
        if args.kernel is not None and len(result.table) == 1:
            result = _with_account(args, lowering, result.table.index[0], result)
        show(args, result, lowering.warnings)
    if not budget_of(args):
        return 0
    lowerings = [lowering, *_on_other_gpus(args, lowering)]
    return gate(args, builds.of_lowerings(lowerings, Launch(**launch(args)), with_variables=False))


def _with_account(args: Namespace, lowering: Lowering, kernel: str, *rows: Result) -> Result:
    """For a person, a kernel's whole account around the tables. Other formats have the first table alone."""
    results = [*rows, lowering.why(kernel, **launch(args))]
    if args.format != "table":
        return results[0]
    from ..views import terminal

    return terminal.told(View.of(lowering, Launch(**launch(args))), kernel, results)


def _on_other_gpus(args: Namespace, lowering: Lowering) -> Iterator[Lowering]:
    """A report shows one GPU's code, and its budgets hold for all that the files have."""
    for target in lowering.module.other_targets:
        if not all(os.path.isfile(os.path.expanduser(file)) for file in args.files):
            raise Error(f"a pipe cannot be read again to check {target}; name a file, or one GPU with --target")
        yield open_program(Namespace(**vars(args) | {"target": target})).lower(**choices(args))


def lower(args: Namespace) -> int:
    lowering = open_lowering(args, confirmed=False)
    say("warning", lowering.warnings)
    write(lowering.ir, args.output)
    return 0


def check(args: Namespace) -> int:
    lowering = open_lowering(args, confirmed=False)
    result = lowering.check(llc=args.llc)
    show(args, result, lowering.warnings)
    return 0 if result.ok else 1


def why(args: Namespace) -> int:
    lowering = open_lowering(args)
    kernel = lowering.plan.module.find("kernel", args.kernel, lowering.plan.frames)
    show(args, _with_account(args, lowering, kernel), lowering.warnings)
    return 0


def inside(args: Namespace) -> int:
    program = open_program(args)
    show(args, program.inside(args.variable, args.depth), program.warnings)
    return 0


def compare(args: Namespace) -> int:
    compared: dict[str, Any] = choices(args) | {args.over: list(COMPARABLE[args.over])}
    program = open_program(args)
    table = program.compare(launch=launch(args), **compared)
    columns = [name for name in table.columns if name not in ("kernel", "error", "assumed")]
    headline = "Table bytes, loads, arguments and growth are the whole module's."
    show(
        args,
        Digest(headline, table, table.attrs["notes"], columns, ["error"], digest=for_reading(table)),
        program.warnings,
    )
    return 0


def add_commands(commands: Any) -> None:
    purpose = "every kernel's LDS and occupancy"
    parser = add_command(commands, report, purpose, *USUAL_FLAGS, add_budgets, formats=WITH_HTML)
    parser.add_argument("--kernel", metavar="WORDS", help="show only the kernels that match; budgets hold for all")
    parser.add_argument("--no-source", dest="source", action="store_false", help="for html: quote no source code")

    parser = add_command(
        commands, why, "one kernel: what limits it, every byte, its source, and what to change", *USUAL_FLAGS
    )
    parser.add_argument("--kernel", required=True, metavar="NAME")

    parser = add_command(commands, inside, "a variable's members, unions and holes", add_what_ifs)
    parser.add_argument("--variable", required=True, metavar="NAME")
    parser.add_argument("--depth", type=natural, default=2, metavar="N")

    parser = add_command(commands, compare, "all strategies, orders or releases side by side", *USUAL_FLAGS)
    parser.add_argument("--over", choices=COMPARABLE, default="strategy")

    add_command(commands, lower, "write the lowered IR", add_lowering, add_what_ifs, formats=())

    parser = add_command(commands, check, "compare with the real LLVM", add_lowering, add_what_ifs)
    parser.add_argument("--llc", metavar="PATH", help="any release, or a patched build; default: the built-in LLVM")
