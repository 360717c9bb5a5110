"""The HTML and SVG painter, for the explorer and the pages. It writes text, because a redraw must take milliseconds.

An element with `data-kernel`, `data-variable` or `data-function` stands for the thing with that label.
"""
