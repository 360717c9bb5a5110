"""One function for each command. Each returns the exit status."""

import io
import os
import sys
from argparse import Namespace
from typing import Any

import pandas as pd

from ..builds.diff import diff_lowerings
from ..builds.survey import survey as run_survey
from ..errors import Error, count
from ..labels import printable
from ..layout.policies import ORDERS
from ..limits import Limits
from ..lowered import Lowering
from ..lowering.releases import RELEASES
from ..lowering.strategies import STRATEGIES, settings
from ..program import Program, load
from ..results import Result
from .output import warn, write


def _pick(a: Namespace, names: str) -> dict[str, Any]:
    return {name: getattr(a, name) for name in names.split() if getattr(a, name) is not None}


def _loading(a: Namespace) -> dict[str, Any]:
    limits = Limits(a.max_file_size, a.max_unpacked_size, a.timeout, a.max_memory, a.confirm_timeout)
    return _pick(a, "target clang rocm optimize") | {"flags": a.clang_flags, "limits": limits}


def _choices(a: Namespace) -> dict[str, Any]:
    return _pick(a, " ".join(["strategy order super_align llvm measure confirm", *settings()]))


def _launch(a: Namespace) -> dict[str, Any]:
    return _pick(a, "target workgroup_size dynamic_lds vgprs sgprs wave_size cu_mode")


def _program(a: Namespace, program: Program | None = None) -> Program:
    program = program or load(a.files, **_loading(a))
    for change in ("resize", "realign", "cut", "drop"):
        for arguments in getattr(a, change):
            program = getattr(program, change)(*([arguments] if change == "drop" else arguments))
    return program


def _lowering(a: Namespace, shown: bool = True) -> Lowering:
    lowering = _program(a).lower(**_choices(a))
    lowering = lowering.confirmed(a.target) if shown else lowering
    warn(lowering.warnings)
    return lowering


def _show(a: Namespace, result: Result) -> int:
    render = {"table": result.__repr__, "json": result.to_json, "csv": result.to_csv, "markdown": result.to_markdown}
    write(render[a.format](), a.output, a.files)
    return 0


def _budgets(a: Namespace, table: pd.DataFrame) -> int:
    broken = []
    for row in table.reset_index().dropna(subset=["lds_bytes"]).to_dict("records"):
        name = printable(f"{row['file']}: " if "file" in row else "") + row["label"]
        total, waves = row["lds_bytes"] + (row.get("dynamic_lds") or 0), row.get("waves_per_simd")
        if a.max_lds is not None and total > a.max_lds:
            broken.append(f"{name} takes {total} bytes, over --max-lds {a.max_lds}")
        if a.min_waves is not None and (waves is None or waves < a.min_waves):
            running = "an unknown number of waves" if waves is None else count(waves, "wave")
            broken.append(f"{name} runs {running}, under --min-waves {a.min_waves}")
    for line in broken:
        print(f"ldsviz: budget: {line}", file=sys.stderr)
    return int(bool(broken))


def report(a: Namespace) -> int:
    lowering, launch = _lowering(a), _launch(a)
    overview = lowering.overview(**launch)
    if a.format in ("json", "html"):
        write((lowering.to_json if a.format == "json" else lowering.to_html)(**launch), a.output, a.files)
    else:
        _show(a, overview)
    return _budgets(a, overview.table)


def lower(a: Namespace) -> int:
    write(_lowering(a, shown=False).ir, a.output, a.files)
    return 0


def check(a: Namespace) -> int:
    result = _lowering(a, shown=False).check(llc=a.llc)
    return _show(a, result) or int(not result.ok)


def why(a: Namespace) -> int:
    return _show(a, _lowering(a).why(a.kernel, **_launch(a)))


def inside(a: Namespace) -> int:
    return _show(a, _program(a).inside(a.variable, a.depth))


def advice(a: Namespace) -> int:
    return _show(a, _lowering(a).advise(a.kernel, **_launch(a)))


def compare(a: Namespace) -> int:
    values = {"strategy": STRATEGIES, "order": ORDERS, "llvm": RELEASES}[a.over]
    choices: dict[str, Any] = {**_choices(a), a.over: list(values)}
    table = _program(a).compare(launch=_launch(a), **choices)
    columns = [name for name in table.columns if name not in ("kernel", "error")]
    return _show(
        a, Result("Table bytes, loads, arguments and growth are the whole module's.", table, (), columns, ["error"])
    )


def diff(a: Namespace) -> int:
    if len(a.files) > 2:
        raise Error("diff takes two files, or one")
    programs = [load(file, **_loading(a)) for file in a.files]
    changed = {name.removeprefix("new_"): value for name, value in _pick(a, "new_strategy new_order new_llvm").items()}
    old, new = programs[0].lower(**_choices(a)), _program(a, programs[-1]).lower(**_choices(a) | changed)
    warn(dict.fromkeys(old.warnings + new.warnings))
    result = diff_lowerings(old, new, **_launch(a))
    if a.plot:
        from ..plot import diff as draw

        picture = io.BytesIO()
        draw(result).figure.figure.savefig(picture, format="svg" if a.plot.endswith(".svg") else "png")
        write(picture.getvalue(), a.plot, a.files)
    return _show(a, result) or _budgets(a, new.overview(**_launch(a)).table)


def survey(a: Namespace) -> int:
    for missing in (path for path in a.files if len(a.files) == 1 and not os.path.exists(path)):
        raise Error(f"{missing}: no such file or folder")
    table = run_survey(a.files, jobs=a.jobs, **_launch(a) | _loading(a) | _choices(a))
    headline = (
        f"{count(int(table['kernel'].notna().sum()), 'kernel')} in {count(table['file'].nunique(), 'file')}; "
        f"{int(table['error'].notna().sum())} could not be read."
    )
    columns = ["file", "label", "target", "lds_bytes", "workgroup_size", "waves_per_simd", "limited_by", "assumed"]
    warn(
        dict.fromkeys(
            f"{printable(file)}: {text}" for file, text in table[["file", "warnings"]].dropna().values if text
        )
    )
    return _show(a, Result(headline, table, (), columns, ["error"])) or _budgets(a, table)
