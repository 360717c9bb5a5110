"""Filling the panels from a view. The slow ones are worked out only while they are asked for."""

from collections.abc import Callable

from markupsafe import Markup

from ...explain.formats import NOTHING, tag
from ...support.errors import Error, count
from ...support.notes import texts
from ...tools.accesses.pictures import panel as banks_panel
from ...tools.lifetimes.pictures import panel as lifetimes_panel
from ..account import summary_of
from ..changes import changes_of
from ..panels import account, graphs, maps, reasons, stairs, steps, words
from ..recipes import page_link, python_line
from ..source import source_of
from ..state import View
from .controls import Controls, Tab

MOST_ROWS = 40
_WAITING = {"advice": "Looking for changes. Each edit of the source is compiled and checked, which takes a while…"}
_COUNTING = "Counting registers…"


def quick_panels(controls: Controls, view: View, pinned: View | None) -> None:
    kernel = view.selection.kernel
    has_ir = not view.plan.module.binary
    controls.title.value = (
        tag("h2", view.name) + words.alarms(view) + tag("p", view.headline) + words.small(view.origin)
    )
    controls.map.value = _kernels(view, pinned)
    controls.stairs.value = stairs.stairs(view.plan.module, view.ranked_occupancies, kernel)
    controls.story.value = steps.story(view.step)
    controls.graphs.value = graphs.graph(view.plan.transformed, view.scene()) if has_ir else ""
    variable = reasons.variable(view, view.selection.variable) if view.selection.variable else NOTHING
    caveats = texts(view.caveats([kernel] if kernel else view.ranking))
    if kernel:
        (bar,) = view.bars([kernel])
        summary = summary_of(view, bar)
        controls.answer.value = account.answer(summary, [*caveats, _COUNTING if view.is_provisional else ""])
        members = NOTHING if variable else reasons.largest_members(bar)
        parts = [account.memory_map(bar, view.selection.variable), variable, reasons.reasons(view.plan, bar), members]
        controls.details.value = NOTHING.join([*parts, reasons.full_name(bar.module, kernel)])
        controls.launches.value = account.launches(summary)
    else:
        controls.answer.value = tag("p", "No kernel is chosen.") + words.notes(caveats)
        controls.details.value = variable
        controls.launches.value = ""
    controls.notes.value = words.folded([text for text in view.warnings if text not in caveats])
    python = tag("p", "In Python: ", tag("code", python_line(view)))
    controls.code.value = python + tag("p", "On the review page: ", tag("code", page_link(view)))


def _kernels(view: View, pinned: View | None) -> Markup:
    total = len(view.plan.frames)
    matching = len(view.matching())
    kernels = view.worst(MOST_ROWS // 2 if pinned else MOST_ROWS)
    sentences = []
    if view.selection.search.strip():
        sentences.append(f"{matching} of {count(total, 'kernel')} match.")
    if len(kernels) < matching:
        sentences.append(f"Showing {len(kernels)} of {total} kernels, worst first. Find reaches the others.")
    if pinned:
        sentences.append(f"Pinned: {pinned.origin} {pinned.conditions(k for k in kernels if k in pinned.plan.frames)}")
    return words.small(*sentences) + maps.memory_map(view, kernels, pinned)


def wanted(controls: Controls) -> dict[str, bool]:
    """For each panel that needs the registers and takes a while, whether it is asked for."""
    return {
        "orders": controls.show_orders.value,
        "source": controls.tab.value == Tab.SOURCE,
        "banks": controls.show_banks.value,
        "lifetimes": controls.show_lifetimes.value,
        "advice": controls.tab.value == Tab.CHANGES or controls.show_advice.value,
    }


def slow_panels(controls: Controls, view: View) -> None:
    orders = [order for _, order in controls.order.options]
    painters: dict[str, Callable[[str], Markup]] = {
        "orders": lambda kernel: maps.orders(view, kernel, orders),
        "source": lambda kernel: account.source(source_of(view, kernel)),
        "banks": lambda kernel: banks_panel(view.lowering.banks(kernel, **view.launch.given()).result),
        "lifetimes": lambda kernel: lifetimes_panel(view.program.lifetimes(kernel).analysis),
        "advice": lambda kernel: account.changes(changes_of(view, kernel)),
    }
    controls.ir.value = _or_its_error(lambda: _ir(view)) if controls.show_ir.value else ""
    kernel = view.selection.kernel
    asked = wanted(controls)
    for name, is_asked in asked.items():  # first, so that no panel goes on showing another kernel
        waiting = _WAITING.get(name, "Working…") if kernel else "Choose a kernel for this."
        getattr(controls, name).value = words.small(waiting) if is_asked else ""
    for name in filter(asked.get, painters) if kernel else ():
        getattr(controls, name).value = _or_its_error(painters[name], kernel)


def _ir(view: View) -> Markup:
    return steps.offset_table(view.lowering.plan, view.step) + steps.changes(view, 200)


def _or_its_error(paint: Callable[..., Markup], *arguments: object) -> Markup:
    try:
        return tag("div", paint(*arguments), cls="lv-scroll")
    except Error as error:
        return words.notes([str(error)])
