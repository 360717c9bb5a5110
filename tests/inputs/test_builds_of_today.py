"""Source is compiled as the user's own build would: its inlining, its macros and its bounds."""

import re
import subprocess

import oracle
import outside
import pytest
from artifacts import by_label
from conftest import sweep

import ldsviz
from ldsviz.inputs import source, toolchain

# At -O3 the helper is too large to inline twice, so `skips` pays for an array that it never touches.
SHARED_HELPER = """
__device__ int mix(int x, const int *in, bool through_lds) {
  __shared__ volatile int ring[500];
  if (through_lds) ring[x] = x;
#pragma unroll
  for (int i = 0; i < 300; i++) x = x * in[i] + i;
  return x;
}
extern "C" __global__ void skips(int *p) { *p = mix(*p, p, false); }
extern "C" __global__ void takes(int *p) { *p = mix(*p, p, true); }
"""
ROCMS = {"none": lambda: "none", "5.2": outside.rocm, "7.1": outside.current_rocm}


def sizes_of(code, rocm="none", **options):
    return by_label(ldsviz.parse(code, clang=oracle.program("clang-22"), rocm=ROCMS[rocm](), **options), confirm=False)


def error_of(code, **options):
    with pytest.raises(ldsviz.Error) as caught:
        sizes_of(code, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "case",
    sweep(
        [
            ("none", "", 500 * 4),
            ("none", "--hipcc-no-func-supp", 0),
            ("7.1", "", 500 * 4),
            ("5.2", "", 0),
            ("5.2", "--hipcc-func-supp", 500 * 4),
        ],
        quick=2,
    ),
    ids=str,
)
def test_inlining_is_forced_only_where_hipcc_forces_it(case):
    rocm, flags, size = case
    assert sizes_of(SHARED_HELPER, rocm, flags=flags) == {"skips": size, "takes": 500 * 4}


def test_the_stand_in_has_the_feature_macros_of_current_headers():
    def macros(*flags):
        command = [oracle.program("clang-22"), "-x", "hip", "--offload-arch=gfx1100", "-nogpulib", *map(str, flags)]
        command += ["--cuda-device-only", "-include", "hip/hip_runtime.h", "-E", "-P", "-"]
        printed = subprocess.run(command, input="\n" + " ".join(names), capture_output=True, text=True, check=True)
        return re.findall(r"\w+", printed.stdout.splitlines()[-1])

    real = outside.current_rocm() / "include"
    names = [*re.findall(r"__HIP_ARCH_HAS_\w+", (real / "hip/hip_common.h").read_text()), "HIP_VERSION_MAJOR"]
    expected = macros(f"--rocm-path={real.parent}", "-isystem", real)
    assert set(expected) == {"0", "1", "7"}
    assert macros("-nogpuinc", "-isystem", toolchain.STAND_IN) == expected


@pytest.mark.parametrize("case", sweep([("none", 7), ("7.1", 7), ("5.2", 32)], quick=1), ids=str)
def test_the_wave_macro_exists_only_for_headers_that_need_it(case):
    rocm, length = case
    code = """#ifndef __AMDGCN_WAVEFRONT_SIZE
    #define __AMDGCN_WAVEFRONT_SIZE 7
    #endif
    __global__ void k(int i) { __shared__ volatile int v[__AMDGCN_WAVEFRONT_SIZE]; v[i] = 1; }"""
    assert sizes_of(code, rocm, target="gfx1030") == {"k": length * 4}


def test_source_that_cannot_do_without_the_wave_macro_gets_it():
    code = "__global__ void k(int i) { __shared__ volatile int v[__AMDGCN_WAVEFRONT_SIZE]; v[i] = 1; }"
    assert sizes_of(code, target="gfx1030") == {"k": 32 * 4}


@pytest.mark.parametrize("case", sweep([("none", "clang-22"), ("7.1", "clang-22"), ("5.2", "clang-15")], 1), ids=str)
def test_a_bound_of_1024_counts_where_the_source_spells_it_out(case):
    rocm, clang = case
    code = """#define WIDE(threads) __launch_bounds__(threads, 1)
    __global__ void plain() {}
    template <int THREADS> __global__ WIDE(THREADS) void wide() {}
    template __global__ void wide<1024>();
    __global__ __attribute__((amdgpu_flat_work_group_size(1, 1024))) void spelled() {}"""
    lowering = ldsviz.parse(code, clang=oracle.program(clang), rocm=ROCMS[rocm]()).lower(confirm=False)
    threads = dict(lowering.occupancy()[["label", "workgroup_size"]].values)
    assert threads == {"plain": 256, "wide<1024>": 1024, "spelled": 1024}


def test_the_mark_of_a_bound_changes_no_instruction(tmp_path):
    def assembly(command):
        plain = [word for word in command if word not in ("-emit-llvm", "-g")]
        return subprocess.run([*plain, "-S"], capture_output=True, check=True).stdout

    (tmp_path / "k.hip").write_text(SHARED_HELPER.replace("__global__", "__global__ __launch_bounds__(1024)"))
    marked = source.compile(tmp_path / "k.hip", "hip", "gfx942", clang=oracle.program("clang-22"), rocm="none").source
    unmarked = [word for word in marked.command if not word.startswith("-Damdgpu_flat")]
    assert len(unmarked) == len(marked.command) - 1
    without_labels = re.sub(r"\.Lfunc_begin\d+:\n", "", source.assembly_of(marked, ldsviz.Limits()))
    assert without_labels == assembly(unmarked).decode()


def test_assembly_is_given_for_kernels_over_the_limit_too():
    code = """template <int N> __global__ void k(int i) { __shared__ volatile char v[N]; v[i] = 1; }
    template __global__ void k<70000>(int); template __global__ void k<80000>(int); template __global__ void k<9>(int);"""
    unit = source.compile(code, "hip", "gfx942", clang=oracle.program("clang-22"), rocm="none")
    assert sorted(oracle.frame_sizes(source.assembly_of(unit.source, ldsviz.Limits())).values()) == [9, 70000, 80000]
    with pytest.raises(ldsviz.Error, match="when it links"):
        source.assembly_of(unit.source._replace(flags=("-fgpu-rdc",)), ldsviz.Limits())


def test_a_source_compiles_again_to_the_same_code_and_says_what_made_it():
    options = {"clang": oracle.program("clang-22"), "rocm": "none", "flags": ["-I", "here", "-O2", "-DN=4"]}
    record = source.compile("struct dim3 {}; __attribute__((global)) void k() {}", "hip", "gfx942", **options).source
    assert source.device_output(record, (), ldsviz.Limits()) == record.bitcode
    assert record.made_with == "clang 22 -O2 -DN=4, stand-in headers"


@pytest.mark.thorough
def test_the_stand_ins_maths_leaves_no_function_undefined():
    unary = "acos asinh atan cbrt cosh erfc exp expm1 ilogb lgamma llround log log1p logb rint sin tanh tgamma"
    binary = "atan2 copysign fdim fmod hypot ldexp nextafter pow remainder scalbln"
    calls = [f"{name}(x)" for name in unary.split()] + [f"{name}(x, 3)" for name in binary.split()]
    calls += ["remquo(x, x, &whole)", "scalbln(whole, 2L)"]
    code = f"""template <class Real> __global__ void k(Real *p, Real x, int whole) {{
      *p = std::{" + std::".join(calls)} + {" + ".join(calls)};
      auto *z = (decltype(x + 1.0if) *)p;
      z[1] = z[2] * z[3] / z[4];
      p[2] = std::exp(whole) + std::pow(whole, x);
    }}
    template __global__ void k(float *, float, int);
    template __global__ void k(double *, double, int);"""
    module = ldsviz.parse(code, clang=oracle.program("clang-22"), rocm="none").module
    assert set(module.functions) == set(module.kernels)


@pytest.mark.parametrize(
    "code, options, said",
    [
        ("__global__ void k() { __shraed__ int v[4]; }", {}, "Did you mean __shared__?"),
        ("__global__ void k() {}", {"target": "gfx9422"}, "did you mean gfx942?"),
        ("#include <cuda_runtime.h>\n__global__ void k() {}", {}, "CUDA source"),
        ("__global__ void k() {}\nvoid wait() { cudaDeviceSynchronize(); }", {}, "hipify"),
    ],
)
def test_a_typo_or_cuda_is_named_and_nothing_is_to_be_installed(code, options, said):
    message = error_of(code, **options)
    assert said in message
    assert not re.search("(?i)install|include paths", message)


def test_current_device_libraries_are_dated_and_get_a_clang_that_reads_them():
    oracle.program("clang-15")
    tools = toolchain.find("hip", "gfx90a", None, outside.current_rocm(), [])
    assert (tools.rocm.llvm, tools.clang.version >= 19) == (19, True)  # conda-forge builds them with LLVM 19


def test_the_rocm_wheels_are_found_unasked(tmp_path, monkeypatch):
    oracle.program("clang-22")
    real, package = outside.current_rocm(), tmp_path / "_rocm_sdk_core"
    (package / "lib/llvm").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "include").symlink_to(real / "include")
    (package / "lib/llvm/amdgcn").symlink_to(real / "lib/amdgcn")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("ROCM_PATH", raising=False)
    rocm = toolchain.find("hip", "gfx942", None, None, []).rocm
    assert (rocm.root, rocm.libraries) == (package, package / "lib/llvm/amdgcn/bitcode")


@pytest.mark.thorough
def test_a_header_that_the_rocm_lacks_is_blamed_on_it():
    assert "lacks this header" in error_of("#include <hip/hip_fp16.h>\n__global__ void k() {}", rocm="7.1")
