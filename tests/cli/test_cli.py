import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys

import oracle
import pytest
from artifacts import bundle, code_object, database
from conftest import DATA, HOSTILE, HOSTILE_IR, ROOT, function, kernel, lds, sweep
from processes import eventually, has_ended

from ldsviz.cli import parse
from ldsviz.core.lowering import variables

SMALL, STAIRS = DATA / "shared-helper.ll", DATA / "staircase.ll"


def contains(new, old):
    """Everything in `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and contains(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(contains, new, old)) if isinstance(old, list) else new == old


def test_json_keeps_schema_1(cli):
    status, out, _ = cli("report", SMALL, "--format", "json", "--no-measure")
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


def test_a_budget_fails_on_what_was_not_read(cli, tmp_path):
    def statuses(*arguments):
        return cli(*arguments, "--max-lds", 99)[0], cli(*arguments, "--max-lds", 99, "--allow-unread")[0]

    assert statuses("survey", "nope1", "nope2") == statuses("survey", tmp_path) == (1, 0)
    (tmp_path / "idle.ll").write_text(function("f"))
    assert statuses("survey", tmp_path) == statuses("report", tmp_path / "idle.ll") == (1, 0)
    (tmp_path / "idle.ll").unlink()
    (tmp_path / "k.co").write_bytes(code_object(tmp_path, "gfx942"))
    (tmp_path / "host.ll").write_text('target triple = "x86_64-unknown-linux-gnu"\n' + function("f"))
    status, out, _ = cli("survey", tmp_path, "--max-lds", 99)
    assert (status, out.startswith("1 kernel in 2 files; 0 could not be read")) == (0, True)
    assert statuses("survey", tmp_path, "--target=gfx90a") == (1, 0)
    (tmp_path / "cut.co").write_bytes(b"\x7fELF")
    assert statuses("survey", tmp_path) == (1, 0)
    assert cli("survey", tmp_path)[0] == 0
    assert cli("survey", tmp_path, "--max-lds", 3, "--allow-unread")[0] == 1


@pytest.mark.parametrize("command", ["report", "survey", "diff"])
def test_a_budget_checks_every_gpu(command, cli, tmp_path):
    entries = {"gfx1030": code_object(tmp_path, "gfx1030"), "gfx942": code_object(tmp_path, "gfx942", size=32768)}
    path = tmp_path / "fat.hipfb"
    path.write_bytes(bundle(entries))
    status, _, err = cli(command, path, "--min-waves", 4)
    assert (status, "k on gfx942 runs 2 waves" in err) == (1, True)
    assert cli(command, path, "--min-waves", 4, "--target=gfx1030")[0] == 0


@pytest.mark.parametrize("command", ["report", "survey"])
def test_an_unknown_gpu_has_bytes_to_check_and_no_waves(command, cli, tmp_path):
    path = tmp_path / "old.co"
    path.write_bytes(code_object(tmp_path, "gfx700"))
    assert cli(command, path, "--min-waves", 1)[0] == 1
    assert [cli(command, path, "--dynamic-lds", 16, "--max-lds", most)[0] for most in (19, 20)] == [1, 0]


@pytest.mark.parametrize("command", ["report", "survey"])
def test_a_budget_takes_the_larger_of_the_model_and_llvm(command, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(variables, "super_aligned", lambda variable: 16384)  # a model that is too high
    path = tmp_path / "k.ll"
    path.write_text(lds("a", "[16 x i8]") + lds("b", "[16 x i8]") + kernel("k", "a", "b"))
    status, _, err = cli(command, path, "--max-lds", 32, "--min-waves", 4)
    assert status == 1
    assert f"k may take {16384 + 16} bytes" in err
    assert "k may run 3 waves" in err


def test_a_budget_takes_the_top_of_an_open_size(cli, tmp_path):
    """Past a branch, the model cannot tell which LLVM 12 places first: 8 + 1 bytes, or 1 + 7 + 8."""
    branch = " %c = load volatile i1, ptr addrspace(1) null", " br i1 %c, label %yes, label %no"
    path = tmp_path / "k.ll"
    path.write_text(lds("a", "i8") + lds("b", "i64") + kernel("k", *branch, " yes:", "a", " ret void", " no:", "b"))
    status, _, err = cli("report", path, "--llvm=12", "--max-lds=15")
    assert (status, "k may take 16 bytes" in err) == (1, True)


DOUBTS = {
    "dynamic LDS of unknown size": "@v = external addrspace(3) global [0 x i8]\n" + kernel("k", "v"),
    "functions defined elsewhere": "declare void @f()\n" + kernel("k", "f()"),
    "private arrays that move": kernel("k", " %a = alloca [9 x i32], addrspace(5)"),
    "the workgroup size is assumed": lds("v", "[16384 x i8]") + kernel("k", "v"),  # 64 threads would run 1 wave
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_budget_says_what_it_assumes_and_can_refuse_to(doubt, cli, tmp_path):
    (tmp_path / "k.ll").write_text(DOUBTS[doubt])
    command = "report", tmp_path / "k.ll", "--target=gfx90a", "--no-confirm", "--vgprs=8", "--min-waves=4"
    status, _, err = cli(*command)
    assert (status, doubt in err) == (0, True)
    status, _, err = cli(*command, "--fail-on-unknown")
    assert (status, [doubt in line for line in err.splitlines() if "budget:" in line]) == (1, [True])


def test_no_output_replaces_a_file_that_is_read(cli, tmp_path):
    tree = tmp_path / "tree"
    tree.mkdir()
    shutil.copy(SMALL, tree / "a.ll")
    shutil.copy(SMALL, tmp_path / "outside.ll")
    (tree / "in.ll").symlink_to(tmp_path / "outside.ll")
    (tmp_path / "soft").symlink_to(tree / "a.ll")
    (tmp_path / "hard").hardlink_to(tree / "a.ll")
    (tree / "a.json").write_text(json.dumps({"name": "k0", "shared": 4, "num_warps": 4}))
    commands = database(tmp_path, {"k.hip": ("", "__global__ void k() {}")})
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    attempts = [("survey", tree, "-o", tmp_path / name) for name in ("tree/a.ll", "soft", "hard", "outside.ll")]
    attempts += [
        ("report", tree / "a.ll", "--format=json", "-o", tree / "a.json"),
        ("diff", SMALL, tree, "--plot", tree / "a.ll"),
        ("survey", commands, "-o", tmp_path / "k.hip"),
    ]
    for attempt in attempts:
        status, _, err = cli(*attempt)
        assert (status, "this is an input file" in err) == (2, True), attempt
    assert {path: path.read_bytes() for path in before} == before
    assert cli("diff", SMALL, "-o", tmp_path / "d.png", "--plot", tmp_path / "d.png")[0] == 2


def test_a_survey_may_replace_its_own_earlier_result(cli, tmp_path):
    (tmp_path / "k.co").write_bytes(code_object(tmp_path, "gfx942"))
    for _ in range(2):
        assert cli("survey", tmp_path, "--format=json", "-o", tmp_path / "k.json")[:2] == (0, "")


def test_files_may_follow_flags(cli):
    status, out, _ = cli("survey", SMALL, "--no-confirm", STAIRS, "--jobs", 1, DATA / "tables.ll")
    assert (status, out.startswith("10 kernels in 3 files")) == (0, True)


def test_an_output_s_name_does_not_choose_its_format_in_silence(cli, tmp_path):
    status, _, err = cli("report", SMALL, "--no-confirm", "-o", tmp_path / "page.html")
    assert (status, "give --format html" in err) == (0, True)


def test_control_characters_reach_no_terminal_or_csv(cli, tmp_path):
    path = tmp_path / "\x1b[2J.ll"
    path.write_text(lds("v\\1B", "i32") + kernel("k\\1B\\07", "v\\1B"))
    for arguments in [
        ("survey", tmp_path, "absent\x1b", "--max-lds=1"),
        ("diff", tmp_path, "--new-dynamic-lds=65536", "--fail-on-regression", "--format=markdown"),
        ("survey", path, "--format=csv"),
        ("diff", path, "--drop=v\x1b"),
        ("why", path, "--kernel=x\x1b"),
        ("report", path, "-o", tmp_path / "\x1b/x"),
        ("report", path, "--x\x1b"),
    ]:
        _, out, err = cli(*arguments, "--no-confirm")
        assert "\\x1b" in out + err
        assert not {"\x1b", "\x07"} & set(out + err), arguments


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_an_interrupt_stops_a_survey_and_its_compiler(tmp_path):
    started = tmp_path / "pid"
    clang = tmp_path / "clang"
    clang.write_text(
        f"""#!/bin/sh
case "$*" in *--version*|*-print-*) exec {oracle.program("clang-22")} "$@";; esac
echo $$ > {started}.$$; mv {started}.$$ {started}; exec sleep 300
"""
    )
    clang.chmod(0o755)
    (tmp_path / "k.cl").write_text("kernel void k(global int *p) { *p = 1; }")
    code = (
        "import signal, sys; signal.signal(2, signal.default_int_handler); import ldsviz.cli as c; sys.exit(c.main())"
    )
    command = [sys.executable, "-c", code, "survey", tmp_path / "k.cl", "--measure", "--clang", clang]
    with subprocess.Popen(command, stderr=subprocess.PIPE, cwd=ROOT) as survey:
        assert eventually(started.exists)
        survey.send_signal(signal.SIGINT)
        assert survey.wait(60) == 130
        assert b"Traceback" not in survey.stderr.read()
    assert eventually(lambda: has_ended(started))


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


def cells_of(out, format):
    """A command's rows, each from a column's name to its text."""
    if format == "json":
        assert json.loads(out)["schema"] == 1
        return [{column: str(value) for column, value in row.items()} for row in json.loads(out)["rows"]]
    if format == "csv":
        return list(csv.DictReader(io.StringIO(out)))
    if format == "markdown":
        lines = [line.replace("\\", "")[2:-2].split(" | ") for line in out.splitlines() if line.startswith("|")]
        return [dict(zip((name.replace(" ", "_") for name in lines[0]), line, strict=True)) for line in lines[2:]]
    rows = []
    for heading, *lines in (paragraph.splitlines() for paragraph in out.split("\n\n")):
        columns = list(re.finditer(r"\S+(?: \S+)*", heading))
        for line in lines:
            cells = list(re.finditer(r"\S+(?: \S+)*", line))
            aligned = [(head, cell) for head in columns for cell in cells if {*head.span()} & {*cell.span()}]
            rows.append({head[0].replace(" ", "_"): cell[0] for head, cell in aligned})
    return rows


@pytest.mark.parametrize("format", sweep(["table", "json", "csv", "markdown"], quick=2))
@pytest.mark.parametrize(
    ("arguments", "row"),
    [
        (["why", SMALL, "--kernel", "k1", "--resize", "tile=100"], {"label": "tile", "bytes": "100"}),
        (["inside", SMALL, "--variable", "bins"], {"member": "bins", "size": "48"}),
        (["compare", SMALL, "--over", "llvm"], {"lowering": "LLVM 13", "label": "k2", "lds_bytes": "144"}),
        (["diff", SMALL, "--new-strategy", "module"], {"label": "k2", "new_bytes": "144"}),
        (["diff", SMALL, SMALL, "--cut", "k1", "stage"], {"label": "k1", "delta_bytes": "-76"}),
        (["survey", SMALL, STAIRS, "--jobs", 2], {"label": "rounded", "lds_bytes": "13100"}),
        (["check", SMALL], {"label": "k1", "llvm_bytes": "96"}),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_commands(cli, arguments, row, format):
    status, out, _ = cli(*arguments, "--format", format)
    assert status == 0
    assert any(row.items() <= cells.items() for cells in cells_of(out, format)), out


@pytest.mark.parametrize("format", sweep(["table", "json", "csv", "markdown"], quick=2))
def test_advice_in_each_format(cli, format):
    """A kernel of 16388 bytes is 4 over a stair."""
    status, out, _ = cli("advice", STAIRS, "--kernel=just_over", "--format", format)
    assert (status, "hrink exact from 16384 to 16380 bytes" in out) == (0, True)
    if format in ("json", "csv"):
        (row,) = [row for row in cells_of(out, format) if row["kind"] == "resize"]
        assert (row["lds_bytes"], row["waves_per_simd"]) == ("16384", "4")


@pytest.mark.parametrize(("suffix", "magic"), [("png", b"\x89PNG"), ("PDF", b"%PDF"), ("svg", b"<?xml")])
def test_diff_draws(cli, tmp_path, suffix, magic):
    assert cli("diff", SMALL, "--new-llvm", 14, "--no-confirm", "--plot", tmp_path / f"d.{suffix}")[0] == 0
    assert (tmp_path / f"d.{suffix}").read_bytes().startswith(magic)


def test_a_diff_as_a_page_and_designs_as_a_plot(cli, tmp_path):
    status, out, _ = cli("diff", STAIRS, "--resize=exact=65540", "--no-confirm", "--format=html")
    assert (status, out.lower().startswith("<!doctype html"), "no longer fits" in out) == (0, True, True)
    assert cli("survey", SMALL, "--over=order", "--no-confirm", "--plot", tmp_path / "s.svg")[0] == 0
    assert "optimal" in (tmp_path / "s.svg").read_text()
    assert cli("survey", SMALL, "--plot", tmp_path / "s.svg")[0] == 2


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["report"],
        ["why", SMALL, "--kernel", "x"],
        ["report", SMALL, "--workgroup-size", 0],
        ["report", SMALL, "--clang-flags='", "--target=x"],
        ["survey", "absent"],
        ["survey", SMALL, "--jobs=0"],
        ["report", "~nobody/a.ll"],
        ["diff", "~nobody/a.ll", SMALL],
        ["sweep", SMALL, "-DTILE"],
        ["sweep", "-", "-DTILE=1"],
        ["lab", "absent"],
    ],
)
def test_bad_usage(cli, arguments):
    status, out, err = cli(*arguments)
    assert (status, out, "error" in err) == (2, "", True)


PHASES = """
kernel void __attribute__((reqd_work_group_size(32, 1, 1))) k(global int *out) {
    local int a[32 * STRIDE], b[64];
    int i = __builtin_amdgcn_workitem_id_x();
    a[i * STRIDE] = out[i];
    BARRIER;
    int first = a[31 - i];
    BARRIER;
    b[i] = first;
    BARRIER;
    out[i] = b[63 - i];
}
""".replace("BARRIER", "barrier(CLK_LOCAL_MEM_FENCE)")


def test_commands_that_look_inside_a_kernel(cli, tmp_path):
    oracle.program("clang-22")
    source = tmp_path / "k.cl"
    source.write_text(PHASES)

    def rows(command, *arguments):
        status, out, err = cli(command, source, "--target=gfx90a", "--no-confirm", "--format=json", *arguments)
        assert status == 0, err
        return json.loads(out)["rows"]

    stride = "--clang-flags=-DSTRIDE=32"  # each of 32 lanes has its own word of bank 0
    worst = max(rows("banks", stride, "--kernel=k"), key=lambda row: row["ways"])
    assert [worst[name] for name in ("kernel", "line", "kind", "bytes", "ways")] == ["k", 5, "store", 4, 32]
    assert {"variable", "conflict_cycles", "evidence"} < set(worst)
    out = cli("lifetimes", source, stride, "--kernel=k", "--format=json")[1]
    names = [row["variable"] for row in json.loads(out)["rows"]]
    assert rows("why", stride, "--kernel=k", "--share", ",".join(names))[0]["bytes"] == 32 * 32 * 4
    assert rows("diff", stride, "--share", ",".join(names))[0]["delta_bytes"] == -64 * 4
    swept = rows("sweep", "-D", "STRIDE=1<<1,33")
    assert [(row["STRIDE"], row["lds_bytes"], row["worst_ways"]) for row in swept] == [
        ("1<<1", (32 * 2 + 64) * 4, 2),
        (33, (32 * 33 + 64) * 4, 1),
    ]
    for command, flag in [("banks", "--kernel=k"), ("lifetimes", "--kernel=k"), ("sweep", "-DOTHER=1")]:
        assert cli(command, source, stride, flag, "--plot", tmp_path / f"{command}.png")[0] == 0
        assert (tmp_path / f"{command}.png").read_bytes().startswith(b"\x89PNG")
    assert cli("sweep", source, "-DSTRIDE=)")[0] == 2


def test_labels_with_commas_stay_whole():
    args = parse(["report", "k.ll", "--share", "scan<int, 4>::a, sort[int, 8]::b,c"])
    assert args.share == [["scan<int, 4>::a", "sort[int, 8]::b", "c"]]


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
