"""What a memory map, a staircase or a comparison holds, in bytes and waves. Both painters start from these records."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..core.launch import Launch, Origin, Run, dynamic_of
from ..core.lowering.plan import Plan
from ..core.lowering.rewrite import Tables
from ..core.occupancy import Occupancy, staircase
from ..explain import theme
from ..explain.accounting import Block, Ledger, Use
from ..explain.waves import shape_text, site_text, waves_text
from ..model import Module
from ..support.errors import count, listing
from ..support.labels import clip

NEAR_THE_LIMIT = 0.45  # once a kernel takes this share of the limit, the map reaches out to it
MOST_NAMES = 10  # under one bar
CONTEST = "Bold is the smallest. Only LLVM's order rounds a struct's tail up, and to save just that does not count."
_ORIGINS = {
    Origin.ARGUMENT: "as chosen",
    Origin.LAUNCH: "from its launch",
    Origin.ATTRIBUTE: "from its attribute",
    Origin.ASSUMED: "which is assumed",
}


# Memory maps


class Bar(NamedTuple):
    """One kernel's line in a memory map."""

    module: Module  # for the colours
    kernel: str
    label: str
    blocks: tuple[Block, ...]
    static: int
    dynamic: int
    is_approximate: bool
    is_broken: bool  # by a hazard
    occupancy: Occupancy | None

    @property
    def total(self) -> int:
        return self.static + self.dynamic

    @property
    def is_bad(self) -> bool:
        return self.is_broken or bool(self.occupancy and not self.occupancy.fits)

    @property
    def size_text(self) -> str:
        return f"{'≈' if self.is_approximate else ''}{self.total} B"

    @property
    def waves_text(self) -> str:
        if self.is_broken:
            return "broken"
        if self.occupancy is None:
            return ""
        return waves_text(self.occupancy) if self.occupancy.fits else "too big"

    @property
    def range_text(self) -> str:
        """The waves under other workgroup sizes, where an assumed one decides."""
        waves = self.occupancy and not self.is_broken and self.occupancy.waves_range
        return f"({waves[0]}–{waves[1]})" if waves else ""


def bars(plan: Plan, launch: Launch, occupancies: Mapping[str, Occupancy], kernels: Iterable[str]) -> list[Bar]:
    """`occupancies` is empty where the GPU is unknown. `launch` has its kernels under their names in the IR."""
    ledger = Ledger(plan)
    broken = {hazard.kernel for hazard in plan.options.strategy.hazards(plan)} if not plan.already_lowered else set()
    result = []
    for kernel in kernels:
        frame = plan.frames[kernel]
        occupancy = occupancies.get(kernel)
        dynamic = occupancy.run.dynamic if occupancy else _dynamic_on_any_gpu(plan, launch, kernel)
        bar = Bar(
            module=plan.module,
            kernel=kernel,
            label=plan.module.label(kernel),
            blocks=tuple(ledger.blocks(kernel, dynamic, fold=True)),
            static=frame.size,
            dynamic=dynamic,
            is_approximate=frame.span[0] != frame.span[1],
            is_broken=kernel in broken,
            occupancy=occupancy,
        )
        result.append(bar)
    return result


def _dynamic_on_any_gpu(plan: Plan, launch: Launch, kernel: str) -> int:
    chosen = launch.for_kernel(kernel).dynamic_lds
    return dynamic_of(plan.info(kernel), chosen if isinstance(chosen, int) else None) or 0


class Scale(NamedTuple):
    span: int  # the bytes across the map
    limit: int  # 0 where the GPU is unknown

    @classmethod
    def of(cls, shown: Sequence[Bar], at_least: int = 1) -> "Scale":
        largest = max([1, at_least, *(bar.total for bar in shown)])
        limit = min((bar.occupancy.run.gpu.limit for bar in shown if bar.occupancy), default=0)
        if largest > NEAR_THE_LIMIT * limit:
            return cls(round(max(largest, limit) * 1.02) + 1, limit)
        return cls(largest, limit)

    @property
    def limit_text(self) -> str:
        return f"limit {self.limit} B" if self.limit < self.span else f"limit {self.limit} B, off scale"


def uses_in(shown: Iterable[Bar]) -> list[Use]:
    """What a legend must explain."""
    present = {block.use for bar in shown for block in bar.blocks}
    return [use for use in Use if use in present]


def to_name(blocks: Iterable[Block]) -> tuple[list[Block], str]:
    """The blocks that get a name under their bar if it does not fit inside, and words for the rest."""
    named = [block for block in blocks if block.use is not Use.PADDING]
    if len(named) <= MOST_NAMES:
        return named, ""
    largest = sorted(named, key=lambda block: -block.size)[: MOST_NAMES - 2]
    return sorted(largest, key=lambda block: block.offset), f"and {len(named) - len(largest)} more"


def name_and_size(block: Block) -> str:
    is_unknown = block.use is Use.DYNAMIC and not block.size
    return f"{clip(block.label, 44)} {'? ' if is_unknown else f'{block.size} '}B"


def merged(blocks: Sequence[Block], most: int) -> Sequence[Block]:
    """At most about `most` blocks, for a painter that gives each a least width. Thin neighbours become one."""
    if len(blocks) <= most:
        return blocks
    enough = 2 * sum(block.size for block in blocks) / most
    groups: list[list[Block]] = [[]]
    filled = 0
    for block in blocks:
        is_apart = block.size >= enough or block.use is Use.DYNAMIC
        if groups[-1] and (filled >= enough or is_apart):
            groups.append([])
            filled = 0
        groups[-1].append(block)
        filled += block.size
    return [group[0] if len(group) == 1 else _as_one(group) for group in groups]


def _as_one(group: list[Block]) -> Block:
    labels = [block.label for block in group if block.use is not Use.PADDING]
    largest = max(group, key=lambda block: block.size)
    size = sum(block.size for block in group)
    return Block(largest.use, group[0].offset, size, count(len(labels), "variable"), listing(labels))


# Launches


def workgroup_text(run: Run) -> str:
    return f"{shape_text(run.shape)} ({'chosen' if run.workgroup_from is Origin.ARGUMENT else run.workgroup_from})"


def launch_text(run: Run) -> str:
    """The workgroup that a kernel's figures rest on, where it came from, and every launch in the host code."""
    is_worst = run.launches > 1 and run.workgroup_from is Origin.LAUNCH
    origin = "from the worst of its launches" if is_worst else _ORIGINS[run.workgroup_from]
    text = f"On {run.target}, in workgroups of {shape_text(run.shape)} threads, {origin}."
    if run.gpu.has_wgps:
        text += f" Wave{run.gpu.wave_size}, in {'CU' if run.info.cu_mode else 'WGP'} mode."
    if run.info.launches:
        text += f" Launched with {'; '.join(map(site_text, run.info.launches))}."
    return text


# Staircases


class Curve(NamedTuple):
    """The staircase of one kind of launch."""

    corners: list[tuple[int, int]]  # (bytes, waves); the line runs level up to each, at its height
    label: str
    colour: str


class Spot(NamedTuple):
    kernel: str
    total: int
    waves: int
    colour: str


class Stairs(NamedTuple):
    curves: list[Curve]
    spots: list[Spot]
    limit: int
    span: int
    top: int


def stairs(occupancies: Mapping[str, Occupancy]) -> Stairs:
    """Every kernel on its own curve, in the order given."""
    runs = defaultdict(list)
    steps_of = {run: staircase(run) for run in dict.fromkeys(o.run for o in occupancies.values())}
    for run, steps in steps_of.items():
        runs[steps].append(run)
    limit = max((run.gpu.limit for run in steps_of), default=1)
    span = round(1.05 * max([limit, *(o.total_bytes for o in occupancies.values())]))
    curves: dict[object, Curve] = {}
    for steps, alike in runs.items():
        colour = theme.LINES[len(curves) % len(theme.LINES)]
        curves[steps] = Curve([(0, steps[0][1]), *steps, (span, 0)], _curve_label(alike), colour)
    spots = [
        Spot(kernel, o.total_bytes, o.waves_per_simd, curves[steps_of[o.run]].colour if o.fits else theme.ALERT)
        for kernel, o in occupancies.items()
    ]
    top = max((run.gpu.waves for run in steps_of), default=1)
    return Stairs(list(curves.values()), spots, limit, span, top)


def _curve_label(runs: list[Run]) -> str:
    sizes = sorted({run.workgroup_size for run in runs})
    registers = {run.vgprs for run in runs if not run.rough_registers}
    label = f"workgroups of {listing(map(str, sizes))}"
    if len(registers) == 1 and None not in registers:
        label += f", {registers.pop()} VGPRs"
    return label


# The offset table


class OffsetTable(NamedTuple):
    columns: list[str]  # labels
    rows: dict[str, list[int | None]]  # by kernel label, in the order of the ids; None is poison
    left_out: str


def offset_table(plan: Plan, most_rows: int = 12, most_columns: int = 8) -> OffsetTable:
    kernels, static, dynamic = Tables.of(plan)
    variables = [*static, *dynamic]
    rows = {}
    for kernel in kernels[:most_rows]:
        addresses = {placement.variable: placement.offset for placement in plan.frames[kernel]}
        rows[plan.module.label(kernel)] = [addresses.get(name) for name in variables[:most_columns]]
    more = {"row": len(kernels) - most_rows, "column": len(variables) - most_columns}
    left_out = [count(number, f"more {noun}") for noun, number in more.items() if number > 0]
    columns = [plan.transformed.label(name) for name in variables[:most_columns]]
    return OffsetTable(columns, rows, f"Not shown: {listing(left_out)}." if left_out else "")


# Comparisons


class Entry(NamedTuple):
    """One kernel under one of several lowerings."""

    size: int
    waves: int | None  # None where the GPU is unknown
    rounded: int  # its size once each struct's tail is rounded up, as LLVM does
    is_broken: bool = False
    bar: Bar | None = None  # where the layout is known
    breaks_others: bool = False  # its lowering has a hazard in some kernel

    @property
    def can_run(self) -> bool:
        return self.waves != 0 and not self.is_broken


def entry(ledger: Ledger, bar: Bar) -> Entry:
    waves = bar.occupancy.waves_per_simd if bar.occupancy else None
    return Entry(bar.total, waves, ledger.rounded(bar.kernel) + bar.dynamic, bar.is_broken, bar)


def winners(entries: Sequence[Entry | None]) -> list[bool]:
    """The smallest that run, unless all tie. To leave out LLVM's rounding of a tail wins nothing."""

    def score(entry: Entry) -> tuple[int, bool]:
        return entry.rounded, entry.size < entry.rounded

    entered = [entry for entry in entries if entry]
    running = [entry for entry in entered if entry.can_run and not entry.breaks_others]
    if len(running) == len(entered) and len({entry.rounded for entry in running}) <= 1:
        return [False] * len(entries)
    best = min(map(score, running), default=None)
    return [entry is not None and entry in running and score(entry) == best for entry in entries]


class Tally(NamedTuple):
    """How many kernels a design helps and harms in one respect, and the most extreme of each."""

    label: str
    wins: int
    losses: int
    best: str
    worst: str
