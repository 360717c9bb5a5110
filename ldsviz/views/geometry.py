"""What a memory map or a comparison holds, in bytes and waves. All painters start from these records."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.launch import Launch, Origin, Run, dynamic_of
from ..core.lowering.plan import Plan
from ..core.lowering.rewrite import Tables
from ..core.occupancy import Occupancy
from ..explain import answers, waves
from ..explain.accounting import Block, Ledger, Use
from ..model import Module
from ..support.errors import count, listing
from ..support.labels import clip, printable
from ..support.notes import Caveat, Note

NEAR_THE_LIMIT = 0.45  # once a kernel takes this share of the limit, the map reaches out to it
MOST_NAMES = 10  # under one bar
CONTEST = "Bold is the smallest. Only LLVM's order rounds a struct's tail up, and to save just that does not count."
_DOUBTS = {
    Caveat.UNDEFINED_FUNCTIONS: "may take more",
    Caveat.PRIVATE_ARRAYS: "may take more",
    Caveat.UNCERTAIN_SIZE: "size in doubt",
    Caveat.BOUNDED_SIZE: "size not exact",
    Caveat.LAUNCH: "launch in doubt",
    Caveat.GPU: "GPU in doubt",
    Caveat.REGISTERS: "registers in doubt",
    Caveat.RUN_TIME: "goes wrong at run time",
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
    caveats: tuple[Note, ...] = ()  # on this kernel, and not on all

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
        if self.occupancy.run.cannot_launch:
            return "cannot launch"
        return answers.waves_text(self.occupancy) if self.occupancy.fits else "too big"

    @property
    def range_text(self) -> str:
        """The waves under other workgroup sizes, where an assumed one decides."""
        span = self.occupancy and not self.is_broken and self.occupancy.waves_range
        return f"({span[0]}–{span[1]})" if span else ""

    @property
    def workgroup_text(self) -> str:
        return workgroup_text(self.occupancy.run) if self.occupancy else ""

    @property
    def registers_text(self) -> str:
        return str(self.occupancy.run.vgprs) if self.occupancy and self.occupancy.run.knows_registers else ""

    @property
    def spills_text(self) -> str:
        return str(self.occupancy.run.info.vgpr_spills or "") if self.occupancy and self.registers_text else ""

    @property
    def scratch_text(self) -> str:
        scratch = self.occupancy.run.info.scratch_bytes if self.occupancy and self.registers_text else 0
        return f"{scratch} B" if scratch else ""

    @property
    def dynamic_text(self) -> str:
        if self.dynamic:
            return f"{self.dynamic} dynamic"
        return "+ ? dynamic" if any(block.use is Use.DYNAMIC for block in self.blocks) and self._is_open else ""

    @property
    def _is_open(self) -> bool:
        return self.occupancy is None or "dynamic_lds" in self.occupancy.run.assumed

    def whole_label(self, block: Block) -> str | None:
        """That of a block's variable, with the kernel's name that `blocks` leave out."""
        return self.module.label(block.variable) if block.variable in self.module.variables else None


def bars(
    plan: Plan,
    launch: Launch,
    occupancies: Mapping[str, Occupancy],
    kernels: Iterable[str],
    broken: Collection[str],
    caveats: Sequence[Note],
) -> list[Bar]:
    """`occupancies` is empty where the GPU is unknown. `launch` has its kernels under their names in the IR."""
    ledger = Ledger(plan)
    result = []
    for kernel in kernels:
        frame = plan.frames[kernel]
        occupancy = occupancies.get(kernel)
        dynamic = occupancy.run.dynamic if occupancy else _dynamic_on_any_gpu(plan, launch, kernel)
        label = plan.module.label(kernel)
        bar = Bar(
            module=plan.module,
            kernel=kernel,
            label=label,
            blocks=tuple(_as_seen_from(kernel, label, block) for block in ledger.blocks(kernel, dynamic, fold=True)),
            static=frame.size,
            dynamic=dynamic,
            is_approximate=frame.span[0] != frame.span[1],
            is_broken=kernel in broken,
            occupancy=occupancy,
            caveats=tuple(note for note in caveats if kernel in note.kernels),
        )
        result.append(bar)
    return result


def _as_seen_from(kernel: str, label: str, block: Block) -> Block:
    """Inside a kernel's own row, its variables drop its name."""
    if block.use is Use.DYNAMIC:  # its label may list several
        return block
    if block.label.startswith(f"{label}::") or (
        kernel.startswith("_Z") and block.variable.startswith(f"_ZZ{kernel[2:]}E")
    ):
        return block._replace(label=block.label.rpartition("::")[2])
    if block.label.startswith(f"{kernel}.") and block.variable:  # OpenCL's spelling
        return block._replace(label=block.label.removeprefix(f"{kernel}."))
    return block


def doubts_text(caveats: Iterable[Note]) -> str:
    """A few words for a row, on caveats that are spelled out elsewhere."""
    return ", ".join(dict.fromkeys(_DOUBTS.get(note.kind, "see its note") for note in caveats))


def workgroup_text(run: Run) -> str:
    origin = "chosen" if run.workgroup_from is Origin.ARGUMENT else run.workgroup_from
    return f"{answers.shape_text(run.shape)} ({origin})"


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
    is_upper_bound: bool = False  # its registers are not known

    @property
    def can_run(self) -> bool:
        return self.waves != 0 and not self.is_broken


def entry(ledger: Ledger, bar: Bar) -> Entry:
    occupancy = bar.occupancy
    rounded = ledger.rounded(bar.kernel) + bar.dynamic
    if occupancy is None:
        return Entry(bar.total, None, rounded, bar.is_broken, bar)
    is_bound = waves.is_upper_bound(occupancy)
    return Entry(bar.total, occupancy.waves_per_simd, rounded, bar.is_broken, bar, is_upper_bound=is_bound)


def change_labels(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """A label for each row of a diff. It names the file where there are files, and the GPU where there are several."""
    has_several_gpus = len({row["target"] for row in rows if row["target"]}) > 1
    labels = []
    for row in rows:
        label = f"{row['file']}: {row['label']}" if row["file"] else row["label"]
        labels.append(printable(f"{label} ({row['target']})" if has_several_gpus else label))
    return labels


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
