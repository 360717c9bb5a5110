"""A readable part of the call and use graphs, laid out once by Graphviz, for both painters to draw."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

import networkx as nx

from ..core.graphs import INDIRECT, call_graph, use_graph
from ..core.lowering.plan import Choice
from ..explain import theme
from ..model import Kind, Module, per_module
from ..support.errors import count
from ..support.labels import clip
from ..support.traversal import closure

MOST_KERNELS = 8
MOST_FUNCTIONS = 14
MOST_VARIABLES = 12
MOST_LEVELS = 4
CHARACTER = 6.9  # points, at the labels' 11-point size
Point = tuple[float, float]


class NodeKind(StrEnum):
    """The `kind` of a node in either graph."""

    KERNEL = auto()
    FUNCTION = auto()
    EXTERNAL = auto()
    SHADER = auto()
    INDIRECT = auto()
    VARIABLE = auto()


class EdgeKind(StrEnum):
    CALL = auto()
    USE = auto()
    FAR = auto()  # a chain of hidden calls


class Node(NamedTuple):
    name: str
    kind: NodeKind
    label: str
    centre: Point  # y runs downwards
    width: float
    height: float
    colour: str = ""  # of a variable
    subtitle: str = ""
    is_lit: bool = True


class Edge(NamedTuple):
    source: str
    target: str
    kind: EdgeKind
    curve: list[Point]  # a start, then three points for each cubic piece
    head: list[Point]
    colour: str = ""  # of a use
    is_lit: bool = True


class Scene(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float
    caption: str  # what is left out

    @property
    def has_calls(self) -> bool:
        return any(edge.kind is not EdgeKind.USE for edge in self.edges)

    def lit(self, focus: str | None, fade_calls: bool = False) -> "Scene":
        """With all but the paths through `focus` dimmed."""
        bright = {node.name for node in self.nodes}
        if focus in bright:
            graph = nx.DiGraph([(edge.source, edge.target) for edge in self.edges])
            bright = {*closure(graph, [focus]), *closure(graph.pred, [focus])}
        edges = []
        for edge in self.edges:
            is_faded = fade_calls and edge.kind is not EdgeKind.USE
            edges.append(edge._replace(is_lit=edge.source in bright and edge.target in bright and not is_faded))
        return self._replace(nodes=[node._replace(is_lit=node.name in bright) for node in self.nodes], edges=edges)

    def with_homes(self, choices: Mapping[str, Choice]) -> "Scene":
        """With the way in which functions find each variable under its name."""
        nodes = [
            node._replace(subtitle=f"{node.subtitle} · {choices[node.name].access}") if node.name in choices else node
            for node in self.nodes
        ]
        return self._replace(nodes=nodes)


@per_module
def _leading_to_lds(module: Module) -> frozenset[str]:
    users = [function for function, _ in use_graph(module).edges]
    return frozenset(closure(call_graph(module).pred, users))


@per_module
def _is_small(module: Module) -> bool:
    """Whether one picture can hold everything that matters."""
    helpers = len(_leading_to_lds(module).difference(module.kernels))
    return len(module.kernels) <= MOST_KERNELS and helpers <= MOST_FUNCTIONS and len(module.variables) <= MOST_VARIABLES


def _above(module: Module, name: str) -> set[str]:
    """The functions that lead to a function or a variable."""
    starts = use_graph(module).pred[name] if name in module.variables else [name]
    return set(closure(call_graph(module).pred, starts))


def scene(module: Module, focus: str | None, ranking: Sequence[str], calls: bool = True, uses: bool = True) -> Scene:
    """The neighbourhood of a kernel, function or variable, or else that of the first kernels in `ranking`."""
    if _is_small(module):
        return _scene(module, None, tuple(module.kernels), calls, uses)
    if focus and (focus in module.variables or focus in module.functions):
        above = _above(module, focus)
        kernels = [kernel for kernel in ranking if kernel in above]
        return _scene(module, focus, tuple(kernels[:MOST_KERNELS]), calls, uses)
    return _scene(module, None, tuple(ranking[:MOST_KERNELS]), calls, uses)


@per_module
def _scene(module: Module, focus: str | None, kernels: tuple[str, ...], calls: bool, uses: bool) -> Scene:
    only = focus if focus in module.variables else None
    levels = _levels(module, kernels, _above(module, only) if only else _leading_to_lds(module))
    helpers = [name for level in levels for name in level if name not in kernels]
    named = {name: _named_by(module, name, only) for name in [*kernels, *helpers]}
    variables = _largest(module, {variable for names in named.values() for variable in names})

    shown = helpers
    most_levels = MOST_LEVELS + 1 if _is_small(module) else MOST_LEVELS
    if not calls or len(helpers) > MOST_FUNCTIONS or len(levels) > most_levels:
        wanted = {focus, INDIRECT} if calls else {focus}
        shown = [name for name in helpers if name in wanted or not set(variables).isdisjoint(named[name])]
        shown = shown[:MOST_FUNCTIONS]
    shown_kernels = [kernel for kernel in kernels if calls or named[kernel]]
    functions = [*shown_kernels, *shown]

    links = []
    if uses:
        links += [(name, used, EdgeKind.USE) for name in functions for used in named[name] if used in variables]
    if calls:
        links += _calls(module, functions, shown, set(helpers).difference(shown))
    left_out = {
        "kernel": len(module.kernels) - len(shown_kernels),
        "function": len(module.functions) - len(module.kernels) - len(set(shown) - {INDIRECT}),
        "variable": len(module.variables) - len(variables) if uses else 0,
    }
    missing = [count(number, noun) for noun, number in left_out.items() if number > 0]
    caption = f"Not shown: {', '.join(missing)}." if missing else ""
    if any(kind is EdgeKind.FAR for _, _, kind in links):
        caption += " A dashed arrow is a chain of calls."
    return _placed(module, [*functions, *variables] if uses else functions, links, caption)


def _levels(module: Module, kernels: Sequence[str], useful: Collection[str]) -> list[list[str]]:
    """The kernels, their useful callees, theirs, and so on. A small program also shows functions that none calls."""
    graph = call_graph(module)
    levels = []
    level = list(kernels)
    seen = set(kernels)
    while level:
        levels.append(level)
        callees = dict.fromkeys(callee for name in level for callee in graph[name])
        level = [callee for callee in callees if callee in useful and callee not in seen]
        seen.update(level)
    if _is_small(module):
        uncalled = [name for name in graph if name in useful and name not in seen]
        levels[-1:] = [[*levels[-1], *uncalled] if levels else uncalled]
    return levels


def _named_by(module: Module, function: str, only: str | None) -> list[str]:
    return [variable for variable in use_graph(module).adj.get(function, ()) if only in (None, variable)]


def _largest(module: Module, variables: set[str]) -> list[str]:
    """As many as a picture holds, in file order."""
    nodes = use_graph(module).nodes
    by_size = sorted(variables, key=lambda name: (-nodes[name]["size"], name))
    return sorted(by_size[:MOST_VARIABLES], key=lambda name: module.variables[name].number)


def _calls(module: Module, callers: list[str], shown: list[str], hidden: set[str]) -> list[tuple[str, str, EdgeKind]]:
    graph = call_graph(module)
    onward = {name: graph[name] for name in hidden}
    links = []
    for caller in callers:
        far = set(closure(onward, [callee for callee in graph[caller] if callee in hidden]))
        for callee in shown:
            if callee in graph[caller]:
                links.append((caller, callee, EdgeKind.CALL))
            elif callee in far:
                links.append((caller, callee, EdgeKind.FAR))
    return links


def _node(module: Module, name: str) -> Node:
    """Not yet placed."""
    if name not in module.variables:
        label = clip("indirect call" if name == INDIRECT else module.label(name), 42)
        kind = NodeKind(call_graph(module).nodes[name]["kind"])
        return Node(name, kind, label, (0, 0), _width(label, 4), 24)
    facts = use_graph(module).nodes[name]
    label = clip(facts["label"], 42)
    size = f"{facts['size']} B"
    subtitle = {Kind.DYNAMIC: "dynamic", Kind.GDS: f"{size}, GDS"}.get(module.variables[name].kind, size)
    return Node(name, NodeKind.VARIABLE, label, (0, 0), _width(label, 15), 34, theme.colour(module, name), subtitle)


def _width(label: str, least_characters: int) -> float:
    return max(len(label), least_characters) * CHARACTER + 14


def _placed(module: Module, names: list[str], links: list[tuple[str, str, EdgeKind]], caption: str) -> Scene:
    nodes = [_node(module, name) for name in names]
    numbers = {name: number for number, name in enumerate(names)}
    boxes = tuple((node.width, node.height, node.kind is NodeKind.VARIABLE) for node in nodes)
    layout = _dot(boxes, tuple((numbers[source], numbers[target]) for source, target, _ in links))
    edges = []
    for (source, target, kind), (tip, *curve) in zip(links, layout.splines, strict=True):
        edges.append(Edge(source, target, kind, curve, _arrowhead(curve[-1], tip), nodes[numbers[target]].colour))
    nodes = [node._replace(centre=centre) for node, centre in zip(nodes, layout.centres, strict=True)]
    return Scene(nodes, edges, layout.width, layout.height, caption)


class _Layout(NamedTuple):
    centres: list[Point]
    splines: list[list[Point]]  # the arrow's tip, then its curve
    width: float
    height: float


@lru_cache(maxsize=512)
def _dot(boxes: tuple[tuple[float, float, bool], ...], arrows: tuple[tuple[int, int], ...]) -> _Layout:
    """Graphviz gets each box's width, height and whether it goes last. It never sees a user's name."""
    import pygraphviz

    called = {target for _, target in arrows}
    ranks: dict[str, str] = {"source": "", "sink": ""}
    statements = ["rankdir=LR", "nodesep=0.14", "ranksep=0.5", 'node [label="", shape=box, fixedsize=true]']
    for number, (width, height, is_last) in enumerate(boxes):
        statements.append(f"{number} [width={width / 72:.4f}, height={height / 72:.4f}]")
        if is_last or number not in called:
            ranks["sink" if is_last else "source"] += f"{number};"
    statements += [f"{{rank={rank}; {members}}}" for rank, members in ranks.items()]
    statements += [f"{source} -> {target} [arrowsize=0.7]" for source, target in arrows]
    dot = pygraphviz.AGraph(string=f"digraph {{{'; '.join(statements)}}}")
    dot.layout("dot")
    _, _, right, top = map(float, dot.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = text.split(",")[-2:]
        return float(x), top - float(y)

    centres = [point(dot.get_node(number).attr["pos"]) for number in range(len(boxes))]
    splines = [[point(text) for text in dot.get_edge(*arrow).attr["pos"].split()] for arrow in arrows]
    return _Layout(centres, splines, max(right, 1), max(top, 1))


def _arrowhead(base: Point, tip: Point) -> list[Point]:
    x, y = base
    across = (tip[1] - y) * 0.4
    down = (x - tip[0]) * 0.4
    return [(x + across, y + down), tip, (x - across, y - down)]
