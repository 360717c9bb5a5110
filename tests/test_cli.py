import csv
import io
import json
import shutil
import subprocess
import sys

import oracle
import pytest
from conftest import DATA, HOSTILE, HOSTILE_IR, ROOT

SMALL, STAIRS = DATA / "shared-helper.ll", DATA / "staircase.ll"


def contains(new, old):
    """Everything in `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and contains(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(contains, new, old)) if isinstance(old, list) else new == old


def test_json_keeps_schema_1(cli):
    status, out, _ = cli("report", SMALL, "--format", "json")
    assert status == 0
    assert contains(json.loads(out), json.loads((ROOT / "tests/programs/schema-1.json").read_text()))


def test_table_and_csv(cli):
    status, out, err = cli("report", STAIRS, "--target", "gfx900", "--workgroup-size", 64)
    assert (status, "gfx900, workgroups of 64" in out, "Dynamic LDS" in err) == (0, True, True)
    rows = csv.DictReader(io.StringIO(cli("report", SMALL, "--format=csv", "--strategy=module", "--no-super-align")[1]))
    assert {row["kernel"]: row["lds_bytes"] for row in rows} == {"k0": "85", "k1": "84", "k2": str(84 + 48)}


def test_names_stay_text(cli, tmp_path):
    (path := tmp_path / "k.ll").write_text(HOSTILE_IR.replace("=k", "=\\1B[2Jk"))
    assert next(csv.DictReader(io.StringIO(cli("report", path, "--format=csv")[1])))["label"] == "'=\\x1b[2Jk" + HOSTILE
    assert "\x1b" not in cli("report", path)[1]
    assert "<b>" not in cli("report", path, "--format=markdown")[1]


def test_budgets_name_the_kernels(cli):
    assert cli("report", STAIRS, "--max-lds", 16388, "--min-waves", 3)[0] == 0
    for budget in (["--max-lds", 16384], ["--min-waves", 4]):
        for command in ("report", "survey"):
            status, out, err = cli(command, STAIRS, *budget)
            broken = [line for line in err.splitlines() if "budget" in line]
            assert (status, len(broken), "just_over" in broken[0], "rounded" in out) == (1, 1, True, True)


def test_check(cli):
    assert cli("check", SMALL)[0] == 0
    status, out, _ = cli("check", SMALL, "--order", "size")
    assert (status, "no such policy" in out) == (1, True)


def test_lower_writes_ir_and_never_over_its_input(cli, tmp_path):
    source = shutil.copy(SMALL, tmp_path)
    assert cli("lower", source, "--strategy", "table", "-o", tmp_path / "out.ll")[0] == 0
    assert oracle.sizes((tmp_path / "out.ll").read_text()) == {"k0": 68, "k1": 84, "k2": 68}
    assert cli("lower", source, "-o", source)[0] == cli("lower", source, "-o", tmp_path / "no/such/folder")[0] == 2
    assert (tmp_path / SMALL.name).read_text() == SMALL.read_text()


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown"])
@pytest.mark.parametrize(
    ("arguments", "figure"),
    [
        (["why", SMALL, "--kernel", "k1", "--resize", "tile=100"], "100"),
        (["inside", SMALL, "--variable", "bins"], "48"),
        (["advice", STAIRS], "16380"),
        (["compare", SMALL, "--over", "llvm"], "144"),
        (["diff", SMALL, "--new-strategy", "module"], "144"),
        (["diff", SMALL, SMALL, "--cut", "k1", "stage"], "-76"),
        (["survey", SMALL, STAIRS, "--jobs", 2], "13100"),
        (["check", SMALL], "96"),
    ],
)
def test_commands(cli, arguments, figure, format):
    status, out, _ = cli(*arguments, "--format", format)
    assert (status, figure in out) == (0, True)
    assert format != "json" or json.loads(out)["schema"] == 1


def test_diff_draws(cli, tmp_path):
    assert cli("diff", SMALL, "--new-llvm", 14, "--plot", tmp_path / "d.png")[0] == 0
    assert (tmp_path / "d.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["report"],
        ["why", SMALL, "--kernel", "x"],
        ["report", SMALL, "--workgroup-size", 0],
        ["report", SMALL, "--clang-flags='", "--target=x"],
        ["survey", "absent"],
        ["lab", "absent"],
    ],
)
def test_bad_usage(cli, arguments):
    status, out, err = cli(*arguments)
    assert (status, out, "error" in err) == (2, "", True)


def test_standard_input():
    run = subprocess.run(
        [sys.executable, "-m", "ldsviz", "report", "-", "--format=json"], input=SMALL.read_bytes(), capture_output=True
    )
    assert [kernel["lds_bytes"] for kernel in json.loads(run.stdout)["kernels"]] == [68, 96, 80]


def test_import_and_help_load_no_display_library():
    run = subprocess.run([sys.executable, "-X", "importtime", "-m", "ldsviz", "--help"], capture_output=True, text=True)
    loaded = {line.split("|")[-1].strip().partition(".")[0] for line in run.stderr.splitlines()}
    assert "ldsviz" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "IPython", "pygraphviz", "llvmlite"}
