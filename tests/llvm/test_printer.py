"""The quick child gives what LLVM gives through llvmlite's own interface, or nothing."""

import sys

import llvmlite.binding as llvm
import pytest
from conftest import DATA, kernel, lds

from ldsviz import Limits
from ldsviz.llvm import jobs
from ldsviz.llvm.process import Failure

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the quick child")
COMPILED = (DATA / "gemm.ll").read_text()
BARE = lds("é", "i64") + kernel("k", ' store i128 0, ptr addrspace(3) @"é"')  # the alignment comes from the layout


def bitcode(text):
    return llvm.parse_assembly(text).as_bitcode()


@pytest.mark.parametrize("form", [str, bitcode])
@pytest.mark.parametrize("text", [COMPILED, BARE, 'target triple = "amdgcn--amdpal"\n' + BARE], ids=range(3))
def test_both_children_print_alike(text, form):
    source = form(text)
    assert jobs.print_quickly(source, Limits()) == jobs.ask("read", ([source], None), Limits(), "reading")


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(COMPILED[:5000] + "(", id="cut text"),
        pytest.param(bitcode(COMPILED)[:400], id="cut bitcode"),
        pytest.param(kernel("k", " %a = add i32 %b, 1", " %b = add i32 1, 1"), id="invalid"),
        pytest.param('target triple = "nvptx64-nvidia-cuda"', id="foreign"),
        pytest.param('target triple = "amdgpu9.42-amd-amdhsa"', id="later triple"),
        pytest.param("define ptx_kernel void @k() { ret void }", id="kernel to rename"),
    ],
)
def test_the_unusual_is_left_to_the_other_child(source):
    assert jobs.print_quickly(source, Limits()) is None


def test_the_memory_limit_holds():
    large = f'@text = constant [{2**24} x i8] c"{"a" * 2**24}"'
    assert jobs.print_quickly(large, Limits())
    assert jobs.print_quickly(large, Limits(memory=2**24)) is None


def test_a_time_limit_is_not_spent_twice(monkeypatch):
    monkeypatch.setattr(jobs, "ask", lambda *arguments: pytest.fail("it was read again"))
    with pytest.raises(Failure, match="took more than"):
        jobs.read([f'@text = constant [{2**24} x i8] c"{"a" * 2**24}"'], Limits(seconds=1e-6))
