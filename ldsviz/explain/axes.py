"""The axes and title of a tool's plot. Matplotlib loads only when one is drawn."""

from typing import TYPE_CHECKING

from ..support.labels import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def axes_for(ax: "Axes | None", height: float) -> "Axes":
    import matplotlib.pyplot as plt

    return ax or plt.subplots(figsize=(9, height), layout="constrained")[1]


def set_title(ax: "Axes", words: str) -> None:
    ax.set_title(printable(words), loc="left", fontsize=10, parse_math=False, wrap=True)
