"""What each strategy's rewrite looks like, against small files that follow from its rules."""

import re

import llvmlite.binding as llvm
import oracle
import pytest
from conftest import ROOT
from interpreter import ELSEWHERE, Machine

import ldsviz

FOLDER = ROOT / "tests/programs/rewrites"
DATA_LAYOUT = 'target datalayout = "p3:32:32-i64:64"\n'  # an absolute address must be as wide as its pointer
STRATEGIES = ["hybrid", "module", "table", "kernel", "inline", "pointer", "offset-args"]


def source(strategy):
    return (FOLDER / ("apart.ll" if strategy == "kernel" else "shared.ll")).read_text()


def expected(strategy):
    return DATA_LAYOUT + (FOLDER / f"{strategy}.ll").read_text()


def without_local_names(text):
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.verify()
        for function in module.functions:
            values = [*function.arguments, *function.blocks]
            values += [instruction for block in function.blocks for instruction in block.instructions]
            for value in values:
                if value.name:
                    value.name = ""
        return str(module)


def normalised(text):
    """The types, globals and functions as LLVM prints them, sorted, with attributes and metadata written in place."""
    text = re.sub(r" *;.*", "", without_local_names(text))
    numbered = dict(re.findall(r"(?m)^(?:attributes )?([#!]\d+) = (.*)", text))
    text = re.sub(r"[#!]\d+", lambda number: numbered[number[0]], text)
    return "\n".join(sorted(re.findall(r"(?ms)^define .*?^\}|^(?:[%@]|declare |target triple)[^\n]*", text)))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_rewrite_is_the_expected_one(strategy):
    lowering = ldsviz.parse(source(strategy)).lower(strategy, llvm=16 if strategy == "pointer" else 22)
    assert normalised(lowering.ir) == normalised(expected(strategy))


def lds_after_each_kernel(text):
    """The frame's size, and the bytes that were written to it."""
    machine = Machine(oracle.verified(text))
    contents = {}
    for kernel in re.findall(r"amdgpu_kernel void @(\w+)", text):
        machine.run(kernel)
        written = {address: byte for address, byte in machine.memory.items() if address < ELSEWHERE}
        assert written
        contents[kernel] = machine.frame, written
    return contents


@pytest.mark.parametrize("strategy", ["hybrid", "module", "table", "kernel", "offset-args"])
def test_the_expected_file_writes_where_llvm_s_own_rewrite_does(strategy):
    counterpart = "table" if strategy == "offset-args" else strategy
    flags = "-passes=amdgpu-lower-module-lds", f"-amdgpu-lower-module-lds-strategy={counterpart}"
    assert lds_after_each_kernel(expected(strategy)) == lds_after_each_kernel(oracle.opt(source(strategy), *flags))


@pytest.mark.parametrize(
    ("strategy", "release", "flag"),
    [
        ("inline", 22, "-amdgpu-enable-lower-module-lds=false"),
        ("pointer", 16, "-amdgpu-enable-lds-replace-with-pointer"),
    ],
)
def test_the_expected_file_has_the_sizes_that_llc_gives(strategy, release, flag):
    frames = {kernel: size for kernel, (size, _) in lds_after_each_kernel(expected(strategy)).items()}
    assert frames == oracle.sizes(source(strategy), flag, release=release)
