"""Sweeps over macros."""

import oracle
import pytest

import ldsviz

HIP = "#include <hip/hip_runtime.h>\n"
TILES = HIP + """static_assert(T > 1, "too small");
__global__ __launch_bounds__(256) void product(float *v) {
  __shared__ float left[T][T + 1], right[T][T];
  left[0][threadIdx.x % T] = v[0]; right[1][threadIdx.x % T] = v[1];
  __syncthreads();
  v[threadIdx.x] = left[threadIdx.x % T][0] * right[threadIdx.x % T][0];
}
"""  # fmt: skip


def test_a_sweep_compiles_each_value():
    clang = oracle.program("clang-22")
    table = ldsviz.sweep(TILES, defines={"T": [1, 88, 96]}, clang=clang, rocm="none", target="gfx942")
    assert "too small" in table.at[0, "error"]
    assert table.loc[0, ["lds_bytes", "waves_per_simd"]].isna().all()
    columns = ["T", "lds_bytes", "waves_per_simd", "worst_ways"]
    assert table.loc[1:, columns].values.tolist() == [[88, 88 * 177 * 4, 1, 8], [96, 74112, 0, 32]]
    assert [bar.get_width() for bar in ldsviz.plot.sweep(table).patches] == [0, 88 * 177 * 4, 74112]


@pytest.mark.parametrize("defines", [{}, {"T": []}, {"-o": [1]}, {"kernel": [1]}, {"A": range(40), "B": range(40)}])
def test_a_sweep_refuses_bad_macros(defines):
    with pytest.raises(ldsviz.Error, match="macro"):
        ldsviz.sweep(TILES, defines=defines)


def test_a_sweep_of_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(ldsviz.Error, match=r"gone\.hip"):
        ldsviz.sweep(tmp_path / "gone.hip", defines={"T": [1]})
