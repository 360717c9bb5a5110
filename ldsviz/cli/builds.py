"""The commands about several builds or files: diff, survey and sweep."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from functools import partial
from typing import Any

import pandas as pd

from ..api.program import options_for
from ..builds import build as builds
from ..builds.build import Build
from ..builds.changes import compare as compare_builds
from ..builds.diff import Source
from ..builds.standings import standings
from ..builds.survey import survey as run_survey
from ..builds.sweep import sweep as run_sweep
from ..explain.results import Digest, Result, records
from ..explain.waves import for_reading, register_columns
from ..support.errors import Error, count
from ..support.labels import printable
from ..support.notes import texts
from .arguments import (
    BY_SIDE,
    COMPARABLE,
    WITH_HTML,
    add_command,
    add_jobs,
    add_launch,
    add_lowering,
    add_plot,
    add_what_ifs,
    choices,
    given,
    launch,
    loading,
    split_items,
    what_ifs,
)
from .gates import add_budgets, gate
from .opening import with_what_ifs
from .output import draw, show


def _all_arguments(args: Namespace) -> dict[str, Any]:
    return loading(args) | choices(args) | launch(args) | {"jobs": args.jobs}


def diff(args: Namespace) -> int:
    if len(args.files) > 2:
        raise Error("diff takes two files or folders, or one")
    sources = {name: Source(name) for name in args.files}
    old = _side(args, "old", sources[args.files[0]])
    new = _side(args, "new", sources[args.files[-1]])
    result = compare_builds(old, new)
    show(args, result, texts([*old.notes, *new.notes]))
    draw(args, "diff", result)
    return gate(args, new, result if args.fail_on_regression else None)


def _side(args: Namespace, side: str, source: Source) -> Build:
    own = _own_flags(args, side)
    arguments = _all_arguments(Namespace(**vars(args) | own))
    is_saved = source.is_saved(arguments)
    if is_saved and set(own) - {"target"}:
        raise Error(f"{source.name}: saved figures cannot be worked out again, so --{side}-* does not apply to them")
    if not what_ifs(args):
        return source.build(arguments)
    if side == "old":  # it is read as one program too
        return source.build(arguments, lambda program: program)
    if is_saved or source.is_folder:
        raise Error(f"{source.name}: a what-if needs one program, not a folder or saved figures")
    return source.build(arguments, partial(with_what_ifs, args))


def survey(args: Namespace) -> int:
    first, *others = args.files
    if not others and not os.path.exists(os.path.expanduser(first)):
        raise Error(f"{printable(first)}: no such file or folder")
    if args.plot and not args.over:
        raise Error("a survey has a plot only where it compares designs; give --over")
    arguments = _all_arguments(args)
    if args.over:
        arguments[args.over] = _own_choice_first(args)
    table = run_survey(args.files, **arguments)
    build = builds.of_table(", ".join(args.files), table)
    result = _survey_result(table, build)
    if args.over:
        ranking = standings(table)
        if args.format in ("table", "markdown"):
            result = ranking
        else:
            result.more_keys = {**table.attrs, "standings": records(ranking.table)}
    show(args, result, texts(build.notes))
    draw(args, "designs", table)
    return gate(args, build)


def _survey_result(table: pd.DataFrame, build: Build) -> Result:
    kernels = count(len({(kernel.file, kernel.target, kernel.kernel) for kernel in build.kernels}), "kernel")
    files = count(table["file"].nunique(), "file")
    headline = f"{kernels} in {files}; {len(dict(build.unread))} could not be read."
    sizes = ["lds_bytes", "total_bytes"] if any(kernel.dynamic_lds for kernel in build.kernels) else ["lds_bytes"]
    digest = for_reading(table)
    columns = ["file", "label", "target", *sizes, *register_columns(digest)]
    columns += ["workgroup_size", "waves_per_simd", "limited_by", "assumed"]
    return Digest(headline, table, build.caveats(), columns, ["error"], digest=digest, more_keys=table.attrs)


def _own_choice_first(args: Namespace) -> list[Any]:
    options = options_for(args.strategy, args.order, llvm=args.llvm)
    own = {"strategy": options.strategy.name, "order": options.policy.name, "llvm": options.release.number}
    return list(dict.fromkeys([own[args.over], *COMPARABLE[args.over]]))


def sweep(args: Namespace) -> int:
    source, *others = args.files
    is_pipe = source == "-" or (os.path.exists(source) and not os.path.isfile(source))
    if others or is_pipe:
        raise Error("sweep takes one source file, which it reads once for each combination")
    defines: dict[str, list[Any]] = defaultdict(list)
    for name, values in args.define:
        defines[name] += values
    table = run_sweep(source, defines, **_all_arguments(args))
    show(args, table.result)
    if table["error"].all():
        raise Error(f"{source}: no combination gave a kernel")
    draw(args, "sweep", table)
    return 0


_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")  # 010 is eight to C, so it stays as written


def _macro(text: str) -> tuple[str, list[int | str]]:
    name, _, values = text.partition("=")
    if not values:
        raise ArgumentTypeError(f"{text!r} gives no values; write NAME=1,2")
    return name, [int(value) if _WHOLE_NUMBER.fullmatch(value) else value for value in split_items(values)]


def _add_sides(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for one side alone").add_argument
    for name, form in BY_SIDE.items():
        for side in ("old", "new"):
            add(f"--{side}-{name.replace('_', '-')}", **form)


def _own_flags(args: Namespace, side: str) -> dict[str, Any]:
    """What `--old-*` or `--new-*` gives, under the names of the plain flags."""
    own = given(args, [f"{side}_{name}" for name in BY_SIDE])
    return {name.removeprefix(f"{side}_"): value for name, value in own.items()}


def add_commands(commands: Any) -> None:
    groups = add_lowering, add_launch, add_jobs, add_plot
    purpose = "compile a source for each value of its macros"
    parser = add_command(commands, sweep, purpose, *groups, files="one HIP or OpenCL source")
    parser.add_argument(
        "-D", "--define", type=_macro, action="append", required=True, metavar="NAME=A,B", help="may repeat"
    )

    purpose = "two builds, or two configurations of one"
    files = "OLD NEW, or one for both; each is a file, a folder, or a saved JSON report or survey"
    parser = add_command(
        commands, diff, purpose, *groups, add_what_ifs, _add_sides, add_budgets, formats=WITH_HTML, files=files
    )
    parser.add_argument("--fail-on-regression", action="store_true", help="if a kernel loses a wave or stops fitting")

    purpose = "every kernel of a build tree"
    parser = add_command(commands, survey, purpose, *groups, add_budgets, files="files and folders")
    parser.add_argument("--over", choices=COMPARABLE, help="compare each choice with the one that the flags give")
