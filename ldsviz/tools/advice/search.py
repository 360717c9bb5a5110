"""The few changes that are worth making to each kernel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ...core.graphs import INDIRECT, call_graph
from ...core.lowering import reach
from ...core.occupancy import Limit
from ...model import Module
from ...support.progress import tracked
from ...support.traversal import closure
from .change import Baseline, Change, Remedy, Standing
from .conflicts import REAL_SHARE, REAL_SHARE_IF_FREE, as_compiled
from .cuts import cuts
from .flags import flags
from .layouts import layouts
from .sizes import REGISTERS, dynamic, shrinks, what_must_go
from .tiles import tiles
from .trials import tried
from .unions import unions
from .workgroups import workgroups

MOST_CHANGES = 3  # for one kernel
MOST_INSTANCES = 3  # of one template, that are searched
ROUNDS = 2  # of compiles; the second tries others in the place of edits that failed
MOST_CODE = 60_000  # instructions read inside kernels, unless one kernel is named
MOST_CODE_FOR_ONE = 15_000


class Search:
    """`found` has each kernel's changes, best first, after any word on what must go. The kernels come worst first."""

    def __init__(self, baseline: Baseline, kernels: Sequence[str], most: int, is_limited: bool):
        self.baseline = baseline
        before = baseline.before
        bound = [kernel for kernel in kernels if Limit.LDS in before[kernel].limits]
        with_lds = [kernel for kernel in kernels if before[kernel].total_bytes]
        chosen = {*_spread(baseline.module, bound)[:most], *_spread(baseline.module, with_lds)[:most]}
        self.untried = [kernel for kernel in with_lds if kernel not in chosen]
        self.too_large: list[str] = []
        self._code_left = MOST_CODE if is_limited else None

        self.flags = [] if baseline.plan.already_lowered or not bound else list(flags(baseline))
        self.found = {kernel: self._flags_for(kernel, waves=1) for kernel in kernels}
        opened = set()
        for kernel in tracked("trying changes", kernels):
            if kernel in chosen and self._may_read(kernel):
                opened.add(kernel)
                self.found[kernel] += self._inside(kernel)
            if kernel in chosen or not is_limited:
                self.found[kernel] += self._outside(kernel, kernel in opened)
        self._compile()
        for kernel in kernels:
            changes = sorted(filter(self._is_worth_it, self.found[kernel]), key=self._rank)
            self.found[kernel] = _varied(self._without_outdone(changes))[:MOST_CHANGES]
            if self._is_stuck(kernel, is_examined=kernel in chosen or not is_limited):
                self.found[kernel].insert(0, what_must_go(baseline, kernel, kernel in opened))

    def _flags_for(self, kernel: str, waves: int) -> list[Change]:
        """Those that win at least so many waves."""
        if kernel not in self.baseline.modelled or Limit.LDS not in self.baseline.before[kernel].limits:
            return []
        changes = (flag._replace(kernel=kernel) for flag in self.flags)
        return [change for change in changes if self.baseline.gain(change) >= waves]

    def _inside(self, kernel: str) -> Iterator[Change]:
        """The changes for which the kernel's code is read."""
        baseline = self.baseline
        if not baseline.can_edit(kernel):
            return
        if Limit.LDS in baseline.before[kernel].limits:
            others = [
                f for f in self._flags_for(kernel, waves=0) if f.kind is Remedy.LOWERING and f.standing.keeps_meaning
            ]
            yield from unions(baseline, kernel, others)
        if baseline.before[kernel].limited_by is Limit.LDS:
            yield from islice(shrinks(baseline, kernel), 1)
            yield from cuts(baseline, kernel)
        if baseline.before[kernel].fits:
            yield from layouts(baseline, kernel)

    def _outside(self, kernel: str, is_opened: bool) -> Iterator[Change]:
        """Changes to sizes and to the launch. Triton's need no look at the code."""
        baseline = self.baseline
        limit = baseline.before[kernel].limited_by
        if limit is Limit.LDS and baseline.can_edit(kernel):
            yield from tiles(baseline, kernel)
        if is_opened or baseline.module.language == "triton":
            yield from dynamic(baseline, kernel) if limit is Limit.LDS else ()
            yield from workgroups(baseline, kernel) if limit in (Limit.LDS, Limit.WORKGROUPS) else ()

    def _may_read(self, kernel: str) -> bool:
        """Whether enough work is left for the kernel's code, and for that of the kernels that share its variables."""
        module = self.baseline.module
        if module.binary or self._code_left is None:
            return not module.binary
        reached = reach.reached(module)
        code = module.text.count("\n") // 8  # as each what-if scans the module again
        size = 0
        for user in (
            name for name, mask in reached.items() if name == kernel or (mask & reached[kernel]).bit_count() > 1
        ):
            names = (name for name in closure(call_graph(module), [user]) if name != INDIRECT)
            size += sum(module.functions[name].text.count("\n") for name in names)
            if size > min(self._code_left, MOST_CODE_FOR_ONE):
                self.too_large.append(kernel)
                return False
        self._code_left -= size + code
        return True

    def _compile(self) -> None:
        """Put the figures of a compile in the place of those foretold, for the most promising edits of each kernel."""
        waiting = {}
        for kernel, changes in self.found.items():
            edits = [change for change in changes if change.proposal and change.standing is Standing.UNCHECKED]
            waiting[kernel] = _varied(sorted(edits, key=self._rank))
            self.found[kernel] = [change for change in changes if not any(change is edit for edit in edits)]
        for _ in range(ROUNDS):
            due = []
            for kernel, edits in waiting.items():
                passed = [c for c in self.found[kernel] if c.standing is Standing.CHECKED and self._is_worth_it(c)]
                due += edits[: MOST_CHANGES - len(passed)]
                del edits[: MOST_CHANGES - len(passed)]
            for change in tried(self.baseline, due):
                is_layout = change.kind in (Remedy.PAD, Remedy.SWIZZLE)
                self.found[change.kernel].append(as_compiled(self.baseline, change) if is_layout else change)

    def _is_worth_it(self, change: Change) -> bool:
        saved = change.cycles_saved or 0
        enough = REAL_SHARE_IF_FREE if change.kind is Remedy.SWIZZLE else REAL_SHARE
        return saved >= enough or (self.baseline.gain(change) > 0 and saved > -REAL_SHARE)

    def _without_outdone(self, changes: list[Change]) -> list[Change]:
        """A shrink is not offered beside a safe change that wins as many waves."""
        gain = self.baseline.gain
        safely_won = max((gain(change) for change in changes if change.standing.keeps_meaning), default=0)
        return [change for change in changes if change.kind is not Remedy.RESIZE or gain(change) > safely_won]

    def _rank(self, change: Change) -> tuple[float, ...]:
        """What keeps the meaning comes first, unless it costs a wave. Among equals, the smaller edit does."""
        waves = self.baseline.hope(change)
        tier = {Remedy.WORKGROUP: 3, Remedy.CUT: 4}.get(change.kind, 2 if waves < 0 else 1)
        tier = 0 if change.standing.keeps_meaning and waves >= 0 else tier
        size = self.baseline.after(change.kernel, change.plan, **change.launch).total_bytes
        parts = len(change.proposal.edit) if change.proposal else 0
        return tier, -waves, -round(20 * (change.cycles_saved or 0)), parts, size

    def _is_stuck(self, kernel: str, is_examined: bool) -> bool:
        """Whether to say what must go, as registers bind, or LDS does and no change to it wins a wave."""
        old = self.baseline.before[kernel]
        others = (Remedy.WORKGROUP, Remedy.CUT)
        has_way = any(change.kind not in others and self.baseline.gain(change) > 0 for change in self.found[kernel])
        is_bound = any(limit is Limit.LDS or limit in REGISTERS for limit in old.limits)
        return is_bound and not has_way and (is_examined or not old.fits)


def template_of(module: Module, kernel: str) -> str:
    return module.label(kernel).partition("<")[0]


def _spread(module: Module, kernels: Sequence[str]) -> list[str]:
    """The worst instance of each template, then the second worst of each, and so on."""
    seen: Counter[str] = Counter()
    turns = {}
    for kernel in kernels:
        seen[template_of(module, kernel)] += 1
        turns[kernel] = seen[template_of(module, kernel)]
    return sorted((kernel for kernel in kernels if turns[kernel] <= MOST_INSTANCES), key=turns.__getitem__)


def _varied(changes: list[Change]) -> list[Change]:
    """The same changes, but a second cure for one array waits until every other array has had its first."""
    cured: set[str] = set()
    first: list[Change] = []
    second: list[Change] = []
    for change in changes:
        array = change.arguments["variable"] if change.kind in (Remedy.PAD, Remedy.SWIZZLE) else None
        (second if array in cured else first).append(change)
        cured.update([array] if array else [])
    return first + second
