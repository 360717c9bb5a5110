"""A command compiles a source's assembly beside its IR."""

import os
import shlex
import signal
import subprocess
import sys

import oracle
import pytest
from conftest import ROOT
from processes import eventually, has_ended

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell")
SOURCE = "__global__ void k(int *v) { __shared__ int a[64]; a[v[0]] = 1; __syncthreads(); v[1] = a[v[2]]; }\n"


def arguments(folder, for_ir=":", for_assembly=":"):
    """Those of a report whose clang first runs these shell commands, in `folder`."""
    clang = folder / "clang"
    clang.write_text(f"""#!/bin/sh
cd {shlex.quote(str(folder))}
case "$*" in
  *-emit-llvm*) {for_ir} ;;
  *-ferror-limit=0*) {for_assembly} ;;
esac
exec {shlex.quote(str(oracle.program("clang-22")))} "$@"
""")
    clang.chmod(0o755)
    (folder / "k.hip").write_text(SOURCE)
    return ["report", folder / "k.hip", "--target", "gfx942", "--rocm", "none", "--clang", clang]


def test_the_assembly_is_compiled_once_and_does_not_wait_for_the_ir(cli, tmp_path):
    until_it_starts = "until [ -e compiles ]; do sleep 0.1; done"
    status, out, _ = cli(*arguments(tmp_path, until_it_starts, "echo one >> compiles"), "--timeout", 30)
    assert (status, "Sizes confirmed by clang 22" in out) == (0, True)
    assert (tmp_path / "compiles").read_text() == "one\n"


@pytest.mark.parametrize("flag", ["--no-measure", "--no-confirm"])
def test_no_assembly_is_compiled_where_registers_are_left_out(flag, cli, tmp_path):
    assert cli(*arguments(tmp_path, for_assembly="touch compiled"), flag)[0] == 0
    assert not (tmp_path / "compiled").exists()


def test_its_time_limit_leaves_registers_unknown_with_no_second_try(cli, tmp_path):
    slow = arguments(tmp_path, for_assembly="echo one >> compiles; sleep 300")
    status, out, err = cli(*slow, "--confirm-timeout", 2)
    assert (status, "at most" in out, "more than 2 s" in out + err) == (0, True, True)
    assert (tmp_path / "compiles").read_text() == "one\n"


def test_an_interrupt_ends_the_wait_for_it(tmp_path):
    slow = arguments(tmp_path, for_assembly="echo $$ > pid; exec sleep 300")
    code = f"""
import pathlib, signal, sys
from ldsviz.cli import main
from ldsviz.inputs import head_start
signal.signal(signal.SIGINT, signal.default_int_handler)
find = head_start.find
head_start.find = lambda *key: pathlib.Path({str(tmp_path / "waiting")!r}).touch() or find(*key)
main(sys.argv[1:])
"""
    command = subprocess.Popen([sys.executable, "-c", code, *slow], cwd=ROOT)
    try:
        assert eventually(lambda: (tmp_path / "waiting").exists() and (tmp_path / "pid").exists())
        command.send_signal(signal.SIGINT)
        assert eventually(lambda: command.poll() is not None)
    finally:
        command.kill()
        command.wait()
    assert eventually(lambda: has_ended(tmp_path / "pid"))
