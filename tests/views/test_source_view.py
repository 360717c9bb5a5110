"""What stands beside a line of source is true of that line, and it is clear which file the line is in."""

import oracle
import pytest

import ldsviz
from ldsviz.views.source import source_of
from ldsviz.views.state import View

KERNELS = """#include "a/util.h"
#include "b/util.h"
__global__ void looped(float *o, int n) {
  table[threadIdx.x] = o[threadIdx.x];
  for (int i = 0; i < n; i++) {
    __syncthreads();
    o[threadIdx.x] += table[(threadIdx.x + i) % 256];
    __syncthreads();
  }
}
__global__ void unrolled(float *o) {
  table[threadIdx.x] = o[threadIdx.x];
  for (int i = 0; i < 3; i++) {
    __syncthreads();
    o[threadIdx.x] += table[(threadIdx.x + i) % 256];
    __syncthreads();
  }
}
__global__ void straight(float *o) {
  table[threadIdx.x] = o[threadIdx.x];
  __syncthreads();
  float v = table[255 - threadIdx.x];
  __syncthreads();
  other[threadIdx.x] = v;
  __syncthreads();
  o[threadIdx.x] = other[255 - threadIdx.x];
}
"""


@pytest.fixture(scope="module")
def excerpts(tmp_path_factory):
    oracle.program("clang-22")
    folder = tmp_path_factory.mktemp("source")
    for name, variable in (("a", "table"), ("b", "other")):
        (folder / name).mkdir()
        (folder / name / "util.h").write_text(f"__shared__ float {variable}[256];\n")
    (folder / "k.hip").write_text(KERNELS)
    program = ldsviz.load(folder / "k.hip", target="gfx90a", rocm="none")
    view = View(program)
    kernels = {program.module.label(name): name for name in program.module.kernels}
    return lambda label: {each.title: each.lines for each in source_of(view, kernels[label]).excerpts}


@pytest.mark.parametrize(
    ("kernel", "number", "when"),
    [
        ("looped", 8, "once the looping ends"),  # the next trip reads what was stored before the loop
        ("unrolled", 16, "after the last time here"),
        ("straight", 23, "from here"),
    ],
)
def test_a_variable_is_not_called_dead_at_a_barrier_after_which_it_is_read_again(excerpts, kernel, number, when):
    (line,) = (line for line in excerpts(kernel)["k.hip"] if line.number == number)
    assert [remark.text for remark in line.remarks] == [f"barrier; table is dead {when}"]


def test_two_files_of_one_name_are_told_apart(excerpts):
    found = excerpts("straight")
    assert found["a/util.h"][0].text == "__shared__ float table[256];"
    assert found["b/util.h"][0].text == "__shared__ float other[256];"
