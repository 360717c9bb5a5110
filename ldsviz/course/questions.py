"""The exercise that ends each lesson. Its answer is worked out by lowering a program, once the reader has tried."""

from collections.abc import Callable
from typing import NamedTuple

from ..api.load import example, parse
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.graphs import INDIRECT


class Question(NamedTuple):
    solve: Callable[[], int]
    hint: str


def _bytes_of(kernel: str, lowering: Lowering) -> int:
    return int(lowering.summary.set_index("label").at[kernel, "lds_bytes"])


def _bytes_to_next_wave(kernel: str, lowering: Lowering, dynamic_lds: int = 0) -> int:
    return int(lowering.occupancy(dynamic_lds=dynamic_lds).set_index("label").at[kernel, "bytes_to_next_wave"])


def _edited(name: str, old: str, new: str) -> Program:
    return parse(example(name).ir.replace(old, new))


def _most_dynamic_lds_for_three_waves() -> int:
    for_two_waves = 30_000
    return for_two_waves - _bytes_to_next_wave("pooled", example("staircase").lower(), for_two_waves)


def _bytes_to_go_without_the_journal() -> int:
    quiet = example("imaging").cut("plausible<float>", "record")
    return _bytes_to_next_wave("denoise<float>", quiet.lower(measure=False))


def _ways_with_a_pad_of_two() -> int:
    wider = _edited("transpose", "[65 x float]", "[66 x float]")
    return int(wider.lower().banks("padded", workgroup_size=(64, 4))["ways"].max())


def _bytes_of_a_shallow_union() -> int:
    return _bytes_of("gemm", example("gemm").resize("inputs", 2 * 64 * 16 * 4).share("inputs", "result").lower())


def _bytes_under_a_lower_threshold() -> int:
    homes = {"status": "module", "pairs": "table", "notes": "kernel"}
    return _bytes_of("watch", example("tables").lower(lambda *_: homes))


QUESTIONS = {  # by lesson
    1: Question(
        lambda: _bytes_of("k1", example("shared-helper").resize("sums", 36).lower()),
        "Is sums still the root? Where does tile start?",
    ),
    2: Question(
        lambda: _bytes_of("asserts", example("reachability").cut("dispatch", INDIRECT).lower()),
        "Is the address of smooth still taken?",
    ),
    3: Question(
        lambda: _bytes_of("pack", example("sorting").resize("row", 32).lower()),
        "row, quad and rgb come first. Then flag needs no padding, and mean does.",
    ),
    4: Question(
        lambda: _bytes_of("k2", example("shared-helper").lower(llvm=13)),
        "The whole module struct, then bins at a multiple of 16.",
    ),
    5: Question(
        lambda: _bytes_of("left", example("shared-constant").resize("mark", 6).lower()),
        "The struct still holds ints.",
    ),
    6: Question(
        lambda: _bytes_of("k1", example("shared-helper").lower("pointer")),
        "Two pointers, then a struct of both variables at a multiple of 16.",
    ),
    7: Question(
        lambda: _bytes_of("watch", example("tables").cut("split", "exchange").lower(llvm=21)),
        "How many kernels reach pairs now?",
    ),
    8: Question(
        _most_dynamic_lds_for_three_waves,
        "A third of 65,536, rounded down to the granule, less the static bytes.",
    ),
    9: Question(_bytes_to_go_without_the_journal, "Three workgroups must fit, each in whole granules."),
    10: Question(
        lambda: _bytes_of("pick", _edited("tiles", '"1,256"', '"1,64"').lower()),
        "One copy for each thread of the workgroup.",
    ),
    11: Question(_ways_with_a_pad_of_two, "Which bank does lane 0 ask? And lane 16?"),
    12: Question(_bytes_of_a_shallow_union, "How large is a union?"),
    13: Question(_bytes_under_a_lower_threshold, "status has 16 bytes, pairs 96 and notes 32."),
}
