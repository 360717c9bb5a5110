"""One file for each strategy, and a row here."""

from dataclasses import Field, fields
from typing import Any

from ..strategy import Strategy
from .hybrid import Hybrid
from .inline import Inline
from .kernel import Kernel
from .module import ModuleStruct
from .offset_args import OffsetArgs
from .pointer import Pointer
from .table import Table

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in [
        Hybrid("hybrid"),
        ModuleStruct("module"),
        Table("table"),
        Kernel("kernel"),
        Inline("inline"),
        Pointer("pointer"),
        OffsetArgs("offset-args"),
    ]
}


def settings() -> dict[str, tuple[str, Field[Any]]]:
    """Every strategy's settings, each with the name of the first strategy that has it."""
    known: dict[str, tuple[str, Field[Any]]] = {}
    for name, strategy in STRATEGIES.items():
        for setting in fields(strategy):
            if setting.name in strategy.settings:
                known.setdefault(setting.name, (name, setting))
    return known
