"""HIP and OpenCL source: the stand-in, real ROCm, the choice of compiler, and errors."""

import os
import re
import runpy
import subprocess
import sys

import oracle
import outside
import pytest
from artifacts import by_label
from conftest import DATA, ROOT, kernel, lds, sizes
from IPython.core.interactiveshell import InteractiveShell

import ldsviz
from ldsviz.inputs import source, toolchain
from ldsviz.inputs.flags import targets_in

LANGUAGE = ROOT / "tests/programs/language.hip"
SMALL = 'extern "C" __global__ void k(int i) { __shared__ volatile int v[6]; v[i] = 1; __syncthreads(); }'
OPENCL = "kernel void k(global float *p) { local float v[9]; v[get_local_id(0)] = MATH(*p); barrier(CLK_LOCAL_MEM_FENCE); *p = v[(int)p[1]]; }"
thorough = pytest.mark.thorough


@pytest.fixture(autouse=True)
def no_installed_rocm(monkeypatch):
    monkeypatch.setattr(toolchain, "INSTALLED_ROCM", ())
    monkeypatch.delenv("ROCM_PATH", raising=False)


@pytest.fixture
def only(monkeypatch, tmp_path):
    """Leave on PATH only the named compilers."""

    def leave(*names):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name in names:
            (folder / name).symlink_to(oracle.program(name))
        monkeypatch.setenv("PATH", str(folder))

    return leave


def disassemble(unit):
    command = [oracle.program("opt-22"), "-S", "-strip-debug"]
    return subprocess.run(command, input=unit.content, capture_output=True, check=True).stdout.decode()


def external_calls(text):
    return re.findall(r"(?m)^declare [^@]*@((?!llvm\.)\w+)", text)


def error_of(code, **options):
    oracle.program("clang-22")
    with pytest.raises(ldsviz.Error) as caught:
        ldsviz.parse(code, **options)
    return str(caught.value)


def test_hip_source_with_flags_and_a_named_clang():
    program = ldsviz.load(DATA / "imaging.hip", flags="-DDENOISE_TILE=8 -DJOURNAL=0", clang=oracle.program("clang-22"))
    assert by_label(program)["denoise<double>"] == (8 + 16 * 16 * 8) + 8 + 256 * 8  # storage, padding, partial
    assert "imaging.hip:" in str(program.lower().why("denoise<double>"))


@pytest.fixture(scope="module")
def sizes_with_rocm():
    unit = source.compile(LANGUAGE, "hip", "gfx90a", clang=oracle.program("clang-15"), rocm=outside.rocm())
    assert unit.notes == ()
    return oracle.sizes(disassemble(unit), release=22, cpu="gfx90a")


@pytest.mark.parametrize(
    "compiler", ["clang-22", pytest.param("clang-15", marks=thorough), pytest.param("ziglang", marks=thorough)]
)
def test_the_stand_in_gives_the_names_and_sizes_of_rocm(compiler, sizes_with_rocm, monkeypatch):
    with monkeypatch.context() as patch:
        clang = None
        if compiler == "ziglang":
            outside.ziglang()
            patch.setenv("PATH", "")
        else:
            clang = oracle.program(compiler)
        unit = source.compile(LANGUAGE, "hip", "gfx90a", clang=clang)
    text = disassemble(unit)
    assert oracle.sizes(text, release=22, cpu="gfx90a") == sizes_with_rocm
    assert (sizes_with_rocm["_Z5votesPi"], sizes_with_rocm["_Z5talksi"]) == (32 * 8, 7 * 4)
    assert external_calls(text) == []
    assert [launch.workgroup for launch in unit.launches["_Z5mathsIfEvPT_i"]] == [(8, 2, 1)]
    assert "stand-in" in unit.notes[0].text


def test_the_stand_in_has_newer_hip_too_and_survives_short_macros():
    oracle.program("clang-22")
    code = """#include <hip/hip_bf16.h>
    #include <hip/hip_math_constants.h>
    __global__ __launch_bounds__(128, 4) void k(__hip_bfloat162 *p) {
      __shared__ __hip_bfloat162 v[warpSize];
      v[threadIdx.x] = __hmul2(*p, __float2bfloat162_rn(__shfl_xor_sync(~0ull, HIP_PI_F, N)));
      __syncwarp();
      *p = v[int(__bfloat162float(p->x))];
    }"""
    text = disassemble(source.compile(code, "hip", "gfx1100", flags=["-DN=1", "-DT=float", "-DR=2", "-std=c++11"]))
    assert list(oracle.sizes(text, release=22, cpu="gfx1100").values()) == [32 * 4]
    assert '"amdgpu-flat-work-group-size"="1,128"' in text
    assert re.search(r'"amdgpu-waves-per-eu"="4\b', text)


def test_source_may_bring_its_own_definitions():
    own = "struct dim3 {};\n#define __global__ __attribute__((global))\n"
    code = "__global__ void k(int i) { __attribute__((shared)) volatile int s[5]; s[i] = 1; }"
    assert re.search("cell:3:.*undeclared identifier 'oops'", error_of(own + "int a = oops;" + code))
    assert by_label(ldsviz.parse(own + code)) == {"k": 20}


def test_an_error_is_clangs_first_and_blames_the_stand_in_only_for_hip():
    typo = error_of("__global__ void k() {\n  __syncthread();\n  later;\n}")
    assert "cell:2:3: error: use of undeclared identifier '__syncthread'" in typo
    assert not re.search("stand-in|later|too many", typo)
    assert "stand-in" in error_of("__global__ void k() {}\nhipMemPool_t pool;")
    assert "apt install hipcc" in error_of("#include <rocprim/rocprim.hpp>\n__global__ void k() {}")
    assert "--clang-flags" in error_of('#include "mine.h"\n__global__ void k() {}')


def test_flags_name_the_gpu_and_reach_the_back_end():
    oracle.program("clang-22")
    flags = ["--offload-arch", "gfx940,gfx1100", "-mllvm", "-amdgpu-super-align-lds-globals=false"]
    assert targets_in(flags)[0] == "gfx940"
    unit = source.compile(SMALL, "hip", "gfx940", flags=flags, clang="clang-22")
    assert unit.backend_flags == ("-amdgpu-super-align-lds-globals=false",)
    assert set(re.findall(r'"target-cpu"="(\w+)"', disassemble(unit))) == {"gfx942"}


def test_opencl_with_a_local_argument():
    oracle.program("clang-22")
    code = """kernel void k(global int *p, local int *extra) {
      local int own[10];
      own[get_local_id(0)] = *p; *extra = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = own[p[1]];
    }"""
    lowering = ldsviz.parse(code).lower()
    assert sizes(lowering) == {"k": 40}
    assert "dynamic_lds" in lowering.occupancy().at["k", "assumed"]


@pytest.mark.parametrize("math, linked, rough", [("exp", False, False), ("erf", False, True), ("erf", True, False)])
def test_a_note_says_when_opencl_built_ins_are_unlinked(math, linked, rough):
    oracle.program("clang-22")
    unit = source.compile(OPENCL, "opencl", "gfx90a", flags=[f"-DMATH={math}"], rocm=outside.rocm() if linked else None)
    said = " ".join(note.text for note in unit.notes)
    assert ("Some are missing" in said) == bool(external_calls(disassemble(unit))) == rough
    assert ("close and not exact" in said) != linked


@pytest.mark.parametrize("clang", ["clang-15", "clang-22"])
def test_common_opencl_built_ins_have_stand_ins(clang):
    code = """#pragma OPENCL EXTENSION cl_khr_subgroups : enable
    kernel void k(global float4 *v, global int *sum, global uchar4 *bytes, int n) {
      local unsigned counts[64];
      int i = min((int)get_global_id(0), n);
      atomic_inc(&counts[clamp(i, 0, 63)]);
      barrier(CLK_LOCAL_MEM_FENCE);
      atomic_add(sum, counts[get_sub_group_id()] + get_num_groups(0) + get_sub_group_size());
      v[i].x = sub_group_reduce_add(mad(sqrt(dot(v[i], convert_float4(bytes[i]))), pow(v[1].x, v[1].y), v[2].x));
    }"""
    unit = source.compile(code, "opencl", "gfx1030", clang=oracle.program(clang), rocm="none")
    assert not external_calls(disassemble(unit))


@pytest.mark.parametrize("told_by", ["ROCM_PATH", "installed", "flag"])
def test_rocm_is_found_and_gets_the_clang_of_its_age(told_by, monkeypatch, only):
    prefix = outside.rocm()
    only("clang-15", "clang-22")
    if told_by == "ROCM_PATH":
        monkeypatch.setenv("ROCM_PATH", str(prefix))
    if told_by == "installed":
        monkeypatch.setattr(toolchain, "INSTALLED_ROCM", ("/no/such/place", str(prefix)))
    hints = [prefix] if told_by == "flag" else []
    tools = toolchain.find("hip", "gfx90a", None, None, hints)
    assert (tools.rocm.root, tools.clang.version) == (prefix, 15)
    assert toolchain.find("hip", "gfx1100", None, None, hints).clang.version == 22
    assert toolchain.find("hip", "gfx90a", None, "none", hints).rocm is None


@pytest.mark.parametrize("target, rough", [pytest.param("gfx90a", False, marks=thorough), ("gfx942", True)])
def test_an_old_rocm_works_with_a_new_clang(target, rough):
    code = "#include <hip/hip_fp16.h>\n" + SMALL
    unit = source.compile(code, "hip", target, clang=oracle.program("clang-22"), rocm=outside.rocm().parent)
    text = disassemble(unit)
    assert oracle.sizes(text, release=22, cpu=target) == {"k": 24}
    assert external_calls(text) == []
    assert any("predates gfx942" in note.text for note in unit.notes) == rough


def mock_rocm(root, llvm):
    for name, content in {
        "include/hip/hip_runtime.h": "#error broken",
        "include/hip/hip_version.h": "#define HIP_VERSION_MAJOR 6\n#define HIP_VERSION_MINOR 4\n",
        "amdgcn/bitcode/ocml.bc": f"__ocml_sin_f32{llvm}.0.0gitamdgcn-amd-amdhsa",
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    return root


def test_a_rocm_that_does_not_suit(tmp_path, monkeypatch, only):
    assert "does not exist" in error_of(SMALL, rocm=tmp_path / "absent")
    assert "lacks include/hip/hip_runtime.h" in error_of(SMALL, rocm=tmp_path)
    assert "needs clang 99 or later" in error_of(SMALL, rocm=mock_rocm(tmp_path / "future", 99))
    recent = mock_rocm(tmp_path / "recent", 19)
    assert "needs clang 19 or later" in error_of(SMALL, rocm=recent, clang=oracle.program("clang-15"))
    only("clang-15")
    monkeypatch.setenv("ROCM_PATH", str(recent))
    [note] = source.compile(SMALL, "hip", "gfx90a").notes
    assert re.search("stand-in.*ROCm was not used.*needs clang 19", note.text)


def test_rocms_own_clang_is_used_unless_only_flags_point_to_it(tmp_path):
    root = mock_rocm(tmp_path, 19)
    own = root / "llvm/bin/clang"
    own.parent.mkdir(parents=True)
    own.symlink_to(oracle.program("clang-22"))
    assert toolchain.find("hip", "gfx90a", None, root, []).clang.command == (str(own),)
    hinted = toolchain.find("hip", "gfx90a", None, None, [root])
    assert hinted.rocm.root == root
    assert hinted.clang.command != (str(own),)


def test_without_clang_the_error_says_what_to_install(monkeypatch, only):
    only()
    monkeypatch.setitem(sys.modules, "ziglang", None)
    assert not toolchain.has_clang("gfx942")
    with pytest.raises(ldsviz.Error, match=r"tiles.hip.*apt install clang-22.*ldsviz\[clang\]"):
        ldsviz.load(DATA / "tiles.hip")
    with pytest.raises(ldsviz.Error, match="does not answer as a clang"):
        ldsviz.parse(SMALL, clang=sys.executable)


def test_the_packaged_clang_is_enough(only):
    outside.ziglang()
    only()
    assert sizes(ldsviz.parse("#include <array>\nstd::array<uint, 3> a;\n" + SMALL).lower()) == {"k": 24}
    assert sizes(ldsviz.parse(OPENCL, flags="-DMATH=exp").lower()) == {"k": 36}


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


def test_start_skips_long_sweeps_unless_asked_and_passes_flags_on():
    command_for = runpy.run_path(os.fspath(ROOT / "start.py"))["command_for"]
    assert command_for("test", ["-x"])[-3:] == ["-m", "not thorough", "-x"]
    assert "not thorough" not in command_for("test", ["-m", "thorough"])
    given = ["a b.cu", "--rocm", "none", "--clang-flags=-Ia -DN=4"]
    assert command_for("lab", given)[-4:] == given


@pytest.mark.parametrize("alone", [True, False])
def test_a_kernel_in_a_table_may_be_launched_by_another_file(alone):
    code = "__global__ void k(float *v) { *v = 1; }\nvoid (*table[])(float *) = {k};"
    unit = source.compile(code, "hip", "gfx90a", clang=oracle.program("clang-22"), rocm="none", alone=alone)
    assert list(unit.launches) == ([] if alone else ["_Z1kPf"])
