"""What a program offers: its graphs, its lowerings and its what-ifs."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import networkx as nx
import pandas as pd

from ..core import graphs
from ..core.launch import Launch
from ..core.layout.policies import Order
from ..core.lowering import planner, reach, variables
from ..core.lowering.plan import Options
from ..core.lowering.preparation import prepared
from ..core.lowering.releases import DEFAULT, RELEASES, Release
from ..core.lowering.strategies import STRATEGIES, settings
from ..core.lowering.strategies.custom import Custom, Design
from ..core.lowering.strategy import Strategy
from ..explain import members, tables
from ..explain.accounting import Ledger
from ..explain.costs import costs_of_each
from ..explain.results import Result
from ..explain.rows import Rows, table_of
from ..model import Kind, Module
from ..support.errors import Error, count
from ..support.notes import Note, affecting, texts
from ..support.progress import tracked
from ..tools.advice import whatif
from ..tools.confirm.judge import Judge
from ..tools.lifetimes.tables import LifetimeTables, lifetimes_of
from .lowering import Judging, Lowering

# The arguments of `lower` that say how real LLVM judges a lowering, and not which lowering it is.
JUDGING_ARGUMENTS = ("measure", "confirm")
LOWERING_ARGUMENTS = ("strategy", "order", "super_align", "llvm", "time_limit", *settings(), *JUDGING_ARGUMENTS)
_COSTS = ["table_bytes", "extra_loads", "extra_arguments", "code_growth"]


class Program:
    """Immutable: a what-if gives a new one. `recipe` is the Python that made it."""

    def __init__(self, module: Module, recipe: str = "program", original: "Program | None" = None):
        self.recipe = recipe
        self._written = module
        self._judge: Judge = Judge(module, original._judge if original else None)

    @property
    def module(self) -> Module:
        return prepared(self._written, DEFAULT)

    @property
    def ir(self) -> str:
        self.module.need_ir("this")
        return self._written.text

    @property
    def warnings(self) -> list[str]:
        return texts(self.module.notes)

    @property
    def kernels(self) -> pd.DataFrame:
        return tables.kernels(self.module)

    @property
    def launches(self) -> pd.DataFrame:
        """Each launch found in host code. A value that is not a constant there is missing."""
        return tables.launches(self.module)

    @property
    def variables(self) -> pd.DataFrame:
        """LDS and GDS variables, with their alignment before super-alignment."""
        return tables.variables(self.module)

    @property
    def call_graph(self) -> nx.DiGraph:
        """Caller to callee. Calls with no known callee go through the node `ldsviz.INDIRECT`."""
        return graphs.call_graph(self.module).copy()

    @property
    def use_graph(self) -> nx.DiGraph:
        """Function to each LDS variable that it names. A variable's node has its `size`, `align` and `label`."""
        graph = graphs.nodes_for(self.module.functions.values())
        graph.update(graphs.use_graph(self.module))
        graph.remove_nodes_from(variable.name for variable in self.module.ordered if variable.kind is Kind.GDS)
        return graph

    @property
    def reached_by(self) -> dict[str, frozenset[str]]:
        """For each static or dynamic variable that calls lead to, the kernels that reach it so."""
        module = self.module
        static, dynamic, _ = variables.masks(module, DEFAULT)
        return {
            name: frozenset(reach.kernel_names(module, kernels))
            for name, kernels in reach.reached_by(module, DEFAULT).items()
            if module.has(static | dynamic, name)
        }

    @property
    def shared_constants(self) -> pd.DataFrame:
        """For each kernel and its variables: would D102954's "used only from this function" have found the use?"""
        return tables.shared_constants(self.module)

    def lower(
        self,
        strategy: str | Design | None = None,
        order: Order = "llvm",
        super_align: bool | None = None,
        llvm: int | None = None,
        *,
        measure: bool | None = None,
        target: str | None = None,
        confirm: bool = True,
        **more: Any,
    ) -> Lowering:
        """A lowering: by default the one that the program's own compiler does, or for IR the newest LLVM.

        `strategy` and `order` may be designs of your own. `more` takes `time_limit`, in seconds, for the search of
        `order="optimal"`, and the strategies' own settings: `on_hazard` and `base_pointer`.

        Registers come from one compile of the program, made when occupancy is first needed. `measure=False` leaves
        them out, and `measure=True` compiles this very lowering. `confirm=False` gives the model alone.
        """
        module = self._written
        build = {"build_flags": module.backend_flags, "own_release": module.own_release}
        options = options_for(strategy, order, super_align, llvm, **build, **more)
        Launch(target)  # refuses a name that is no GPU's
        module = prepared(module, options.release)
        return Lowering(self, module, planner.plan(module, options), Judging(self._judge, measure, confirm), target)

    def _changed(self, module: Module, call: str) -> "Program":
        return Program(module, f"{self.recipe}.{call}", self)

    def compare(self, *, costs: bool = True, launch: dict[str, Any] | None = None, **choices: Any) -> pd.DataFrame:
        """A row for each lowering and kernel. Arguments are those of `lower`; each list is compared.

        With no list, all strategies are. A lowering that is refused has one row, with its `error`.
        """
        if not any(map(_is_list, choices.values())):
            choices["strategy"] = [choices["strategy"]] if "strategy" in choices else list(STRATEGIES)
        lowerings: dict[str, Lowering] = {}
        found: dict[str, list[dict[str, Any]]] = {}
        for name, arguments in tracked("comparing", designs(choices).items()):
            try:
                lowerings[name] = self.lower(**arguments)
                found[name] = []
            except Error as error:
                found[name] = [{"error": error.cause}]
        spent = costs_of_each({name: lowering.model for name, lowering in lowerings.items()}) if costs else {}
        notes: list[Note] = []
        for name, lowering in lowerings.items():
            record = Launch.of(launch or {}, lowering.target)
            own = Rows(lowering.confirmed(record.target).plan, record)
            ledger = Ledger(own.plan)
            shared = {"error": "", **(spent[name]._asdict() if costs else {})}
            found[name] = [row | shared | {"rounded_bytes": ledger.rounded(k)} for k, row in own.by_kernel.items()]
            notes += affecting(own.notes, own.by_kernel)
        rows = [{"lowering": name, **row} for name in found for row in found[name]]
        numbers = ["lds_bytes", "waves_per_simd", *_COSTS]
        columns = ["lowering", "kernel", "label", *numbers, "error", "hazard", "rounded_bytes", "vgprs", "assumed"]
        table = table_of(rows, columns, None, [*numbers, "rounded_bytes", "vgprs"])
        table.attrs["notes"] = texts(notes)
        return table

    def inside(self, variable: str, depth: int = 2) -> Result:
        """A variable's members, unions and holes, down to `depth` levels."""
        self.module.need_ir("opening a variable")
        name = self.module.find("variable", variable, self.module.variables)
        parts, source = members.parts(self.module, name, depth)
        table = tables.table(parts, members.Part._fields)
        table["member"] = ["  " * part.depth + part.name for part in parts]
        table["of_type"] = [part.type if len(part.type) < 60 else part.type[:59] + "…" for part in parts]
        headline = f"{self.module.label(name)} takes {parts[0].size} bytes ({source})."
        return Result(headline, table, columns=["offset", "size", "member", "kind", "of_type"])

    def lifetimes(self, kernel: str) -> LifetimeTables:
        """When each variable of a kernel is live between barriers, and which pairs can share their bytes."""
        return lifetimes_of(self.module, kernel)

    def share(self, *names: str | Sequence[str], variables: Iterable[str | Sequence[str]] = ()) -> "Program":
        """Make some variables one union. Where that is not proven safe, `warnings` name the access in the way."""
        united: list[Any] = [*names, *variables]
        return self._changed(whatif.share(self.module, united), f"share({', '.join(map(repr, united))})")

    def resize(self, variable: str, size: int) -> "Program":
        return self._changed(whatif.resize(self.module, variable, size), f"resize({variable!r}, {size})")

    def realign(self, variable: str, align: int) -> "Program":
        """Set the declared alignment. Super-alignment may still raise it."""
        return self._changed(whatif.realign(self.module, variable, align), f"realign({variable!r}, {align})")

    def drop(self, variable: str) -> "Program":
        return self._changed(whatif.drop(self.module, variable), f"drop({variable!r})")

    def cut(self, caller: str, callee: str) -> "Program":
        """Remove every call from `caller` to `callee`, which may be `ldsviz.INDIRECT`."""
        return self._changed(whatif.cut(self.module, caller, callee), f"cut({caller!r}, {callee!r})")

    def __repr__(self) -> str:
        module = self.module
        helpers = count(len(module.functions) - len(module.kernels), "other function")
        inner = "a binary" if module.binary else f"{helpers}, {count(len(module.variables), 'variable')}"
        headline = f"Program from {module.origin}: {count(len(module.kernels), 'kernel')}, {inner}"
        return "\n".join([headline, *self.warnings])


def options_for(strategy: str | Strategy | Design | None = None, *arguments: Any, **more: Any) -> Options:
    """`planner.options`, where the strategy may be a plain function."""
    if callable(strategy):
        strategy = Custom(_name_of(strategy), strategy, Program)
    return planner.options(strategy, *arguments, **more)


def designs(choices: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Every combination of the lists among some arguments of `lower`, checked, each under a name of its own."""
    lists = {key: list(value) for key, value in choices.items() if _is_list(value)}
    named: dict[str, dict[str, Any]] = {}
    for values in product(*lists.values()):
        varied = dict(zip(lists, values, strict=True))
        arguments = choices | varied
        options_for(**{key: value for key, value in arguments.items() if key not in ("target", *JUDGING_ARGUMENTS)})
        name = wanted = ", ".join(_spell(key, value) for key, value in varied.items())
        copies = 1
        while name in named:
            copies += 1
            name = f"{wanted} #{copies}"
        named[name] = arguments
    return named


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _name_of(design: object) -> str:
    return str(getattr(design, "name", None) or getattr(design, "__name__", "custom"))


def _spell(key: str, value: object) -> str:
    if key == "llvm":
        return f"LLVM {value}"
    if isinstance(value, str):
        return value
    if hasattr(value, "name") or (key == "strategy" and callable(value)):
        return _name_of(value)
    return f"{key}={_name_of(value) if callable(value) else value}"


def releases() -> pd.DataFrame:
    """How the releases of LLVM differ, a row for each."""
    rows = [(*release[:-1], tuple(map(str, release.early_features))) for release in RELEASES.values()]
    return tables.table(rows, ["llvm", *Release._fields[1:]], "llvm")
