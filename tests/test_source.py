"""HIP and OpenCL source."""

import oracle
import pytest
from builds import by_label
from conftest import DATA, kernel, lds, sizes
from IPython.core.interactiveshell import InteractiveShell

import ldsviz


def test_hip_source_with_flags_and_a_named_clang():
    program = ldsviz.load(DATA / "imaging.hip", flags="-DDENOISE_TILE=8 -DJOURNAL=0", clang=oracle.program("clang-22"))
    assert by_label(program)["denoise<double>"] == (8 + 16 * 16 * 8) + 8 + 256 * 8  # storage, padding, partial
    assert "imaging.hip:" in str(program.lower().why("denoise<double>"))


def test_source_may_bring_its_own_definitions():
    oracle.program("clang-22")
    own = "struct dim3 {};\n#define __global__ __attribute__((global))\n"
    code = "__global__ void k(int i) { __attribute__((shared)) volatile int s[5]; s[i] = 1; }"
    assert by_label(ldsviz.parse(own + code)) == {"k": 20}
    with pytest.raises(ldsviz.Error, match="cell:1:.*undeclared identifier 'oops'"):
        ldsviz.parse("__global__ void k() { oops; }")


def test_opencl_with_a_local_argument():
    oracle.program("clang-22")
    code = """kernel void k(global int *p, local int *extra) {
      local int own[10];
      own[get_local_id(0)] = *p; *extra = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = own[p[1]];
    }"""
    lowering = ldsviz.parse(code).lower()
    assert sizes(lowering) == {"k": 40}
    assert "dynamic_lds" in lowering.occupancy().at["k", "assumed"]


def test_without_clang_the_error_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ldsviz.Error, match="tiles.hip.*apt install clang-22"):
        ldsviz.load(DATA / "tiles.hip")


@pytest.mark.parametrize("magic", ["llvm", "hip"])
def test_cell_magics(magic):
    cell = lds("v", "[6 x i32]") + kernel("k", "v")
    if magic == "hip":
        oracle.program("clang-22")
        cell = 'extern "C" __global__ void k(int i) { __shared__ volatile int v[N]; v[i] = 1; }'
    shell = InteractiveShell()
    ldsviz.load_ipython_extension(shell)
    shell.run_cell_magic(magic, "mine --target=gfx942 -DN=6", cell)
    assert shell.user_ns["mine"].lower().occupancy().loc["k", ["lds_bytes", "target"]].tolist() == [24, "gfx942"]
