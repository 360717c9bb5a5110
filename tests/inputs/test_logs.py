"""Logs that say only that a kernel is too large, and logs whose lines are mixed."""

import subprocess

import oracle
import pytest
from artifacts import HIP, by_label
from conftest import kernel, lds

import ldsviz
from ldsviz.inputs import kinds

TOO_LARGE = """#include <hip/hip_runtime.h>
template <int N> __global__ void wide(int (*at)[2]) { __shared__ volatile char v[N]; v[**at] = 1; }
template __global__ void wide<70000>(int (*)[2]);
template __global__ void wide<4>(int (*)[2]);
"""


def log_of_clang(*flags):
    command = [oracle.program("clang-22"), *map(str, HIP), "--cuda-device-only", "-S", *flags, "-o", "-", "-"]
    return subprocess.run(command, input=TOO_LARGE, capture_output=True, text=True).stderr


def test_a_log_that_only_says_that_a_kernel_is_too_large(tmp_path):
    log = "FAILED: hipcc --offload-arch=gfx950 --offload-arch=gfx1151 -c wide.hip\n"
    (tmp_path / "build.log").write_text(log + log_of_clang("--offload-arch=gfx1151", "-fcolor-diagnostics"))
    [row] = ldsviz.load(tmp_path / "build.log").lower().occupancy().itertuples()
    assert (row.label, row.target, row.lds_bytes, row.fits) == ("wide<70000>", "gfx1151", 70000, False)
    assert row.bytes_to_next_wave == 70000 - 65536
    assert kinds.is_build_output(tmp_path / "build.log")


def test_a_kernel_with_both_remarks_and_the_error_comes_once():
    log = log_of_clang("--offload-arch=gfx942", "-Rpass-analysis=kernel-resource-usage")
    assert "exceeds limit" in log
    assert list(ldsviz.parse(log).lower().summary["lds_bytes"].sort_values()) == [4, 70000]


def test_llcs_error_names_no_gpu_but_its_limit_may_tell():
    log = oracle.llc(lds("v", "[170000 x i8]") + kernel("k", "v"), release=22, cpu="gfx950").stderr
    row = ldsviz.parse(log).lower().occupancy().loc["k"]
    assert (row.target, row.bytes_to_next_wave) == ("gfx950", 170000 - 160 * 1024)


def test_the_error_in_a_comment_does_not_make_a_log():
    comment = "; CHECK: error: local memory (70000) exceeds limit (65536) in function 'k'\n"
    assert by_label(ldsviz.parse(comment + lds("v", "i32") + kernel("k", "v"))) == {"k": 4}


def at_one_line(*kernels):
    """The remarks of two compilers that take turns."""
    lines = [f"Function Name: {name}" for name, _ in kernels]
    lines += [f"    LDS Size [bytes/block]: {size}" for _, size in kernels]
    return "".join(f"shared.h:2:1: remark: {line}\n" for line in lines)


def test_mixed_remarks_on_one_source_line_are_read_only_if_they_agree():
    assert by_label(ldsviz.parse(at_one_line(("k", 8), ("k", 8)))) == {"k": 8}
    for kernels in ([("small", 8), ("large", 900)], [("k", 8), ("k", 900)]):
        with pytest.raises(ldsviz.Error, match="lines of this log are mixed.*--output-sync"):
            ldsviz.parse(at_one_line(*kernels))
