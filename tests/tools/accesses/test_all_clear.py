"""No access goes without a row, and no figure rests on a guess. Ways are worked out beside each case."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import oracle
import outside
import pytest
from conftest import kernel, lds

import ldsviz
from ldsviz.tools.accesses.pictures import bank_picture

HEAD = lds("s", "[8192 x i32]", ", align 16") + "declare i32 @llvm.amdgcn.workitem.id.x()\n"


def at_stride(stride, *steps, declared="", target="gfx950"):
    """The rows of a kernel in which `%p`, and the integer `%a`, are the lane's number times `stride` bytes."""
    start = [" %l = call i32 @llvm.amdgcn.workitem.id.x()", f" %o = mul i32 %l, {stride}"]
    start += [" %p = getelementptr i8, ptr addrspace(3) @s, i32 %o", " %a = ptrtoint ptr addrspace(3) %p to i32"]
    program = ldsviz.parse(HEAD + declared + "\n" + kernel("k", *start, *steps))
    return program.lower(confirm=False).banks(target=target, workgroup_size=64)


def figures(table, *columns):
    return [tuple(row[column] for column in columns) for row in json.loads(table.result.to_json())["rows"]]


@pytest.mark.parametrize(
    ("call", "rows"),
    [
        # 128 bytes apart, every lane of a group is on the same of 32 banks: 32, 16 or 8 ways by width.
        ('<4 x i32> asm "ds_read_b128 $0, $1 offset:$2", "=v,v,i"(i32 %a, i32 64)', [("load", 16, 8)]),
        ('i32 asm "ds_load_u16 $0, $1\\0A s_waitcnt lgkmcnt(0)", "=v,v"(ptr addrspace(3) %p)', [("load", 2, 32)]),
        ('void asm "ds_write_b64 $1, $0 offset:0x10 ; a comment", "v,v"(i64 0, i32 %a)', [("store", 8, 16)]),
        ('i64 asm "ds_read2st64_b32 $0, $1 offset1:2", "=v,v"(i32 %a)', [("load", 4, 32)] * 2),
        ('void asm "ds_read_b64 v[$0:$1], $2", "n,n,v"(i32 8, i32 9, i32 %a)', [("load", 8, 16)]),
        ('i32 asm "ds_add_rtn_u32 $0, $0, $2", "=v,0,v"(i32 %a, i32 1)', [("atomic", 4, 32)]),
        ('i32 asm "v_add_u32 $0, 4, $0\\0A ds_read_b32 $0, $0", "=v,0"(i32 %a)', [("load", None, None)]),
        ('i32 asm "s_mov_b64 exec, 1\\0A ds_read_b32 $0, $1", "=v,v"(i32 %a)', [("load", None, None)]),
        ('i32 asm "ds_read_b32 $0, v7", "=v"()', [("load", None, None)]),
        ('void asm "buffer_load_dword $0, s[0:3], 0 offen lds", "v"(i32 %a)', [("unknown", None, None)]),
        ('void asm ".long 0xd86c0000", ""()', [("unknown", None, None)]),
        ('i32 asm "ds_bpermute_b32 $0, $1, $1\\0A v_mov_b32 $0, $0", "=v,v"(i32 %a)', []),
    ],
)
def test_inline_assembly(call, rows):
    result = " call " if call.startswith("void") else " %v = call "
    table = at_stride(128, result + call, target="gfx942")
    assert figures(table, "kind", "bytes", "ways") == rows
    assert "0 with bank conflicts" not in table.headline


def test_the_offset_of_assembly_moves_the_address():
    def misaligned(offset):
        call = f' %v = call i64 asm "ds_read_b64 $0, $1 offset:$2*{offset}", "=v,v,n"(i32 %a, i32 3)'
        return figures(at_stride(8, call), "variable", "misaligned")

    assert (misaligned(8), misaligned(4)) == ([("s", False)], [("s", True)])


def test_a_transposing_read_names_the_rule_that_it_borrows():
    name = "<4 x i16> @llvm.amdgcn.ds.read.tr16.b64.v4i16(ptr addrspace(3)"
    table = at_stride(64, f" %v = call {name} %p)", declared=f"declare {name})")
    assert figures(table, "bytes", "ways", "evidence") == [(8, 8, "assumed")]  # 32 lanes on 4 places of 256 bytes
    assert "plain 8-byte load" in repr(table)


@pytest.mark.parametrize(("size", "stride"), [(2, 4), (4, 4), (12, 16), (16, 16)])
def test_a_direct_load_fills_lds_from_the_first_lanes_address(size, stride):
    name = "void @llvm.amdgcn.global.load.lds"
    call = f" call {name}(ptr addrspace(1) null, ptr addrspace(3) %p, i32 {size}, i32 32, i32 0)"
    table = at_stride(128, call, declared=f"declare {name}(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)")
    [access] = table.result.analysis[0].accesses
    assert (access.kind, access.ways) == ("store", 1)
    assert access.worst.addresses == tuple(32 + stride * lane for lane in range(64))


def test_a_pointer_that_passes_through_an_intrinsic_is_followed():
    name = "ptr addrspace(3) @llvm.ptrmask.p3.i32(ptr addrspace(3)"
    steps = [f" %q = call {name} %p, i32 -128)", " %v = load i32, ptr addrspace(3) %q"]
    table = at_stride(16, *steps, declared=f"declare {name}, i32)", target="gfx942")
    assert figures(table, "variable", "ways") == [("s", 4)]  # 32 lanes span four multiples of 128


def test_a_call_that_cannot_be_followed_is_an_unknown_access():
    steps = [" %f = addrspacecast ptr addrspace(3) %p to ptr", " call void @far(ptr %f)", " call void @far(ptr null)"]
    table = at_stride(4, *steps, declared="declare void @far(ptr)")
    assert figures(table, "variable", "kind", "ways") == [("s", "unknown", None)]
    assert "not ruled out" in table.headline
    assert any("does not define far" in note for note in table.notes)


SOURCE = """
#define K(name, ...) extern "C" __global__ __launch_bounds__(64) void name(float *v, ##__VA_ARGS__)
#define T threadIdx.x
__shared__ float s[4096];
struct Tile { float *cells; __device__ float &at(int row, int column) { return cells[row * 32 + column]; } };
K(some_lanes, int n) { if (T < n) s[T * 32] = 1; if (T < n) v[T] = s[T]; }
K(trips, int n) { for (int i = 0; i < n; i++) v[T] += s[T * (i < 100 ? 1 : 32)]; }
K(by_wave, int n) { v[T] = s[T / 64 * n + (blockIdx.x * 64 + T) % 64 * 2]; }
K(by_group) { v[T] = s[T * (blockIdx.x + 1)]; }
K(late_conflict) { for (int i = 0; i < 1000; i++) v[T] += s[T * (i == 999 ? 4 : 1)]; }
K(flat_or_not, int n) { float *p = n ? v : s; v[T] = p[T * 32]; }
K(halves, int n) { v[T] = ((short *)s)[n + T * 63]; }
K(rows) { v[threadIdx.y] = s[T * 32]; }
K(launched, int step) { v[T] = s[T * step + threadIdx.y]; }
struct Sizes { float scale; struct { char tag; int step; } inner; };
K(fields, Sizes sizes) { v[T] = s[T * sizes.inner.step]; }
K(helper) {
  Tile tile{s};
  float across = tile.at(1, T); // across
  v[T] = across + tile.at(T, 1); // down
}
K(hot) {
  float x = s[T * 32];
  _Pragma("nounroll") for (int i = 0; i < 1000; i++) x += s[T * 2 + i]; // hot
  v[T] = x;
}
K(vector) { typedef float four __attribute__((ext_vector_type(4))); ((four *)v)[T] = *(four *)((char *)s + T * 20); }
int main() { launched<<<1, dim3(32, 2)>>>(nullptr, 1); launched<<<1, dim3(8, 8)>>>(nullptr, 32); }
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("accesses") / "kernels.hip"
    path.write_text(SOURCE)
    return path


@pytest.fixture(scope="module")
def banks(source):
    program = ldsviz.load(source, clang=oracle.program("clang-22"), rocm="none", target="gfx942")
    return program.lower(confirm=False).banks


def line_of(comment):
    return SOURCE[: SOURCE.index(f"// {comment}")].count("\n") + 1


def test_an_argument_that_decides_which_lanes_come_is_named(banks):
    table = banks("some_lanes")
    assert figures(table, "kind", "ways", "most_ways")[0] == ("store", None, 32)
    assert "--arg n=" in table["note"][0]
    assert [banks("some_lanes", arguments={name: 5})["ways"][0] for name in ("n", "1")] == [5, 5]
    with pytest.raises(ldsviz.Error, match=r"no kernel has an argument called 'm'.* step"):
        banks("some_lanes", arguments={"m": 5})
    with pytest.raises(ldsviz.Error, match="whole number"):
        banks("some_lanes", arguments={"n": 0.5})


def test_a_field_of_a_struct_is_an_argument_too(banks):
    assert "--arg sizes.inner.step=" in banks("fields")["note"][0]
    assert figures(banks("fields", arguments={"sizes.inner.step": 4}), "ways") == [(4,)]
    with pytest.raises(ldsviz.Error, match="called 'sizes'"):
        banks("fields", arguments={"sizes": 4})


def test_clean_first_trips_or_workgroups_are_no_all_clear(banks):
    assert banks("trips")["ways"].isna().any()
    assert banks("trips", arguments={"n": 101})["ways"].max() == 32
    assert figures(banks("by_group"), "ways") == [(None,)]
    assert banks("late_conflict")["ways"].max() == 4


def test_what_no_argument_can_change_has_a_figure(banks):
    assert figures(banks("by_wave"), "ways") == [(2,)]
    assert figures(banks("flat_or_not"), "ways") == [(32,)]


def test_a_shift_of_half_a_word_can_change_the_ways(banks):
    by_hand = [max(Counter((n + 63 * lane) // 2 % 32 for lane in range(32)).values()) for n in (0, 1)]
    assert [banks("halves", arguments={"n": n})["ways"][0] for n in (0, 1)] == by_hand
    assert figures(banks("halves"), "most_ways") == [(max(by_hand),)]


def test_a_kernel_with_rows_needs_its_shape(banks):
    assert figures(banks("rows"), "ways") == [(None,)]
    assert "shape" in repr(banks("rows"))
    assert figures(banks("rows", workgroup_size=(8, 8)), "ways") == [(8,)]


def test_every_launch_is_judged_with_its_own_arguments(banks):
    assert figures(banks("launched"), "ways", "launch") == [(8, "8x8 threads (step=32)")]
    assert figures(banks("launched", arguments={"step": 1}), "ways") == [(1,)]


def test_a_conflict_is_at_the_line_that_chose_the_index(banks):
    assert sorted(figures(banks("helper"), "line", "ways")) == [(line_of("across"), 1), (line_of("down"), 32)]


def test_lines_rank_by_their_share_of_the_cycles(banks):
    table = banks("hot")
    once, looped = 2 * 32, 1000 * 2 * 2  # two groups of lanes
    assert table["ways"].tolist() == [32, 2]
    assert table["share"].tolist() == pytest.approx([once / (once + looped), looped / (once + looped)])
    assert f"kernels.hip:{line_of('hot')}, 2-way" in table.headline
    # rocprof-compute's own example gives about 97% where all 64 lanes read one bank.
    assert table["conflict_rate"].tolist() == [96.875, 3.125]
    [rate] = json.loads(table.result.to_json())["conflict_rates"].values()
    assert rate == pytest.approx(3.125 * (62 + 2000) / (2 + 2000))


def test_a_misaligned_vector_is_marked(banks):
    table = banks("vector")
    assert figures(table, "bytes", "misaligned") == [(16, True)]
    assert "1 misaligned" in table.headline
    assert not banks("hot")["misaligned"].any()


def test_the_picture_piles_words_on_their_bank(banks):
    table = banks("helper")
    ax = ldsviz.plot.banks(table)
    assert [tuple(map(round, box.get_center())) for box in ax.patches] == [(1, cycle) for cycle in range(1, 33)]
    clean = ldsviz.plot.banks(table, line=line_of("across"))
    assert [tuple(map(round, box.get_center())) for box in clean.patches] == [(bank, 1) for bank in range(32)]
    with pytest.raises(ldsviz.Error, match="line 99"):
        ldsviz.plot.banks(table, line=99)
    [down] = [access for access in table.result.analysis[0].accesses if access.conflicts]
    assert re.findall(r"word (\d+), lane (\d+)", bank_picture(down)) == [(str(32 * n + 1), str(n)) for n in range(32)]


def test_a_sweep_takes_arguments_and_says_what_is_unknown():
    code = "__global__ void k(float *v, int n) { __shared__ float s[4096]; s[threadIdx.x] = *v; __syncthreads();\n"
    code += "v[threadIdx.x] = s[threadIdx.x * (n + PAD)]; }"
    options = {"clang": oracle.program("clang-22"), "rocm": "none", "workgroup_size": 64, "confirm": False}
    assert ldsviz.sweep(code, {"PAD": [0, 1]}, arguments={"n": 32}, **options)["worst_ways"].tolist() == [32, 1]
    table = ldsviz.sweep(code, {"PAD": [0, 1]}, **options)
    assert table["worst_ways"].isna().all()
    assert "--arg n=" in table["conflict"][0]
    assert "changed nothing" not in repr(table)


@pytest.mark.thorough
def test_every_access_of_a_triton_product_has_a_figure(tmp_path):
    """The judge of the rows is the assembly from Triton's own back end."""
    environment = os.environ | {"PYTHONPATH": str(outside.triton()), "TRITON_CACHE_DIR": str(tmp_path / "cache")}
    script = Path(__file__).with_name("triton_product.py")
    subprocess.run([sys.executable, script, tmp_path, "gfx950"], env=environment, check=True, capture_output=True)
    assembly = (tmp_path / "product.amdgcn.txt").read_text()
    real = Counter(("load", int(bits) // 8) for bits in re.findall(r"\tds_read_b(\d+)", assembly))
    real["store", 16] = len(re.findall(r"\t(?:global_load_lds_dwordx4|buffer_load_dwordx4 .* lds)", assembly))
    table = ldsviz.load(tmp_path / "product.llir").lower(confirm=False).banks()
    assert Counter(figures(table, "kind", "width")) == real
    assert len(real) == 3
    assert table["ways"].notna().all()


@pytest.mark.parametrize(("element", "size"), [("float", 4), ("double", 8)])
def test_a_pair_that_goes_as_one_two_address_read_is_not_misaligned(element, size):
    steps = [
        " %id = call i32 @llvm.amdgcn.workitem.id.x()",
        f" %at = getelementptr {element}, ptr addrspace(3) @s, i32 %id",
        f" %pair = load <2 x {element}>, ptr addrspace(3) %at, align {size}",
        f" store <2 x {element}> %pair, ptr addrspace(1) null",
    ]
    text = lds("s", f"[65 x {element}]") + kernel("k", *steps)
    assert f"ds_read2_b{8 * size} " in oracle.llc(text, release=22, cpu="gfx90a").stdout
    lowering = ldsviz.parse(text).lower(confirm=False)
    assert lowering.banks(target="gfx90a", workgroup_size=64)["misaligned"].tolist() == [False]
    assert lowering.lint(target="gfx90a", workgroup_size=64).empty
