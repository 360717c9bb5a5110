"""Inside a function: its blocks, what survives dead-code removal, and the order of calls and allocas."""

import re
from typing import NamedTuple

import networkx as nx

from ..model import Module, per_code
from . import syntax
from .syntax import LABEL, LOCAL, NAME, RESULT

_HAS_EFFECT = re.compile(r"(?:\w*tail )?call |invoke |callbr |atomicrmw |cmpxchg |load (?:atomic|volatile) ")
_STATIC_ALLOCA = re.compile(rf"  %{NAME} = alloca (?!.*, i\d+ %)")


def blocks(function: str) -> dict[str, list[str]]:
    """The lines of each block by label. An entry block without a label has the empty one."""
    found: dict[str, list[str]] = {}
    label = ""
    for line in function.split("\n")[1:-1]:
        if match := LABEL.match(line):
            label = match[1]
        elif line and not line.startswith(syntax.DEBUG_RECORD):
            found.setdefault(label, []).append(line)
    return found


@per_code
def live_mentions(module: Module, name: str) -> list[list[str]]:
    """For each reachable block, in reverse post-order, the variables and direct callees of its live code."""
    body = blocks(module.functions[name].text)
    graph = nx.DiGraph()
    graph.add_nodes_from(body)
    for label, lines in body.items():
        graph.add_edges_from((label, target) for target in re.findall(rf"label %({NAME})", "\n".join(lines)))
    order = list(nx.dfs_postorder_nodes(graph, next(iter(body))))[::-1]

    pure, pending = {}, []
    for line in (line for label in order for line in body[label]):
        result = RESULT.match(line)
        if result and not _HAS_EFFECT.match(line, result.end()):
            pure[result[1]] = line
        else:
            pending.append(line)
    for line in pending:
        pending += [pure.pop(used) for used in LOCAL.findall(line) if used in pure]
    dead = set(pure.values())
    return [
        [named for line in body[label] if "@" in line and line not in dead for named in _uses_and_call(module, line)]
        for label in order
    ]


def _uses_and_call(module: Module, line: str) -> list[str]:
    found = [name for name in syntax.globals_in(line) if name in module.variables]
    if match := syntax.CALL.match("\n" + line):
        rest, call = match[1], syntax.parse_call(match[1])
        callee = module.functions.get(module.aliases.get(call.callee, call.callee))
        if callee and syntax.function_type(callee.text) == syntax.signature(rest[: call.start], rest, call.opening):
            found.append(callee.name)
    return found


def entry_label(function: str) -> str:
    """The name by which phi nodes know the entry block: its label, or the number after the unnamed arguments."""
    first, second = function.split("\n", 2)[:2]
    if label := LABEL.match(second):
        return label[1]
    opening = syntax.header(function).end() - 1
    parameters = syntax.split(first[opening + 1 : syntax.closing(first, opening)])
    return str(sum(bool(re.search(r" %\d+$", parameter)) for parameter in parameters))


def entry_block(function: str) -> tuple[list[str], int, int]:
    """A function's lines, where its first instruction stands, and the place just after its last static alloca."""
    lines = function.split("\n")
    first = 2 if LABEL.match(lines[1]) else 1
    end = next(index for index in range(first, len(lines)) if not lines[index].startswith(" "))
    allocas = [index for index in range(first, end) if _STATIC_ALLOCA.match(lines[index])]
    return lines, first, allocas[-1] + 1 if allocas else first


def calls_before_alloca(function: str) -> list[syntax.Call]:
    """The calls, other than to intrinsics and inline assembly, that stand ahead of a static alloca."""
    if " alloca " not in function:
        return []
    lines, first, after = entry_block(function)
    calls = map(syntax.parse_call, syntax.CALL.findall("\n".join(["", *lines[first:after]])))
    return [call for call in calls if call.sigil != "asm" and not call.callee.startswith("llvm.")]


class Site(NamedTuple):
    line: str
    call: syntax.Call


def call_sites(function: str) -> list[Site]:
    return [Site(rest, syntax.parse_call(rest)) for rest in syntax.calls_in(function)]


def instruction_count(text: str) -> int:
    return len(re.findall(r"\n  [^ \]]", text))
