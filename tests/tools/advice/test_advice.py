"""Advice, unions and sweeps. Each promise is carried out, and real LLVM or clang is asked what came of it."""

import json
import re

import generator
import oracle
import pytest
from conftest import function, kernel, lds, sweep

import ldsviz
from ldsviz.tools.accesses.pictures import panel
from ldsviz.tools.advice import advice

HIP = "#include <hip/hip_runtime.h>\n"
TRANSPOSE = HIP + """__global__ __launch_bounds__(128) void turn(float *v) {
  __shared__ float tile[128][32 + PAD];
  for (int c = 0; c < 32; c++) tile[c * 4 + threadIdx.x / 32][threadIdx.x % 32] = v[c * 128 + threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[threadIdx.x][7];
}
"""  # fmt: skip
PHASES = HIP + """TEMPLATE __global__ __launch_bounds__(256) void relay(int *v) {
  __shared__ int early[SIZE]; __shared__ short late[3][2000];
  early[threadIdx.x * 9] = v[0];
  __syncthreads();
  int kept = early[v[1]];
  BETWEEN;
  late[1][threadIdx.x] = kept;
  __syncthreads();
  v[threadIdx.x] = late[v[2]][v[3]];
}
"""  # fmt: skip
TILES = HIP + """static_assert(T > 1, "too small");
__global__ __launch_bounds__(256) void product(float *v) {
  __shared__ float left[T][T + 1], right[T][T];
  left[0][threadIdx.x % T] = v[0]; right[1][threadIdx.x % T] = v[1];
  __syncthreads();
  v[threadIdx.x] = left[threadIdx.x % T][0] * right[threadIdx.x % T][0];
}
"""  # fmt: skip
BOUND_256 = '"amdgpu-flat-work-group-size"="256,256"'


def compiled(text, *flags):
    return ldsviz.parse(text, clang=oracle.program("clang-22"), flags=flags, rocm="none", target="gfx942")


def phases(between="__syncthreads()", template=False):
    text = PHASES.replace("BETWEEN", between)
    if template:
        return text.replace("TEMPLATE", "template <int SIZE>") + "template __global__ void relay<3000>(int *);\n"
    return text.replace("TEMPLATE", "").replace("SIZE", "3000")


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


@pytest.fixture(scope="module")
def unpadded():
    return compiled(TRANSPOSE, "-DPAD=0")


@pytest.fixture(scope="module")
def relay():
    return compiled(phases())


@pytest.mark.parametrize("seed", sweep(range(8), quick=1))
def test_advice_gives_the_promised_size_in_llvm(seed):
    program = ldsviz.parse(generator.module(seed, {"recursion", "indirect"}))
    table = program.lower().advice(most=2, dynamic_lds=16300)
    gains = table[["waves_won", "bytes_saved"]].values.tolist()
    assert gains
    assert gains == sorted(gains, reverse=True)
    for row in table.query("compiler_can").groupby("kind").head(1).itertuples():
        assert_kept(program, row)


def test_advice_finds_the_largest_size_that_wins_and_names_who_loses():
    table = ldsviz.example("staircase").lower().advice("just_over")
    assert only(table, "resize").arguments == {"variable": "exact", "size": 16384 - 4}
    row = ldsviz.example("shared-helper").lower().advice("k1").query("change == 'use the module strategy'").iloc[0]
    assert (row.bytes_saved, row.makes_worse) == (96 - 84, "k0 and k2")
    assert row.how == "-mllvm -amdgpu-lower-module-lds-strategy=module"


# Unions


@pytest.mark.parametrize("template", [False, True])
def test_the_union_s_code_can_be_pasted(template):
    source = phases(template=template)
    row = only(compiled(source).lower().advice(), "share")
    assert (row.lds_bytes, row.waves_won) == (12000, 65536 // 12288 - 65536 // 24064)
    head, declarations, body = re.split(r"(  __shared__ .*\n)", source)
    kept = declarations if "after their declarations" in row.how else ""
    pasted = f"{head}{kept}{row.how}\n" + re.sub(r"\b(early|late)\b", r"overlay.\1", body)
    assert list(llvm_size(compiled(pasted)).values()) == [12000]
    assert ("short late[3][2000];" in row.how) != template


def test_a_union_that_needs_a_barrier_says_where_and_share_warns(relay):
    program = compiled(phases(between=""))
    assert re.search(r"add a barrier before the code at .*:8$", only(program.lower().advice(), "share").change)
    assert re.search(r"not proven safe.*:8", program.share("early", "late").warnings[-1])
    assert relay.share("early", "late").warnings == relay.warnings


def test_a_union_has_the_size_and_alignment_that_c_gives_it():
    program = ldsviz.parse(lds("text", "[13 x i8]") + lds("number", "double") + kernel("k", "text", "number"))
    shared = program.share("text", "number")
    assert llvm_size(shared) == {"k": 16}
    assert shared.variables[["size", "align"]].values.tolist() == [[16, 8]]
    for members in (["text"], ["text", "text"], ["text", "missing"]):
        with pytest.raises(ldsviz.Error):
            program.share(*members)


def test_lifetimes_show_phases_and_pairs(relay):
    result = relay.lifetimes("relay")
    assert result.table[["first_phase", "last_phase", "first_line"]].values.tolist() == [[1, 2, 4], [3, 4, 8]]
    assert [pair["can_share"] for pair in json.loads(result.to_json())["pairs"]] == [True]
    bars = [path.get_extents() for each in ldsviz.plot.lifetimes(relay).collections for path in each.get_paths()]
    assert [(bar.x0, round(bar.y0 + 0.3)) for bar in bars] == [(0.5, 0), (1.5, 0), (2.5, 1), (3.5, 1)]


# Pads


def test_banks_is_a_table_of_accesses_that_reads_by_line(unpadded):
    table = unpadded.lower().banks()
    assert table.query("kind == 'load'")[["line", "ways"]].values.tolist() == [[6, 32]]
    assert len(table) == len(json.loads(table.result.to_json())["rows"]) == 32 + 1
    assert re.findall(r":(\d) .* (load|store) ", repr(table)) == [("6", "load"), ("4", "store")]
    (column,) = ldsviz.plot.banks(table).collections
    assert column.get_offsets().tolist() == [[lane, 7] for lane in range(64)]
    (row,) = ldsviz.plot.banks(unpadded, line=4).collections
    assert row.get_offsets().tolist() == [[lane, lane % 32] for lane in range(64)]
    with pytest.raises(ldsviz.Error, match="line 99"):
        ldsviz.plot.banks(table, line=99)


def test_a_pad_is_offered_with_its_cost_and_is_not_taken_away_unawares(unpadded):
    row = only(unpadded.lower().advice(), "pad")
    assert "[128][32] to [128][33], which cures the 32-way" in row.change
    assert (row.bytes_saved, row.waves_per_simd) == (-128 * 4, 2)
    padded = compiled(TRANSPOSE, "-DPAD=1")
    assert llvm_size(padded)[row.kernel] == row.lds_bytes
    assert set(padded.lower().banks()["ways"]) == {1}

    table = padded.lower().advice(workgroup_size=256)
    assert "pad" not in set(table["kind"])
    fewer_rows, shorter_rows = sorted(table.query("kind == 'resize'")["change"])
    assert fewer_rows.endswith("[128][33] to [124][33] (16896 to 16368 bytes)")
    assert re.search(r"to \[128\]\[32\].*brings back a 32-way bank conflict", shorter_rows)


def test_a_flat_array_s_pad_is_not_taken_away_unawares():
    source = TRANSPOSE.replace("[128][32 + PAD]", "[128 * 33]").replace("][", " * 33 + ")
    source = source.replace("c * 4 + threadIdx.x / 32", "(c * 4 + threadIdx.x / 32)")
    assert "brings back a 32-way" in only(compiled(source).lower().advice(workgroup_size=256), "resize").change


def test_advice_owns_up_when_its_work_runs_out(unpadded, monkeypatch):
    monkeypatch.setattr(advice, "MOST_WORK", 10)
    result = unpadded.lower().advise()
    assert "pad" not in set(result.table["kind"])
    assert "limit on work in turn" in result.notes[1]
    assert "pad" in set(unpadded.lower().advice("turn")["kind"])


# Sizes


def test_tiles_shrink_together_to_a_side_that_a_sweep_confirms():
    row = only(compiled(TILES, "-DT=136").lower().advice(), "combined")
    assert row.change.startswith(f"lose {136 * 137 * 4 + 136 * 136 * 4 - 65536} bytes between")
    assert "a tile of 88, not 136" in row.change  # 96 would take 74112 bytes
    clang = oracle.program("clang-22")
    table = ldsviz.sweep(TILES, defines={"T": [1, 88, 96]}, clang=clang, rocm="none", target="gfx942")
    assert "too small" in table.at[0, "error"]
    assert table.loc[0, ["lds_bytes", "waves_per_simd"]].isna().all()
    columns = ["T", "lds_bytes", "waves_per_simd", "worst_ways"]
    assert table.loc[1:, columns].values.tolist() == [[88, row.lds_bytes, 1, 8], [96, 74112, 0, 32]]
    assert [bar.get_width() for bar in ldsviz.plot.sweep(table).patches] == [0, 88 * 177 * 4, 74112]


@pytest.mark.parametrize("defines", [{}, {"T": []}, {"-o": [1]}, {"kernel": [1]}, {"A": range(40), "B": range(40)}])
def test_a_sweep_refuses_bad_macros(defines):
    with pytest.raises(ldsviz.Error, match="macro"):
        ldsviz.sweep(TILES, defines=defines)


def test_a_sweep_of_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(ldsviz.Error, match=r"gone\.hip"):
        ldsviz.sweep(tmp_path / "gone.hip", defines={"T": [1]})


def test_where_no_one_variable_is_enough_all_shrink():
    variables = "".join(lds(name, "[9000 x i32]") for name in "abc")
    program = ldsviz.parse(variables + kernel("k", *"abc", *"abc", attributes=BOUND_256))
    row = only(program.lower().advice(), "combined")
    assert row.change.startswith(f"lose {3 * 36000 - 65536} bytes between a, b and c")
    assert 64000 < row.lds_bytes <= 65536
    assert_kept(program, row)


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


def test_advice_in_opencl_s_words():
    source = """kernel void k(global int *v, local int *more) {
      local int a[3000], b[3000];
      a[v[0]] = more[v[1]]; barrier(CLK_LOCAL_MEM_FENCE);
      int kept = a[v[2]]; barrier(CLK_LOCAL_MEM_FENCE);
      b[v[3]] = kept; barrier(CLK_LOCAL_MEM_FENCE);
      v[4] = b[v[5]];
    }
    """
    table = compiled(source).lower().advice(dynamic_lds=10000, workgroup_size=256)
    assert "local union { int a[3000]; int b[3000]; } overlay;" in only(table, "share").how
    assert "clSetKernelArg" in only(table, "dynamic").how
    assert "work-group size" in only(table, "workgroup").change


def test_names_stay_text_in_the_panels():
    name = "<img src=x>"
    lowering = ldsviz.parse(lds(name, "[9 x i32]") + lds("b", "i32") + kernel("k" + name, name, "b")).lower()
    for html in (panel(lowering.banks().result), lowering.program.lifetimes("k" + name)._repr_html_()):
        assert "&lt;img" in html
        assert "<img" not in html


def test_every_limit_that_binds_is_named():
    lowering = ldsviz.example("staircase").lower()
    (row,) = lowering.advice("on_the_edge", vgprs=256).itertuples()
    assert (row.waves_won, row.limits) == (0, "vgprs")
    assert "less LDS wins nothing" in row.change
    both = only(lowering.advice("on_the_edge", vgprs=128), "none")
    assert both.how == f"use at most {512 // 5 // 8 * 8} vector registers and lose {16384 - 12800} bytes of LDS"


# What is not advised


def test_tail_rounding_is_not_promised():
    """The best order ends at 76 bytes, but a struct that holds a double takes 80."""
    program = ldsviz.example("sorting")
    assert program.lower(order="optimal").summary["lds_bytes"].item() == 76
    assert "pack in the optimal order" not in set(program.lower().advice()["change"])


def test_a_template_sized_by_its_workgroup_is_not_told_to_grow():
    body = lds("a", "[5000 x i32]")
    assert only(ldsviz.parse(body + kernel("k", "a", attributes=BOUND_256)).lower().advice(), "workgroup").waves_won
    template = ldsviz.parse(body + kernel("_Z4scanILi256EEvv", "a", attributes=BOUND_256))
    assert "workgroup" not in set(template.lower().advice()["kind"])


def test_only_a_side_call_is_cut_and_it_is_read_last():
    head = lds("log", "[9000 x i32]") + lds("own", "[99 x i32]") + function("note", "log")
    program = ldsviz.parse(head + kernel("k", "own", "note()", "own"))
    result = program.lower().advise()
    assert result.table.at[0, "kind"] == "cut"
    assert re.findall(r"(?m)^k +(\w+)", repr(result))[-1] == "cut"
    assert_kept(program, only(result.table, "cut"))

    worker = "define void @work(ptr %p) {\n store volatile i32 0, ptr addrspace(3) @log\n ret void\n}\n"
    lends = kernel("k", "own", " %out = alloca i32, addrspace(5)", " %p = addrspacecast ptr addrspace(5) %out to ptr",
                   " call void @work(ptr %p)")  # fmt: skip
    for text in (head + kernel("k", "note()"), head + worker + lends):
        assert "cut" not in set(ldsviz.parse(text).lower().advice()["kind"])
