"""What a saved notebook keeps of the explorer: a picture that follows it unseen, as a widget cannot be saved."""

import asyncio
from typing import Any

from IPython.display import DisplayHandle, display
from markupsafe import Markup

from ...explain.formats import NO_MATH, tag
from ...support.errors import Error
from ..state import View

Output = tuple[dict[str, Any], dict[str, Any]]  # its data and its metadata
_REST_SECONDS = 0.4  # of no change, before the picture is painted again
# In a reopened notebook, JupyterLab would put an error where the widget was: two outputs above this style's own.
_WITHOUT_KERNEL = ".jp-OutputArea-child:not(:has(.lv-explorer)):has(+ * + .jp-OutputArea-child .lv-saved){display:none}"


def outputs(view: View) -> list[Output]:
    """A picture of the view, and its caption."""
    from .. import pictures

    try:
        picture = pictures.overview(view)
        first = picture.data, picture.metadata
        sentences = [view.difference, view.what_if, view.headline, view.confirmation, *view.warnings]
    except Error as error:
        first = {"text/plain": str(error)}, {}
        sentences = []
    words = " ".join(filter(None, sentences))
    caption = tag("div", tag("style", Markup(_WITHOUT_KERNEL)), tag("p", words), cls=f"lv-saved {NO_MATH}")
    return [first, ({"text/html": str(caption), "text/plain": words}, {})]


class SavedPictures:
    """One for each time that the explorer was displayed."""

    def __init__(self) -> None:
        self._handles: list[list[DisplayHandle]] = []
        self._latest: View | None = None

    def add(self, view: View) -> None:
        self._handles.append([display(data, metadata=meta, raw=True, display_id=True) for data, meta in outputs(view)])

    def follow(self, view: View) -> None:
        """Painting takes longer than a redraw, so it waits until the controls rest."""
        self._latest = view
        if not self._handles:
            return
        try:
            asyncio.get_running_loop().call_later(_REST_SECONDS, self._repaint, view)
        except RuntimeError:  # no event loop, as in a terminal
            self._repaint(view)

    def _repaint(self, view: View) -> None:
        if view is not self._latest:
            return
        painted = outputs(view)
        for handles in self._handles:
            for handle, (data, metadata) in zip(handles, painted, strict=True):
                handle.update(data, metadata=metadata, raw=True)
