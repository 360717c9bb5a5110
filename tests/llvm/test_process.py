"""Children end with whoever waits for them, and the way that they end is told truly."""

import os
import signal
import subprocess
import sys
import tempfile

import pytest
from conftest import ROOT
from processes import eventually, has_ended

import ldsviz
from ldsviz.llvm import process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
LIMITS = ldsviz.Limits()


def sleeper(file):
    """A child with a child of its own, whose number it writes to the file."""
    return ["sh", "-c", 'sleep 300 & echo $! > "$0.part"; mv "$0.part" "$0"; wait', str(file)]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_child_outlives_its_parent(name, tmp_path):
    file = tmp_path / "pid"
    code = f"""
import signal
from ldsviz.support.limits import Limits
from ldsviz.llvm.process import run, workers
signal.signal(signal.SIGHUP, signal.SIG_DFL)
with workers(1) as pool:
    pool.submit(run, {sleeper(file)}, b"", Limits(), "waiting").result()
"""
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as parent:
        assert eventually(file.exists)
        assert not has_ended(file)
        parent.send_signal(getattr(signal, name))
    assert eventually(lambda: has_ended(file))


def test_an_interrupt_ends_the_children_of_nested_pools_and_drops_waiting_tasks(tmp_path):
    file = tmp_path / "pid"

    def task():
        with process.workers(1) as inner:
            inner.submit(process.run, sleeper(file), b"", LIMITS, "waiting").result()

    with pytest.raises(KeyboardInterrupt), process.workers(1) as pool:
        running = pool.submit(task)
        waiting = pool.submit(task)
        assert eventually(file.exists)
        raise KeyboardInterrupt
    assert "was stopped" in str(running.exception())
    assert waiting.cancelled()
    assert eventually(lambda: has_ended(file))
    assert process.run(["echo", "next"], b"", LIMITS, "echoing") == b"next\n"


def test_a_killed_child_says_nothing_against_the_file():
    with pytest.raises(process.Failure, match="reading was ended from outside by SIGKILL") as caught:
        process.run(["sh", "-c", "kill -s KILL $$"], b"", LIMITS, "reading")
    assert isinstance(caught.value, process.CutShort)
    assert "corrupt" not in str(caught.value)


def test_an_unwritable_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(ldsviz.Error, match="cannot write a temporary file.*TMPDIR"):
        process.run(["true"], b"", LIMITS, "waiting")
    with pytest.raises(ldsviz.Error, match="TMPDIR"):
        process.scratch_folder()
