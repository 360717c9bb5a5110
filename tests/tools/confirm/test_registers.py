"""Registers count by default, and are those that the program's own compiler prints."""

import json
import re
import subprocess
import threading

import oracle
import outside
import pytest
from conftest import DATA, ROOT, function, kernel, lds

import ldsviz
from ldsviz.llvm import process
from ldsviz.support.progress import progress
from ldsviz.tools.confirm import registers

HUNGRY = """#include <hip/hip_runtime.h>
extern "C" __global__ __launch_bounds__(256) void hungry(float *v, int n) {
  __shared__ float row[2100];
  float sums[N] = {};
  for (int step = 0; step < n; step++) {
    row[threadIdx.x] = v[step + threadIdx.x];
    __syncthreads();
#pragma unroll
    for (int i = 0; i < N; i++) sums[i] += row[i + threadIdx.x];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < N; i++) v[i * 256 + threadIdx.x] = sums[i];
}
"""
STAND_IN = ["-nogpuinc", "-nogpulib", "-isystem", ROOT / "ldsviz/inputs/include"]
CLOBBER = ' call void asm sideeffect "", "~{v199}"()'  # so 200 VGPRs, which allow 512 // 200 = 2 waves


def printed(clang, file, target, *flags):
    """The remarks of clang itself, by their names."""
    command = [oracle.program(clang), "-x", "hip", "-O3", f"--offload-arch={target}", "--cuda-device-only", "-S"]
    command += ["-Rpass-analysis=kernel-resource-usage", "-o", "-", *flags, file]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {name: int(number) for name, number in re.findall(r"remark: +([A-Za-z ]+?)(?: \[.*?\])?: (\d+)", said)}


@pytest.fixture(scope="module")
def hungry(tmp_path_factory):
    file = tmp_path_factory.mktemp("registers") / "hungry.hip"
    file.write_text(HUNGRY.replace("N", "140"))
    return file


def test_source_has_the_registers_and_waves_that_clang_prints(hungry, cli):
    real = printed("clang-22", hungry, "gfx942", *STAND_IN)
    assert real["Occupancy"] < 65536 // 8704  # what its LDS, in granules of 512, would allow
    common = [hungry, "--target", "gfx942", "--rocm", "none", "--clang", oracle.program("clang-22")]
    status, out, _ = cli("report", *common, "--format", "json", "--min-waves", real["Occupancy"] + 1)
    (row,) = json.loads(out)["kernels"]
    assert (status, row["vgprs"], row["lds_bytes"]) == (1, real["VGPRs"] + real["AGPRs"], real["LDS Size"])
    assert (row["occupancy"]["waves_per_simd"], row["occupancy"]["limited_by"]) == (real["Occupancy"], "vgprs")


def test_an_older_clang_gives_its_own_registers_and_its_own_lowering(hungry):
    rocm = outside.rocm()
    program = ldsviz.load(hungry, target="gfx1030", rocm=rocm, clang=oracle.program("clang-15"))
    flags = [f"--rocm-path={rocm}", "--hip-version=5.2.0", "-std=c++17", "-isystem", rocm / "include"]
    flags += [f"--rocm-device-lib-path={next(rocm.glob('lib/*/amdgcn/bitcode'))}"]
    lowering = program.lower()
    assert (lowering.llvm, lowering.strategy) == (15, "module")
    assert lowering.occupancy().at["hungry", "vgprs"] == printed("clang-15", hungry, "gfx1030", *flags)["VGPRs"]


def test_a_file_that_changed_after_loading_gives_no_registers(tmp_path):
    file = tmp_path / "k.hip"
    file.write_text(HUNGRY.replace("N", "4"))
    program = ldsviz.load(file, rocm="none", clang=oracle.program("clang-22"))
    file.write_text(HUNGRY.replace("N", "140"))
    shown = repr(program.lower().overview())
    assert ("at most" in shown, "has changed since it was loaded" in shown) == (True, True)


@pytest.fixture(scope="module")
def program():
    bound = '"amdgpu-flat-work-group-size"="256,256"'
    return ldsviz.parse(lds("v", "[8704 x i8]") + kernel("k", "v", CLOBBER, attributes=bound))


@pytest.mark.parametrize("choice", [{"measure": False}, {"confirm": False}])
def test_unknown_registers_leave_an_upper_bound_and_no_certain_limit(program, choice):
    lowering = program.lower(**choice)
    row = lowering.occupancy().loc["k"]
    assert (row.waves_per_simd, "vgprs" in row.assumed) == (65536 // 8704, True)
    for shown in (repr(lowering), repr(lowering.overview()), lowering.why("k").to_markdown()):
        assert "at most 7" in shown
        assert not re.search(r"limited by LDS|  lds  ", shown.partition("limited by")[2] + shown.partition("\n")[0])


def test_a_time_limit_leaves_registers_unknown():
    hurried = ldsviz.load(DATA / "staircase.ll", limits=ldsviz.Limits(confirm_seconds=0.005)).lower()
    assert hurried.occupancy()["vgprs"].isna().all()
    assert "at most" in hurried.overview().headline


def test_another_lowering_or_a_what_if_keeps_the_count_and_says_so(program):
    assert "Registers are those" not in repr(program.lower().overview())
    for lowering in (program.lower(), program.lower("table", "size"), program.resize("v", 4).lower()):
        assert lowering.occupancy().loc["k", ["vgprs", "waves_per_simd"]].tolist() == [200, 2]
    assert "Registers are those of LLVM 22, hybrid" in repr(program.lower("table").overview())
    assert "Registers are those of the unchanged program" in repr(program.resize("v", 4).lower().why("k"))


def test_spills_and_scratch_have_columns_only_where_there_are_any(program):
    private = kernel("k", " %a = alloca [4000 x i32], addrspace(5)", " store volatile i32 1, ptr addrspace(5) %a")
    assert "scratch bytes" in repr(ldsviz.parse(private).lower().overview())
    assert not re.search("scratch|spills", repr(program.lower().overview()))


@pytest.mark.parametrize("has_llc", [False, True])
def test_a_large_module_is_shared_out_and_gives_the_same_counts(has_llc, monkeypatch):
    text = lds("v", "i32") + lds("w", "i64") + function("f", "v", CLOBBER) + function("g", "w")
    text += kernel("a", "f()") + kernel("b", "g()") + kernel("c", "f()", "g()") + kernel("d")
    real = oracle.llc(text, cpu="gfx90a").stdout
    llc = oracle.program("llc-22") if has_llc else None
    monkeypatch.setattr(registers, "LARGE_IR", 0)
    monkeypatch.setattr(registers.shutil, "which", lambda name: llc)
    table = ldsviz.parse(text).lower().occupancy()
    assert table["vgprs"].tolist() == [int(number) for number in re.findall(r"\.vgpr_count: +(\d+)", real)]
    assert table["lds_bytes"].to_dict() == oracle.frame_sizes(real)


def test_a_gpu_that_llvm_22_lacks_gets_no_registers_from_it(program):
    assert "vgprs" in program.lower().occupancy("gfx1310").at["k", "assumed"]


LAUNCHES = """__global__ __launch_bounds__(256) void k(int *p) { __shared__ volatile int t[5000]; t[*p] = 1; }
void small(int *p) { k<<<1, 64>>>(p); }
void large(int *p) { k<<<1, SIZE>>>(p); }
"""


def launched(size):
    return ldsviz.parse(LAUNCHES, flags=f"-DSIZE={size}", rocm="none", clang=oracle.program("clang-22")).lower()


def test_every_launch_is_on_show_and_can_be_picked():
    """Three workgroups of 20000 bytes fit: 3 waves on four SIMDs, or 12."""
    lowering = launched(256)
    assert "(1) 64 threads at line 2: 1 wave; (2) 256 threads at line 3: 3 waves" in repr(lowering.overview())
    waves = [lowering.occupancy(launch_number=number)["waves_per_simd"].item() for number in (None, 1, 2, {"k": 2})]
    assert waves == [1, 1, 3, 3]
    with pytest.raises(ldsviz.Error, match="no launch 3"):
        lowering.overview(launch_number=3)
    assert "cannot launch, as it is above the bound of k (256 threads)" in repr(lowering.overview(workgroup_size=512))


@pytest.mark.parametrize("size", [512, 2048])
def test_a_workgroup_above_the_bound_cannot_launch(size):
    overview = launched(size).overview()
    assert f"k cannot launch: its workgroup of {size} threads is above its bound of 256" in overview.headline
    assert overview.table[["waves_per_simd", "fits", "limited_by"]].values.tolist() == [[0, False, "launch_bound"]]


def test_an_overview_can_keep_to_the_kernels_that_match():
    lowering = ldsviz.example("staircase").lower(confirm=False)
    assert lowering.overview(kernel="OVER").table["label"].tolist() == ["just_over"]
    assert len(lowering.overview(kernel="ed").table) == len(["on_the_edge", "rounded", "pooled"])
    with pytest.raises(ldsviz.Error, match="no kernel matches"):
        lowering.overview(kernel="absent")


def test_registers_do_not_carry_over_to_another_wave_size(program):
    lowering = program.lower(target="gfx1100")
    assert ["vgprs" in lowering.occupancy(wave_size=size).at["k", "assumed"] for size in (32, 64)] == [False, True]


def test_where_registers_and_lds_both_bind_less_lds_is_not_ruled_out():
    """32768 bytes allow 2 waves, as 200 VGPRs do. The compiler aims at the waves that LDS allows."""
    bound = '"amdgpu-flat-work-group-size"="256,256"'
    shown = repr(ldsviz.parse(lds("v", "[32768 x i8]") + kernel("k", "v", CLOBBER, attributes=bound)).lower().why("k"))
    assert ("wins nothing" in shown, "may take fewer registers" in shown) == (False, True)


def test_the_wait_for_clang_is_on_the_main_thread_where_its_bar_shows(hungry, monkeypatch):
    lowering = ldsviz.load(hungry, rocm="none", clang=oracle.program("clang-22")).lower()
    bars = []

    def recording(doing):
        bars.append((doing, threading.current_thread()))
        return progress(doing)

    monkeypatch.setattr(process, "progress", recording)
    lowering.occupancy()
    assert ("running clang", threading.main_thread()) in bars
