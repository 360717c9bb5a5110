"""A strategy from a plain function, as a reviewer writes one in a notebook cell."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ....model import Module
from ....support.errors import Error
from .. import reach
from ..plan import Addressing, Choice, Plan
from ..strategy import Strategy

Design = Callable[[Any, dict[str, frozenset[str]]], Mapping[str, str | tuple[str, str]]]
_WAYS = (Addressing.MODULE, Addressing.KERNEL, Addressing.TABLE)


@dataclass(frozen=True)
class Custom(Strategy):
    design: Design
    as_program: Callable[[Module], Any]  # the design gets the public face of the module

    @property
    def rule(self) -> str:
        docstring = inspect.getdoc(self.design) if inspect.isfunction(self.design) else None
        return " ".join(docstring.split()) if docstring else f"The function {self.name} chooses for each variable."

    def choose(self, plan: Plan, reached_by: Mapping[str, int]) -> dict[str, Choice]:
        module = plan.transformed
        kernels = {name: frozenset(reach.kernel_names(module, mask)) for name, mask in reached_by.items()}
        try:
            answer = self.design(self.as_program(module), kernels)
        except Exception as error:
            raise self._error(module, f"failed: {error!r}; it is called with a program and reached_by") from error
        if not hasattr(answer, "items"):
            raise self._error(module, f"must give a mapping from each variable to its access, not {answer!r:.60}")

        choices = {}
        for key, value in answer.items():
            name = key if key in module.variables else module.find("variable", key, module.variables)
            if name not in reached_by:
                cause = "which is not in reached_by: it is not static, or no kernel reaches it through a call"
                raise self._error(module, f"chooses for {module.label(name)}, {cause}")
            choices[name] = self._choice(module, name, value)
        if missing := [name for name in reached_by if name not in choices]:
            raise self._error(module, f"leaves out {module.listing(missing)}, so functions would find no address")
        return choices

    def _choice(self, module: Module, variable: str, value: Any) -> Choice:
        is_pair = isinstance(value, tuple | list) and len(value) == 2
        access, reason = value if is_pair else (value, f"{self.name} chose that")
        if not isinstance(access, str) or access not in _WAYS:
            ways = '"module", "kernel" or "table", or a pair of that and a reason'
            raise self._error(module, f"gives {module.label(variable)} the unknown access {access!r}; choose {ways}")
        return Choice(Addressing(access), str(reason))

    def _error(self, module: Module, fault: str) -> Error:
        return module.error(f"the {self.name} strategy {fault}")
