"""Advice on IR, where there is no patch. Each promise is carried out, and real LLVM is asked what came of it."""

import json
import re

import generator
import oracle
import pytest
from conftest import function, kernel, lds, sweep

import ldsviz
from ldsviz.tools.advice import search

BOUND_256 = '"amdgpu-flat-work-group-size"="256,256"'
LANE = "declare i32 @llvm.amdgcn.workitem.id.x()\n"


def by_lane(variable, stride, type="i32"):
    """Steps in which lane t stores to element `t * stride`."""
    return [
        " %t = call i32 @llvm.amdgcn.workitem.id.x()",
        f" %i = mul i32 %t, {stride}",
        f" %p = getelementptr {type}, ptr addrspace(3) @{variable}, i32 %i",
        f" store {type} zeroinitializer, ptr addrspace(3) %p",
    ]


def advice_on(variables, *steps, **launch):
    program = ldsviz.parse(LANE + variables + kernel("k", *steps, attributes=BOUND_256), target="gfx90a")
    return program.lower().advice(**launch)


def llvm_size(program, *flags):
    """On a GPU with room for every kernel."""
    text = re.sub(r'"target-(cpu|features)"="[^"]*"', '"any"', program.ir)
    return oracle.sizes(text, *flags, cpu="gfx950")


def only(table, kind):
    (row,) = table[table["kind"] == kind].itertuples()
    return row


def followed(program, kind, arguments):
    if kind == "combined":
        for step in arguments["steps"]:
            program = followed(program, *step)
        return program
    edits = {"resize": program.resize, "pad": program.resize, "share": program.share, "cut": program.cut}
    return edits[kind](**arguments) if kind in edits else program


def assert_kept(program, row):
    flags = re.findall(r"-mllvm (\S+)", row.how)
    assert llvm_size(followed(program, row.kind, row.arguments), *flags)[row.kernel] == row.lds_bytes, row.change


@pytest.mark.parametrize("seed", sweep(range(8), quick=1))
def test_advice_gives_the_promised_size_in_llvm(seed):
    program = ldsviz.parse(generator.module(seed, {"recursion", "indirect"}))
    table = program.lower().advice(most=2, dynamic_lds=16300)
    gains = table[["waves_won", "bytes_saved"]].values.tolist()
    assert gains
    assert gains == sorted(gains, reverse=True)
    for row in table.query("compiler_can").groupby("kind").head(1).itertuples():
        assert_kept(program, row)


# Unions


def test_a_struct_inside_a_union_puts_its_members_side_by_side():
    variables = lds("a", "[3 x i8]") + lds("b", "[2 x i32]") + lds("c", "[10 x i8]")
    program = ldsviz.parse(variables + kernel("k", *"abc"))
    assert llvm_size(program.share(["a", "b"], "c")) == {"k": 4 + 8}
    assert llvm_size(program.share("a", ["b", "c"])) == {"k": 20}


def test_a_union_has_the_size_and_alignment_that_c_gives_it():
    program = ldsviz.parse(lds("text", "[13 x i8]") + lds("number", "double") + kernel("k", "text", "number"))
    shared = program.share("text", "number")
    assert llvm_size(shared) == {"k": 16}
    assert shared.variables[["size", "align"]].values.tolist() == [[16, 8]]
    for members in (["text"], ["text", "text"], ["text", "missing"]):
        with pytest.raises(ldsviz.Error):
            program.share(*members)


# Pads


def test_without_source_a_pad_has_its_condition_and_keeps_the_widest_access_aligned():
    table = advice_on(lds("tile", "[256 x [32 x i32]]", ", align 16"), *by_lane("tile", 8, "<4 x i32>"))
    row = only(table, "pad")
    assert "[256][32] to [256][36], which cures the 8-way" in row.change
    assert (row.bytes_saved, row.keeps_meaning, row.patch) == (-256 * 16, False, "")
    assert "safe only if" in row.how
    assert "swizzle" not in set(table["kind"])


def test_advice_owns_up_when_its_work_runs_out(monkeypatch):
    monkeypatch.setattr(search, "MOST_CODE", 2)
    text = LANE + lds("tile", "[256 x [32 x i32]]") + kernel("k", *by_lane("tile", 32), attributes=BOUND_256)
    lowering = ldsviz.parse(text).lower()
    result = lowering.advise()
    assert "pad" not in set(result.table["kind"])
    assert any("limit on work in k" in note for note in result.notes)
    assert "pad" in set(lowering.advice("k")["kind"])


# Sizes


def test_a_shrink_is_the_least_that_wins_a_wave():
    table = ldsviz.example("staircase").lower().advice("just_over")
    assert only(table, "resize").arguments == {"variable": "exact", "size": 16384 - 4}


@pytest.mark.parametrize(("stride", "is_offered"), [(15, True), (17, False)])
def test_nothing_shrinks_below_what_the_lanes_touch(stride, is_offered):
    """Four waves take 16384 bytes, and the last lane ends at (255 * stride + 1) * 4, which is 15304 or 17344."""
    static = advice_on(lds("a", "[5000 x i32]"), *by_lane("a", stride))
    pool = "@a = external addrspace(3) global [0 x i32]\n"
    dynamic = advice_on(pool, *by_lane("a", stride), dynamic_lds=20000)
    assert ("resize" in set(static["kind"]), "dynamic" in set(dynamic["kind"])) == (is_offered, is_offered)
    if not is_offered:
        assert only(static, "none").how == f"lose {20000 - 16384} bytes of LDS"
        assert "use 17344 of the 20000 bytes" in only(dynamic, "none").how


def test_nothing_shrinks_where_an_address_depends_on_data():
    steps = [" %t = load i32, ptr addrspace(3) @a", *by_lane("a", 1)[1:]]
    assert set(advice_on(lds("a", "[5000 x i32]"), *steps)["kind"]) == {"none"}


@pytest.mark.parametrize(("stride", "is_offered"), [(9, True), (11, False)])
def test_a_larger_workgroup_must_stay_in_bounds(stride, is_offered):
    """Lane 511 stores to element 4599 or 5621."""
    table = advice_on(lds("a", "[5000 x i32]"), *by_lane("a", stride))
    assert ("workgroup" in set(table["kind"])) == is_offered


def test_at_the_least_advice_says_how_many_bytes_must_go():
    lowered = ldsviz.parse(lds("a", "[20000 x i32]") + kernel("k", "a")).lower().ir
    result = ldsviz.parse(lowered).lower().advise()
    assert only(result.table, "none").how == f"lose {80000 - 65536} bytes of LDS"
    assert "wins anything" not in result.headline


def test_dynamic_lds_and_workgroups_in_triton_s_words(tmp_path):
    text = "@global_smem = external addrspace(3) global [0 x i8]\n" + kernel("mm", "global_smem")
    (tmp_path / "mm.llir").write_text(text)
    record = {"name": "mm", "shared": 40000, "num_warps": 4, "num_stages": 3, "warp_size": 64, "arch": "gfx942"}
    (tmp_path / "mm.json").write_text(json.dumps(record))
    lowering = ldsviz.load(tmp_path / "mm.llir").lower()
    row = only(lowering.advice(), "dynamic")
    assert (row.arguments, row.bytes_saved) == ({"dynamic_lds": 32768}, 40000 - 32768)
    assert "num_stages, now 3" in row.how
    assert lowering.occupancy(**row.arguments).at["mm", "waves_per_simd"] == row.waves_per_simd == 2
    assert "num_warps=8, not 4" in only(lowering.advice(), "workgroup").change


def test_every_limit_that_binds_is_named():
    lowering = ldsviz.example("staircase").lower()
    (row,) = lowering.advice("on_the_edge", vgprs=256).itertuples()
    assert (row.waves_won, row.limits) == (0, "vgprs")
    assert "Less LDS wins nothing" in row.change
    both = only(lowering.advice("on_the_edge", vgprs=128), "none")
    assert both.how == f"use at most {512 // 5 // 8 * 8} vector registers and lose {16384 - 12800} bytes of LDS"


# What is not advised


def test_tail_rounding_is_not_promised():
    """The best order ends at 76 bytes, but a struct that holds a double takes 80."""
    program = ldsviz.example("sorting")
    assert program.lower(order="optimal").summary["lds_bytes"].item() == 76
    assert "pack in the optimal order" not in set(program.lower().advice()["change"])


def test_a_flag_that_wins_no_wave_is_not_offered():
    program = ldsviz.example("shared-helper")
    assert llvm_size(program, "-amdgpu-lower-module-lds-strategy=module")["k1"] < llvm_size(program)["k1"]
    assert program.lower().advice("k1").empty


def test_a_flag_that_wins_a_wave_keeps_the_meaning():
    """Super-alignment puts each array of 4097 bytes on a multiple of 16."""
    variables = "".join(lds(name, "[4097 x i8]", ", align 1") for name in "abc") + lds("d", "[4090 x i8]", ", align 1")
    program = ldsviz.parse(variables + kernel("k", *"abcd", attributes=BOUND_256))
    row = only(program.lower().advice().query("keeps_meaning"), "lowering")
    assert (row.lds_bytes, row.waves_won, row.makes_worse) == (3 * 4097 + 4090, 1, "")
    assert_kept(program, row)


def test_only_a_side_call_is_cut_and_it_is_read_last():
    head = lds("log", "[9000 x i32]") + lds("own", "[99 x i32]") + function("note", "log")
    program = ldsviz.parse(head + kernel("k", "own", "note()", "own"))
    result = program.lower().advise()
    assert result.table.at[0, "kind"] == "cut"
    assert result.offers["k"][-1].sentence == "Remove the call from k to note."
    assert_kept(program, only(result.table, "cut"))

    worker = "define void @work(ptr %p) {\n store volatile i32 0, ptr addrspace(3) @log\n ret void\n}\n"
    lends = kernel("k", "own", " %out = alloca i32, addrspace(5)", " %p = addrspacecast ptr addrspace(5) %out to ptr",
                   " call void @work(ptr %p)")  # fmt: skip
    for text in (head + kernel("k", "note()"), head + worker + lends):
        assert "cut" not in set(ldsviz.parse(text).lower().advice()["kind"])
