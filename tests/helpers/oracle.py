"""The real programs that judge ldsviz. Nothing here uses the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import pytest

NO_PROMOTION = "-disable-promote-alloca-to-lds"

# LLVM 22's back end as the llvmlite wheel has it, driven like llc.
_WHEEL = """
import json, sys, llvmlite.binding as llvm
llvm.initialize_all_targets(); llvm.initialize_all_asmprinters()
for flag in sys.argv[2:]: llvm.set_option("llc", flag)
machine = llvm.Target.from_triple("amdgcn-amd-amdhsa").create_target_machine(sys.argv[1], codemodel="default", reloc="pic")
for text in json.load(sys.stdin):
    module = llvm.parse_assembly(text, llvm.create_context())
    module.verify()
    print(machine.emit_assembly(module), end="\\0")
"""


def absent(what):
    """Skip a test that needs something which this machine lacks. In CI, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def program(name):
    """The path of an outside program. Without it a test is skipped, except in CI."""
    tool, _, release = name.rpartition("-")
    folder = Path(os.environ.get("LDSVIZ_LLVM", ""), f"llvm-{release}", "bin")
    path = shutil.which(name) or (tool and shutil.which(tool, path=folder))
    if not path:
        absent(f"{name} is not installed")
    return path


def _run(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", check=False)


def _wheel(texts, cpu, flags):
    return _run([sys.executable, "-c", _WHEEL, cpu, *flags], json.dumps(texts))


def verified(text):
    """The module as LLVM prints it. One that is not valid raises RuntimeError."""
    # Left to the collector, the context can be freed before its module, which crashes.
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.verify()
        return str(module)


def llc(text, *flags, release=None, cpu="gfx900"):
    """Compile with `llc-<release>`, or with the wheel."""
    if release:
        return _run([program(f"llc-{release}"), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", *flags], text)
    return _wheel([text], cpu, flags)


def opt(text, *flags):
    run = _run([program("opt-22"), "-S", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", *flags], text)
    assert run.returncode == 0, run.stderr
    return run.stdout


def assemblies(texts, *flags, cpu="gfx900"):
    """Compile many modules in one run of the wheel, which is slow to start."""
    run = _wheel(texts, cpu, [NO_PROMOTION, *flags])
    assert run.returncode == 0, run.stderr
    return run.stdout.split("\0")[:-1]


def frame_sizes(assembly):
    pairs = re.findall(r"\.amdhsa_kernel \"?(.*?)\"?\n\s+\.amdhsa_group_segment_fixed_size (\d+)", assembly)
    return {name: int(size) for name, size in pairs}


def sizes_in(run):
    assert run.returncode == 0, run.stderr
    return frame_sizes(run.stdout)


def sizes(text, *flags, **options):
    return sizes_in(llc(text, NO_PROMOTION, *flags, **options))


def sizes_of_each(texts, *flags, cpu="gfx900"):
    return [frame_sizes(assembly) for assembly in assemblies(texts, *flags, cpu=cpu)]
