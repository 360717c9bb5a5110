"""The real programs that judge ldsviz. Nothing here uses the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# LLVM 22's back end as the llvmlite wheel has it, driven like llc.
_WHEEL = """
import sys, llvmlite.binding as llvm
llvm.initialize_all_targets(); llvm.initialize_all_asmprinters()
for flag in sys.argv[2:]: llvm.set_option("llc", flag)
machine = llvm.Target.from_triple("amdgcn-amd-amdhsa").create_target_machine(sys.argv[1], codemodel="default", reloc="pic")
module = llvm.parse_assembly(sys.stdin.read())
module.verify()
print(machine.emit_assembly(module))
"""


def program(name):
    """The path of an outside program. Without it a test is skipped, except in CI."""
    tool, _, release = name.rpartition("-")
    folder = Path(os.environ.get("LDSVIZ_LLVM", ""), f"llvm-{release}", "bin")
    path = shutil.which(name) or (tool and shutil.which(tool, path=folder))
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def llc(text, *flags, release=None, cpu="gfx900"):
    """Compile with `llc-<release>`, or with the wheel."""
    if release:
        command = [program(f"llc-{release}"), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", *flags]
    else:
        command = [sys.executable, "-c", _WHEEL, cpu, *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", check=False)


def sizes_in(run):
    assert run.returncode == 0, run.stderr
    found = re.findall(r"\.amdhsa_kernel \"?(.*?)\"?\n\s+\.amdhsa_group_segment_fixed_size (\d+)", run.stdout)
    return {name: int(size) for name, size in found}


def sizes(text, *flags, **options):
    return sizes_in(llc(text, "-disable-promote-alloca-to-lds", *flags, **options))
