"""Concrete changes, with what each wins or costs. Every figure comes from lowering the changed program again."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import cache
from math import prod
from typing import Any, NamedTuple

from ...core.graphs import INDIRECT, call_graph
from ...core.launch import USUAL_WORKGROUPS, Launch, Run
from ...core.layout.policies import OPTIMAL
from ...core.lowering import planner, reach
from ...core.lowering.plan import Home, Options, Plan
from ...core.lowering.releases import DEFAULT
from ...core.lowering.strategies import STRATEGIES
from ...core.occupancy import Limit, Occupancy, occupancy
from ...explain.accounting import Ledger
from ...explain.waves import by_name, conditions, occupancies, verdict, worst_first
from ...llvm.backend import NO_PROMOTION
from ...model import KernelInfo, Kind, Module, Variable
from ...support.errors import Error, count, listing
from ...support.labels import demangle
from ...support.progress import tracked
from ...support.traversal import closure
from ..accesses import banks, pads
from ..accesses.banks import array_shape
from ..confirm.measure import carried
from ..lifetimes import lifetimes
from ..lifetimes.timeline import timeline
from . import whatif

MOST_WORK = 120_000  # instructions read or evaluated inside kernels, unless one kernel is named
MOST_WORK_FOR_ONE = 30_000  # of those, to follow the lanes of one kernel
MOST_UNIONS = 4  # tried for one kernel
MOST_NAMED = 20  # kernels that a change makes worse
MOST_ALIKE = 3  # rows on show for a flag that wins no wave
_REGISTERS = (Limit.VGPRS, Limit.SGPRS, Limit.WAVES_PER_EU)
_EDIT = "edit the source"

Shape = tuple[int, ...]


class Remedy(StrEnum):
    """Each has the call that takes a row's `arguments`."""

    LOWERING = auto()  # lower
    PROMOTION = auto()
    SHARE = auto()  # share
    PAD = auto()  # resize
    RESIZE = auto()  # resize
    DYNAMIC = auto()  # occupancy
    COMBINED = auto()  # `steps` has a kind and arguments for each change
    WORKGROUP = auto()  # occupancy
    CUT = auto()  # cut
    NONE = auto()


_KEEP_MEANING = (Remedy.LOWERING, Remedy.PROMOTION, Remedy.SHARE, Remedy.PAD)


class Advice(NamedTuple):
    kernel: str
    label: str
    change: str
    waves_won: int
    bytes_saved: int  # static and dynamic
    waves_per_simd: int
    lds_bytes: int
    makes_worse: str
    compiler_can: bool
    how: str
    kind: Remedy
    arguments: dict[str, Any]
    total_bytes: int
    limits: str  # all that bind afterwards
    keeps_meaning: bool


class Change(NamedTuple):
    kind: Remedy
    words: str
    how: str
    arguments: dict[str, Any]
    plan: Plan  # once it is made
    launch: Mapping[str, int] = {}  # what it sets at the kernel's launch


class _Adviser:
    """Tries changes on one plan. Each public method gives the changes of one kind."""

    def __init__(self, plan: Plan, launch: Launch, most_work: int | None):
        self.plan = plan
        self.module = plan.module
        self.launch = by_name(plan, launch)
        self.before = occupancies(plan, launch)
        self.model = plan if plan.already_lowered else planner.plan(plan.module, plan.options)
        baseline = plan if plan.already_lowered else carried(self.model, plan)
        self.modelled = {name for name, frame in plan.frames.items() if frame.size == baseline.frames[name].size}
        self.work_left = most_work
        self.unexamined: dict[str, None] = {}  # the kernels for which the work ran out
        self._banks: dict[str, banks.Banks | None] = {}
        self._worse: dict[Plan, str] = {}

    # Trials

    def _lowered(self, module: Module, options: Options | None = None) -> Plan:
        """Registers and promoted arrays stay as they were found."""
        return carried(planner.plan(module, options or self.plan.options), self.plan)

    def _resized(self, sizes: Mapping[str, int]) -> Plan:
        return self._lowered(whatif.resized_data(self.module, sizes)) if sizes else self.plan

    def _after(self, kernel: str, plan: Plan, changed: Mapping[str, Any]) -> Occupancy:
        return occupancies(plan, replace(self.launch.for_kernel(kernel), **changed), [kernel])[kernel]

    def _wins(self, kernel: str, plan: Plan, **launch: int) -> bool:
        return self._after(kernel, plan, launch).waves_per_simd > self.before[kernel].waves_per_simd

    def _makes_worse(self, plan: Plan, but: str | None) -> str:
        if plan is self.plan:
            return ""
        if plan not in self._worse:
            grown = [name for name, frame in plan.frames.items() if frame.size > self.before[name].lds_bytes]
            grown = [name for name in grown if name != but and name in self.modelled]
            self._worse[plan] = self.module.listing(grown, MOST_NAMED) if grown else ""
        return self._worse[plan]

    def row(self, kernel: str, change: Change) -> Advice:
        old = self.before[kernel]
        new = self._after(kernel, change.plan, change.launch)
        words = change.words
        is_lowered_again = change.plan is not self.plan and change.kind is not Remedy.PROMOTION
        if is_lowered_again and self._has_promoted(kernel):
            words += " (if its promoted arrays stay)"
        options = change.plan.options
        can = self.plan.already_lowered or options.strategy.in_llvm(options) or change.kind is Remedy.WORKGROUP
        kinds = [kind for kind, _ in change.arguments["steps"]] if change.kind is Remedy.COMBINED else [change.kind]
        return Advice(
            kernel=kernel,
            label=self.module.label(kernel),
            change=words,
            waves_won=new.waves_per_simd - old.waves_per_simd,
            bytes_saved=old.total_bytes - new.total_bytes,
            waves_per_simd=new.waves_per_simd,
            lds_bytes=new.lds_bytes,
            makes_worse=self._makes_worse(change.plan, kernel if change.kind is Remedy.PAD else None),
            compiler_can=can and change.kind is not Remedy.NONE,
            how=change.how,
            kind=change.kind,
            arguments=change.arguments,
            total_bytes=new.total_bytes,
            limits=", ".join(new.limits),
            keeps_meaning=all(kind in _KEEP_MEANING for kind in kinds),
        )

    def _has_promoted(self, kernel: str) -> bool:
        return any(struct.home is Home.PROMOTED for _, struct in self.plan.frames[kernel].structs)

    def _variables(self, kernel: str) -> list[Variable]:
        """The static variables in a kernel's frame, largest first."""
        held = (self.module.variables.get(placement.variable) for placement in self.plan.frames[kernel])
        static = [variable for variable in held if variable and variable.kind is Kind.STATIC and variable.size]
        return sorted(static, key=lambda variable: -variable.size)

    def _shape(self, variable: Variable) -> Shape:
        return array_shape(self.module, variable.name)[0]

    def can_edit(self, kernel: str) -> bool:
        return not self.plan.already_lowered and kernel in self.modelled

    def may_pad(self, kernel: str) -> bool:
        return self.can_edit(kernel) and self.before[kernel].fits and any(map(self._shape, self._variables(kernel)))

    # Work inside kernels

    def _spend(self, work: int) -> None:
        if self.work_left is not None:
            self.work_left -= work

    def _may_read(self, kernel: str, others: Sequence[str] = ()) -> bool:
        """Whether enough work is left to read all the code that a kernel reaches, with that of some others."""
        if self.work_left is None:
            return True
        work = 0
        for start in dict.fromkeys([kernel, *others]):
            reached = (name for name in closure(call_graph(self.module), [start]) if name != INDIRECT)
            work += 2 * sum(self.module.functions[name].text.count("\n") for name in reached)
            if work > min(self.work_left, MOST_WORK_FOR_ONE):
                self.unexamined[kernel] = None
                return False
        self._spend(work)
        return True

    def _may_rescan(self, kernel: str) -> bool:
        """Whether any work is left for a trial that edits the IR, and so scans the whole module again."""
        if self.work_left is not None and self.work_left <= 0:
            self.unexamined[kernel] = None
            return False
        self._spend(self.module.text.count("\n") // 2)
        return True

    def _conflicts(self, kernel: str) -> banks.Banks | None:
        if kernel not in self._banks:
            result = None
            if self._may_read(kernel):
                allowed = banks.MOST_WORK if self.work_left is None else min(self.work_left, MOST_WORK_FOR_ONE)
                result = banks.banks(self.plan, kernel, self.before[kernel].run, allowed)
                self._spend(result.work)
                if not result.complete:
                    self.unexamined[kernel] = None
            self._banks[kernel] = result
        return self._banks[kernel]

    # Changes that keep the program's meaning

    def lowerings(self) -> Iterator[Change]:
        now = self.plan.options
        upgrade = "" if now.release == DEFAULT else f" of LLVM {DEFAULT.number}"
        choices = {
            f"use the {name} strategy{upgrade}": planner.options(name, now.policy, now.super_align)
            for name in DEFAULT.strategies
            if STRATEGIES[name].runs_pass
        }
        choices["turn super-alignment off"] = now._replace(super_align=False)
        choices["pack in the optimal order"] = now._replace(policy=OPTIMAL)
        for words, options in choices.items():
            try:
                plan = self._lowered(self.module, options)
            except Error:  # an impossible strategy is no advice
                continue
            how = " ".join(f"-mllvm {flag}" for flag in options.strategy.llvm_flags(options)) or "the default"
            if not options.strategy.in_llvm(options):
                how = "LLVM has no such order; put the variables in one struct, in that order"
            if options.policy != now.policy:
                plan = _as_structs(plan)
            arguments = planner.arguments(options, self.module.backend_flags)
            yield Change(Remedy.LOWERING, words, how, arguments, plan)

    def promotion(self) -> Change:
        words = "keep private arrays in scratch memory, which is slower"
        plan = replace(self.model, measured=self.plan.measured)
        return Change(Remedy.PROMOTION, words, f"-mllvm {NO_PROMOTION}", {}, plan)

    def unions(self, kernel: str) -> Iterator[Change]:
        reached = reach.reached(self.module)
        own = reached[kernel] & self.module.mask(variable.name for variable in self._variables(kernel))
        with_a_say = [name for name, mask in reached.items() if (mask & own).bit_count() > 1]
        if not with_a_say or not self._may_read(kernel, with_a_say):
            return
        result = lifetimes.lifetimes(self.module, kernel)
        self._spend(2 * len(timeline(self.module, kernel).steps))
        safe = lifetimes.unions(result)
        with_barriers = lifetimes.unions(result, add_barriers=True)
        for union in list(dict.fromkeys([*safe, *with_barriers]))[:MOST_UNIONS]:
            words = f"put {self.module.listing(union.variables)} in one union"
            if union.barriers:
                words += f", and add a barrier before the code {listing(map(str, union.barriers))}"
            else:
                words += ", as they are never live together"
            if not self._may_rescan(kernel):
                return
            plan = self._lowered(whatif.share(self.module, union.variables))
            if self._wins(kernel, plan) or not self._makes_worse(plan, None):
                code = lifetimes.declaration(self.module, union.variables)
                yield Change(Remedy.SHARE, words, code, {"variables": list(union.variables)}, plan)

    def pads(self, kernel: str) -> Iterator[Change]:
        result = self._conflicts(kernel)
        if result is None:
            return
        for variable in self._variables(kernel):
            pad = pads.smallest_pad(result, variable.name)
            if pad is None or pad.extra_bytes is None:
                continue
            size = variable.size + pad.extra_bytes
            if pad.shape:
                words = f"pad {variable.label} from {_spell(self._shape(variable))} to {_spell(pad.shape)}"
                how = f"declare it as {_spell(pad.shape)}; the indices stay"
            else:
                words = f"pad {variable.label} with {count(pad.pad, 'element')} after every {pad.row}"
                how = f"give it {size // pad.element} elements, and write each index i as i + i / {pad.row}"
                how += f" * {pad.pad}" if pad.pad > 1 else ""
            conflict = f"the {pad.line.ways}-way bank conflict in {pad.line.describe()}"
            words += (
                f", which cures {conflict}" if pad.line_ways == 1 else f", which cuts {conflict} to {pad.line_ways}"
            )
            if pad.ways > pad.line_ways:
                words += f" (a {pad.ways}-way conflict remains)"
            if not result.run.shape_known:
                how += f". This takes all {result.run.workgroup_size} threads to lie along x"
            plan = self._resized({variable.name: size})
            words += f"; it costs {_cost(self.before[kernel], self._after(kernel, plan, {}))}"
            yield Change(Remedy.PAD, words, how, {"variable": variable.name, "size": size}, plan)

    def together(self, kernel: str, changes: Sequence[Change]) -> Iterator[Change]:
        """The best flag with every union that overlaps no other."""
        flags = [c for c in changes if c.kind is Remedy.LOWERING and c.plan.options.strategy.in_llvm(c.plan.options)]
        steps = sorted(flags, key=lambda change: change.plan.frames[kernel].size)[:1]
        options = steps[0].plan.options if steps else self.plan.options
        groups: list[list[str]] = []
        for change in changes:
            members = change.arguments["variables"] if change.kind is Remedy.SHARE else []
            if members and all(set(members).isdisjoint(group) for group in groups):
                groups.append(members)
                steps.append(change)
        if len(steps) < 2:
            return
        module = self.module
        for group in groups:
            module = whatif.share(module, group)
        plan = self._lowered(module, options)
        if self._wins(kernel, plan):
            words = "; and ".join(step.words for step in steps)
            arguments = {"steps": [(str(step.kind), step.arguments) for step in steps]}
            yield Change(Remedy.COMBINED, words, "\n".join(step.how for step in steps), arguments, plan)

    # Changes of size

    def shrinks(self, kernel: str) -> Iterator[Change]:
        for variable in self._variables(kernel)[:2]:
            shape = self._shape(variable)
            for depth in (0, len(shape) - 1) if _looks_padded(shape) else (0,):
                yield from self._shrink(kernel, variable, depth)

    def _shrink(self, kernel: str, variable: Variable, depth: int) -> Iterator[Change]:
        """The longest that one dimension may be for the next wave. A struct counts as an array of aligned units."""
        shape = self._shape(variable)
        unit = variable.size // shape[depth] if shape else variable.abi_align
        guess = variable.size - (self.before[kernel].bytes_to_next_wave or 0)
        slack = 2 * max(placement.align for placement in self.plan.frames[kernel])  # as padding may come or go
        longest = min(guess + slack, variable.size - 1) // unit
        lengths = range(longest, max((guess - slack) // unit - 1, 0), -1)

        @cache
        def plan_with(length: int) -> Plan:
            return self._resized({variable.name: length * unit})

        def wins(length: int) -> bool:
            return self._wins(kernel, plan_with(length))

        likely = guess // unit
        is_as_guessed = likely in lengths and wins(likely) and not wins(likely + 1)
        length = likely if is_as_guessed else _first(lengths, wins)
        if length is None:
            return
        size = length * unit
        smaller = (*shape[:depth], length, *shape[depth + 1 :])
        span = f"from {variable.size} to {size} bytes"
        if len(shape) > 1:
            span = f"from {_spell(shape)} to {_spell(smaller)} ({variable.size} to {size} bytes)"
        words = f"shrink {variable.label} {span}"
        how = _EDIT
        if shape:
            words += self._conflicts_return(kernel, {variable: smaller})
            how += f": {_spell(shape)} to {_spell(smaller)}"
        arguments = {"variable": variable.name, "size": size}
        yield Change(Remedy.RESIZE, words, how, arguments, plan_with(length))

    def _conflicts_return(self, kernel: str, shapes: Mapping[Variable, Shape]) -> str:
        """A clause on what new shapes would do to bank conflicts; empty if they do no harm."""
        for variable, shape in shapes.items():
            old_shape = self._shape(variable)
            keeps_rows = len(shape) > 1 and shape[1:] == old_shape[1:]
            if keeps_rows or not old_shape:
                continue
            result = self._conflicts(kernel)
            access = pads.worsened(result, variable.name, shape) if result else None
            if access:
                condition = "if its rows get shorter, " if len(shape) == 1 else ""
                return f"; {condition}that brings back a {access.ways}-way bank conflict in {access.describe()}"
            is_known = result and result.complete and all(a.ways for a in result.accesses if a.runs)
            if _looks_padded(old_shape) and not is_known:
                return "; if its rows are padded against bank conflicts, those may come back"
        return ""

    def tile(self, kernel: str) -> Iterator[Change]:
        """Shorten one side in all the arrays that have it, as a macro or a template argument would."""
        shapes = {variable: self._shape(variable) for variable in self._variables(kernel)}
        shapes = {variable: shape for variable, shape in shapes.items() if len(shape) > 1}
        side = _tile_side(shapes)
        if side is None:
            return

        def with_side(new: int) -> dict[Variable, Shape]:
            changed = {}
            for variable, shape in shapes.items():
                if any(_is_side(length, side) for length in shape):
                    changed[variable] = tuple(n - side + new if _is_side(n, side) else n for n in shape)
            return changed

        round_sides = [new for new in range(side - 1, 0, -1) if new % 8 == 0 or new in (1, 2, 4)]
        sides = round_sides if side % 8 == 0 else range(side - 1, 0, -1)
        new = _first(sides, lambda new: self._wins(kernel, self._resized(self._sizes(with_side(new)))))
        if new is not None:
            yield self._reshaped(kernel, with_side(new), f"with a tile of {new}, not {side}, ")

    def in_proportion(self, kernel: str) -> Iterator[Change]:
        """Take the same share from each large variable, and from the dynamic LDS."""
        old = self.before[kernel]
        large = [variable for variable in self._variables(kernel) if 32 * variable.size >= old.total_bytes]
        if len(large) + bool(old.run.dynamic) < 2:
            return

        def shapes(percent: int) -> dict[Variable, Shape]:
            changed = {}
            for variable in large:
                length, *rest = self._shape(variable) or (variable.size // variable.abi_align,)
                if length > 1:
                    changed[variable] = (max(length * percent // 100, 1), *rest)
            return changed

        def launch(percent: int) -> dict[str, int]:
            return {"dynamic_lds": old.run.dynamic * percent // 100 // 4 * 4} if old.run.dynamic else {}

        def wins(percent: int) -> bool:
            return self._wins(kernel, self._resized(self._sizes(shapes(percent))), **launch(percent))

        percent = _first(range(99, 0, -1), wins)
        if percent is not None:
            yield self._reshaped(kernel, shapes(percent), "for example, ", launch(percent))

    def _sizes(self, shapes: Mapping[Variable, Shape]) -> dict[str, int]:
        sizes = {}
        for variable, shape in shapes.items():
            old_shape, element = array_shape(self.module, variable.name)
            sizes[variable.name] = prod(shape) * (element if old_shape else variable.abi_align)
        return sizes

    def _reshaped(
        self, kernel: str, shapes: Mapping[Variable, Shape], opening: str, launch: Mapping[str, int] = {}
    ) -> Change:
        sizes = self._sizes(shapes)
        names = [variable.label for variable in shapes]
        steps = [(str(Remedy.RESIZE), {"variable": name, "size": size}) for name, size in sizes.items()]
        parts = []
        for variable, shape in shapes.items():
            if old_shape := self._shape(variable):
                parts.append(f"{variable.label} from {_spell(old_shape)} to {_spell(shape)}")
            else:
                parts.append(f"{variable.label} from {variable.size} to {sizes[variable.name]} bytes")
        if launch:
            names.append("the dynamic LDS")
            parts.append(f"the dynamic LDS to {launch['dynamic_lds']} bytes")
            steps.append((str(Remedy.DYNAMIC), dict(launch)))
        words = f"{opening}shrink {listing(parts, len(parts))}{self._conflicts_return(kernel, shapes)}"
        if len(steps) == 1:
            return Change(Remedy(steps[0][0]), words, _EDIT, steps[0][1], self._resized(sizes), launch)
        words = f"lose {self.before[kernel].bytes_to_next_wave} bytes between {listing(names)}: {words}"
        how = f"{_EDIT}; if a macro sets the sizes, `ldsviz sweep` compiles each value"
        return Change(Remedy.COMBINED, words, how, {"steps": steps}, self._resized(sizes), launch)

    def dynamic(self, kernel: str) -> Iterator[Change]:
        old = self.before[kernel]
        fewer = old.bytes_to_next_wave or 0
        size = old.run.dynamic - fewer
        if size <= 0:
            return
        info = old.run.info
        if self.module.language == "triton":
            stages = f", now {info.num_stages}," if info.num_stages else ""
            how = "use smaller blocks" if info.num_stages == 1 else f"lower num_stages{stages} or use smaller blocks"
        elif self.module.language == "opencl":
            how = "give clSetKernelArg smaller sizes for the `local` arguments"
        else:
            how = f"pass at most {size} as the launch's shared memory, the third value in <<<...>>>"
        words = f"ask for {fewer} fewer bytes of dynamic LDS: {size}, not {old.run.dynamic}"
        yield Change(Remedy.DYNAMIC, words, how, {"dynamic_lds": size}, self.plan, {"dynamic_lds": size})

    # Changes to the launch and the code

    def workgroup(self, kernel: str) -> Iterator[Change]:
        run = self.before[kernel].run
        now = run.workgroup_size
        for size in sorted(USUAL_WORKGROUPS, key=lambda size: abs(size - now)):
            if not self._wins(kernel, self.plan, workgroup_size=size):
                continue
            if size > now and self._grows_with_workgroup(kernel):
                return
            if self.module.language == "triton":
                warps = size // run.gpu.wave_size
                words = f"use num_warps={warps}, not {run.info.num_warps or now // run.gpu.wave_size}"
                how = f"num_warps={warps}; Triton then works out its shared memory afresh"
            elif self.module.language == "opencl":
                words = f"use a work-group size of {size}, not {now}"
                how = f"a local work size of {size}, and the same in reqd_work_group_size"
            else:
                words = f"launch workgroups of {size}, not {now}"
                how = f"__launch_bounds__({size})"
            launch = {"workgroup_size": size}
            yield Change(Remedy.WORKGROUP, f"{words}, if the same LDS will do", how, launch, self.plan, launch)
            return

    def _grows_with_workgroup(self, kernel: str) -> bool:
        """Whether there are signs that the kernel's LDS is sized by its number of threads."""
        run = self.before[kernel].run
        template_arguments = demangle(kernel).partition("<")[2]
        has_launch_bound = run.info.flat_size is not None and run.info.flat_size[1] < USUAL_WORKGROUPS[-1]
        names_size = str(run.workgroup_size) in re.findall(r"\d+", template_arguments)
        if names_size or (template_arguments and has_launch_bound) or self._has_promoted(kernel):
            return True
        shapes = [self._shape(variable) for variable in self._variables(kernel)[:2]]
        return any(shape and run.workgroup_size in (*shape, prod(shape)) for shape in shapes)

    def cut(self, kernel: str) -> Iterator[Change]:
        for caller, callee in whatif.side_calls(self.plan, kernel, most=3):
            if not self._may_rescan(kernel):
                return
            try:
                plan = self._lowered(whatif.cut(self.module, caller, callee))
            except Error:
                continue
            if plan.frames[kernel].size < self.before[kernel].lds_bytes:
                words = f"remove the call from {self.module.label(caller)} to {self.module.label(callee)}"
                yield Change(Remedy.CUT, words, _EDIT, {"caller": caller, "callee": callee}, plan)
                return

    def obstacle(self, kernel: str) -> Change:
        """No change, but all that must give way for the next wave."""
        old = self.before[kernel]
        needs = [_way_past(limit, old) for limit in old.limits if limit is Limit.LDS or limit in _REGISTERS]
        return Change(Remedy.NONE, verdict(old), listing(needs), {}, self.plan)


def _first(candidates: Sequence[int], wins: Callable[[int], bool]) -> int | None:
    """By bisection, as all that follow a winner win too."""
    index = bisect_left(candidates, True, key=wins)
    return candidates[index] if index < len(candidates) else None


def _spell(shape: Shape) -> str:
    return "".join(f"[{length}]" for length in shape)


def _looks_padded(shape: Shape) -> bool:
    return len(shape) > 1 and shape[-1] != shape[-2] and shape[-1].bit_count() > 1


def _is_side(length: int, side: int) -> bool:
    """Whether a dimension is a tile's side, perhaps with a pad or a halo."""
    return side <= length <= side + min(side // 8, 8)


def _tile_side(shapes: Mapping[Variable, Shape]) -> int | None:
    """A dimension of the largest array that recurs, in another array or in a square."""

    def recurrences(side: int) -> int:
        return sum(_is_side(length, side) for shape in shapes.values() for length in shape)

    largest = next(iter(shapes.values()), ())
    side = max(largest, key=lambda side: (recurrences(side), side), default=0)
    arrays = sum(any(_is_side(length, side) for length in shape) for shape in shapes.values())
    return side if arrays > 1 or largest.count(side) > 1 else None


def _as_structs(plan: Plan) -> Plan:
    """A user gets an order only through a C struct, whose size is rounded up to its members' alignment."""
    ledger = Ledger(plan)
    frames = {kernel: replace(frame, size=ledger.rounded(kernel)) for kernel, frame in plan.frames.items()}
    return replace(plan, frames=frames)


def _cost(old: Occupancy, new: Occupancy) -> str:
    extra = count(new.total_bytes - old.total_bytes, "byte")
    if not new.fits:
        return f"{extra}, and the kernel no longer fits"
    lost = old.waves_per_simd - new.waves_per_simd
    return f"{extra} and {count(lost, 'wave') if lost else 'no wave'}"


def _way_past(limit: Limit, old: Occupancy) -> str:
    def alone(**registers: Any) -> Run:
        return old.run._replace(info=KernelInfo(**registers))

    if limit is Limit.LDS:
        return f"lose {occupancy(old.lds_bytes, alone()).bytes_to_next_wave} bytes of LDS"
    if limit is Limit.WAVES_PER_EU:
        return "relax the launch bound or the waves-per-eu attribute"
    name = str(limit)
    counts = range(getattr(old.run, name) - 1, 0, -1)
    most = _first(
        counts, lambda n: occupancy(0, alone(**{name: n})._replace(dynamic=0)).waves_per_simd > old.waves_per_simd
    )
    kind = "vector" if limit is Limit.VGPRS else "scalar"
    return f"use at most {most} {kind} registers" if most else "use fewer registers"


def _gains(row: Advice) -> bool:
    return (row.waves_won, row.bytes_saved) > (0, 0)


def _source_changes(adviser: _Adviser, kernel: str, flags: Sequence[Change]) -> list[Change]:
    """For a kernel that LDS holds back. Changes are combined only where no single one will do."""

    def some_win(changes: Sequence[Change]) -> bool:
        return any(adviser.row(kernel, change).waves_won > 0 for change in changes)

    can_edit = adviser.can_edit(kernel)
    changes = list(adviser.unions(kernel)) if can_edit else []
    if adviser.before[kernel].limited_by is not Limit.LDS:
        return changes
    helpful = [change for change in [*flags, *changes] if _gains(adviser.row(kernel, change))]
    if can_edit and not some_win(helpful):
        changes += adviser.together(kernel, helpful)
    changes += adviser.dynamic(kernel)
    if can_edit:
        changes += adviser.shrinks(kernel)
        changes += adviser.tile(kernel)
        if not some_win([*helpful, *changes]):
            changes += adviser.in_proportion(kernel)
        changes += adviser.cut(kernel)
    return changes


def advice(plan: Plan, launch: Launch, kernel: str | None, most: int) -> tuple[list[Advice], list[str]]:
    """The rows, by waves won and then bytes saved, and notes on what was left untried."""
    adviser = _Adviser(plan, launch, None if kernel else MOST_WORK)
    before = adviser.before
    kernels = [kernel] if kernel else worst_first(before)
    bound = [name for name in kernels if Limit.LDS in before[name].limits]
    tried = set(bound[:most])
    flags = [] if plan.already_lowered else [adviser.promotion(), *adviser.lowerings()]
    rows = []
    for name in tracked("trying changes", kernels):
        old = before[name]
        changes = []
        if name in adviser.modelled and old.limited_by not in (Limit.VGPRS, Limit.SGPRS):
            changes += flags
        if name in tried:
            changes += _source_changes(adviser, name, changes)
        if old.limited_by in (Limit.LDS, Limit.WORKGROUPS):
            changes += adviser.workgroup(name)
        gains = [row for row in (adviser.row(name, change) for change in changes) if _gains(row)]
        rows += gains
        has_way = any(row.waves_won > 0 and row.kind not in (Remedy.WORKGROUP, Remedy.CUT) for row in gains)
        is_stuck = not has_way and (name in tried or not old.fits)
        if is_stuck or any(limit in _REGISTERS for limit in old.limits):
            rows.append(adviser.row(name, adviser.obstacle(name)))
    with_arrays = [name for name in kernels if adviser.may_pad(name)]
    for name in tracked("following lanes", with_arrays[:most]):
        rows += [adviser.row(name, change) for change in adviser.pads(name)]
    rows.sort(key=lambda row: (-row.waves_won, -row.bytes_saved))

    notes = [f"Waves per SIMD on {conditions(before[name] for name in kernels)}."]
    untried = {*bound[most:], *with_arrays[most:]}
    if untried and not plan.already_lowered:
        notes.append(
            f"Only the worst kernels were searched for changes to the source. Advice for one kernel, by name, covers "
            f"{'the other' if len(untried) == 1 else f'any of the other {len(untried)}'}."
        )
    if adviser.unexamined:
        names = plan.module.listing(adviser.unexamined, 2)
        more = "" if kernel else " Advice for one kernel, by name, searches further."
        notes.append(f"The search for unions, pads and calls to cut reached its limit on work in {names}.{more}")
    unmodelled = [name for name in kernels if name not in adviser.modelled]
    if unmodelled:
        names = plan.module.listing(unmodelled, 2)
        notes.append(f"LLVM's size for {names} is not the model's, so no change to its variables was tried.")
    return rows, notes


def headline(rows: Sequence[Advice], is_lds_bound: bool) -> str:
    changes = sum(row.kind is not Remedy.NONE for row in rows)
    if changes:
        return f"{count(changes, 'change')} found, each by lowering again."
    if is_lds_bound:
        return "No change was found to try; each row says what must go."
    return "No change to LDS wins anything."


def for_reading(rows: Sequence[Advice]) -> tuple[list[int], list[str]]:
    """The positions of the rows to show, what keeps the program's meaning first, and a note on the others."""
    last = {Remedy.WORKGROUP: 2, Remedy.NONE: 3, Remedy.CUT: 4}
    alike: dict[str, int] = {}
    shown = []
    for position, row in enumerate(rows):
        if row.kind is Remedy.LOWERING and not row.waves_won:
            alike[row.change] = alike.get(row.change, 0) + 1
            if alike[row.change] > MOST_ALIKE:
                continue
        shown.append(position)
    shown.sort(key=lambda position: 0 if rows[position].keeps_meaning else last.get(rows[position].kind, 1))
    hidden = len(rows) - len(shown)
    note = f"Not shown: {count(hidden, 'row')} in which those flags save other kernels some bytes, but no wave."
    return shown, [note] if hidden else []
