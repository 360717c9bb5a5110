"""A step of a lowering. These use inline styles only, so that they also read in a notebook that is not trusted."""

from markupsafe import Markup

from ...core.graphs import call_graph
from ...core.lowering.plan import Plan
from ...core.lowering.steps import Emphasis, Step
from ...explain import formats
from ...explain.formats import NOTHING, tag
from ...support.traversal import closure
from .. import geometry
from ..state import View


def story(step: Step) -> Markup:
    return tag("p", tag("b", f"Step {step.number}: {step.title}."), " ", step.explanation)


def offset_table(plan: Plan, step: Step) -> Markup:
    """The table that functions look addresses up in, at the step that adds it."""
    if step.emphasis is not Emphasis.HOMES or step.edit is None:
        return NOTHING
    table = geometry.offset_table(plan)
    if not table.rows:
        return NOTHING

    def boxed(element: str, words: object, side: str = "right") -> Markup:
        return tag(element, words, style=f"border:1px solid #999;padding:3px 10px;text-align:{side}")

    rows = [tag("tr", boxed("th", "id"), boxed("th", "kernel", "left"), *(boxed("th", name) for name in table.columns))]
    for number, (kernel, addresses) in enumerate(table.rows.items()):
        entries = (boxed("td", "–" if address is None else address) for address in addresses)
        rows.append(tag("tr", boxed("td", number), boxed("td", kernel, "left"), *entries))
    key = "The offset table: each variable's address in each kernel. A dash is poison: the kernel never asks."
    grid = tag("table", *rows, style="border-collapse:collapse;margin-left:0")
    return tag("p", f"{key} {table.left_out}") + tag("div", grid, cls="lv-scroll")


def changes(view: View, most: int) -> Markup:
    """The diff of the step on show. The chosen kernel's functions come first."""
    kernel = view.selection.kernel
    first = closure(call_graph(view.plan.module), [kernel] if kernel else [])
    return tag("div", formats.diff_html(view.step.changes(tuple(first)), most), cls="lv-diff")
