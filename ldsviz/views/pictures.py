"""Whole PNG pictures for rich displays: they show in a saved notebook with no kernel and no network."""

import base64
from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from ..analysis.waves import featured, known_occupancies
from ..ir import syntax
from ..lowering.plan import Plan
from ..lowering.steps import Phase, Step
from ..occupancy import Occupancy
from . import figures, formats
from .scene import scene

if TYPE_CHECKING:
    from ..lowered import Lowering


def memory_map(plan: Plan, found: Mapping[str, Occupancy], scale: int = 0, heading: str | None = None) -> bytes:
    kernels = featured(plan, found, 12)
    figure = Figure((figures.WIDTH, figures.frames_height(len(kernels))), layout="constrained")
    figures.frames(figure.subplots(), plan, found, kernels, scale, heading)
    return figures.png(figure)


def graph(plan: Plan, found: Mapping[str, Occupancy], phase: str) -> bytes:
    laid_out = scene(plan.code, None, featured(plan, found, 8))
    figure = Figure(figures.graph_size(laid_out))
    homes = {name: choice.access for name, choice in plan.choices.items()} if phase == "homes" else None
    figures.graph(figure.add_axes((0, 0, 1, 1)), plan.code, laid_out, None, homes, phase == "uses")
    return figures.png(figure)


def image(png: bytes, description: str) -> str:
    return (
        f'<img alt="{description}" src="data:image/png;base64,{base64.b64encode(png).decode()}" style="max-width:100%">'
    )


def of_lowering(lowering: "Lowering") -> dict[str, Any]:
    occupancies = known_occupancies(lowering.plan, lowering.setting())[0]
    picture = image(memory_map(lowering.plan, occupancies), escape(repr(lowering)))
    notes = formats.paragraphs(dict.fromkeys(filter(None, [lowering.confirmation, *lowering.warnings])))
    return {"text/html": f"<div {formats.NO_MATH}>{picture}{notes}</div>", "text/plain": repr(lowering)}


def of_step(lowering: "Lowering", step: Step) -> dict[str, Any]:
    plan, setting = lowering.plan, lowering.setting()
    state = step.state
    occupancies = known_occupancies(plan, setting)[0]
    parts = [f"<p><b>Step {step.number}: {escape(step.title)}.</b> {escape(step.explanation)}</p>"]
    if step.phase is not Phase.LAYOUT:
        parts.append(image(graph(state, occupancies, step.phase), "call and use graph"))
    if any(frame.size for frame in state.frames.values()):
        scale = max(frame.size for frame in plan.frames.values())
        picture = memory_map(state, occupancies, scale, f"After step {step.number}")
        parts.append(image(picture, "memory map"))
    if step.previous and step.edit:
        parts.append(formats.diff_html(step.changes(), 44))
        if growth := syntax.instruction_count(step.ir) - syntax.instruction_count(step.previous.ir):
            parts.append(formats.paragraphs([f"Instructions: {growth:+}."]))
    return {"text/html": f"<div {formats.NO_MATH}>{''.join(parts)}</div>", "text/plain": repr(step)}
