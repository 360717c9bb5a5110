"""Builds in which the compiler lowers other IR than that of one loaded file: a link, another GPU, a changed header."""

import json
import os
import re
import subprocess

import oracle
import pytest
from conftest import ROOT

import ldsviz
from ldsviz.inputs import toolchain
from ldsviz.llvm.process import Failure
from ldsviz.model import Source

STAND_IN = ["-nogpuinc", "-nogpulib", "-isystem", ROOT / "ldsviz/inputs/include", "-include", "hip/hip_runtime.h"]
KERNELS = """__device__ float helper(int i, bool staged);
extern "C" __global__ void direct(float *v, int i) { v[threadIdx.x] = helper(i, false); }
extern "C" __global__ void staged(float *v, int i) { v[threadIdx.x] = helper(i, true); }
"""
HELPER = """__device__ float helper(int i, bool staged) {
  if (!staged) return i;
  __shared__ float tile[FLOATS];
  tile[threadIdx.x] = i;
  __syncthreads();
  return tile[i];
}
"""
BY_GPU = """extern "C" __global__ void tiled(float *v, int i) {
#ifdef __gfx1100__
  __shared__ float tile[1024];
#else
  __shared__ float tile[4096];
#endif
  tile[threadIdx.x] = i;
  __syncthreads();
  v[0] = tile[i];
}
"""


def figures_of(table):
    return {name: (row.lds_bytes, row.vgprs, row.sgprs) for name, row in table.iterrows()}


def built(files, target, *flags):
    """The bytes, VGPRs and SGPRs of each kernel, in the code object that clang's driver makes."""
    oracle.program("ld.lld-22")  # which the driver runs, even for one file
    folder = files[0].parent
    command = [oracle.program("clang-22"), "-x", "hip", "-O3", f"--offload-arch={target}", "--cuda-device-only"]
    command += [*STAND_IN, "--no-gpu-bundle-output", *flags, "-o", folder / "built", *files]
    subprocess.run(command, check=True, cwd=folder)
    reading = [oracle.program("llvm-readelf-22"), "--notes", folder / "built"]
    notes = subprocess.run(reading, capture_output=True, text=True, check=True).stdout
    pattern = r"(?s)group_segment_fixed_size: (\d+).*?\.name: +(\w+).*?sgpr_count: +(\d+).*?vgpr_count: +(\d+)"
    return {name: (int(lds), int(vgprs), int(sgprs)) for lds, name, sgprs, vgprs in re.findall(pattern, notes)}


def load(*files, target="gfx942", flags=()):
    return ldsviz.load(*files, target=target, flags=flags, rocm="none", clang=oracle.program("clang-22"))


@pytest.fixture
def two_files(tmp_path):
    oracle.program("ld.lld-22")
    (tmp_path / "kernels.hip").write_text(KERNELS)
    (tmp_path / "helper.hip").write_text(HELPER)
    return [tmp_path / "kernels.hip", tmp_path / "helper.hip"]


def test_linked_files_have_the_figures_of_the_real_link(two_files):
    real = built(two_files, "gfx942", "-DFLOATS=8192", "-fgpu-rdc", "--hip-link", "--no-offload-new-driver")
    assert (real["direct"][0], real["staged"][0]) == (0, 32768)  # the linker inlines the helper
    lowering = load(*two_files, flags="-DFLOATS=8192").lower()
    assert figures_of(lowering.overview().table) == real
    assert lowering.summary["lds_bytes"].to_dict() == {"direct": 0, "staged": 32768}
    assert lowering.confirmed().confirmation == "Sizes confirmed by clang 22."


@pytest.mark.thorough
def test_a_kernel_over_the_limit_does_not_stop_the_link(two_files):
    table = load(*two_files, flags="-DFLOATS=20000").lower().occupancy()
    assert table["lds_bytes"].to_dict() == {"direct": 0, "staged": 80000}
    assert "vgprs" not in table.loc["direct", "assumed"]


def test_without_its_linker_a_build_is_called_uncertain(two_files, monkeypatch):
    def missing(clang):
        raise Failure("there is no ld.lld beside clang")

    monkeypatch.setattr(toolchain, "linker_of", missing)
    lowering = load(*two_files, flags="-DFLOATS=8192").lower()
    assert lowering.summary["lds_bytes"].to_dict() == {"direct": 0, "staged": 32768}
    assert [row["left_out"] for row in json.loads(lowering.to_json())["kernels"]] == ["uncertain size"] * 2


@pytest.mark.parametrize("flags", ["-flto=thin", "-fgpu-rdc -fno-gpu-rdc", "-foffload-lto", "-fno-gpu-rdc -fgpu-rdc"])
def test_the_linker_is_asked_only_where_clang_itself_writes_no_assembly(flags):
    code = "__attribute__((global)) void k() {}"
    command = [oracle.program("clang-22"), "-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-nogpuinc"]
    command += ["-nogpulib", *flags.split(), "-S", "-o", "-", "-"]
    written = subprocess.run(command, input=code, capture_output=True, text=True, check=True).stdout
    source = Source(None, code, "hip", "gfx942", tuple(flags.split()), None, None, None, 22, (), b"")
    assert source.is_linked_later == (".amdgcn_target" not in written)


def test_linked_opencl_files_count_the_helper_of_the_other_file(tmp_path):
    (tmp_path / "a.cl").write_text("void hungry(void); kernel void k(void) { hungry(); }")
    (tmp_path / "b.cl").write_text('void hungry(void) { __asm__ volatile("" ::: "v199"); } kernel void other(void) {}')
    assert load(tmp_path / "a.cl", tmp_path / "b.cl").lower().occupancy().loc["k", "vgprs"] == 200


def test_a_gpu_named_after_loading_has_one_size_and_its_own_kernels_are_named(tmp_path):
    file = tmp_path / "by_gpu.hip"
    file.write_text(BY_GPU + "#ifdef __gfx1100__\n__global__ void only_rdna(float *v) { *v = 1; }\n#endif\n")
    lowering = load(file).lower(target="gfx1100")
    assert lowering.summary.loc["tiled", "lds_bytes"] == 1024 * 4
    assert figures_of(lowering.overview().table)["tiled"] == built([file], "gfx1100")["tiled"]
    assert any("also defines only_rdna" in warning for warning in lowering.confirmed().warnings)


def test_a_feature_named_after_loading_gets_its_own_registers(tmp_path):
    file = tmp_path / "by_gpu.hip"
    file.write_text(BY_GPU)
    lowering = load(file, target="gfx90a:xnack-").lower()
    without, with_xnack = built([file], "gfx90a:xnack-"), built([file], "gfx90a:xnack+")
    assert without != with_xnack
    assert figures_of(lowering.overview().table) == without
    assert figures_of(lowering.overview(target="gfx90a:xnack+").table) == with_xnack


def test_a_header_that_changed_after_loading_gives_no_mixed_figures(tmp_path, monkeypatch):
    header = tmp_path / "a $b #é" / "size.h"
    header.parent.mkdir()
    header.write_text("#define FLOATS 1024\n")
    os.utime(header, (1, 1))
    (tmp_path / "main.hip").write_text('#include "size.h"\n' + HELPER + KERNELS)
    monkeypatch.chdir(tmp_path)
    unchanged, stale = (load("main.hip", flags=["-I", header.parent.name]).lower() for _ in range(2))
    monkeypatch.chdir(header.parent)
    assert "vgprs" not in unchanged.occupancy().loc["staged", "assumed"]
    header.write_text("#define FLOATS 2048\n")
    row = stale.occupancy().loc["staged"]
    assert row["lds_bytes"] == 1024 * 4 and "vgprs" in row["assumed"]
    assert "has changed since it was loaded" in stale.confirmed().confirmation
