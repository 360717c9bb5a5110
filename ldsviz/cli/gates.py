"""Exit 1 where a budget is broken or a kernel regresses, or where that cannot be ruled out."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..builds import build as builds
from ..builds.budget import Budget
from ..builds.build import Build
from ..builds.changes import Diff, with_status
from ..builds.unknowns import Unknowns, about_other_files, sentences
from ..support.errors import count
from .arguments import natural
from .output import say


def budget_of(args: Namespace) -> Budget:
    return Budget(args.max_lds, args.min_waves)


def gate(args: Namespace, build: Build, against_old: Diff | None = None) -> int:
    """1 if a budget is broken or a kernel regresses, or if that cannot be ruled out."""
    budget = budget_of(args)
    if not budget and not against_old:
        return 0
    breaches = list(budget.breaches(build))
    regressions = list(_regressions(against_old)) if against_old else []
    of_file = _about_other_files(args, build)
    of_budget = budget.unknowns(build) | of_file if budget else {}
    of_diff = against_old.unknowns | of_file if against_old else {}
    of_diff = {kind: names for kind, names in of_diff.items() if kind not in of_budget}
    if args.fail_on_unknown:
        breaches += sentences(of_budget)
        regressions += sentences(of_diff)
    else:
        say("warning", sentences(of_budget | of_diff))
    gaps = against_old.unread if against_old else build.gaps()
    say("budget", breaches)
    say("regression", regressions)
    if args.allow_unread:
        say("warning", gaps)
    else:
        say("unread", (f"{gap.removesuffix('.')} (--allow-unread lets this pass)" for gap in gaps))
    return 1 if breaches or regressions or (gaps and not args.allow_unread) else 0


def _about_other_files(args: Namespace, build: Build) -> Unknowns:
    """Several files, a folder and a database each stand for a whole build. One file need not."""
    is_one_file = len(args.files) == 1 or args.command == "diff"
    is_answered = args.dynamic_lds is not None or getattr(args, "new_dynamic_lds", None) is not None
    return about_other_files(build, Path(os.path.expanduser(args.files[-1]))) if is_one_file and not is_answered else {}


def _regressions(result: Diff) -> Iterator[str]:
    names_gpu = "target" in result.columns
    for row in result.regressions.itertuples():
        name = builds.full_name(row.file, row.label, row.target if names_gpu else None)
        if row.status == "loses waves":
            yield f"{name} falls from {row.old_waves} to {count(row.new_waves, 'wave')}: {row.cause}"
        else:
            yield f"{name}: {with_status(row.status, row.cause)}"


def add_budgets(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("gates (exit 1, naming the kernels)").add_argument
    add("--max-lds", type=natural, metavar="BYTES", help="static and dynamic LDS together")
    add("--min-waves", type=natural, metavar="N", help="waves per SIMD")
    add(
        "--allow-unread", action="store_true", help="pass although some files could not be read, or no kernel was found"
    )
    add("--fail-on-unknown", action="store_true", help="fail a gate that holds only on an assumption")
