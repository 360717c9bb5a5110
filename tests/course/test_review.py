"""The design review makes the edit that advice found, and what it then says is about the reader's own kernel."""

import oracle
import pytest
from conftest import DATA, kernel, lds

from ldsviz import exercises

TWO_TILES = """#define SIDE 96
__global__ __launch_bounds__(256) void product(const double *a, const double *b, double *c) {
  __shared__ double left[SIDE][SIDE];
  __shared__ double right[SIDE][SIDE];
  for (int i = threadIdx.x; i < SIDE * SIDE; i += 256) {
    left[i / SIDE][i % SIDE] = a[i];
    right[i / SIDE][i % SIDE] = b[i];
  }
  __syncthreads();
  double sum = 0;
  for (int k = 0; k < SIDE; k++) sum += left[threadIdx.x / SIDE][k] * right[k][threadIdx.x % SIDE];
  c[threadIdx.x] = sum;
}
"""


def test_two_tiles_come_to_fit_and_a_relative_path_starts_where_the_user_did(tmp_path, monkeypatch):
    (tmp_path / "my tiles.hip").write_text(TWO_TILES)
    monkeypatch.setenv("LDSVIZ_START_FOLDER", str(tmp_path))
    review = exercises.Review("my tiles.hip", clang=oracle.program("clang-22"), target="gfx90a", rocm="none")
    decision = review.decision()
    assert decision.table["lds_bytes"].tolist() == [2 * 96 * 96 * 8, 2 * 64 * 64 * 8]
    assert decision.table["runs"].tolist() == ["does not fit", "1 wave"]
    assert "+#define SIDE 64" in review.patch
    assert "+#define SIDE 64" in review.apply()._repr_html_()
    assert review.registers().headline.startswith("Yes. product takes")
    assert review.next_waves().table.iloc[0].tolist() == [2, 65536 // 2, 65536 // 2]
    assert (tmp_path / "my tiles.hip").read_text() == TWO_TILES


@pytest.mark.thorough
def test_a_checked_patch_is_applied():
    review = exercises.Review(DATA / "gemm.hip", clang=oracle.program("clang-22"), target="gfx90a", rocm="none")
    assert review.apply().table["standing"].tolist() == ["compiled and checked"]
    assert review.decision().table["lds_bytes"].tolist() == [2 * 64 * 64 * 4, 64 * 64 * 4]


def test_a_kernel_that_cannot_be_mended_is_not_said_to_fit(tmp_path):
    anywhere = " %at = getelementptr i8, ptr addrspace(3) @v, i32 %n\n store volatile i8 1, ptr addrspace(3) %at"
    (tmp_path / "large.ll").write_text(lds("v", "[70000 x i8]") + kernel("k", anywhere).replace("()", "(i32 %n)"))
    review = exercises.Review(tmp_path / "large.ll")
    assert review.after is review.before
    assert review.decision().headline.startswith("No edit was made. k does not fit")
    assert review.next_waves().table.iloc[0].tolist() == [1, 65536, 70000 - 65536]
