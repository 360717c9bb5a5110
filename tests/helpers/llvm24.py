"""Triton 3.9 as a judge: its own output, and the LLVM 24 inside it. It runs in a child, and never sees the package."""

import json
import os
import subprocess
import sys
from pathlib import Path

import outside

CHILD = Path(__file__).with_name("llvm24_child.py")


def _ask(job, *arguments, **environment):
    environment = {**os.environ, "PYTHONPATH": str(outside.triton()), **environment}
    given = json.dumps([job, *arguments])
    run = subprocess.run([sys.executable, CHILD], input=given, capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout), run.stderr


def assemblies(jobs):
    """For each (IR, GPU, features), what LLVM 24's back end makes of it."""
    return _ask("assemblies", jobs)[0]


def objects(jobs):
    return [bytes.fromhex(digits) for digits in _ask("objects", jobs)[0]]


def bitcode(text):
    return bytes.fromhex(_ask("bitcode", text)[0])


def printed(text):
    """A module in LLVM 24's spelling, from the dump that follows the back end's first pass."""
    dumps = _ask("dump", text)[1].split("*** IR Dump After")
    return next(dump.partition("\n")[2].rstrip("; \n") for dump in dumps if "\ntarget triple" in dump)


def attention(cache, targets):
    """Have Triton compile a small attention kernel for each (GPU, wave size). It gives each one's LDS and files."""
    return _ask("attention", targets, TRITON_CACHE_DIR=str(cache))[0]
