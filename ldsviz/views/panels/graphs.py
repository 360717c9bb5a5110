"""The call and use graphs, as SVG."""

from collections.abc import Sequence

from markupsafe import Markup

from ...explain.formats import lines, tag
from ...model import Module
from ...support.labels import clip, demangle, printable
from ..scene import Node, NodeKind, Point, Scene
from .maps import paint


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _node(module: Module, node: Node) -> Markup:
    is_variable = node.kind is NodeKind.VARIABLE
    width = round(node.width)
    height = round(node.height)
    content = [
        tag("title", clip(printable(demangle(node.name)), 300)),
        tag("rect", x=-width // 2, y=-height // 2, width=width, height=height, rx=0 if is_variable else 8),
        tag("text", node.label, y=-2 if is_variable else 4),
    ]
    if is_variable:
        content.append(tag("text", node.subtitle, y=11, font_size=9))
    stands_for = node.kind if node.kind in (NodeKind.VARIABLE, NodeKind.KERNEL) else NodeKind.FUNCTION
    return tag(
        "g",
        *content,
        cls=f"lv-node lv-is-{node.kind}{'' if node.is_lit else ' lv-dim'}",
        transform=f"translate({_points([node.centre])})",
        style=paint(node.colour) if is_variable else None,
        **{f"data_{stands_for}": module.label(node.name)},
    )


def graph(module: Module, scene: Scene) -> Markup:
    parts = []
    for edge in scene.edges:
        shade = edge.colour or "currentColor"
        line = tag("path", d=f"M{_points(edge.curve[:1])}C{_points(edge.curve[1:])}", stroke=shade)
        head = tag("polygon", points=_points(edge.head), fill=shade)
        parts.append(tag("g", line, head, cls=f"lv-{edge.kind}{'' if edge.is_lit else ' lv-dim'}"))
    parts += [_node(module, node) for node in scene.nodes]
    picture = tag(
        "svg",
        lines(parts),
        viewBox=f"-4 -4 {scene.width + 8:.0f} {scene.height + 8:.0f}",
        style=f"max-width:{scene.width * 1.1 + 8:.0f}px;min-width:{scene.width * 0.65:.0f}px",
        role="img",
        aria_label="call and use graph",
    )
    return tag("div", tag("div", picture, cls="lv-scroll"), tag("small", scene.caption), cls="lv-graph")
