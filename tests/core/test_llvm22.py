"""Sizes, offsets and refusals against the LLVM 22 in the llvmlite wheel."""

import subprocess

import generator
import oracle
import pytest
from conftest import function, kernel, lds, offsets, sizes, sweep

import ldsviz

FOUR = ["hybrid", "module", "table", "kernel"]


@pytest.mark.parametrize("seed", sweep(range(24), quick=3))
def test_random_modules(seed):
    text = generator.module(seed)
    program = ldsviz.parse(text)
    for index, strategy in enumerate(FOUR):
        super_align = (seed + index) % 3 > 0
        flags = f"-amdgpu-lower-module-lds-strategy={strategy}", f"-amdgpu-super-align-lds-globals={int(super_align)}"
        real = oracle.llc(text, *flags)
        if real.returncode:
            assert "reachable from multiple kernels" in real.stderr
            with pytest.raises(ldsviz.Error, match="reachable from multiple kernels"):
                program.lower(strategy, super_align=super_align)
            continue
        lowering = program.lower(strategy, super_align=super_align)
        assert sizes(lowering) == oracle.sizes_in(real)
        check = lowering.check("gfx900")
        assert check.ok, check
        assert len(check.offsets) == lowering.slots["home"].isin(["module", "kernel"]).sum()


@pytest.mark.parametrize("name", ldsviz.examples())
def test_examples(name):
    assert ldsviz.example(name).lower(measure=True).check().ok


def test_check_sees_a_wrong_offset_under_a_right_total():
    lowering = ldsviz.example("tables").lower("table")
    frame = lowering.plan.frames["merge"]
    ((_, struct),) = frame.structs
    pairs, status = struct.placements
    struct.placements[:] = [status._replace(offset=0), pairs._replace(offset=16)]
    check = lowering.check()
    assert not check.ok
    assert check.table["model_bytes"].tolist() == check.table["llvm_bytes"].tolist()
    assert set(check.offsets.query("not ok")["variable"]) == {"pairs", "status"}


@pytest.mark.parametrize("choice", [{"order": "size"}, {"strategy": "offset-args"}, {"llvm": 16}])
def test_check_says_where_llvm_has_no_counterpart(choice, monkeypatch):
    monkeypatch.setenv("PATH", "")
    check = ldsviz.example("tables").lower(**choice).check()
    assert (check.ok, check.comparable) == (False, False)
    assert "no such" in str(check)


def test_kernels_over_the_limit_are_results_and_the_rest_is_still_checked():
    text = lds("big", "[70000 x i8]") + lds("v", "i32") + function("f", "v")
    text += kernel("a", "big", "f()") + kernel("b", "f()") + kernel("c", "big")
    lowering = ldsviz.parse(text).lower(measure=True)
    assert lowering.occupancy()["fits"].tolist() == [False, True, False]
    assert lowering.summary["vgprs"].notna().tolist() == [False, True, False]
    assert lowering.check().table["llvm_bytes"].tolist() == [16 + 70000, 4, 70000]


def test_a_member_below_its_abi_alignment_still_obeys_its_type():
    text = lds("a", "[40 x i8]") + lds("v", "<4 x i64>", ", align 4") + kernel("k", "a", "v")
    lowering = ldsviz.parse(text).lower()
    assert offsets(lowering, "k") == {"a": 0, "v": 64}  # 40 is padded to 48, and the type asks for 32
    assert sizes(lowering) == oracle.sizes(text)


RARE = {
    "empty definition": lds("e", "[0 x i64]") + lds("v", "i8") + function("f", "e") + kernel("k", "v", "f()") + kernel("j", "v", "e"),
    "reserved by attribute": kernel("k", attributes='"amdgpu-lds-size"="24"'),
    "attribute overwritten": lds("v", "i32") + kernel("k", "v", attributes='"amdgpu-lds-size"="24"'),
    "named barrier": lds("b", 'target("amdgcn.named.barrier", 0)') + lds("v", "i8") + kernel("k", "v"),
    "alias": lds("v", "[100 x i8]") + "@w = alias [100 x i8], ptr addrspace(3) @v\n" + kernel("k", "v", "w"),
    "held by a global": lds("v", "i32") + "@g = addrspace(1) global ptr addrspace(3) @v\n" + kernel("k", " %p = load volatile i32, ptr addrspace(1) @g"),
    "call through an internal alias": lds("v", "i32") + lds("w", "i64") + function("f", "v") + function("g", "w")
    + "@p = addrspace(1) global ptr @g\n@a = internal alias void (), ptr @f\n" + kernel("k", "a()"),
    "call through a public alias": lds("v", "i32") + lds("w", "i64") + function("f", "v") + function("g", "w")
    + "@p = addrspace(1) global ptr @g\n@a = alias void (), ptr @f\n" + kernel("k", "a()"),
    "used list takes no address": lds("v", "i32") + function("f", "v") + "declare void @e()\n" + kernel("k", "e()")
    + '@llvm.used = appending global [1 x ptr] [ptr @f], section "llvm.metadata"\n',
    "nocallback": lds("v", "i32") + function("f", "v") + "@p = addrspace(1) global ptr @f\ndeclare void @e() nocallback\n" + kernel("k", "e()"),
    "dynamic root": "@d = external addrspace(3) global [0 x i8]\n" + lds("v", "i32") + function("f", "d") + function("g", "v")
    + kernel("k", "f()", "g()") + kernel("j", "f()", "g()") + kernel("i", "f()"),
    "unreachable block": "@d = external addrspace(3) global [0 x i64]\n" + lds("v", "i8") + kernel("k", "v", " ret void", " dead:", "d"),
}  # fmt: skip


@pytest.mark.parametrize("name", RARE)
def test_rare_shapes(name):
    text = 'target triple = "amdgcn-amd-amdhsa"\n' + RARE[name]
    release = 22 if name == "alias" else None  # the wheel is built with assertions, and an alias of LDS trips one
    assert sizes(ldsviz.parse(text).lower()) == oracle.sizes(text, release=release)


def test_measuring_finds_promoted_arrays_by_name(monkeypatch):
    program = ldsviz.example("tiles")
    assert "private arrays of pick" in " ".join(program.lower(confirm=False).warnings)
    lowering = program.lower(measure=True)
    assert lowering.slots.query("home == 'promoted'")[["label", "size"]].values.tolist() == [
        ["private array recent", 3 * 8 * 256]
    ]
    assert sizes(lowering) == oracle.sizes_in(oracle.llc(program.ir, cpu="gfx90a"))
    assert lowering.summary["vgprs"].notna().all()
    assert program.lower(order="size", measure=True).summary["promoted_bytes"].sum() == 3 * 8 * 256
    monkeypatch.setattr(subprocess.Popen, "__init__", lambda *_, **__: pytest.fail("it was compiled a second time"))
    assert sizes(program.lower(measure=True)) == sizes(lowering)


def test_a_type_aligned_above_its_variable_shifts_later_members_off_their_alignment():
    """Sorting puts wide at 4 and last at 48. In the struct, wide's type moves it to 16, and so last to 60."""
    text = (
        "@first = addrspace(3) global i32 poison, align 32\n"
        "@wide = addrspace(3) global [2 x <4 x i32>] poison, align 4\n"
        "@last = addrspace(3) global [16 x i8] poison, align 16\n"
    ) + kernel("k", "first", "wide", "last")
    lowering = ldsviz.parse(text).lower(super_align=False)
    assert offsets(lowering, "k") == {"first": 0, "wide": 16, "last": 60}
    assert lowering.check().ok
    assert "meant to align last to 16" in str(lowering.why("k"))
