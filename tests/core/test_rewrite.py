"""The rewritten IR verifies at every step, compiles to the planned sizes, and computes what it did before."""

import random
import re

import generator
import llvmlite.binding as llvm
import oracle
import pytest
from conftest import ROOT, function, kernel, lds, sizes, sweep
from interpreter import Fault, Machine
from oracle import verified

import ldsviz

AWKWARD = ROOT / "tests/programs/awkward.ll"


def traces(text, kernels, **launch):
    machine = Machine(verified(text))
    return {name: machine.launch(name, **launch) for name in kernels}


def random_program(strategy, seed):
    """One that the strategy can lower without a trap."""
    features = {"branches", "allocas", "dead", "alwaysinline", "inlining"}
    if strategy not in ("inline", "offset-args", "kernel"):
        features.add("indirect")
    if strategy != "inline":
        features.add("recursion")
    text = generator.module(seed, features)
    if strategy == "kernel":  # one kernel can share nothing
        text = re.sub(r"amdgpu_kernel (void @k[1-9])", r"\1", text)
    return ldsviz.parse(text)


@pytest.mark.parametrize("first", sweep(range(0, 16, 4), quick=1))
@pytest.mark.parametrize("strategy", ldsviz.STRATEGIES)
def test_random_programs_compute_the_same(strategy, first):
    lowerings = []
    for seed in range(first, first + 4):
        program = random_program(strategy, seed)
        order = random.Random(seed).choice(ldsviz.ORDERS)
        lowering = program.lower(
            strategy, order, super_align=seed % 2 == 1, base_pointer=seed % 3 > 0, on_hazard="split-first"
        )
        before = traces(program.ir, program.kernels.index)
        for step in lowering.steps:
            assert step.explanation
            assert traces(step.ir, before) == before, (seed, step.title)
        lowerings.append(lowering)
    assert_compile_as_planned(lowerings)


def assert_compile_as_planned(lowerings):
    assert oracle.sizes_of_each([lowering.ir for lowering in lowerings]) == [sizes(lowering) for lowering in lowerings]


@pytest.mark.parametrize("seed", sweep(range(4), quick=1))
def test_every_release_rewrites_odd_modules_to_its_own_sizes(seed):
    lowerings = []
    for release in range(12, 23):
        features = generator.EVERYTHING | {"gds", "inlining"}
        if release == 12:
            features -= {"indirect", "cast"}
        lowerings.append(ldsviz.parse(generator.module(50 * release + seed, features)).lower(llvm=release))
    assert_compile_as_planned(lowerings)


@pytest.mark.parametrize(
    "choice",
    [{"strategy": name} for name in ("hybrid", "module", "table", "offset-args")]
    + [{"strategy": "pointer", "llvm": 22}, {"strategy": "offset-args", "base_pointer": False}],
    ids=str,
)
def test_addresses_in_phis_aggregates_and_variadic_calls(choice):
    lowering = ldsviz.load(AWKWARD).lower(**choice)
    for step in lowering.steps:
        verified(step.ir)
    assert traces(lowering.ir, ["first", "second"]) == {"first": [[11, 12, 13, 14]], "second": [[21, 22, 23, 24]]}
    assert re.search(r"@llvm.compiler.used = .*\[1 x ptr\] .*@out", lowering.ir)


def test_a_planted_wrong_offset_is_seen():
    text = ldsviz.load(AWKWARD).lower("table").ir
    table = re.search(r"@llvm.amdgcn.lds.offset.table = .*", text)[0]
    wrong = re.sub(r"i32 0, i32 [1-9]\)", "i32 0, i32 0)", table, count=1)
    assert traces(text.replace(table, wrong), ["first", "second"]) != traces(text, ["first", "second"])


@pytest.mark.parametrize("choice", ["skip-module", "split-first", "ignore", "skip-kernel"])
def test_the_hazard(choice):
    lowering = ldsviz.example("pointer-hazard").lower("pointer", on_hazard=choice)
    machine = Machine(verified(lowering.ir))
    machine.run("tidy")
    if choice in ("ignore", "skip-kernel"):
        with pytest.raises(Fault, match="unset pointer"):
            machine.run("hasty")
        assert lowering.hazards.values.tolist() == [["hasty", "fill", "fill", "buffer"]]
        assert any("hasty reads the unset pointer" in warning for warning in lowering.warnings)
    else:
        machine.run("hasty")
        assert lowering.hazards.empty
    # The buffer is 64 bytes; a pointer is 2, padded to the buffer's alignment of 16.
    expected = {"skip-module": [64, 64, 64], "skip-kernel": [2, 80, 2]}.get(choice, [80, 80, 2])
    assert lowering.summary["lds_bytes"].tolist() == expected
    assert lowering.summary.at["idle", "overhead_bytes"] == (0 if choice == "skip-module" else 2)


def test_a_call_through_a_cast_reads_a_pointer_that_its_kernel_never_set():
    text = lds("v", "[8 x i32]") + function("f", "v")
    text += kernel("plain", "f()") + kernel("cast", " call void @f(i32 1)")
    lowering = ldsviz.parse(text).lower("pointer")
    machine = Machine(verified(lowering.ir))
    machine.run("plain")
    with pytest.raises(Fault, match="unset pointer"):
        machine.run("cast")
    assert lowering.hazards.values.tolist() == [["cast", "f", "f", "v"]]
    assert any("cast reads the unset pointer" in warning for warning in lowering.warnings)


@pytest.mark.parametrize("strategy", [name for name in ldsviz.STRATEGIES if name != "kernel"])
def test_waves_exchange_values_whichever_runs_first(strategy):
    machine = Machine(verified(ldsviz.load(ROOT / "tests/programs/exchange.ll").lower(strategy).ir))
    # The last wave of 65 work-items has only its lane 0, which must set any pointers by itself.
    for threads, order in [(1, [0]), (65, [0, 1]), (65, [1, 0])]:
        launch = {"threads": threads, "wave_order": order, "last_lane_first": True, "arguments": [threads - 1]}
        assert machine.launch("reverse", **launch) == [[threads - 1 - number] for number in range(threads)]
        assert machine.launch("broadcast", **launch) == [[100 + threads - 1]] * threads


@pytest.mark.parametrize("strategy", [name for name in ldsviz.STRATEGIES if name != "kernel"])
def test_clang_output_with_debug_info(strategy):
    lowering = ldsviz.example("tiles").lower(strategy)
    for step in lowering.steps:
        assert "DICompileUnit" in ldsviz.parse(step.ir).ir  # LLVM drops debug info that does not verify
    assert (
        oracle.sizes_in(oracle.llc(lowering.ir, cpu="gfx90a"))
        == sizes(lowering)
        == sizes(ldsviz.parse(lowering.ir).lower())
    )


def test_only_inline_inlines_lds_users_and_all_inline_gds_users():
    program = ldsviz.example("inlining")
    for strategy in ("hybrid", "module", "table", "inline", "pointer", "offset-args"):
        text = program.lower(strategy).ir
        assert "@take_ticket(" not in text
        assert "addrspace(2) global" in text
        assert ("@swap(" in text) == (strategy != "inline")
    # Three calls become four instructions each, one call becomes its atomicrmw, and bodies of 5 and 2 go.
    assert program.lower("inline", llvm=22).costs["code_growth"] == 3 * (4 - 1) + 0 - 5 - 2


@pytest.mark.parametrize("strategy", ["hybrid", "module", "table", "inline", "pointer"])
@pytest.mark.parametrize("example", ["imaging", "reachability", "inlining"])
def test_the_cost_in_instructions_is_what_llvm_counts_in_the_lowered_ir(example, strategy):
    check_instructions(ldsviz.example(example).lower(strategy, llvm=22 if strategy == "inline" else None))


@pytest.mark.parametrize(
    ("helper", "more"),
    [("@f", ""), ("@0", ""), ("@f", "@label = addrspace(1) global ptr blockaddress(@1, %next)")],
)
def test_functions_that_inlining_leaves_alone_are_counted(helper, more):
    text = f"""
        @v = addrspace(3) global i32 poison
        {more}
        define internal void {helper}() {{ store volatile i32 1, ptr addrspace(3) @v ret void }}
        define void @1() {{ br label %next next: fence seq_cst ret void }}
        define amdgpu_kernel void @k() {{ call void {helper}() call void @1() ret void }}
    """
    lowering = ldsviz.parse(text).lower("inline", llvm=22)
    assert lowering.costs["instructions_after"] == 3 + 3
    check_instructions(lowering)


def check_instructions(lowering):
    with llvm.create_context() as context, llvm.parse_assembly(lowering.ir, context) as module:
        blocks = [block for defined in module.functions for block in defined.blocks]
        assert lowering.costs["instructions_after"] == sum(len(list(block.instructions)) for block in blocks)


def test_inline_explains_recursion_and_indirect_calls():
    program = ldsviz.example("reachability")
    with pytest.raises(ldsviz.Error, match="indirect call in dispatch"):
        program.lower("inline")
    warnings = " ".join(program.lower("inline", llvm=22).warnings)
    assert "Recursion keeps walk" in warnings
    assert "call through a pointer to smooth" in warnings


def test_offset_args():
    with pytest.raises(ldsviz.Error, match="dispatch makes an indirect call to smooth"):
        ldsviz.example("reachability").lower("offset-args")
    parts = [function("f", "a"), function("g", "b", "f()"), kernel("k", "g()"), kernel("j", "f()")]
    results = [
        ldsviz.parse(lds("a", "i32") + lds("b", "i64") + "".join(order)).lower("offset-args")
        for order in (parts, parts[::-1])
    ]
    assert sorted(results[0].ir.splitlines()) == sorted(results[1].ir.splitlines())
    # Two kernels by two variables of 4 bytes; a load in each function; two arguments for each.
    assert results[0].costs[["table_bytes", "extra_loads", "extra_arguments"]].tolist() == [16, 2, 4]


def test_access_alignment():
    program = ldsviz.example("sorting")  # of five stores, the 8-byte and the 16-byte one say `align 4`
    columns = ["accesses", "under_aligned_before", "under_aligned_after"]
    assert program.lower().alignment.loc["pack", columns].tolist() == [5, 2, 0]
    unsorted = program.lower(
        order="declaration", super_align=False
    )  # row is at 4, and quad at 48 of a struct aligned to 8
    assert unsorted.alignment.loc["pack", [*columns, "misaligned_at_run_time"]].tolist() == [5, 2, 2, 1]
    assert re.search(r"store volatile <4 x float> .*, align 16", program.lower().steps["alignment"].diff)


def test_the_reviewed_patch_misses_a_shared_expression():
    table = ldsviz.example("shared-constant").shared_constants
    assert table.query("not patch_finds")[["kernel", "variable"]].values.tolist() == [
        ["left", "cells"],
        ["right", "cells"],
    ]


def test_constant_expressions_of_any_depth():
    value = "ptrtoint (ptr addrspace(3) @v to i32)"
    for _ in range(1500):
        value = f"xor (i32 {value}, i32 ptrtoint (ptr addrspace(3) @v to i32))"
    text = lds("v", "i32") + function("f", f" store volatile i32 {value}, ptr addrspace(1) null") + kernel("k", "f()")
    lowering = ldsviz.parse(text).lower("table")
    assert sizes(lowering) == {"k": 4}
    assert verified(lowering.ir).count(" = xor ") == 1500


@pytest.mark.parametrize("strategy", ["table", "offset-args"])
def test_each_kernel_reads_its_own_row(strategy):
    """`v` is at 0 in one kernel and at 64 in the other, so the wrong row overwrites `w` or leaves the frame."""
    report = [' %x = load volatile i8, ptr addrspace(3) @"w"', " store volatile i8 %x, ptr addrspace(1) @out"]
    text = "@out = addrspace(1) global i8 0\n" + lds("v", "i8") + lds("w", "[64 x i8]") + function("f", "v")
    text += kernel("a", "f()") + kernel("b", ' store volatile i8 7, ptr addrspace(3) @"w"', "f()", *report)
    assert traces(ldsviz.parse(text).lower(strategy).ir, ["a", "b"]) == {"a": [[]], "b": [[7]]}
