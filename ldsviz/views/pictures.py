"""What a notebook shows. Each picture is an output of its own, a PNG with alt text, so any viewer can show it."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..api.lowering import Lowering
from ..core.launch import Launch
from ..core.lowering.steps import Emphasis, Step
from ..explain import formats
from ..explain.formats import NOTHING, tag
from ..ir import syntax
from ..support.errors import count, listing
from . import figures, geometry, stair_figure
from .geometry import Scale
from .panels import steps
from .scene import EdgeKind
from .staircases import Stairs, stairs_of
from .state import View

MOST_BARS = 12


class Picture(NamedTuple):
    png: bytes
    alt: str

    @property
    def data(self) -> dict[str, str]:
        return {"image/png": base64.b64encode(self.png).decode(), "text/plain": self.alt}

    @property
    def metadata(self) -> dict[str, Any]:
        return {"image/png": {"alt": self.alt}, "needs_background": "light"}

    @property
    def html(self) -> Markup:
        return tag("img", alt=self.alt, src=f"data:image/png;base64,{self.data['image/png']}", style="max-width:100%")


class Words(NamedTuple):
    markup: Markup

    @property
    def data(self) -> dict[str, str]:
        return {"text/html": str(self.html), "text/plain": self.markup.replace(Markup("><"), Markup("> <")).striptags()}

    @property
    def metadata(self) -> dict[str, Any]:
        return {}

    @property
    def html(self) -> Markup:
        return tag("div", self.markup, cls=formats.NO_MATH)


class Display(NamedTuple):
    text: str
    parts: list[Picture | Words]

    def publish(self) -> None:
        from IPython.display import display

        for part in self.parts:
            display(part.data, metadata=part.metadata, raw=True)

    def bundle(self) -> dict[str, Any]:
        """All in one, for a front end that takes a single output."""
        bundle = {"text/html": str(NOTHING.join(part.html for part in self.parts)), "text/plain": self.text}
        for part in self.parts:
            if isinstance(part, Picture):
                bundle["image/png"] = part.data["image/png"]
        return bundle


def left_out(view: View, kernels: Sequence[str]) -> str:
    more = len(view.plan.frames) - len(kernels)
    return f" ({count(more, 'more kernel')} not shown)" if more else ""


def draw_map(ax: Axes, view: View, kernels: Sequence[str], heading: str | None = None, caveats: str = "") -> None:
    bars = view.bars(kernels)
    caption = f"{view.conditions(kernels)} {caveats}".strip()
    heading = (heading or view.title) + left_out(view, kernels)
    figures.frames(ax, bars, Scale.of(bars, view.largest(kernels)), heading, caption)


def stairs_height(view: View, kernels: Sequence[str]) -> float:
    return stair_figure.height(len(kernels), len(_stairs(view, kernels).curves))


def _stairs(view: View, kernels: Sequence[str]) -> Stairs:
    return stairs_of({kernel: view.occupancies[kernel] for kernel in kernels})


def draw_stairs(ax: Axes, view: View, kernels: Sequence[str], caveats: str = "") -> None:
    heading = view.conditions(kernels) + left_out(view, kernels)
    stair_figure.stairs(ax, _stairs(view, kernels), view.bars(kernels), heading, caveats)


def _describe_map(view: View, kernels: Sequence[str]) -> str:
    sentences = [f"Memory map. {view.title}."]
    for bar in view.bars(kernels):
        contents = listing([geometry.name_and_size(block) for block in bar.blocks], 6)
        figures_text = ", ".join(filter(None, [bar.size_text, bar.waves_text]))
        sentences.append(f"{bar.label}: {figures_text}; it holds {contents}.")
    return " ".join(sentences)


def memory_map(view: View) -> Picture:
    kernels = view.featured(MOST_BARS)
    figure = Figure((figures.WIDTH, figures.frames_height(len(kernels))), layout="constrained")
    draw_map(figure.subplots(), view, kernels)
    return Picture(figures.png(figure), _describe_map(view, kernels))


def overview(view: View) -> Picture:
    """The explorer's answer, as a saved notebook keeps it: the memory map over the staircase."""
    kernels = view.featured(MOST_BARS)
    heights = [figures.frames_height(len(kernels)) + 0.2]
    if view.occupancies and kernels:
        heights.append(stairs_height(view, kernels))
    figure = Figure((figures.WIDTH, sum(heights)), layout="constrained")
    top, *bottom = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
    draw_map(top.subplots(), view, kernels, f"{view.name}\n{view.title}")
    if bottom:
        draw_stairs(bottom[0].subplots(), view, kernels)
    return Picture(figures.png(figure), f"{view.name}. {_describe_map(view, kernels)}")


def graph(view: View) -> Picture:
    scene = view.scene()
    figure = Figure(figures.graph_size(scene))
    figures.graph(figure.add_axes((0, 0, 1, 1)), scene)
    labels = {node.name: node.label for node in scene.nodes}
    verbs = {EdgeKind.CALL: "calls", EdgeKind.USE: "uses", EdgeKind.FAR: "leads to"}
    facts = [f"{labels[edge.source]} {verbs[edge.kind]} {labels[edge.target]}" for edge in scene.edges]
    return Picture(figures.png(figure), f"Call and use graph: {listing(facts, 16)}.")


def of_lowering(lowering: Lowering, launch: Launch) -> Display:
    view = View.of(lowering, launch)
    return _explained(view, memory_map(view))


def of_view(view: View) -> Display:
    """The worst kernel's answer first, as it may be all that the window has room for."""
    shown = _explained(view, overview(view))
    shown.parts.insert(-2 if isinstance(shown.parts[-1], Words) else -1, Words(tag("p", tag("b", view.headline))))
    return shown


def _explained(view: View, picture: Picture) -> Display:
    parts: list[Picture | Words] = [picture]
    if first := [sentence for sentence in (view.difference, view.what_if) if sentence]:
        parts.insert(0, Words(tag("p", tag("b", " ".join(first)))))
    if last := [sentence for sentence in (view.confirmation, *view.warnings) if sentence]:
        parts.append(Words(formats.paragraphs(last)))
    return Display(f"{view.headline} ({view.plan.describe()})", parts)


def of_step(lowering: Lowering, step: Step) -> Display:
    view = View.of(lowering, Launch()).selecting(step=step.number - 1)
    parts: list[Picture | Words] = [Words(steps.story(step))]
    if step.emphasis is not Emphasis.LAYOUT:
        parts.append(graph(view))
    if any(frame.size for frame in step.state.frames.values()):
        parts.append(memory_map(view))
    if step.previous and step.edit:
        growth = syntax.instruction_count(step.ir) - syntax.instruction_count(step.previous.ir)
        instructions = tag("p", f"Instructions: {growth:+}.") if growth else NOTHING
        table = steps.offset_table(lowering.plan, step)
        parts.append(Words(table + formats.diff_html(step.changes(), 44) + instructions))
    return Display(repr(step), parts)
