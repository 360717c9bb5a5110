"""Sizes against the real llc of every release."""

import random

import generator
import oracle
import pytest
from conftest import function, kernel, lds, sizes, sweep

import ldsviz

FEATURES = generator.EVERYTHING | {"gds", "inlining"}
# Some releases crash on shapes that have nothing to do with layout, so those get no such input.
CRASHES_ON = {13: {"cast"}, 18: {"indirect", "asm", "external", "cast"}}


def text_for(release, seed, features=FEATURES):
    text = generator.module(seed, features - CRASHES_ON.get(release, set()))
    return text.replace("define internal", "define") if release == 19 else text  # it crashes on unused internal ones


def agree(text, release, flags, **choice):
    real = oracle.llc(text, "-disable-promote-alloca-to-lds", *flags, release=release)
    if real.returncode:
        assert real.returncode == 1 or "multiple kernels" in real.stderr, real.stderr
        with pytest.raises(
            ldsviz.Error, match="indirect call" if "indirect call" in real.stderr else "multiple kernels"
        ):
            ldsviz.parse(text).lower(llvm=release, **choice)
        return None
    lowering = ldsviz.parse(text).lower(llvm=release, **choice)
    for name, size in oracle.sizes_in(real).items():
        assert lowering.summary.at[name, "lds_min"] <= size <= lowering.summary.at[name, "lds_max"]
    if "br i1" not in text:
        assert sizes(lowering) == oracle.sizes_in(real)
    return lowering


@pytest.mark.parametrize("seed", sweep([0, 1, 9, *range(2, 9), *range(10, 20)], quick=3))
@pytest.mark.parametrize("release", range(12, 23))
def test_defaults_and_flags(release, seed):
    rng, flags, choice = random.Random(seed), [], {}
    if release >= 13 and seed % 5 == 4:
        flags, choice = ["-amdgpu-enable-lower-module-lds=false"], {"strategy": "inline"}
    elif release >= 16 and seed % 2:
        choice["strategy"] = rng.choice(["hybrid", "module", "table", "kernel"])
        flags.append(f"-amdgpu-lower-module-lds-strategy={choice['strategy']}")
    if release >= 13 and seed % 3 == 0:
        flags.append("-amdgpu-super-align-lds-globals=false")
        choice["super_align"] = False
    agree(text_for(release, 100 * release + seed), release, flags, **choice)


@pytest.mark.parametrize("seed", sweep(range(15), quick=2))
@pytest.mark.parametrize("release", range(13, 17))
def test_pointer(release, seed):
    # With inline assembly in the module, this pass of LLVM 13 gives different results from run to run.
    text = text_for(release, seed, FEATURES - ({"asm"} if release == 13 else set()) | {"allocas"})
    agree(text, release, ["-amdgpu-enable-lds-replace-with-pointer"], strategy="pointer", on_hazard="split-first")


@pytest.mark.parametrize("release", sweep([12, 14], quick=1))
def test_branching_code_gets_a_range_that_holds_and_a_warning(release):
    ranges = 0
    for seed in range(15):
        lowering = agree(generator.module(seed, {"branches", "declarations", "inlining"}), release, [])
        if (lowering.summary["lds_min"] < lowering.summary["lds_max"]).any():
            ranges += 1
            assert any("cannot be predicted exactly" in warning for warning in lowering.warnings)
    assert ranges


@pytest.mark.parametrize("first", [True, False])
def test_a_call_through_a_cast_is_not_inlined_beside_a_plain_one(first):
    calls = [" call void @f(i32 1)", "wide", "f()"]
    text = lds("narrow", "i8") + lds("wide", "i64") + function("f", "narrow")
    text += kernel("k", *(calls if first else calls[::-1]))
    assert agree(text, 15, ["-amdgpu-enable-lower-module-lds=false"], strategy="inline")


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_the_shallow_rule_looks_one_level_down(depth):
    call = [" %p = load volatile ptr, ptr addrspace(1) @slot", " call void %p()"]
    text = lds("v", "i64") + function("target", "v") + "@slot = addrspace(1) global ptr @target\n"
    text += function("f1", *call) + function("f2", "f1()") + kernel("k", *([f"f{depth}()"] if depth else call))
    assert sizes(ldsviz.parse(text).lower(llvm=19)) == oracle.sizes(text, release=19) == {"k": 8 if depth < 2 else 0}
