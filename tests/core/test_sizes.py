"""Modules on which the back end does more than lay variables out, against real llc."""

import json
import re

import generator
import oracle
import pytest
from conftest import function, kernel, lds, sizes, sweep

import ldsviz

TRIPLE = 'target triple = "amdgcn-amd-amdhsa"\n'
ROW = lds("row", "[5 x i64]")
TAG = lds("tag", "[3 x i8]")
FILL = function("fill", "row")
DISPATCH = "@slot = addrspace(1) global ptr null\n" + kernel(
    "dispatch", " %callee = load volatile ptr, ptr addrspace(1) @slot", " call void %callee()"
)
BARRIER = 'target("amdgcn.named.barrier", 0)'
HOOK = "{ i32, ptr, ptr }"
NOTE = "{ ptr, ptr, ptr, i32, ptr }"

SHAPES = {
    "alias in an initialiser": ROW + FILL + DISPATCH
    + "@other = internal alias void (), ptr @fill\n@menu = addrspace(1) global { i32, ptr } { i32 1, ptr @other }\n",
    "chain of aliases": ROW + FILL + kernel("k", "third()")
    + "@first = internal alias void (), ptr @fill\n@second = internal alias void (), ptr @first\n"
    + "@third = internal alias void (), ptr @second\n",
    "branch on is.constant": ROW + TAG + "declare i1 @llvm.is.constant.i64(i64)\n"
    + kernel("k", " %n = load volatile i64, ptr addrspace(1) null", " %known = call i1 @llvm.is.constant.i64(i64 %n)",
             " br i1 %known, label %yes, label %no", " yes:", "row", " ret void", " no:", "tag"),
    "constructor": ROW + TAG + FILL + function("mark", "tag") + kernel("k", "fill()", "mark()")
    + f"@llvm.global_ctors = appending global [1 x {HOOK}] [{HOOK} {{ i32 7, ptr @mark, ptr null }}]\n",
    "destructor": ROW + TAG + FILL + function("mark", "tag") + kernel("k", "fill()", "mark()")
    + f"@llvm.global_dtors = appending global [1 x {HOOK}] [{HOOK} {{ i32 7, ptr @mark, ptr null }}]\n",
    "noinline at the call": ROW + TAG + function("mark", "tag", attributes="alwaysinline")
    + kernel("k", "row", " call void @mark() noinline") + kernel("j", " call void @mark() noinline"),
    "alwaysinline at the call of a noinline function": ROW + TAG + function("mark", "tag", attributes="noinline")
    + kernel("k", "row", " call void @mark() alwaysinline") + kernel("j", "mark()"),
    "annotation": ROW + kernel("k", "row") + '@words = private constant [2 x i8] c"x\\00", section "llvm.metadata"\n'
    + f"@llvm.global.annotations = appending global [1 x {NOTE}] [{NOTE} {{ ptr addrspacecast (ptr addrspace(3) @row to ptr),"
    + ' ptr @words, ptr @words, i32 1, ptr null }], section "llvm.metadata"\n',
    "personality": ROW + FILL + DISPATCH + function("guarded", attributes="personality ptr @fill"),
    "prefix data": ROW + FILL + DISPATCH + function("marked", attributes="prefix ptr @fill"),
    "constant that holds an address": ROW + TAG
    + "@where = addrspace(4) constant { i32, ptr addrspace(3) } { i32 0, ptr addrspace(3) @row }\n"
    + kernel("k", "tag", " %p = load ptr addrspace(3), ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @where, i64 4)",
             " store volatile i8 1, ptr addrspace(3) %p"),
    "number and quoted number": "@0 = internal addrspace(3) global [9 x i8] poison\n" + lds("0", "[50 x i8]")
    + kernel("k", " store volatile i8 1, ptr addrspace(3) @0") + kernel("j", "0"),
    "target type in a struct": lds("gate", f"{{ i64, [2 x {BARRIER}] }}") + kernel("k", "gate"),
    "dynamic only in an assumption": TAG + "@pool = external addrspace(3) global [0 x i32], align 32\n"
    + "declare void @llvm.assume(i1)\n" + kernel("k", ' call void @llvm.assume(i1 true) [ "nonnull"(ptr addrspace(3) @pool) ]', "tag"),
    "range of absolute addresses": lds("row", "[5 x i64]", ", !absolute_symbol !0") + kernel("k", "row") + "!0 = !{i32 0, i32 4096}\n",
}  # fmt: skip


def real_sizes(text, cpu="gfx90a", release=22):
    return oracle.sizes(text, release=release, cpu=cpu)


@pytest.mark.parametrize("name", SHAPES)
def test_shapes(name):
    text = TRIPLE + SHAPES[name]
    cpu = "gfx1250" if BARRIER in text else "gfx90a"
    assert sizes(ldsviz.parse(text, target=cpu).lower()) == real_sizes(text, cpu)


OLDER_SHAPES = {
    "alwaysinline at the call": ROW + TAG + FILL + function("mark", "tag")
    + kernel("k", " call void @fill() alwaysinline") + kernel("j", "mark()"),
    "address in an aggregate": ROW + kernel("k", " %pair = call [2 x ptr addrspace(3)] @both()")
    + "define [2 x ptr addrspace(3)] @both() {\n ret [2 x ptr addrspace(3)] [ptr addrspace(3) null, ptr addrspace(3) @row]\n}\n",
}  # fmt: skip


@pytest.mark.parametrize("release", [15, 16, 22])
@pytest.mark.parametrize("name", OLDER_SHAPES)
def test_shapes_on_which_releases_differ(name, release):
    text = TRIPLE + OLDER_SHAPES[name]
    assert sizes(ldsviz.parse(text).lower(llvm=release)) == real_sizes(text, release=release)


BEYOND_THE_MODEL = {
    "scalar alloca": "declare i32 @llvm.amdgcn.workitem.id.x()\n" + kernel(
        "k", " %word = alloca i32, addrspace(5)", " %n = load volatile i32, ptr addrspace(1) null",
        " store i32 %n, ptr addrspace(5) %word", " %at = getelementptr inbounds i8, ptr addrspace(5) %word, i32 %n",
        " %byte = load i8, ptr addrspace(5) %at", " store volatile i8 %byte, ptr addrspace(1) null",
        attributes='"amdgpu-flat-work-group-size"="1,128"'),
    "address sanitizer": ROW + kernel("k", "row", attributes="sanitize_address")
    + '!llvm.module.flags = !{!0}\n!0 = !{i32 4, !"nosanitize_address", i32 1}\n',
}  # fmt: skip


@pytest.mark.parametrize("name", BEYOND_THE_MODEL)
def test_the_report_gives_llvm_s_total_where_the_variables_do_not_tell_it(name, cli, tmp_path):
    path = tmp_path / "kernel.ll"
    path.write_text(TRIPLE + BEYOND_THE_MODEL[name])
    real = oracle.sizes_in(oracle.llc(path.read_text(), release=22, cpu="gfx90a"))
    assert real["k"] not in (0, 5 * 8)
    status, output, _ = cli("report", path, "--target", "gfx90a", "--format", "json")
    assert status == 0
    assert {row["name"]: row["lds_bytes"] for row in json.loads(output)["kernels"]} == real


@pytest.mark.parametrize("type", [f"[{2**62} x i64]", f"[{2**40} x [{2**40} x i8]]"])
def test_a_size_past_64_bits_is_an_error_that_names_the_variable(type):
    with pytest.raises(ldsviz.Error, match="endless"):
        sizes(ldsviz.parse(lds("endless", type) + kernel("k", "endless")).lower())


@pytest.mark.parametrize("first", sweep(range(0, 16, 4), quick=1))
@pytest.mark.parametrize("oddity", [*generator.ODDITIES, "all"])
def test_random_modules_with_oddities(oddity, first):
    oddities = generator.ODDITIES if oddity == "all" else [oddity]
    for seed in range(first, first + 4):
        text = generator.odd_module(seed, oddities)
        cpu = "gfx1250" if BARRIER in text else "gfx90a"
        assert sizes(ldsviz.parse(text, target=cpu).lower()) == real_sizes(text, cpu), seed


def names_that_a_rewrite_adds(strategy):
    """The local names in a lowered module whose input had none."""
    lowered = ldsviz.parse(ROW + FILL + kernel("k", "fill()")).lower(strategy).ir
    bodies = "".join(re.findall(r"(?ms)^define .*?^\}", lowered))
    return sorted(set(re.findall(r"%[a-z][\w.]*", bodies)) - set(re.findall(r"(?m)^(%\S+) = type", lowered)))


def assert_steps_verify(lowering):
    for step in lowering.steps:
        oracle.verified(step.ir)
    assert real_sizes(lowering.ir) == sizes(lowering)


@pytest.mark.parametrize("strategy", ["table", "offset-args", "pointer"])
def test_a_program_that_already_has_the_rewrite_s_local_names(strategy):
    taken = [f" {name} = load volatile i8, ptr addrspace(1) null" for name in names_that_a_rewrite_adds(strategy)]
    assert taken
    text = ROW + function("fill", *taken, "row") + kernel("k", *taken, "fill()")
    assert_steps_verify(ldsviz.parse(text).lower(strategy))


TOKEN = " %token = call token @llvm.experimental.convergence.entry()"
REWRITES = {
    "convergence tokens": ROW + "declare token @llvm.experimental.convergence.entry()\n"
    + function("fill", TOKEN, "row", attributes="convergent")
    + kernel("k", TOKEN, ' call void @fill() [ "convergencectrl"(token %token) ]', attributes="convergent"),
    "a global with the name of a pointer": ROW + FILL + "@row.ptr = addrspace(1) global i8 0\n" + kernel("k", "fill()"),
    "a function named like a numbered variable": "@0 = internal addrspace(3) global i64 poison\n" + function("0", " store volatile i8 1, ptr addrspace(3) @0")
    + kernel("k", "0()"),
    "attributes of a variable": lds("row", "[5 x i64]", ' "note"="kept"') + lds("tag", "[3 x i8]", ', align 1 "note"="too"')
    + FILL + kernel("k", "fill()", "tag"),
}  # fmt: skip


@pytest.mark.parametrize("strategy", ldsviz.STRATEGIES)
@pytest.mark.parametrize("name", REWRITES)
def test_every_step_verifies(name, strategy):
    assert_steps_verify(ldsviz.parse(TRIPLE + REWRITES[name]).lower(strategy))


@pytest.mark.parametrize("triple", ["amdgcn-amd-amdpal", "amdgcn-mesa-mesa3d"])
@pytest.mark.parametrize("strategy", ["hybrid", "inline"])
def test_the_triple_is_kept(triple, strategy):
    line = f'target triple = "{triple}"\n'
    program = ldsviz.parse(line + ROW + FILL + kernel("k", "fill()"))
    assert line in program.ir
    for step in program.lower(strategy).steps:
        assert line in oracle.verified(step.ir)
