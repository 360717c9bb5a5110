"""Give the built-in LLVM a job, in a new child process."""

import pickle
import sys
from pathlib import Path
from typing import Any

from ..support.limits import Limits
from .process import run

TRIPLE = "amdgcn-amd-amdhsa"
LAYOUT = (  # what the target machine would say; reading is quicker without making one
    "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
    "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048"
    "-n32:64-S32-A5-G1-ni:7:8:9"
)


def ask(job: str, arguments: tuple[Any, ...], limits: Limits, doing: str) -> Any:
    """Call a function of `child.py`."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py")), TRIPLE, LAYOUT]
    return pickle.loads(run(command, pickle.dumps((job, arguments, limits.memory)), limits, doing))


def read(sources: list[str | bytes], limits: Limits, optimize_for: str | None = None, as_linker: bool = False) -> str:
    """The sources, linked and printed. `optimize_for` is a GPU; `as_linker` optimises them as a whole program."""
    return str(ask("read", (sources, optimize_for, as_linker), limits, "reading"))
