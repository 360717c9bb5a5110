"""Launches, read from host code. Each kernel's name says what it shows."""

import oracle
import outside
import pytest

from ldsviz.inputs import source
from ldsviz.inputs.launches import ANY_KERNEL, launches

PROGRAM = """\
#define KERNEL extern "C" __global__ void
#define OUTLINED __attribute__((noinline))
KERNEL plain(int) {} KERNEL shaped() {} KERNEL by_macro() {} KERNEL by_call() {} KERNEL cooperative() {}
KERNEL computed() {} KERNEL either() {} KERNEL twice() {} KERNEL inlined() {} KERNEL outlined() {} KERNEL unused() {}
KERNEL left() {} KERNEL right() {} KERNEL passed() {} KERNEL guarded() {} KERNEL doubled() {} KERNEL uncalled() {}
KERNEL one_way() {} KERNEL other_way() {} KERNEL clamped() {} KERNEL bounded() {} KERNEL partly() {}
static __global__ void hidden() {}
template <int N> __global__ void tiled() {}
__global__ void elsewhere(int);
int opaque(); struct Guard { ~Guard(); };
void wrapper(int threads) { inlined<<<1, threads>>>(); } // wrapper
OUTLINED void far(int threads, int lds) { outlined<<<1, dim3(threads, 2), lds * 4>>>(); } // far
OUTLINED void any(void (*kernel)()) { kernel<<<1, 48>>>(); } // any
void nobody() { uncalled<<<1, 96>>>(); } // nobody
int main(int n, char **) {
  plain<<<n, 64>>>(opaque()); // plain
  dim3 group(4, 8); group.z = 2; shaped<<<dim3(n, n), group, 100 * sizeof(double)>>>(); // shaped
  hipLaunchKernelGGL(by_macro, 1, 192, 12, 0); // macro
  hipLaunchKernel((void *)by_call, 1, dim3(8, 8), nullptr, 40, 0); // call
  hipLaunchCooperativeKernel(cooperative, 1, 512, nullptr, 8, 0); // cooperative
  computed<<<1, dim3(16, opaque()), opaque()>>>(); // computed
  clamped<<<1, n > 3 ? opaque() : 1, 4>>>(); // clamped
  bounded<<<1, n > 512 ? 512 : n < 32 ? 32 : n>>>(); // bounded
  partly<<<1, n > 4 ? 64 : opaque()>>>(); // partly
  int size = n > 2 ? 128 : 256; either<<<1, size, size * 4>>>(); // either
  twice<<<1, 32>>>(); // first
  for (int i = 0; i < n; i++) twice<<<1, 1024>>>(); // second
  wrapper(320); far(16, 1); far(32, 2); any(passed);
  (n > 7 ? left : right)<<<1, 80>>>(); // pointer
  { Guard guard; guarded<<<1, 112>>>(); } // guarded
  for (int threads = 64; threads < n; threads *= 2) doubled<<<1, threads>>>(); // doubled
  if (opaque()) one_way<<<1, 16>>>(); // one way
  else other_way<<<1, 16>>>(); // other way
  hidden<<<1, 8>>>(); tiled<3><<<1, 3>>>(); tiled<5><<<1, 5>>>(); elsewhere<<<1, 24>>>(1); // mangled
}
"""


def at(comment, workgroup, dynamic_lds=0):
    line = next(number for number, text in enumerate(PROGRAM.split("\n"), 1) if text.endswith(f"// {comment}"))
    return (workgroup, 1, 1) if isinstance(workgroup, int) else workgroup, dynamic_lds, line, "cell"


RIGHT = {
    "plain": {at("plain", 64)},
    "shaped": {at("shaped", (4, 8, 2), 800)},
    "by_macro": {at("macro", 192, 12)},
    "by_call": {at("call", (8, 8, 1), 40)},
    "cooperative": {at("cooperative", 512, 8)},
    "computed": {at("computed", None, None)},
    "clamped": {at("clamped", None, 4)},
    "bounded": {at("bounded", None)},
    "partly": {at("partly", 64), at("partly", None)},
    "either": {at("either", 128, 512), at("either", 256, 1024)},
    "twice": {at("first", 32), at("second", 1024)},
    "inlined": {at("wrapper", 320)},
    "outlined": {at("far", (16, 2, 1), 4), at("far", (32, 2, 1), 8)},
    "passed": {at("any", 48)},
    "uncalled": {at("nobody", 96)},
    "left": {at("pointer", 80)},
    "right": {at("pointer", 80)},
    "guarded": {at("guarded", 112)},
    "doubled": {at("doubled", None)},
    "one_way": {at("one way", 16)},
    "other_way": {at("other way", 16)},
    "_ZL6hiddenv": {at("mangled", 8)},
    "_Z5tiledILi3EEvv": {at("mangled", 3)},
    "_Z5tiledILi5EEvv": {at("mangled", 5)},
    "_Z9elsewherei": {at("mangled", 24)},
}


def read(code, clang="clang-22", rocm="none", **options):
    return source.compile(code, "hip", "gfx90a", clang=oracle.program(clang), rocm=rocm, **options)


@pytest.mark.parametrize("setting", ["stand-in", "unoptimised", "rocm"])
def test_every_way_to_launch(setting):
    options = {"flags": ["-O0"]} if setting == "unoptimised" else {}
    if setting == "rocm":
        options = {"clang": "clang-15", "rocm": outside.rocm()}
    found = read(PROGRAM, **options).launches
    assert {kernel: {site[:4] for site in sites} for kernel, sites in found.items()} == RIGHT


def test_without_main_another_file_may_call_a_wrapper():
    code = 'extern "C" __global__ void k() {}\nvoid run(int n) { k<<<1, n>>>(); }\nvoid usual() { run(64); }'
    assert {launch.workgroup for launch in read(code).launches["k"]} == {None, (64, 1, 1)}


def test_a_launch_in_an_included_file(tmp_path):
    (tmp_path / "run é.h").write_text('extern "C" __global__ void k() {}\n\nvoid run() { k<<<1, 128>>>(); }')
    (tmp_path / "main.hip").write_text('\ufeff#include "run é.h"\r\n')
    [launch] = read(tmp_path / "main.hip").launches["k"]
    assert launch[:4] == ((128, 1, 1), 0, 3, str(tmp_path / "run é.h"))


def test_a_static_kernel_has_one_name_on_both_sides_and_in_every_run(tmp_path):
    path = tmp_path / "a.hip"
    path.write_text("static __global__ void k() {}\nint main() { k<<<1, N>>>(); }")
    first, second = (read(path, flags=["-fgpu-rdc", f"-DN={threads}"]) for threads in (64, 128))
    [name] = first.launches
    assert list(second.launches) == [name]
    assert name.encode() in first.content


def test_broken_host_code_costs_only_the_launches():
    code = "__global__ void k() {}\n#ifndef __HIP_DEVICE_COMPILE__\nint main() { k<<<1, oops>>>(); }\n#endif"
    unit = read(code)
    assert b"_Z1kv" in unit.content
    assert unit.launches == {}
    assert "cell:3:21: error: use of undeclared identifier 'oops'" in unit.notes[-1].text


def test_a_dim3_as_aarch64_passes_it():
    text = f"""define void @run() {{
  %1 = call i32 @__hipPushCallConfiguration([2 x i64] [i64 4294967297, i64 1], [2 x i64] [i64 {4 * 2**32 + 32}, i64 2], i64 16, ptr null)
  call void @_Z16__device_stub__kv()
  ret void
}}
declare void @_Z16__device_stub__kv()
"""
    assert launches(text) == {"_Z1kv": (((32, 4, 2), 16, None, None, ()),)}


def sizes_of(statements, declarations=""):
    """The dynamic LDS of each launch of the kernels a, b and c."""
    kernels = "".join(f'extern "C" __global__ void {name}(int) {{}}\n' for name in "abc")
    found = read(f"{kernels}{declarations}\nint main(int n, char **) {{ {statements} }}").launches
    return {kernel: {site.dynamic_lds for site in sites} for kernel, sites in found.items()}


def test_a_constant_on_one_branch_counts():
    statements = "a<<<1, 64, n > 2 ? 60000 : n * 4>>>(0); b<<<1, 64, n > 900 ? 900 : n>>>(0);"
    statements += "c<<<1, 64, n > 700 ? n : 700>>>(0);"
    assert sizes_of(statements) == {"a": {60000, None}, "b": {900, None}, "c": {700, None}}


def test_each_constant_of_a_switch_counts():
    sizes = [64, 60000, 256, 1024]
    cases = "".join(f"case {number}: size = {size}; break;" for number, size in enumerate(sizes))
    assert sizes_of(f"int size = 8; switch (n) {{ {cases} }} a<<<1, 64, size>>>(0);") == {"a": {8, *sizes}}


def test_what_happens_in_the_arguments_of_a_launch_does_not_take_its_sizes():
    declarations = "static int first() { b<<<1, 32, 8>>>(0); return 1; } struct V { virtual int f(); } *v;"
    statements = "a<<<1, 64, 4096>>>(first()); c<<<1, 64, 512>>>(v->f());"
    assert sizes_of(statements, declarations) == {"a": {4096}, "b": {8}, "c": {512}}


@pytest.mark.parametrize(
    "statements, declarations",
    [
        ("table[n & 1]<<<1, 64, 4096>>>(0);", "void (*table[])(int) = {a, b};"),
        ("node.kernel = n ? a : b; add(&node);", "struct Node { void (*kernel)(int); } node; void add(Node *);"),
        ("library(a); library(b);", "void library(void (*)(int));"),
    ],
)
def test_a_kernel_that_gets_out_of_sight_has_an_unknown_launch(statements, declarations):
    known = "a<<<1, 64>>>(0); b<<<1, 64>>>(0); c<<<1, 64>>>(0);"
    queries = "hipFuncSetAttribute((void *)c, 0, 0); hipOccupancyMaxActiveBlocksPerMultiprocessor(&n, c, 64, 0);"
    assert sizes_of(known + queries + statements, declarations) == {"a": {0, None}, "b": {0, None}, "c": {0}}


def test_a_kernel_that_is_looked_up_by_name_may_be_any():
    found = sizes_of("a<<<1, 64>>>(0); hipModuleLaunchKernel(n);")
    assert found == {"a": {0, None}, "b": {None}, "c": {None}, ANY_KERNEL: {None}}


def test_what_main_does_not_call_may_run_all_the_same():
    declarations = """void run(int n) { a<<<1, 64, n>>>(0); } OUTLINED void far(int n) { b<<<1, 64, n>>>(0); }
    __attribute__((destructor)) void last() { run(512); } extern "C" void callback() { far(4096); }"""
    declarations = declarations.replace("OUTLINED", "__attribute__((noinline))")
    assert sizes_of("run(8); far(16);", declarations) == {"a": {8, 512}, "b": {16, 4096}}


def test_a_kernel_that_is_declared_as_a_plain_function_or_found_by_dlsym():
    declarations = 'extern "C" { void other(int); void *dlsym(void *, const char *); }'
    launch = "hipLaunchKernel((void *){}, 1, 64, nullptr, 512);".format
    assert sizes_of(launch("other"), declarations) == {"other": {512}}
    assert sizes_of(launch('dlsym(0, "a")'), declarations)["a"] == {None}


def test_arguments_that_are_constants():
    code = """struct Pair { int a, b; };
    extern "C" __global__ void k(float *, int, float, bool, Pair, long, double) {}
    __global__ void elsewhere(const float *, unsigned, float); __global__ void split(Pair, int);
    int main(int n, char **) {
      k<<<1, 64>>>(nullptr, -3, 0.25f, true, Pair{1, 2}, n, 0.1);
      elsewhere<<<1, 64>>>(nullptr, 7, 1.5f); split<<<1, 64>>>(Pair{1, 2}, 3);
    }"""
    assert {kernel: sites[0].arguments for kernel, sites in read(code).launches.items()} == {
        "k": (None, -3, 0.25, 1, None, None, 0.1),
        "_Z9elsewherePKfjf": (None, 7, 1.5),
        "_Z5split4Pairi": (),
    }
