"""One file for each strategy: a function `plan(module, options)`, and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from ...model import Module
from ..plan import Options, Plan
from . import hybrid, inline, kernel, module, offset_args, pointer, table


class Strategy(NamedTuple):
    plan: Callable[[Module, Options], Plan]
    rule: str  # how it chooses homes, in a sentence
    llvm: int = 22  # the release that it runs under unless told otherwise


STRATEGIES = {
    "hybrid": Strategy(hybrid.plan, hybrid.RULE),
    "module": Strategy(module.plan, module.RULE),
    "table": Strategy(table.plan, table.RULE),
    "kernel": Strategy(kernel.plan, kernel.RULE),
    "inline": Strategy(inline.plan, inline.RULE, llvm=12),
    "pointer": Strategy(pointer.plan, pointer.RULE, llvm=14),
    "offset-args": Strategy(offset_args.plan, offset_args.RULE),
}
