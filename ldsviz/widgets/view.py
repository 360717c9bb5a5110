"""What the explorer shows for one choice of its controls."""

from html import escape
from typing import Any, NamedTuple

from ..analysis.waves import conditions, headline, known_occupancies, worst_first
from ..graphs import call_graph, closure
from ..labels import demangle
from ..lowered import Lowering
from ..lowering import planner, reach
from ..program import Program
from ..views import formats, panels
from ..views.scene import scene

ROWS = 12


class View:
    """A lowering, with the launch that the controls chose."""

    def __init__(self, lowering: Lowering, launch: dict[str, Any]):
        self.lowering, self.launch, self.plan = lowering, launch, lowering.plan
        self.found, self.problems = known_occupancies(self.plan, lowering.setting(**launch))
        self.ranking = worst_first(self.found) or list(self.plan.frames)

    def matching(self, search: str, variable: str | None = None) -> list[str]:
        """Kernels, worst first, that have the words in their name and hold the variable."""
        module, code, words = self.plan.module, self.plan.code, search.lower().split()
        kernels = self.ranking
        if words:
            spelled = {k: f"{module.label(k)} {k} {demangle(k)}".lower() for k in kernels}
            kernels = [k for k in kernels if all(word in spelled[k] for word in words)]
        if variable and len(kernels) > ROWS:
            held = {k: [reach.reached(module)[k], *(s.mask for _, s in self.plan.frames[k].structs)] for k in kernels}
            kernels = [k for k in kernels if any(code.has(mask, variable) for mask in held[k])]
        return kernels

    def variables(self, kernels: list[str]) -> list[str]:
        """The variables that some kernels reach, largest first."""
        module, mask = self.plan.module, 0
        for kernel in kernels:
            mask |= reach.reached(module)[kernel]
        return [variable.name for variable in sorted(module.members(mask), key=lambda variable: -variable.size)]

    def code(self, program: Program, kernel: str | None, step: int | None) -> str:
        """The line of Python that gives what is on show."""
        chosen = planner.arguments(self.plan.options, self.plan.module.backend_flags) | (
            {"measure": True} if self.plan.measured is not None else {}
        )
        lower, launch = (", ".join(f"{k}={v!r}" for k, v in given.items()) for given in (chosen, self.launch))
        if step is not None:
            return f"{program.recipe}.lower({lower}).steps[{step}]"
        name = [repr(self.plan.module.label(kernel))] if kernel else []
        question = f"{'why' if kernel else 'occupancy'}({', '.join(filter(None, [*name, launch]))})"
        return f"{program.recipe}.lower({lower}).{question}"


class Focus(NamedTuple):
    kernel: str | None
    variable: str | None
    search: str
    step: int | None  # None for the result


def memory_map(view: View, pinned: View | None, focus: Focus) -> str:
    plan = view.plan if focus.step is None else view.lowering.steps[focus.step].state
    found = view.found if plan is view.plan else {}
    matching = view.matching(focus.search, focus.variable)
    kernels = matching[: ROWS // 2 if pinned and len(matching) > ROWS else ROWS]
    if focus.kernel in matching and focus.kernel not in kernels:
        kernels[-1] = focus.kernel
    if len(plan.frames) <= ROWS:  # few enough to keep still while the controls move
        kernels = [kernel for kernel in plan.frames if kernel in kernels]
    views = [view, pinned] if pinned else [view]
    sizes = [o.lds_bytes + o.run.dynamic for v in views for k in kernels if (o := v.found.get(k))]
    limit = min((o.run.gpu.limit for o in view.found.values()), default=0)
    span = panels.scale([*sizes, *(plan.frames[k].size for k in kernels)], limit)
    rows = []
    for kernel in kernels:
        old = pinned.plan.frames.get(kernel) if pinned else None
        row = panels.row(plan, kernel, found.get(kernel), focus.variable, versus=old.size if old else None)
        rows.append(f'<div class="lv-row{" lv-chosen" * (kernel == focus.kernel)}">{row}</div>')
        if pinned and old:
            row = panels.row(pinned.plan, kernel, pinned.found.get(kernel), focus.variable, "pinned")
            rows.append(f'<div class="lv-row lv-pinned">{row}</div>')
    lines = [f"Waves per SIMD on {conditions(view.found.values())}."] if view.found else []
    if len(kernels) < len(plan.frames):
        lines.append(f"Showing {len(kernels)} of {len(plan.frames)} kernels, worst first.")
    if pinned:
        lines.append(f"Pinned: {pinned.plan.describe()}; {conditions(pinned.found.values())}.")
    return (
        f"<p><b>{escape(view.plan.describe())}.</b> {escape(headline(view.plan, view.found))}<br>"
        f"<small>{escape(' '.join(lines))}</small></p>"
        f'<div style="--scale:{span};--names:{panels.name_width(plan)};--figures:{120 if pinned else 68}px">'
        f"{''.join(rows)}</div>{panels.legend(plan.module, span, limit)}"
    )


def graphs(view: View, focus: Focus) -> str:
    """The call and use graph at the current step, beside the chosen kernel's staircase."""
    step = view.lowering.steps[-1 if focus.step is None else focus.step]
    module = view.plan.module if focus.step is None else step.state.code
    lit = focus.variable if focus.variable in module.variables else focus.kernel
    homes = (
        {name: choice.access for name, choice in step.state.choices.items()}
        if step.phase in ("homes", "layout")
        else None
    )
    picture = (
        ""
        if module.binary
        else panels.graph(module, scene(module, lit, view.ranking), lit, homes, step.phase == "uses")
    )
    o = view.found.get(focus.kernel or "")
    return f'<div class="lv-side">{picture}{panels.stairs(o) if o else ""}</div>'


def details(view: View, focus: Focus) -> str:
    plan, parts = view.plan, []
    if focus.kernel:
        parts.append(panels.why(plan, focus.kernel, view.found.get(focus.kernel)))
    if variable := focus.variable or (focus.kernel and panels.largest_variable(plan, focus.kernel)):
        parts.append(panels.members(plan.module, variable))
    return "".join(parts) + panels.notes(view.lowering.warnings + view.problems)


def ir_diff(view: View, focus: Focus) -> str:
    """The chosen kernel's functions come first."""
    step = view.lowering.steps[-1 if focus.step is None else focus.step]
    first = closure(call_graph(view.plan.module), [focus.kernel] if focus.kernel else [])
    return f'<div style="max-height:320px;overflow:auto">{formats.diff_html(step.changes(tuple(first)), 200)}</div>'
