"""Breadth-first search over any mapping from a node to its successors."""

from collections.abc import Iterable, Mapping
from typing import Any


def closure(edges: Mapping[Any, Iterable[Any]], starts: Iterable[Any]) -> list[Any]:
    """`starts` and all that they lead to, nearest first."""
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    for node in queue:
        if node not in edges:
            continue
        for successor in edges[node]:
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
    return queue
