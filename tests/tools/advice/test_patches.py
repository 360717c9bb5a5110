"""Patches of source. GNU patch applies them, clang gives their figures, and a run on the host says what they compute."""

import json
import pickle
import re
import subprocess

import host
import numpy as np
import oracle
import pytest

import ldsviz

HIP = "#include <hip/hip_runtime.h>\n"
DATA = np.random.default_rng(0).integers(0, 1024, 8192).astype(np.int32)
ATTENTION = """#define SIDE 32
template <int ROWS> __global__ __launch_bounds__(256) void attend(int *v) {
  __shared__ int q[ROWS * SIDE], k[ROWS * SIDE];
  volatile __shared__ int o[2 * ROWS][SIDE];  // the result
  const int t = threadIdx.x;
  for (int i = t; i < ROWS * SIDE; i += 256) { q[i] = v[i]; k[i] = v[4096 + i]; }
  __syncthreads();
  int x = q[255 - t] * k[(t + 64) % 256];
#pragma unroll
  for (int i = t; i < 2 * ROWS * SIDE; i += 256) o[i / SIDE][i % SIDE] = x + i;
  __syncthreads();
  for (int i = 0; i < 8; i++) x += o[t % 64][i + t / 64];
  v[t] = x;
}
"""
MAIN = (
    HIP
    + '#include "attend.h"\ntemplate __global__ void attend<64>(int *);\ntemplate __global__ void attend<32>(int *);\n'
)


def options():
    return {"clang": oracle.program("clang-22"), "rocm": "none", "target": "gfx942"}


def advise(text, **more):
    return ldsviz.parse(text, **options(), **more).lower(measure=False).advise()


def built(path, flags=()):
    """Each kernel's bytes and vector registers, from clang's own assembly."""
    command = ldsviz.load(path, **options()).module.sources[0].command
    command = [word for word in command if word not in ("-g", "-emit-llvm")]
    assembly = subprocess.run([*command, "-S", *flags], capture_output=True, text=True, check=True).stdout
    registers = dict(re.findall(r"(?s)\.name: +(_Z\S+)\n.*?\.vgpr_count: +(\d+)", assembly))
    return {kernel: (size, int(registers[kernel])) for kernel, size in oracle.frame_sizes(assembly).items()}


def apply(patch, folder):
    subprocess.run([oracle.program("patch"), "-p1"], input=patch, cwd=folder, check=True, capture_output=True)


def patched(text, patch, folder):
    (folder / "cell").write_text(text)
    apply(patch if isinstance(patch, bytes) else patch.encode(), folder)
    return (folder / "cell").read_text()


@pytest.mark.thorough
def test_the_best_patch_edits_a_header_and_computes_the_same(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    header = ATTENTION.replace("\n", "\r\n").encode()
    (tmp_path / "attend.h").write_bytes(header)
    (tmp_path / "main file.hip").write_text(MAIN)
    flags = [f"--{name}={value}" for name, value in options().items()]
    status, output, _ = cli("advice", "main file.hip", *flags, "--patch", "out.diff", "--format", "json")
    assert (status, (tmp_path / "attend.h").read_bytes()) == (0, header)
    rows = [row for row in json.loads(output)["rows"] if row["label"] == "attend<64>"]
    (union,) = [row for row in rows if row["kind"] == "share"]
    assert (union["lds_bytes"], union["waves_per_simd"], union["keeps_meaning"]) == (16384, 4, True)
    assert "swizzle" in {row["kind"] for row in rows}

    apply((tmp_path / "out.diff").read_bytes(), tmp_path)
    after = (tmp_path / "attend.h").read_bytes().decode()
    assert after.count("\n") == after.count("\r\n")
    assert "volatile int o[2 * ROWS][SIDE];" in after
    assert "^" in after
    assert sorted(size for size, _ in built("main file.hip").values()) == [8192, 16384]
    kernels = ["attend<64>", "attend<32>"]
    for old, new in zip(*(host.run_each(text, kernels, [DATA]) for text in (ATTENTION, after)), strict=True):
        assert np.array_equal(old.outputs, new.outputs)
        assert (new.races, new.out_of_bounds) == (set(), set())

    (tmp_path / "attend.h").write_bytes(header)
    apply(union["patch"].encode(), tmp_path)
    assert built("main file.hip")[union["kernel"]] == (union["lds_bytes"], union["vgprs"])


def column_reader(name, fill, declaration="tile[32][32]", read="tile[i % 32][i / 32]"):
    return f"""__global__ __launch_bounds__(256) void {name}(int *v, int n) {{ __shared__ int {declaration};
  for (int i = threadIdx.x; i < 1024; i += 256) {fill};
  __syncthreads();
  for (int i = threadIdx.x; i < 1024; i += 256) v[i] = {read};
}}
"""


HELPERS = "__device__ void beside(int &first, int at, int x) { (&first)[at] = x; }\n"
UNSAFE = {
    "cast": "((int *)tile)[i] = v[i]",
    "past_its_row": "tile[i / 64 * 2][i % 64] = v[i]",
    "by_reference_and_data": "beside(tile[i / 32][0], v[i] % 64 * n, i)",
    "along_the_first_row": "tile[0][v[i]] = i",
    "its_size": "tile[i / 32][i % 32] = sizeof tile",
    "for_some_arguments": "if (n == 12345) (&tile[0][0])[i] = 1; else tile[i / 32][i % 32] = v[i]",
}


@pytest.mark.parametrize("names", [list(UNSAFE)[:3], pytest.param(list(UNSAFE)[3:], marks=pytest.mark.thorough)])
def test_no_layout_changes_under_a_use_that_knows_the_old_one(names):
    result = advise(HELPERS + "".join(column_reader(name, UNSAFE[name]) for name in names))
    assert result.table.query("kind in ('pad', 'swizzle')").empty
    assert result.patch == b""
    for number in range(len(names)):
        assert any(f"cell:{3 + 5 * number}" in refusal for refusal in result.baseline.refusals)


@pytest.mark.thorough
def test_a_flat_array_is_safe_by_its_form_whatever_the_data(tmp_path):
    text = column_reader("k", "tile[i] = v[i]", "tile[1024]", "tile[i % 32 * 32 + i / 32] + tile[v[4096 + i]]")
    result = advise(text)
    assert set(result.table.query("keeps_meaning")["kind"]) == {"pad", "swizzle"}
    before = host.run(text, "k", [DATA, 0])
    for patch in result.table["patch"]:
        after = host.run(patched(text, patch, tmp_path), "k", [DATA, 0])
        assert np.array_equal(before.outputs, after.outputs)
        assert not after.out_of_bounds
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.thorough
def test_a_pad_that_is_too_large_is_cut_back_to_whole_vectors():
    text = """__global__ __launch_bounds__(64) void k(int4 *v) {
      __shared__ __attribute__((aligned(16))) int tile[64][32 + 16];
      for (int c = 0; c < 32; c += 4) *(int4 *)&tile[threadIdx.x][c] = v[c * 64 + threadIdx.x];
      __syncthreads();
      v[threadIdx.x] = *(int4 *)&tile[63 - threadIdx.x][28];
    }
    """
    (row,) = advise(text).table.query("kind == 'pad'").itertuples()
    assert "tile[64][32 + 4];" in row.patch
    assert (row.lds_bytes, row.keeps_meaning) == (64 * 36 * 4, True)


@pytest.mark.thorough
def test_a_union_must_hold_in_every_instance_and_in_the_source_s_own_order():
    text = """template <bool AGAIN> __global__ __launch_bounds__(256) void twice(int *v) {
      __shared__ int a[4096], b[4096];
      a[threadIdx.x] = v[0]; __syncthreads();
      int x = a[v[1]]; __syncthreads();
      b[threadIdx.x] = x; __syncthreads();
      v[threadIdx.x] = b[v[2]] + (AGAIN ? a[v[3]] : 0);
    }
    template __global__ void twice<false>(int *);
    template __global__ void twice<true>(int *);
    __global__ __launch_bounds__(256) void merged(int *v) {
      __shared__ int a[4096], b[4096];
      int at = v[1];
      a[threadIdx.x] = v[0]; __syncthreads();
      int x = a[at];
      b[threadIdx.x] = x * x;
      int y = a[at]; __syncthreads();
      v[threadIdx.x] = b[at] + y;
    }
    """
    result = advise(text)
    assert "share" not in set(result.table["kind"])
    assert re.findall(r"a is accessed at cell:(\d+)", " ".join(result.notes)) == ["6", "16"]


@pytest.mark.thorough
def test_a_union_keeps_constructors_alignment_and_the_other_declarators(tmp_path):
    text = """struct Pair { int a, b; __device__ Pair() {} };
    __global__ __launch_bounds__(256) void k(int *v) {
      __shared__ __attribute__((aligned(64))) Pair early[2048], kept[2];
      if (threadIdx.x == 0) kept[1].a = v[9];
      early[threadIdx.x].a = v[threadIdx.x]; __syncthreads();
      int x = early[v[1] % 256].a; __syncthreads();
      {
        __shared__ int late[4096];
        late[threadIdx.x] = x + threadIdx.x; __syncthreads();
        v[256 + threadIdx.x] = late[v[2] % 256] + kept[v[3] % 1 + 1].a;
      }
    }
    """
    lowering = ldsviz.parse(text, **options()).lower(measure=False)
    after = patched(text, lowering.advise().patch, tmp_path)
    assert "union" in after
    old, new = (host.run(each, "k", [DATA], flags=["-fno-threadsafe-statics"]) for each in (text, after))
    assert np.array_equal(old.outputs, new.outputs)
    assert lowering.patched().variables.sort_values("size")[["size", "align"]].values.tolist()[-1] == [16384, 64]


@pytest.mark.thorough
def test_patches_in_opencl(tmp_path):
    text = """kernel __attribute__((reqd_work_group_size(256, 1, 1))) void k(global int *v) {
      local int a[4096];
      local int b[4096];
      int t = get_local_id(0);
      a[t * 16] = v[t]; barrier(CLK_LOCAL_MEM_FENCE);
      int kept = a[4080 - t * 16];
      b[t] = kept; barrier(CLK_LOCAL_MEM_FENCE);
      v[t] = b[v[5]];
    }
    """
    after = patched(text, advise(text).patch, tmp_path)
    assert "local union { int a[4096]; int b[4096]; } overlay;" in after
    assert "overlay.a[A_SWIZZLED_2(t * 16)]" in after
    assert after.count("barrier(") == 3
    assert list(oracle.sizes(ldsviz.parse(after, **options()).ir, cpu="gfx942").values()) == [16384]


TILES = """__global__ void product(float *v) {
  __shared__ float left[T][T + 1], right[T][T];
  for (int i = threadIdx.x; i < T * T; i += 256) left[i / T][i % T] = right[i / T][i % T] = v[i];
  __syncthreads();
  v[threadIdx.x] = left[v[0] > 0][threadIdx.x % T] * right[1][threadIdx.x % T];
}
void go(float *v) { product<<<1, 256>>>(v); }
"""


@pytest.mark.parametrize("flags", [pytest.param([], marks=pytest.mark.thorough), ["-DT=136"]])
def test_one_tile_for_several_arrays_is_compiled_and_left_to_the_author(flags):
    lowering = ldsviz.parse(TILES if flags else "#define T 136\n" + TILES, flags=flags, **options()).lower(
        measure=False
    )
    (row,) = lowering.advice().query("kind == 'combined'").itertuples()
    assert row.change.startswith(f"lose {136 * 137 * 4 + 136 * 136 * 4 - 65536} bytes between left and right")
    assert (row.lds_bytes, row.keeps_meaning, "+#define T 88" in row.patch) == (88 * 177 * 4, False, not flags)
    assert oracle.sizes(lowering.patched(tile=True).ir, cpu="gfx942") == {row.kernel: row.lds_bytes}


def test_what_must_go_quotes_the_declaration_and_a_workgroup_names_its_launch():
    text = """#define BINS 5000
    __global__ void k(int *v) {
      __shared__ int bins[BINS];
      for (int i = threadIdx.x; i < BINS; i += blockDim.x) bins[i] = v[i];
      __syncthreads();
      v[threadIdx.x] = bins[BINS - 1 - threadIdx.x];
    }
    void go(int *v) { k<<<1, 256>>>(v); }
    """
    how = advise(text).table.set_index("kind")["how"]
    assert how["none"].split("\n")[:2] == [f"lose {20000 - 16384} bytes of LDS", "cell:3: __shared__ int bins[BINS];"]
    assert "-D BINS=2500,3750,5000" in how["none"]
    assert how["workgroup"].startswith("change the launch at cell:8;")


def test_a_file_that_changed_since_it_was_loaded_gets_no_patch(tmp_path):
    path = tmp_path / "k.hip"
    path.write_text(column_reader("k", "tile[i / 32][i % 32] = v[i]"))
    program = ldsviz.load(path, **options())
    path.write_text("\n" + path.read_text())
    result = program.lower(measure=False).advise()
    assert result.patch == b""
    assert "load it again" in result.notes[0]
