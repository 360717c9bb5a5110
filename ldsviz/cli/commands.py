"""One function for each command, which returns the exit status; and where their results and messages go."""

import io
import os
import shutil
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..api.load import load
from ..api.lowering import Lowering
from ..api.program import Program, options_for
from ..builds import build as builds
from ..builds.budget import Budget
from ..builds.build import Build
from ..builds.changes import Diff
from ..builds.diff import Source
from ..builds.diff import compare as compare_builds
from ..builds.files import inputs_of
from ..builds.standings import standings
from ..builds.survey import survey as run_survey
from ..builds.sweep import sweep as run_sweep
from ..core.launch import Launch
from ..explain.results import Result, records
from ..support.errors import Error, count
from ..support.labels import printable
from ..support.notes import texts
from .arguments import COMPARABLE, choices, launch, loading, own_flags, what_ifs

_FORMAT_OF_SUFFIX = {".html": "html", ".htm": "html", ".json": "json", ".csv": "csv", ".md": "markdown"}
_PICTURE_FORMATS = ("png", "svg", "pdf", "eps", "jpg", "jpeg", "webp")


def run(args: Namespace) -> int:
    _check_outputs(args)
    return int(globals()[args.command](args))


# Commands about one program


def _changed(args: Namespace, program: Program) -> Program:
    for method, arguments in what_ifs(args):
        program = getattr(program, method)(*arguments)
    return program


def _program(args: Namespace) -> Program:
    return _changed(args, load(args.files, **loading(args)))


def _lowering(args: Namespace, confirmed: bool = True) -> Lowering:
    lowering = _program(args).lower(**choices(args))
    if confirmed:
        lowering = lowering.confirmed(args.target)
    say("warning", lowering.warnings)
    return lowering


def report(args: Namespace) -> int:
    lowering = _lowering(args)
    if args.format == "json":
        _write(lowering.to_json(**launch(args)), args.output)
    elif args.format == "html":
        _write(lowering.to_html(**launch(args)), args.output)
    else:
        _show(args, lowering.overview(**launch(args)))
    if not _budget(args):
        return 0
    lowerings = [lowering, *_on_other_gpus(args, lowering)]
    return _gate(args, builds.of_lowerings(lowerings, Launch(**launch(args)), with_variables=False))


def _on_other_gpus(args: Namespace, lowering: Lowering) -> Iterator[Lowering]:
    """A report shows one GPU's code, and its budgets hold for all that the files have."""
    for target in lowering.module.other_targets:
        if not all(os.path.isfile(os.path.expanduser(file)) for file in args.files):
            raise Error(f"a pipe cannot be read again to check {target}; name a file, or one GPU with --target")
        yield _program(Namespace(**vars(args) | {"target": target})).lower(**choices(args))


def lower(args: Namespace) -> int:
    _write(_lowering(args, confirmed=False).ir, args.output)
    return 0


def check(args: Namespace) -> int:
    result = _lowering(args, confirmed=False).check(llc=args.llc)
    _show(args, result)
    return 0 if result.ok else 1


def why(args: Namespace) -> int:
    _show(args, _lowering(args).why(args.kernel, **launch(args)))
    return 0


def inside(args: Namespace) -> int:
    program = _program(args)
    say("warning", program.warnings)
    _show(args, program.inside(args.variable, args.depth))
    return 0


def advice(args: Namespace) -> int:
    _show(args, _lowering(args).advise(args.kernel, most=args.most, **launch(args)))
    return 0


def banks(args: Namespace) -> int:
    table = _lowering(args).banks(args.kernel, **launch(args))
    _show(args, table.result)
    _plot(args, "banks", table)
    return 0


def lifetimes(args: Namespace) -> int:
    program = _program(args)
    say("warning", program.warnings)
    result = program.lifetimes(args.kernel)
    _show(args, result)
    _plot(args, "lifetimes", result)
    return 0


def compare(args: Namespace) -> int:
    compared: dict[str, Any] = choices(args) | {args.over: list(COMPARABLE[args.over])}
    program = _program(args)
    say("warning", program.warnings)
    table = program.compare(launch=launch(args), **compared)
    columns = [name for name in table.columns if name not in ("kernel", "error")]
    headline = "Table bytes, loads, arguments and growth are the whole module's."
    _show(args, Result(headline, table, table.attrs["notes"], columns, ["error"]))
    return 0


# Commands about builds


def _all_arguments(args: Namespace) -> dict[str, Any]:
    return loading(args) | choices(args) | launch(args) | {"jobs": args.jobs}


def diff(args: Namespace) -> int:
    if len(args.files) > 2:
        raise Error("diff takes two files or folders, or one")
    sources = {name: Source(name) for name in args.files}
    old = _side(args, "old", sources[args.files[0]])
    new = _side(args, "new", sources[args.files[-1]])
    say("warning", texts([*old.notes, *new.notes]))
    result = compare_builds(old, new)
    _show(args, result)
    _plot(args, "diff", result)
    return _gate(args, new, result if args.fail_on_regression else None)


def _side(args: Namespace, side: str, source: Source) -> Build:
    own = own_flags(args, side)
    arguments = _all_arguments(Namespace(**vars(args) | own))
    is_saved = source.is_saved(arguments)
    if is_saved and set(own) - {"target"}:
        raise Error(f"{source.name}: saved figures cannot be worked out again, so --{side}-* does not apply to them")
    if side == "old" or not what_ifs(args):
        return source.build(arguments)
    if is_saved or source.is_folder:
        raise Error(f"{source.name}: a what-if needs one program, not a folder or saved figures")
    return source.build(arguments, partial(_changed, args))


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
    say("warning", texts(build.notes))
    result = _survey_result(table, build)
    if args.over:
        ranking = standings(table)
        if args.format in ("table", "markdown"):
            result = ranking
        else:
            result.more_keys = {**table.attrs, "standings": records(ranking.table)}
    _show(args, result)
    _plot(args, "designs", table)
    return _gate(args, build)


def _survey_result(table: pd.DataFrame, build: Build) -> Result:
    kernels = count(len({(kernel.file, kernel.target, kernel.kernel) for kernel in build.kernels}), "kernel")
    files = count(table["file"].nunique(), "file")
    headline = f"{kernels} in {files}; {len(dict(build.unread))} could not be read."
    sizes = ["lds_bytes", "total_bytes"] if any(kernel.dynamic_lds for kernel in build.kernels) else ["lds_bytes"]
    columns = ["file", "label", "target", *sizes, "workgroup_size", "waves_per_simd", "limited_by", "assumed"]
    return Result(headline, table, build.caveats(), columns, ["error"], more_keys=table.attrs)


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
    _show(args, table.result)
    if table["error"].all():
        raise Error(f"{source}: no combination gave a kernel")
    _plot(args, "sweep", table)
    return 0


# Gates


def _budget(args: Namespace) -> Budget:
    return Budget(args.max_lds, args.min_waves)


def _gate(args: Namespace, build: Build, against_old: Diff | None = None) -> int:
    """1 if a budget is broken or a kernel regresses, or if that cannot be ruled out."""
    budget = _budget(args)
    if not budget and not against_old:
        return 0
    breaches = list(budget.breaches(build))
    unknowns = list(budget.unknowns(build)) if budget else []
    if args.fail_on_unknown:
        breaches += unknowns
    else:
        say("warning", unknowns)
    regressions = list(_regressions(against_old)) if against_old else []
    gaps = against_old.unread if against_old else build.gaps()
    say("budget", breaches)
    say("regression", regressions)
    if args.allow_unread:
        say("warning", gaps)
    else:
        say("unread", (f"{gap.removesuffix('.')} (--allow-unread lets this pass)" for gap in gaps))
    return 1 if breaches or regressions or (gaps and not args.allow_unread) else 0


def _regressions(result: Diff) -> Iterator[str]:
    names_gpu = "target" in result.columns
    for row in result.regressions.itertuples():
        name = builds.full_name(row.file, row.label, row.target if names_gpu else None)
        if row.status == "loses waves":
            yield f"{name} falls from {row.old_waves} to {count(row.new_waves, 'wave')}: {row.cause}"
        else:
            yield f"{name}: {row.cause}"


# Output


def say(kind: str, messages: Iterable[str]) -> None:
    """Messages go to standard error, where no name in them may steer the terminal."""
    for message in messages:
        lines = map(printable, message.split("\n"))
        print(f"ldsviz: {kind}: " + "\n".join(lines), file=sys.stderr)


def _show(args: Namespace, result: Result) -> None:
    text = repr(result) if args.format == "table" else getattr(result, f"to_{args.format}")()
    _write(text, args.output)


def _plot(args: Namespace, name: str, subject: object) -> None:
    """Draw with the function of `ldsviz.plot` that has this name, if a picture was asked for."""
    if not args.plot:
        return
    from .. import plot

    suffix = Path(args.plot).suffix.lower().removeprefix(".")
    if suffix and suffix not in _PICTURE_FORMATS:
        say("warning", [f"{args.plot} is written as PNG; its name may end in {', '.join(_PICTURE_FORMATS)}"])
    picture = io.BytesIO()
    figure = getattr(plot, name)(subject).figure.figure
    figure.savefig(picture, format=suffix if suffix in _PICTURE_FORMATS else "png")
    _write(picture.getvalue(), args.plot)


def _check_outputs(args: Namespace) -> None:
    """Before any work: no output may replace an input, or another output."""
    outputs = [name for name in (args.output, getattr(args, "plot", None)) if name not in (None, "-")]
    if len({os.path.realpath(name) for name in outputs}) < len(outputs):
        raise Error(f"{args.output}: -o and --plot name the same file")
    for name in filter(os.path.isfile, outputs):
        written = os.stat(name)
        if any(os.path.samestat(read, written) for read in _inputs(args)):
            raise Error(f"{name}: this is an input file; choose another output")
    implied = _FORMAT_OF_SUFFIX.get(Path(args.output or "").suffix.lower())
    if implied and getattr(args, "format", implied) != implied:
        advice = f"give --format {implied}"
        if implied == "html" and args.command not in ("report", "diff"):
            advice = "only report and diff have --format html"
        say("warning", [f"{args.output} is written in the format {args.format}, whatever its name; {advice}"])


def _inputs(args: Namespace) -> Iterator[os.stat_result]:
    programs = [name for name in (args.clang, getattr(args, "llc", None)) if name]
    for path in inputs_of([*args.files, *programs]):
        with suppress(OSError, ValueError):
            yield os.fstat(0) if str(path) == "-" else os.stat(path)


def _write(content: str | bytes, output: str | None) -> None:
    data = content if isinstance(content, bytes) else (content.rstrip("\n") + "\n").encode(errors="backslashreplace")
    if output is None or output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        is_device_or_pipe = os.path.exists(output) and not os.path.isfile(output)
        if is_device_or_pipe:
            Path(output).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(output)), data)
    except OSError as error:
        raise Error(f"{output}: cannot write it: {error.strerror}") from None


def _replace(path: Path, data: bytes) -> None:
    """A file is replaced only once its new content is whole."""
    draft = path.with_name(f".ldsviz-{os.getpid()}")
    try:
        draft.write_bytes(data)
        if os.path.lexists(path):
            shutil.copymode(path, draft)  # which fails on a loop of links
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
