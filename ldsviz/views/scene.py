"""A readable part of the graphs, laid out once by Graphviz, for both matplotlib and SVG to draw."""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from ..errors import count
from ..graphs import INDIRECT, call_graph, closure, use_graph
from ..model import Kind, Module, per_module
from .theme import clip

MOST_KERNELS, MOST_FUNCTIONS, MOST_VARIABLES, MOST_LEVELS = 8, 14, 12, 4
CHARACTER = 6.9  # points, at the labels' 11-point size
Point = tuple[float, float]


class Node(NamedTuple):
    name: str
    kind: str  # "kernel", "function", "external", "indirect" or "variable"
    label: str
    x: float
    y: float  # downwards
    width: float
    height: float


class Edge(NamedTuple):
    source: str
    target: str
    kind: str  # "call", "use", or "far" for a chain of hidden calls
    curve: list[Point]  # a start, then three points for each cubic piece
    tip: Point


class Scene(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float
    caption: str  # what is left out

    def lit(self, focus: str | None) -> set[str]:
        """The nodes on paths through `focus`; all of them if there is none."""
        graph = nx.DiGraph([(edge.source, edge.target) for edge in self.edges])
        if focus is None or all(node.name != focus for node in self.nodes):
            return {node.name for node in self.nodes}
        return {*closure(graph, [focus]), *closure(graph.pred, [focus])}


@per_module
def _leading_to_lds(module: Module) -> set[str]:
    return set(closure(call_graph(module).pred, [name for name, f in module.functions.items() if f.uses]))


def is_small(module: Module) -> bool:
    """Whether one picture can hold everything that matters."""
    helpers = len(_leading_to_lds(module).difference(module.kernels))
    return len(module.kernels) <= MOST_KERNELS and helpers <= MOST_FUNCTIONS and len(module.variables) <= MOST_VARIABLES


def scene(module: Module, focus: str | None, ranking: Sequence[str], calls: bool = True, uses: bool = True) -> Scene:
    """The neighbourhood of a kernel, function or variable, or else that of the first kernels in `ranking`."""
    if is_small(module):
        return _scene(module, None, tuple(module.kernels), calls, uses)
    if focus and (focus in module.variables or focus in module.functions):
        above = set(
            closure(call_graph(module).pred, use_graph(module).pred[focus] if focus in module.variables else [focus])
        )
        return _scene(module, focus, tuple(k for k in ranking if k in above)[:MOST_KERNELS], calls, uses)
    return _scene(module, None, tuple(ranking[:MOST_KERNELS]), calls, uses)


@per_module
def _scene(module: Module, focus: str | None, kernels: tuple[str, ...], calls: bool, uses: bool) -> Scene:
    graph, useful = call_graph(module), _leading_to_lds(module)
    if focus and focus in module.variables:
        useful = set(closure(graph.pred, use_graph(module).pred[focus]))
    starts = [*kernels, *(name for name in graph if name in useful)] if is_small(module) else list(kernels)
    helpers = [n for n in closure(graph.subgraph({*useful, *kernels}), starts) if n not in kernels]
    named = {
        n: [v for v in module.functions[n].uses if focus not in module.variables or v == focus]
        for n in [*kernels, *helpers]
        if n != INDIRECT
    }
    variables = sorted({v for names in named.values() for v in names}, key=lambda v: (-module.variables[v].size, v))
    variables = sorted(variables[:MOST_VARIABLES], key=lambda name: module.variables[name].number)
    depth = sum(1 for _ in nx.bfs_layers(graph.subgraph([*kernels, *helpers]), list(kernels)))
    shown = helpers
    if not calls or len(helpers) > MOST_FUNCTIONS or depth > MOST_LEVELS + is_small(module):
        shown = [
            n for n in helpers if n == focus or (calls and n == INDIRECT) or set(named.get(n, ())) & set(variables)
        ]
        shown = shown[:MOST_FUNCTIONS]

    kernels = tuple(kernel for kernel in kernels if calls or named[kernel])
    functions = [*kernels, *shown]
    edges = [(f, v, "use") for f in functions for v in named.get(f, ()) if v in variables] if uses else []
    hidden = set(helpers).difference(shown)
    onward = {name: list(graph[name]) for name in hidden}
    for name in functions if calls else ():
        far = closure(onward, [callee for callee in graph[name] if callee in hidden])
        edges += [(name, f, "call" if f in graph[name] else "far") for f in shown if f in graph[name] or f in far]
    missing = [
        count(total - kept, noun)
        for total, kept, noun in [
            (len(module.kernels), len(kernels), "kernel"),
            (len(module.functions) - len(module.kernels), len(set(shown) - {INDIRECT}), "function"),
            (len(module.variables) * uses, len(variables), "variable"),
        ]
        if total > kept
    ]
    caption = f"Not shown: {', '.join(missing)}." if missing else ""
    caption += " A dashed arrow is a chain of calls." if any(kind == "far" for *_, kind in edges) else ""
    return _lay_out(module, functions + variables * uses, edges, caption)


def _lay_out(module: Module, names: list[str], edges: list[tuple[str, str, str]], caption: str) -> Scene:
    import pygraphviz

    dot = pygraphviz.AGraph(directed=True, rankdir="LR", nodesep=0.14, ranksep=0.5)
    ids, drafts = {name: f"n{index}" for index, name in enumerate(names)}, []  # Graphviz never sees a user's name
    for name in names:
        kind = "variable" if name in module.variables else call_graph(module).nodes[name]["kind"]
        label = clip("indirect call" if name == INDIRECT else module.label(name), 42)
        width, height = (
            max(len(label), 15 if kind == "variable" else 4) * CHARACTER + 14,
            34 if kind == "variable" else 24,
        )
        dot.add_node(ids[name], label="", shape="box", fixedsize=True, width=width / 72, height=height / 72)
        drafts.append(Node(name, kind, label, 0, 0, width, height))
    called = {target for _, target, _ in edges}
    dot.add_subgraph(
        [ids[name] for name in names if name not in called and name not in module.variables], rank="source"
    )
    dot.add_subgraph([ids[name] for name in names if name in module.variables], rank="sink")
    for source, target, _ in edges:
        dot.add_edge(ids[source], ids[target], arrowsize=0.7)
    dot.layout("dot")
    *_, right, top = map(float, dot.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = text.split(",")[-2:]
        return float(x), top - float(y)

    nodes, curves = [], []
    for node in drafts:
        x, y = point(dot.get_node(ids[node.name]).attr["pos"])
        nodes.append(node._replace(x=x, y=y))
    for source, target, kind in edges:
        tip, *curve = map(point, dot.get_edge(ids[source], ids[target]).attr["pos"].split())
        curves.append(Edge(source, target, kind, curve, tip))
    return Scene(nodes, curves, max(right, 1), max(top, 1), caption)


def subtitle(module: Module, name: str, home: str | None = None) -> str:
    variable = module.variables[name]
    size = {Kind.DYNAMIC: "dynamic", Kind.GDS: f"{variable.size} B, GDS"}.get(variable.kind, f"{variable.size} B")
    return f"{size} · {home}" if home and home != "dynamic" else size


def arrowhead(edge: Edge) -> list[Point]:
    (x, y), (tip_x, tip_y) = edge.curve[-1], edge.tip
    dx, dy = (tip_y - y) * 0.4, (x - tip_x) * 0.4
    return [(x + dx, y + dy), edge.tip, (x - dx, y - dy)]
