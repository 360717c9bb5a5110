"""The table and the plot of bank conflicts, from source."""

import json
import re

import oracle
import pytest
from conftest import kernel, lds

import ldsviz
from ldsviz.tools.accesses.pictures import panel

HIP = "#include <hip/hip_runtime.h>\n"
TRANSPOSE = HIP + """__global__ __launch_bounds__(128) void turn(float *v) {
  __shared__ float tile[128][32 + PAD];
  for (int c = 0; c < 32; c++) tile[c * 4 + threadIdx.x / 32][threadIdx.x % 32] = v[c * 128 + threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[threadIdx.x][7];
}
"""  # fmt: skip


def compiled(text, *flags):
    return ldsviz.parse(text, clang=oracle.program("clang-22"), flags=flags, rocm="none", target="gfx942")


@pytest.fixture(scope="module")
def unpadded():
    return compiled(TRANSPOSE, "-DPAD=0")


def test_banks_is_a_table_of_accesses_that_reads_by_line(unpadded):
    table = unpadded.lower().banks()
    assert table.query("kind == 'load'")[["line", "ways"]].values.tolist() == [[6, 32]]
    assert len(table) == len(json.loads(table.result.to_json())["rows"]) == 32 + 1
    assert re.findall(r":(\d) .* (load|store) ", repr(table)) == [("6", "load"), ("4", "store")]
    (column,) = ldsviz.plot.banks(table).collections
    assert column.get_offsets().tolist() == [[lane, 7] for lane in range(64)]
    (row,) = ldsviz.plot.banks(unpadded, line=4).collections
    assert row.get_offsets().tolist() == [[lane, lane % 32] for lane in range(64)]
    with pytest.raises(ldsviz.Error, match="line 99"):
        ldsviz.plot.banks(table, line=99)


def test_names_stay_text_in_the_panels():
    name = "<img src=x>"
    lowering = ldsviz.parse(lds(name, "[9 x i32]") + lds("b", "i32") + kernel("k" + name, name, "b")).lower()
    for html in (panel(lowering.banks().result), lowering.program.lifetimes("k" + name)._repr_html_()):
        assert "&lt;img" in html
        assert "<img" not in html
