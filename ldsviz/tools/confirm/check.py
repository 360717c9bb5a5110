"""The model beside a real back end: totals from a full compile, offsets from the lowering pass."""

import os
import shutil
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from ...core.lowering.plan import Home, Plan
from ...core.lowering.promotion import promotable
from ...core.lowering.releases import RELEASES
from ...explain import caveats
from ...explain.results import Result, records
from ...explain.tables import table
from ...ir import probes
from ...ir.edit import Editor
from ...llvm import backend
from ...llvm.backend import Compiled, Llc
from ...llvm.process import Failure
from ...model import Kind, Module
from ...support.errors import Error, count
from .measure import compile_target, is_built_in, llvm_flags


class Total(NamedTuple):
    kernel: str
    label: str
    model_bytes: int
    llvm_bytes: int | None
    offsets_compared: int
    ok: bool
    note: str


class Offset(NamedTuple):
    kernel: str
    variable: str
    label: str
    model_offset: int | None
    llvm_offset: int | None
    ok: bool


class Comparison(NamedTuple):
    headline: str
    totals: list[Total]
    offsets: list[Offset]
    notes: list[str]
    comparable: bool = True


def compare(module: Module, plan: Plan, chosen: str | None, llc: str | os.PathLike[str] | None) -> Comparison:
    if llc is not None or is_built_in(plan):
        return _compare(module, plan, chosen, llc)
    installed = _installed_llc(plan)
    if installed is None:
        return _nothing(_what_is_missing(plan))
    try:
        return _compare(module, plan, chosen, installed)
    except Error as error:  # the user did not ask for this program
        return _nothing(error.cause.partition("\n")[0])


def _nothing(cause: str) -> Comparison:
    return Comparison(f"Nothing was compared: {cause}.", [], [], [], comparable=False)


def _compare(module: Module, plan: Plan, chosen: str | None, llc: str | os.PathLike[str] | None) -> Comparison:
    target = compile_target(module, chosen)
    has_promotion = plan.compiled
    promotion = [] if has_promotion else [backend.NO_PROMOTION]
    notes = []
    if not has_promotion and promotable(plan):
        notes.append("Private arrays were kept out of LDS; use measure=True or --measure to include them.")

    probed = Editor(module.text)
    probes.plant(probed, module)
    has_structs = not plan.already_lowered and plan.options.strategy.runs_pass
    if llc is None:
        judge = f"LLVM {backend.BUILT_IN}"
        results = backend.compile(Editor(module.text), module, target, llvm_flags(plan) + promotion).kernels
        lowered = _lowered(probed, module, target, llvm_flags(plan)) if has_structs else None
    else:
        program = Llc.at(llc, module)
        judge = f"{program.name} (LLVM {program.release})"
        flags = _flags_for(program.release, plan)
        results = program.compile(module, target, flags + promotion)
        lowered = program.lower(probed, module, target, flags) if has_structs else None
        if program.release != plan.options.release.number:
            notes.append(f"The model follows LLVM {plan.options.release.number}; choose another with llvm= or --llvm.")
        if has_structs and lowered is None:
            notes.append("Only totals were compared, as this llc gave no addresses in IR.")
    offsets = _offsets(plan, lowered, results) if lowered else []
    return _judge(plan, f"{judge} for {target}", results, offsets, notes)


def _lowered(probed: Editor, module: Module, target: str, flags: list[str]) -> Module:
    try:
        return backend.stop(probed, module, target, *flags, backend.AFTER_LOWERING)
    except Failure as failure:
        raise module.error(f"LLVM {backend.BUILT_IN} could not lower it for {target}: {failure}") from None


def _installed_llc(plan: Plan) -> str | None:
    options = plan.options
    return shutil.which(f"llc-{options.release.number}") if options.strategy.in_llvm(options) else None


def _what_is_missing(plan: Plan) -> str:
    options = plan.options
    number = options.release.number
    if options.strategy.in_llvm(options):
        return (
            f"only LLVM {backend.BUILT_IN} is built in, and PATH has no such program as llc-{number}; "
            "name one with llc= or --llc"
        )
    if not options.policy.is_llvms:
        return f"LLVM has no such policy as the {options.policy.name} order"
    if options.strategy.llvm_name not in options.release.strategies:
        return f"LLVM {number} has no such strategy as {options.strategy.name}"
    return "LLVM has no such policy as super-alignment without its lowering pass"


def _flags_for(number: int, plan: Plan) -> list[str]:
    """A strategy that the release lacks gets no flag: a patched llc is taken to do it unasked."""
    options = plan.options
    release = RELEASES.get(number, options.release)
    flags = backend.other_flags(plan.module)
    if options.strategy.llvm_name in (None, *release.strategies):
        flags += options.strategy.llvm_flags(options._replace(release=release))
    return flags


def _offsets(plan: Plan, lowered: Module, results: dict[str, Compiled]) -> list[Offset]:
    module = plan.module
    real = probes.harvest(lowered)
    offsets = []
    for kernel, frame in plan.frames.items():
        if results[kernel].lds is None or frame.unexplained:
            continue
        ours = {p.variable: p.offset for p in frame if p.home in (Home.MODULE, Home.KERNEL)}
        theirs = {module.ordered[number].name: at for number, at in real.get(kernel, {}).items()}
        for name in ours | theirs:
            if name in module.variables and module.variables[name].kind is Kind.STATIC:
                here, there = ours.get(name), theirs.get(name)
                offsets.append(Offset(kernel, name, module.label(name), here, there, here == there))
    return offsets


def _judge(plan: Plan, judge: str, results: dict[str, Compiled], offsets: list[Offset], notes: list[str]) -> Comparison:
    module = plan.module
    agreement: dict[str, list[bool]] = {kernel: [] for kernel in plan.frames}
    for offset in offsets:
        agreement[offset.kernel].append(offset.ok)
    totals = []
    for kernel, frame in plan.frames.items():
        real = results[kernel]
        low, high = frame.span
        ok = real.lds is not None and low <= real.lds <= high and all(agreement[kernel])
        note = real.problem or (f"late placement: {low} to {high} bytes" if low < high else "")
        totals.append(Total(kernel, module.label(kernel), frame.size, real.lds, len(agreement[kernel]), ok, note))

    kernels = count(len(totals), "kernel")
    if wrong := sum(not total.ok for total in totals):
        headline = f"{judge} differs on {wrong} of {kernels}."
    else:
        headline = f"{judge} agrees on {kernels} and {count(len(offsets), 'offset')}."
    misplaced = [
        f"{module.label(o.kernel)}: {o.label} is at {o.model_offset} here, and at {o.llvm_offset} in LLVM."
        for o in offsets
        if not o.ok
    ]
    return Comparison(headline, totals, offsets, misplaced[:20] + notes)


@dataclass(repr=False, eq=False)
class Check(Result):
    """`table` has a row for each kernel, and `offsets` one for each kernel and variable."""

    ok: bool = False  # LLVM was asked for the same lowering, and agrees
    comparable: bool = True
    offsets: pd.DataFrame = field(default_factory=pd.DataFrame)

    def __bool__(self) -> bool:
        return self.ok

    def _shown(self) -> pd.DataFrame:
        return super()._shown().sort_values("ok", kind="stable")

    def _record(self) -> dict[str, object]:
        return {"ok": self.ok, "comparable": self.comparable, **super()._record(), "offsets": records(self.offsets)}


def check(module: Module, plan: Plan, chosen: str | None, llc: str | os.PathLike[str] | None) -> Check:
    comparison = compare(module, plan, chosen, llc)
    return Check(
        comparison.headline,
        table(comparison.totals, Total._fields, "kernel", ["llvm_bytes"]),
        [*comparison.notes, *caveats.beside(plan, plan.frames)],
        ["label", "model_bytes", "llvm_bytes", "offsets_compared", "ok"],
        ["note"],
        ok=comparison.comparable and all(total.ok for total in comparison.totals),
        comparable=comparison.comparable,
        offsets=table(comparison.offsets, Offset._fields, None, ["model_offset", "llvm_offset"]),
    )
