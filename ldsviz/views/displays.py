"""The painters behind `api/display.py`. Each loads its view on first use, as matplotlib is slow to import."""

from ..api import display
from ..api.lowering import Lowering
from ..builds.changes import Diff
from ..core.launch import Launch
from ..core.lowering.steps import Shown, Step


@display.picture.register
def _lowering_picture(lowering: Lowering, step: Step | None = None) -> Shown:
    from . import pictures

    return pictures.of_step(lowering, step) if step else pictures.of_lowering(lowering, Launch())


@display.page.register
def _review_page(lowering: Lowering, launch: Launch, steps: bool, source: bool, kernels: list[str] | None) -> str:
    from .page import review

    return review.page(lowering, launch, steps, source, kernels)


@display.page.register
def _diff_page(diff: Diff) -> str:
    from .page.diff import page

    return page(diff)
