"""The lowering as a story. Each step has words, a state to draw and an edit of the IR, all made when someone looks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import accumulate
from typing import Any, Protocol

from ...ir import constants
from ...ir.changes import changes
from ...ir.edit import Editor, editor_for
from ...model import Kind, Module
from ...support.errors import count, listing
from ...support.notes import texts
from ..layout.policies import DECLARATION
from . import reach, variables
from .plan import Addressing, Choice, Frame, Home, Plan, Struct
from .preparation import Trigger
from .rewrite import Rewriter, Tables


class Emphasis(StrEnum):
    """What a picture of a step should stress."""

    USES = auto()
    CALLS = auto()
    HOMES = auto()
    LAYOUT = auto()


class Shown(Protocol):
    """A rich display, as one output or as several."""

    def bundle(self) -> dict[str, Any]: ...

    def publish(self) -> None: ...


@dataclass(eq=False, repr=False)
class Step:
    """`title`, `explanation`, `state` (the plan to draw), `ir` (the module after it) and `diff`."""

    title: str
    emphasis: Emphasis
    explain: Callable[[], str]
    make_state: Callable[[], Plan]
    edit: Callable[[Editor], None] | None = None
    # `Story.tell` sets the rest.
    number: int = 1
    previous: "Step | None" = None
    display: "Callable[[Step], Shown] | None" = None

    @cached_property
    def explanation(self) -> str:
        return self.explain()

    @cached_property
    def state(self) -> Plan:
        return self.make_state()

    @cached_property
    def editor(self) -> Editor:
        """The IR after this step. Whoever edits it further takes a copy."""
        if self.previous is None:
            self.state.module.need_ir("lowered IR")
            return editor_for(self.state.module)
        if self.edit is None:
            return self.previous.editor
        editor = self.previous.editor.copy()
        self.edit(editor)
        return editor

    @property
    def ir(self) -> str:
        return self.editor.text()

    def changes(self, first: Sequence[str] = ()) -> Iterator[str]:
        """The lines of the diff, with those of the functions in `first` ahead of the other functions'."""
        if self.previous and self.edit:
            yield from changes(self.previous.editor, self.editor, first)

    @property
    def diff(self) -> str:
        return "\n".join(self.changes())

    def __repr__(self) -> str:
        return f"Step {self.number}: {self.title}. {self.explanation}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self.display(self).bundle() if self.display else {"text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        if self.display:
            self.display(self).publish()
        else:
            print(self)


class Steps(tuple[Step, ...]):
    """A sequence of steps. A part of a title works as an index too: `steps["homes"]`."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        for step in self:
            if key.lower() in step.title.lower():
                return step
        raise self[-1].state.module.error(f"no step is about {key!r}; the steps are:\n{self!r}")

    def __repr__(self) -> str:
        return "\n".join(f"{step.number}. {step.title}" for step in self)


def steps_of(plan: Plan, display: Callable[[Step], Shown] | None = None) -> Steps:
    return plan.options.strategy.story(plan).tell(display)


class Story:
    """The steps that all strategies share. A strategy overrides the words that are wrong for it, and adds steps."""

    rewriter: type[Rewriter] = Rewriter

    def __init__(self, plan: Plan):
        self.plan = plan
        self.module = plan.module
        self.transformed = plan.transformed
        self.edits = self.rewriter(plan)

    def tell(self, display: Callable[[Step], Shown] | None) -> Steps:
        steps = self._steps()
        for index, step in enumerate(steps):
            step.number = index + 1
            step.previous = steps[index - 1] if index else None
            step.display = display
        return Steps(steps)

    def _steps(self) -> list[Step]:
        if self.plan.already_lowered:
            return [Step("The layout in the file", Emphasis.LAYOUT, self.explain_already_lowered, self.as_planned)]
        edits = self.edits
        own = self.own_steps()
        inlining = [Step("Inline", Emphasis.USES, self.explain_inlining, self.as_named, edits.inline)]
        expanded = self.as_written if own else self.as_named
        return [
            Step("Find the variables", Emphasis.USES, self.explain_variables, self.as_written),
            *(inlining if self.has_inlining else []),
            Step("Expand constant expressions", Emphasis.USES, self.explain_expansion, expanded, edits.expand),
            *own,
            Step("Work out reachability", Emphasis.CALLS, self.explain_reach, self.as_reached),
            Step("Choose homes", Emphasis.HOMES, self.explain_homes, self.as_declared),
            Step("Raise alignment", Emphasis.LAYOUT, self.explain_alignment, self.as_aligned, edits.align),
            Step("Sort and pack", Emphasis.LAYOUT, self.explain_sorting, self.as_planned),
            Step("Rewrite the uses", Emphasis.HOMES, self.explain_rewrite, self.as_planned, edits.replace_uses),
            Step("Pin the final frames", Emphasis.LAYOUT, self.explain_pinning, self.as_planned, edits.pin),
        ]

    def own_steps(self) -> list[Step]:
        """Changes that the strategy makes to the code before homes are chosen."""
        return []

    @property
    def has_inlining(self) -> bool:
        return bool(self.plan.inlined)

    # The states to draw.

    def as_written(self) -> Plan:
        return self._side_by_side(self.module, reach.named(self.module))

    def as_named(self) -> Plan:
        return self._side_by_side(self.transformed, reach.named(self.transformed))

    def as_reached(self) -> Plan:
        return self._side_by_side(self.transformed, reach.reached(self.transformed))

    def as_declared(self) -> Plan:
        return self._unsorted(super_align=False)

    def as_aligned(self) -> Plan:
        return self._unsorted(self.plan.options.super_align)

    def as_planned(self) -> Plan:
        return self.plan

    def _unsorted(self, super_align: bool) -> Plan:
        options = self.plan.options._replace(policy=DECLARATION, super_align=super_align)
        return options.strategy.plan(self.module, options)

    def _side_by_side(self, module: Module, held: Mapping[str, int]) -> Plan:
        """A state from before there are addresses."""
        masks = variables.masks(module, self.plan.options.release)
        choices = dict.fromkeys(module.variables, Choice(Addressing.DIRECT, "not placed yet"))
        frames = {}
        for kernel in self.plan.frames:
            mask = held[kernel] & (masks.static | masks.late)
            members = [variable._replace(align=1) for variable in module.members(mask)]
            *offsets, end = accumulate((member.size for member in members), initial=0)
            struct = Struct(Home.UNPLACED, members, offsets, end, mask, choices)
            frames[kernel] = Frame([(0, struct)] if mask else [], end)
        return replace(self.plan, transformed=module, frames=frames)

    # The words.

    def explain_already_lowered(self) -> str:
        return " ".join(texts(self.plan.notes))

    def explain_variables(self) -> str:
        module = self.module
        used = {name for function in module.functions.values() for name in function.uses}
        static = [v for v in module.ordered if v.name in used and v.size and v.kind is not Kind.GDS]
        sizes = listing(f"{v.label} ({v.size} B)" for v in static)
        text = f"The code uses {count(len(static), 'static LDS variable')}: {sizes}."
        others = {
            "Sized at launch": [v.name for v in module.ordered if v.kind is Kind.DYNAMIC],
            "GDS, which is never lowered": [v.name for v in module.ordered if v.kind is Kind.GDS],
            "Unused, and so free": [name for name in module.variables if name not in used],
        }
        if module.is_prepared:
            text = f"LLVM's passes ahead of the lowering have already run. {text}"
        return text + self._lists(others) + " The map shows only what each kernel names itself."

    def _lists(self, lists: Mapping[str, Sequence[str]]) -> str:
        return "".join(f" {title}: {self.transformed.listing(names)}." for title, names in lists.items() if names)

    def why_inlined(self) -> str:
        options = self.plan.options
        declared = " or to declared LDS" if options.strategy.inlines(options.release) is Trigger.DECLARATIONS else ""
        return f"it leads to GDS{declared}, or is marked alwaysinline"

    def explain_inlining(self) -> str:
        inlined = self.module.listing(self.plan.inlined)
        text = f"A function is copied into its callers if {self.why_inlined()}. Here that is {inlined}."
        return " ".join([text, *texts(self.plan.notes)])

    def explain_expansion(self) -> str:
        total, sharers = constants.shared_expressions(self.module)
        if not total:
            return "No LDS address sits inside a constant expression, so there is nothing to expand."
        text = f"LDS addresses sit inside {count(total, 'constant expression')}. Each use gets instructions of its own."
        for variable, functions in list(sharers.items())[:2]:
            text += (
                f" {self.module.listing(functions)} share one on {self.module.label(variable)}: it counts for each of "
                'them, which a test for "used only from this function" would miss.'
            )
        return text

    def explain_reach(self) -> str:
        module = self.transformed
        reached_by = reach.reached_by(module, self.plan.options.release)
        if not reached_by:
            return "No kernel reaches a variable through a call."
        widest = sorted(reached_by, key=lambda name: -reached_by[name].bit_count())
        text = "Through calls,"
        for name in widest[:4]:
            kernels = reach.kernel_names(module, reached_by[name])
            text += f" {module.label(name)} is reached by {module.listing(kernels, 3)}."
        return text + (f" So are {len(widest) - 4} more." if len(widest) > 4 else "")

    def rule(self) -> str:
        return self.plan.options.strategy.rule

    def explain_homes(self) -> str:
        plan = self.plan
        named_by_kernels = dict.fromkeys(name for kernel in self.transformed.kernels.values() for name in kernel.uses)
        homes = {
            "Module struct": plan.found_by(Addressing.MODULE),
            "One kernel": plan.found_by(Addressing.KERNEL),
            "Table": Tables.of(plan).static,
            "Behind a pointer": plan.found_by(Addressing.POINTER),
            "Named by kernels alone": [name for name in named_by_kernels if name not in plan.choices],
        }
        return self.rule() + self._lists(homes) + " The map keeps declaration order for now."

    def explain_alignment(self) -> str:
        if not self.plan.options.super_align:
            return "Super-alignment is off, so every variable keeps the alignment that it was declared with."
        aligns = {p.variable: p.align for struct in self.plan.structs for p in struct.placements}
        raised = [
            f"{v.label} from {v.align} to {aligns[v.name]}"
            for v in self.transformed.ordered
            if aligns.get(v.name, 0) > v.align
        ]
        return (
            f"Alignment rises with size, up to 16, so that wide accesses are aligned. That raises {listing(raised)}. "
            "Loads and stores are marked to match."
        )

    def sorting(self) -> str:
        return self.plan.options.policy.explain()

    def explain_sorting(self) -> str:
        unsorted = self.as_aligned().frames
        moved = [
            f"{self.module.label(kernel)} from {unsorted[kernel].size} to {frame.size} B"
            for kernel, frame in self.plan.frames.items()
            if unsorted[kernel].size != frame.size
        ]
        effect = f"Against declaration order, that takes {listing(moved, 3)}." if moved else "No size changes."
        return f"{self.sorting()} {effect}"

    def rewriting(self) -> str:
        return (
            "Each use becomes the address of a struct member. In the IR, poison stands for no value, and ExplicitUse "
            "marks a struct that a kernel holds only for its callees."
        )

    def explain_rewrite(self) -> str:
        kernels, static, dynamic = Tables.of(self.plan)
        text = self.rewriting()
        if static:
            text += (
                f" Functions find {self.transformed.listing(static)} in a table of {count(len(kernels), 'row')} and "
                f"{count(len(static), 'column')}, which takes {4 * len(kernels) * len(static)} B of constant memory."
            )
        if dynamic:
            text += f" A table also tells them where {self.transformed.listing(dynamic)} starts in each kernel."
        if kernels:
            ids = (f"{self.module.label(kernel)} is {number}" for number, kernel in enumerate(kernels))
            text += f" Kernel ids: {listing(ids)}."
        return text

    def explain_pinning(self) -> str:
        frames = self.plan.frames
        largest_first = sorted(frames, key=lambda kernel: -frames[kernel].size)
        sizes = listing(f"{self.module.label(kernel)} {frames[kernel].size} B" for kernel in largest_first)
        return f"Every struct gets an absolute address, and every kernel records its size: {sizes}."
