"""The exercises on layout: predict a program that a seed draws, and beat LLVM's order on ten of them."""

import random
from dataclasses import dataclass
from functools import cache

import pandas as pd
from markupsafe import Markup

from ..api.load import example
from ..api.program import Program
from ..core.layout.policies import Order
from ..support.errors import Error, count, listing
from .grade import Grade, whole_number

# The variables of data/exercise.ll, each with the type of its elements.
_OF_HELPERS = {"marks": "char", "ranks": "short", "counts": "int", "means": "double"}
_OF_KERNELS = {"flags": "char", "keys": "short", "sums": "int"}
_TYPES = _OF_HELPERS | _OF_KERNELS
_BYTES = {"char": 1, "short": 2, "int": 4, "double": 8}
_KERNELS = {f"k{number}": variable for number, variable in enumerate(_OF_KERNELS)}

_CONTEST_SEEDS = range(10)


@dataclass(frozen=True)
class Solution:
    """Lines that a notebook keeps behind a click."""

    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def _repr_html_(self) -> str:
        items = Markup().join(Markup("<li>{}</li>").format(line) for line in self.lines)
        return str(Markup("<details><summary>Worked answer</summary><ol>{}</ol></details>").format(items))


class Unseen:
    """A small program drawn from a seed, such as the reader's name. Printing it gives its HIP source."""

    def __init__(self, seed: int | str):
        draw = random.Random(str(seed))
        self.lengths = {name: draw.randint(1, 5 if type == "double" else 13) for name, type in _TYPES.items()}
        self.calls = _draw_calls(draw)
        program = _whole_program()
        for name, length in self.lengths.items():
            program = program.resize(name, length * _BYTES[_TYPES[name]])
        for kernel, called in self.calls.items():
            for name in _OF_HELPERS:
                if name not in called:
                    program = program.cut(kernel, f"use_{name}")
        self.program = Program(program.module, f"exercises.Unseen({seed!r}).program")

    def __repr__(self) -> str:
        lines = []
        for name, type in _TYPES.items():
            declaration = f"__shared__ volatile {type:6} {name}[{self.lengths[name]}];"
            lines.append(f"{declaration:40}// {count(self.lengths[name] * _BYTES[type], 'byte')}")
        lines.append("")
        for name in _OF_HELPERS:
            lines.append(f"__noinline__ __device__ void use_{name}() {{ {name}[0] = 1; }}")
        lines.append("")
        for kernel, own in _KERNELS.items():
            calls = " ".join(f"use_{name}();" for name in self.calls[kernel])
            lines.append(f"__global__ void {kernel}() {{ {calls} {own}[0] = 1; }}")
        return "\n".join(lines)

    def check(self, **sizes: object) -> Grade:
        """Judge a prediction of each kernel's bytes, given by kernel name. A wrong one gets a hint, not the answer."""
        if strangers := [name for name in sizes if name not in _KERNELS]:
            raise Error(f"the program has no kernel {listing(strangers)}; it has {listing(_KERNELS)}")
        summary = self.program.lower().summary
        rows = []
        for kernel in _KERNELS:
            answer = sizes.get(kernel)
            comment = _comment(answer, summary.at[kernel, "needed_bytes"], summary.at[kernel, "lds_bytes"])
            rows.append((kernel, "" if answer is None else str(answer), comment))
        right = sum(comment == "right" for _, _, comment in rows)
        table = pd.DataFrame(rows, columns=["kernel", "answer", "verdict"])
        return Grade(f"{right} of {len(rows)} right.", table, ok=right == len(rows))

    @property
    def solution(self) -> Solution:
        lowering = self.program.lower()
        reach = (f"{name} by {listing(sorted(kernels))}" for name, kernels in sorted(self.program.reached_by.items()))
        slots = lowering.slots
        members = slots.loc[slots["home"] == "module", "variable"].unique()
        lines = [
            f"Reached through calls: {'; '.join(reach)}.",
            f"So the module struct, which is the root and all that the same kernels reach, holds {listing(members)}.",
        ]
        for kernel, own in slots.groupby("kernel"):
            places = (f"{slot.variable} from {slot.offset} to {slot.offset + slot.size}" for slot in own.itertuples())
            size = lowering.summary.at[kernel, "lds_bytes"]
            lines.append(
                f"{kernel} has {', '.join(places)}. With its last struct's end rounded, it takes {size} bytes."
            )
        return Solution(lines)


@cache
def _whole_program() -> Program:
    return example("exercise")


def _draw_calls(draw: random.Random) -> dict[str, list[str]]:
    """Every helper is called, and two are shared, so that there is a root to choose."""
    while True:
        calls = {kernel: sorted(draw.sample(list(_OF_HELPERS), draw.randint(2, 3))) for kernel in _KERNELS}
        callers = [sum(name in called for called in calls.values()) for name in _OF_HELPERS]
        shared = [number for number in callers if number > 1]
        if all(callers) and len(shared) >= 2:
            return calls


def _comment(answer: object, needed: int, size: int) -> str:
    number = whole_number(answer)
    if answer is None:
        return "not answered"
    if number is None:
        return "give a whole number of bytes"
    if number == size:
        return "right"
    if number < needed:
        return "too few: that is less than the variables that it reaches"
    if number < size:
        return "too few: did you raise each alignment, and round each struct's end?"
    return "too many: check the root, and let small variables follow where they need less padding"


@cache
def _contest() -> list[Program]:
    return [Unseen(seed).program for seed in _CONTEST_SEEDS]


def beat_llvm(order: Order) -> Grade:
    """Pack the kernels of ten unseen programs, one struct each. To win, an order must take fewer bytes in all.

    Its structs are rounded as LLVM's are, so leaving the tail off wins nothing.
    """
    if isinstance(order, str):
        raise Error(f"write an order of your own, as a Policy or a key function; {order!r} would be one of ldsviz's")
    rows = []
    for seed, program in zip(_CONTEST_SEEDS, _contest(), strict=True):
        theirs = program.lower("table").summary["lds_bytes"]
        for kernel, own in program.lower("table", order).slots.groupby("kernel"):
            end = (own["offset"] + own["size"]).max()
            widest = max(_BYTES[_TYPES[name]] for name in own["variable"])
            rows.append((seed, kernel, theirs[kernel], end + -end % widest))
    table = pd.DataFrame(rows, columns=["seed", "kernel", "llvm_bytes", "your_bytes"])
    table["saved"] = table["llvm_bytes"] - table["your_bytes"]
    has_won = bool(table["saved"].sum() > 0)
    headline = (
        f"{'You beat LLVM' if has_won else 'Not yet'}: {table['your_bytes'].sum()} bytes against its "
        f"{table['llvm_bytes'].sum()}. Of {len(table)} kernels, you win {(table['saved'] > 0).sum()} "
        f"and lose {(table['saved'] < 0).sum()}."
    )
    losses = table[table["saved"] < 0].sort_values("saved", kind="stable").head(3)
    notes = ['Those are your worst. To see one: exercises.Unseen(seed).program.lower("table", your_order).']
    return Grade(headline, losses, notes if len(losses) else [], ok=has_won)
