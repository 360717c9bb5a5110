from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest

from ldsviz.cli import main

matplotlib.use("agg")
ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
HOSTILE = "</script><b>$x^$"


def sweep(cases, quick):
    """Parameters for a test, of which all but the first `quick` are marked as thorough."""
    cases = list(cases)
    return cases[:quick] + [pytest.param(case, marks=pytest.mark.thorough) for case in cases[quick:]]


def lds(name, type, more=""):
    return f'@"{name}" = internal addrspace(3) global {type} poison{more}\n'


def function(name, *steps, kernel=False, attributes=""):
    """Each step is "name()" for a call, an instruction if it starts with a space, or else a variable to store to."""
    lines = [
        step
        if step[0] == " "
        else f' call void @"{step[:-2]}"()'
        if step.endswith("()")
        else f' store volatile i8 1, ptr addrspace(3) @"{step}"'
        for step in steps
    ]
    return "\n".join([f'define {"amdgpu_kernel " * kernel}void @"{name}"() {attributes} {{', *lines, " ret void\n}\n"])


def kernel(name, *steps, attributes=""):
    return function(name, *steps, kernel=True, attributes=attributes)


def sizes(lowering):
    return lowering.summary["lds_bytes"].to_dict()


def offsets(lowering, name):
    return dict(lowering.slots.query("kernel == @name")[["variable", "offset"]].values)


HOSTILE_IR = lds(HOSTILE, "[40 x i8]") + function("f" + HOSTILE, HOSTILE) + kernel("=k" + HOSTILE, f"f{HOSTILE}()")


@pytest.fixture
def cli(capfd):
    """Run a command, and give its status, output and messages."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capfd.readouterr()

    return run


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
