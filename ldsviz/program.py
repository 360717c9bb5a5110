"""A loaded program: its graphs, its lowerings and its what-ifs."""

import os
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from . import graphs
from .analysis import inside, tables, waves, whatif
from .analysis.costs import Costs
from .analysis.measure import measured
from .errors import Error, choose, count
from .inputs.reader import Reader
from .layout.policies import Order
from .limits import DEFAULT_LIMITS, Limits
from .lowered import Lowering
from .lowering import planner
from .lowering.plan import Options, Plan
from .lowering.releases import RELEASES, Release
from .lowering.steps import shared_expressions
from .lowering.strategies import STRATEGIES
from .model import Module
from .occupancy import Setting
from .progress import tracked
from .results import Result


class Program:
    """Immutable: a what-if gives a new one. `recipe` is the Python that made it."""

    def __init__(self, module: Module, recipe: str):
        self.module = module
        self.recipe = recipe
        self._measured: dict[tuple[Options, str | None], Plan] = {}  # compiling is slow, so each is kept

    @property
    def ir(self) -> str:
        self.module.need_ir("this")
        return self.module.text

    @property
    def warnings(self) -> list[str]:
        return list(self.module.warnings)

    @property
    def kernels(self) -> pd.DataFrame:
        return tables.kernels(self.module)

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
        return graphs.use_graph(self.module)

    @property
    def shared_constants(self) -> pd.DataFrame:
        """For each kernel and its variables: would D102954's "used only from this function" have found the use?"""
        module, shared = self.module, shared_expressions(self.module)[1]
        rows = (
            (
                name,
                used,
                module.label(used),
                module.listing(f for f in shared[used] if f != name) if hit else "",
                not hit,
                True,
            )
            for name, kernel in module.kernels.items()
            for used in kernel.uses
            for hit in [name in shared.get(used, ())]
        )
        return tables.table(rows, ["kernel", "variable", "label", "shared_with", "patch_finds", "really_used"])

    def lower(
        self,
        strategy: str | None = None,
        order: Order = "llvm",
        super_align: bool | None = None,
        llvm: int | None = None,
        *,
        on_hazard: str = "skip-module",
        base_pointer: bool = True,
        time_limit: float = 10.0,
        measure: bool = False,
        target: str | None = None,
    ) -> Lowering:
        """With no arguments, what LLVM 22 does. `time_limit` bounds the search of `order="optimal"`, in seconds."""
        options = planner.options(strategy, order, super_align, llvm, on_hazard, base_pointer, time_limit)
        Setting(target)
        if not measure or self.module.binary:
            return Lowering(self.module, planner.plan(self.module, options), target)
        if (options, target) not in self._measured:
            self._measured[options, target] = measured(self.module, planner.plan(self.module, options), target)
        return Lowering(self.module, self._measured[options, target], target)

    def compare(self, *, costs: bool = True, launch: dict[str, Any] | None = None, **choices: Any) -> pd.DataFrame:
        """A row for each lowering and kernel. Arguments are those of `lower`; each list is compared.

        With no list, all strategies are. A lowering that is refused has one row, with its `error`.
        """
        lists = {name: list(v) for name, v in choices.items() if isinstance(v, Iterable) and not isinstance(v, str)}
        lists = lists or {"strategy": [choices.pop("strategy")] if "strategy" in choices else list(STRATEGIES)}
        spent = [name for name in Costs._fields if not name.startswith("instructions")]
        combinations = list(product(*lists.values()))
        rows: list[tuple[Any, ...]] = []
        for values in tracked("comparing", combinations):
            varied = dict(zip(lists, values, strict=True))
            planner.options(**{k: v for k, v in (choices | varied).items() if k not in ("measure", "target")})
            name = ", ".join(_spell(key, value) for key, value in varied.items())
            try:
                lowering = self.lower(**choices | varied)
            except Error as error:
                rows.append((name, *[None] * (4 + len(spent)), str(error).removeprefix(f"{self.module.origin}: ")))
                continue
            extra = list(lowering.costs[spent]) if costs else [None] * len(spent)
            for kernel, o in waves.occupancies(lowering.plan, lowering.setting(**launch or {})).items():
                rows.append((name, kernel, self.module.label(kernel), o.lds_bytes, o.waves_per_simd, *extra, ""))
        numbers = ["lds_bytes", "waves_per_simd", *spent]
        return tables.table(rows, ["lowering", "kernel", "label", *numbers, "error"], None, numbers)

    def inside(self, variable: str, depth: int = 2) -> Result:
        """A variable's members, unions and holes, down to `depth` levels."""
        self.module.need_ir("opening a variable")
        name = self.module.find("variable", variable, self.module.variables)
        parts, source = inside.parts(self.module, name, depth)
        table = tables.table(parts, inside.Part._fields)
        table["member"] = ["  " * part.depth + part.name for part in parts]
        table["of_type"] = [part.type if len(part.type) < 60 else part.type[:59] + "…" for part in parts]
        headline = f"{self.module.label(name)} takes {parts[0].size} bytes ({source})."
        return Result(headline, table, columns=["offset", "size", "member", "kind", "of_type"])

    def resize(self, variable: str, size: int) -> "Program":
        return Program(whatif.resize(self.module, variable, size), f"{self.recipe}.resize({variable!r}, {size})")

    def realign(self, variable: str, align: int) -> "Program":
        """Set the declared alignment. Super-alignment may still raise it."""
        return Program(whatif.realign(self.module, variable, align), f"{self.recipe}.realign({variable!r}, {align})")

    def drop(self, variable: str) -> "Program":
        return Program(whatif.drop(self.module, variable), f"{self.recipe}.drop({variable!r})")

    def cut(self, caller: str, callee: str) -> "Program":
        """Remove every call from `caller` to `callee`, which may be `ldsviz.INDIRECT`."""
        return Program(whatif.cut(self.module, caller, callee), f"{self.recipe}.cut({caller!r}, {callee!r})")

    def __repr__(self) -> str:
        module = self.module
        helpers = count(len(module.functions) - len(module.kernels), "other function")
        inner = "a binary" if module.binary else f"{helpers}, {count(len(module.variables), 'variable')}"
        return "\n".join(
            [f"Program from {module.origin}: {count(len(module.kernels), 'kernel')}, {inner}", *module.warnings]
        )


def _spell(key: str, value: object) -> str:
    return (
        f"LLVM {value}"
        if key == "llvm"
        else value
        if isinstance(value, str)
        else f"{key}={getattr(value, '__name__', value)}"
    )


def releases() -> pd.DataFrame:
    """How LLVM 12 to 22 differ, a row for each."""
    return tables.table(RELEASES.values(), ["llvm", *Release._fields[1:]], "llvm")


PathLike = str | os.PathLike[str]


def load(
    *paths: PathLike | Iterable[PathLike],
    target: str | None = None,
    clang: PathLike | None = None,
    flags: str | Sequence[str] = (),
    optimize: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    rocm: PathLike | None = None,
) -> Program:
    """Read IR, bitcode, HIP or OpenCL source, a bundle or a code object. Several files are linked.

    `target` picks a GPU from a bundle, or compiles source for it. `clang`, `flags` and `rocm` apply to source;
    `rocm="none"` asks for the stand-in headers. `optimize` runs LLVM's -O2 first.
    """
    files = [
        file
        for path in paths
        for file in (path if isinstance(path, Iterable) and not isinstance(path, str) else [path])
    ]
    if not files or not all(isinstance(file, str | os.PathLike) for file in files):
        raise Error("load takes one or more paths; for IR or source in a string, use parse")
    reader = Reader(target, clang, flags, optimize, limits, rocm, linking=len(files) > 1)
    for file in files:
        reader.add_file(file)
    given = {"target": target, "clang": clang and os.fspath(clang), "flags": flags, "optimize": optimize}
    given["rocm"] = rocm and os.fspath(rocm)
    arguments = [*(repr(os.fspath(file)) for file in files), *(f"{k}={v!r}" for k, v in given.items() if v)]
    return Program(reader.module(), f"ldsviz.load({', '.join(arguments)})")


def parse(
    text: str | bytes,
    *,
    name: str = "the text",
    target: str | None = None,
    clang: PathLike | None = None,
    flags: str | Sequence[str] = (),
    optimize: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    rocm: PathLike | None = None,
) -> Program:
    """Like `load`, for a file's content. `name` stands for it in messages."""
    if not isinstance(text, str | bytes):
        raise Error("parse takes a string or bytes; for a path, use load")
    reader = Reader(target, clang, flags, optimize, limits, rocm)
    reader.add(name, text.encode(errors="replace") if isinstance(text, str) else text)
    return Program(reader.module(), "program")


def examples() -> list[str]:
    return sorted(path.stem for path in folder("data").glob("*.ll"))


def example(name: str) -> Program:
    choose("example", name, examples())
    return Program(parse((folder("data") / f"{name}.ll").read_bytes(), name=name).module, f"ldsviz.example({name!r})")


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, and beside it in a checkout."""
    inside = Path(__file__).with_name(name)
    return inside if inside.is_dir() else inside.parent.with_name(name)
