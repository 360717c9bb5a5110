"""The tables and the plot of lifetimes, and the warning of a what-if, from source."""

import json
import re

import oracle
import pytest
from conftest import kernel, lds

import ldsviz
from ldsviz.tools.accesses.pictures import panel

HIP = "#include <hip/hip_runtime.h>\n"
PHASES = HIP + """TEMPLATE __global__ __launch_bounds__(256) void relay(int *v) {
  __shared__ int early[SIZE]; __shared__ short late[3][2000];
  early[threadIdx.x * 9] = v[0];
  __syncthreads();
  int kept = early[v[1]];
  BETWEEN;
  late[1][threadIdx.x] = kept;
  __syncthreads();
  v[threadIdx.x] = late[v[2]][v[3]];
}
"""  # fmt: skip


def compiled(text, *flags):
    return ldsviz.parse(text, clang=oracle.program("clang-22"), flags=flags, rocm="none", target="gfx942")


def phases(between="__syncthreads()", template=False):
    text = PHASES.replace("BETWEEN", between)
    if template:
        return text.replace("TEMPLATE", "template <int SIZE>") + "template __global__ void relay<3000>(int *);\n"
    return text.replace("TEMPLATE", "").replace("SIZE", "3000")


@pytest.fixture(scope="module")
def relay():
    return compiled(phases())


def test_lifetimes_show_phases_and_pairs(relay):
    result = relay.lifetimes("relay")
    assert result.table[["first_phase", "last_phase", "first_line"]].values.tolist() == [[1, 2, 4], [3, 4, 8]]
    assert [pair["can_share"] for pair in json.loads(result.to_json())["pairs"]] == [True]
    bars = [path.get_extents() for each in ldsviz.plot.lifetimes(relay).collections for path in each.get_paths()]
    assert [(bar.x0, round(bar.y0 + 0.3)) for bar in bars] == [(0.5, 0), (1.5, 0), (2.5, 1), (3.5, 1)]


def test_share_warns_of_a_union_that_needs_a_barrier(relay):
    assert re.search(r"not proven safe.*:8", compiled(phases(between="")).share("early", "late").warnings[-1])
    assert relay.share("early", "late").warnings == relay.warnings


def test_names_stay_text_in_the_panels():
    name = "<img src=x>"
    lowering = ldsviz.parse(lds(name, "[9 x i32]") + lds("b", "i32") + kernel("k" + name, name, "b")).lower()
    for html in (panel(lowering.banks().result), lowering.program.lifetimes("k" + name)._repr_html_()):
        assert "&lt;img" in html
        assert "<img" not in html
