"""Whole PNG pictures for rich displays: they show in a saved notebook with no kernel and no network."""

import base64
from collections.abc import Mapping

from matplotlib.figure import Figure

from ..analysis.waves import featured
from ..lowering.plan import Plan
from ..occupancy import Occupancy
from . import figures
from .scene import scene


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
