"""Code on which a patch would compile and look right, but compute something else."""

import host
import numpy as np
import pytest
from test_patches import DATA, advise, column_reader, patched

FILL = "tile[i / 32][i % 32] = v[i]"
PRELUDE = """__device__ int get_next(int &row) { return row++ % 32; }
__device__ int max(const int *from, int at) { return from[at]; }
#define EITHER i < 512 ? 1 : 2
#define ROW v[4096 + i] % 32
#define NEXT n++ % 32
#define SIDE 1 << 5
#define FLAT(at) ((int *)tile)[at]
"""


def also_reading(name, element, declaration="tile[32][32]"):
    return column_reader(name, FILL, declaration, f"tile[i % 32][i / 32] + {element}")


def patches(result):
    rows = result.table.query("keeps_meaning")
    return {(row.label, row.kind): row.patch for row in rows.itertuples()}


@pytest.mark.thorough
def test_a_last_index_must_stay_within_its_row_for_all_data_and_arguments():
    elements = {
        "by_argument": "tile[i % 31][i / 32 + n]",
        "by_data": "tile[1][v[4096 + i] % 900]",
        "halo_of_any_row": "tile[v[4096 + i] % 31][i % 32 + 1]",
        "within": "tile[v[4096 + i] % 32][i / 32] + tile[1][v[i] & 31]",
    }
    result = advise("".join(also_reading(*each) for each in elements.items()))
    assert {label for label, _ in patches(result)} == {"within"}
    for line in (4, 9, 14):
        assert any(f"cell:{line} may leave its row" in refusal for refusal in result.baseline.refusals)


@pytest.mark.thorough
def test_effects_and_macros_in_a_subscript_compute_the_same(tmp_path):
    elements = {
        "call": "tile[get_next(n)][3]",
        "shift": "tile[(n >>= 1) % 32][3]",
        "macro_effect": "tile[NEXT][3]",
        "macro_column": "tile[ROW][EITHER] + tile[threadIdx.x % 32][threadIdx.x / 32]",
    }
    text = PRELUDE + "".join(also_reading(*each) for each in elements.items())
    result = advise(text)
    assert {label for label, kind in patches(result) if kind == "swizzle"} == {"macro_column"}
    swizzled = patched(text, patches(result)["macro_column", "swizzle"], tmp_path)
    old, new = (host.run(each, "macro_column", [DATA, 21]) for each in (text, swizzled))
    assert np.array_equal(old.outputs, new.outputs)


@pytest.mark.thorough
def test_no_layout_changes_under_a_lookalike_or_code_that_was_not_compiled():
    elements = {
        "own_max": "max(&tile[0][0], v[4096 + i])",
        "other_gpu": "1\n#ifdef __gfx1100__\n+ max(&(tile[1][0]), i)\n#endif\n",
        "other_gpu_macro": "1\n#ifdef __gfx1100__\n+ FLAT(i)\n#endif\n",
    }
    text = "".join(also_reading(*each) for each in elements.items()) + also_reading("bare", "1", "tile[32][SIDE]")
    result = advise(PRELUDE + text)
    assert patches(result) == {}
    assert any(f"take {32 * 64 * 4} bytes, not {32 * 33 * 4}" in refusal for refusal in result.baseline.refusals)


def two_phases(name, early, first, second=""):
    return f"""__global__ __launch_bounds__(256) void {name}(int *v) {{ __shared__ int {early}, b[4096];
  int t = threadIdx.x, x; {first}
  __syncthreads();
  b[t] = x + t; __syncthreads();
  v[t] = b[v[2] % 256]; {second}
}}
"""


@pytest.mark.thorough
def test_a_union_keeps_types_and_alignment_and_sees_every_branch():
    plain = "a[t] = v[t]; __syncthreads(); x = a[v[1]];"
    wide = "c[t % 3] = v[t]; *(int4 *)&a[4 * t] = ((int4 *)v)[t]; __syncthreads(); x = a[v[1]] + c[v[3]];"
    result = advise(
        two_phases("odd_first", "c[3], a[4092]", wide)
        + two_phases("both_odd", "c[2047], a[2047]", wide)
        + two_phases("typed", "a[4096]", plain, "v[t] += __is_reference(decltype(b));")
        + two_phases("other_gpu", "a[4096]", plain, "\n#ifdef __gfx1100__\nv[t] += a[t];\n#endif")
    )
    unions = {label: patch for (label, kind), patch in patches(result).items() if kind == "share"}
    assert "struct { int a[4092]; int c[3]; }" in unions.pop("odd_first")
    assert "struct" not in unions.pop("both_odd", "")
    assert unions == {}
    assert any("cell:8 would lose its alignment of 16" in refusal for refusal in result.baseline.refusals)
