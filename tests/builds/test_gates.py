"""No gate passes on what it did not see."""

import json
import shutil

import oracle
import pytest
from artifacts import HIP, clang, code_object, database, llc
from conftest import ROOT, kernel, lds, sweep

import ldsviz

STRICT = "--fail-on-unknown"
BUDGET = "--max-lds=16384", STRICT
REGRESSION = "--fail-on-regression"
QUICK = "--target=gfx942", "--rocm=none", "--no-confirm"
SCAN = "__global__ void scan(int i) { extern __shared__ volatile int s[]; s[i] = 1; }\n"
TILE = "__global__ void k(int i) { __shared__ volatile char s[N]; s[i] = 1; }\n"
PROGRAMS = ROOT / "tests/programs"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    oracle.program("clang-22")
    monkeypatch.chdir(tmp_path)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", ["k.o", "k.s", "k.log"])
def test_compiled_code_cannot_rule_dynamic_lds_out(name, cli, tmp_path):
    text = lds("v", "i32") + kernel("k", "v")
    if name == "k.log":
        write(tmp_path / name, llc(text, tmp_path / ".k.s", "gfx942", "-pass-remarks-analysis=.*"))
    else:
        llc(text, tmp_path / name, "gfx942")
    status, _, err = cli("survey", name, *BUDGET)
    assert status == 1
    assert err.endswith(f"budget: dynamic LDS of unknown size is not counted for {name}: k; give --dynamic-lds\n")
    assert cli("survey", name, *BUDGET, "--dynamic-lds=0")[0] == cli("survey", name, "--max-lds=16384")[0] == 0
    assert cli("diff", name, name, REGRESSION, *BUDGET)[2].count("give --dynamic-lds") == 1


def test_compiled_opencl_lists_its_dynamic_lds(cli, tmp_path):
    code = "kernel void fixed(global int *p) { *p = 1; } kernel void open(local int *p) { *p = 1; }"
    flags = ["-x", "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-nogpulib", "-O2", "-c"]
    clang(*flags, write(tmp_path / "k.cl", code), "-o", "k.o")
    assumed = ldsviz.survey("k.o").set_index("kernel")["assumed"]
    assert assumed.str.contains("dynamic_lds").to_dict() == {"fixed": False, "open": True}


@pytest.mark.parametrize("how", sweep(["survey compile_commands.json", "report compile_commands.json", "survey ."], 1))
def test_a_launch_in_another_file_counts(how, cli, tmp_path):
    main = "__global__ void scan(int); int main() { scan<<<1, 256, 60000>>>(0); }"
    database(tmp_path, {"scan.hip": ("", SCAN + "void warm() { scan<<<1, 256, 64>>>(0); }"), "main.hip": ("", main)})
    if how == "survey .":
        (tmp_path / "compile_commands.json").unlink()
    status, _, err = cli(*how.split(), *QUICK, "--max-lds=16384")
    assert (status, "scan takes 60000 bytes" in err) == (1, True)


@pytest.mark.thorough
def test_no_gate_passes_on_an_entry_that_was_left_out(cli, tmp_path):
    path = database(tmp_path, {"k.hip": ("-DN=4", TILE + "int main() { k<<<1, 64>>>(0); }")})
    write(tmp_path / "omp.c", "void f() {\n#pragma omp target\n{}\n}")
    other = {"directory": str(tmp_path), "file": "omp.c", "command": "clang -fopenmp --offload-arch=gfx942 -c omp.c"}
    path.write_text(json.dumps([*json.loads(path.read_text()), other]))
    assert cli("report", path, *QUICK, "--format=json", "-o", "saved.json")[0] == 0
    for command in (["report", path], ["survey", path], ["diff", "saved.json", "saved.json"]):
        status, _, err = cli(*command, *QUICK, "--max-lds=16384")
        assert (status, "unread: " in err, "omp.c" in err) == (1, True, True), command
        assert cli(*command, *QUICK, "--max-lds=16384", "--allow-unread")[0] == 0


@pytest.mark.thorough
def test_two_programs_of_one_build_keep_their_launches_apart(tmp_path):
    sources = {f"{size}.hip": ("", f"{SCAN}int main() {{ scan<<<1, 64, {size}>>>(0); }}") for size in (64, 128)}
    path = database(tmp_path, sources | {"library.hip": ("", "void nothing() {}")})
    arguments = {"target": "gfx942", "rocm": "none"}
    assert ldsviz.survey(path, confirm=False, **arguments)["dynamic_lds"].dropna().tolist() == [64, 128]
    assert ldsviz.load(path, **arguments).lower(confirm=False).occupancy()["dynamic_lds"].tolist() == [64, 128]


@pytest.mark.parametrize(
    "command, other",
    [
        ("report", "void run(int); void go() { run(60000); }"),
        ("survey", "#ifndef __HIP_DEVICE_COMPILE__\nint x = <<<;\n#endif"),
    ],
    ids=["calls the wrapper", "cannot be read"],
)
@pytest.mark.thorough
def test_another_file_may_launch_what_the_one_with_main_does_not(command, other, cli, tmp_path):
    linkage = "static" if "<<<" in other else ""
    main = SCAN + linkage + " void run(int bytes) { scan<<<1, 64, bytes>>>(0); } int main() { run(64); }"
    path = database(tmp_path, {"main.hip": ("", main), "other.hip": ("", other)})
    assert cli(command, "main.hip", *QUICK, *BUDGET)[0] == 0
    status, _, err = cli(command, path, *QUICK, *BUDGET)
    assert (status, "give --dynamic-lds" in err) == (1, True)


@pytest.mark.thorough
def test_a_launch_of_unknown_size_beside_a_known_one_is_an_unknown_for_waves(cli, tmp_path):
    """With 8192 bytes, eight workgroups fit a CU: 8 waves for each SIMD at 256 threads, and 2 at 64."""
    write(tmp_path / "k.hip", TILE + "int main(int n, char **) { k<<<1, 256>>>(0); k<<<1, n>>>(0); }")
    arguments = "report", "k.hip", *QUICK, "--clang-flags=-DN=8192", "--vgprs=8", "--min-waves=4", STRICT
    status, _, err = cli(*arguments)
    assert (status, "give --workgroup-size" in err) == (1, True)
    assert cli(*arguments, "--workgroup-size=256")[0] == 0


def test_a_budget_holds_for_the_launches_that_are_not_shown(cli, tmp_path):
    write(tmp_path / "k.hip", TILE + "int main() { k<<<1, 256>>>(0);\n k<<<1, 64>>>(0); }")
    status, _, err = cli("report", "k.hip", *QUICK, "--clang-flags=-DN=8192", "--launch-number=1", "--min-waves=4")
    assert (status, "k may run 2 waves" in err) == (1, True)


@pytest.mark.thorough
def test_unknown_registers_and_an_assumed_gpu_are_unknowns_for_waves(cli, tmp_path):
    write(tmp_path / "k.hip", TILE + "int main() { k<<<1, 256>>>(0); }")
    arguments = "k.hip", "--rocm=none", "--clang-flags=-DN=4", "--min-waves=4", STRICT
    status, out, err = cli("survey", *arguments, "--no-measure")
    assert (status, "drop --no-measure" in err, "give --target" in err, "at most 8" in out) == (1, True, True, True)
    assert cli("survey", *arguments, "--target=gfx942")[0] == 0


WARM = SCAN + "void warm() { scan<<<1, 256, 64>>>(0); }"


def test_a_file_with_no_main_does_not_hold_all_launches_of_what_it_exports(cli, tmp_path):
    own = "namespace n { static " + WARM.replace("scan", "own") + " }"
    write(tmp_path / "k.hip", f"{WARM}\n{own}\n{TILE.replace('N', '4')} void go() {{ k<<<1, 64>>>(0); }}")
    status, _, err = cli("report", "k.hip", *QUICK, *BUDGET)
    assert (status, "another may launch scan with more" in err) == (1, True)
    assert cli("report", "k.hip", *QUICK, *BUDGET, "--dynamic-lds=64")[0] == 0


@pytest.mark.parametrize("compiler", sweep(["g++", "hipcc"], 1))
def test_a_launch_by_name_in_another_file_is_an_unknown(compiler, cli, tmp_path):
    path = database(tmp_path, {"k.hip": ("", WARM), "m.cpp": ("", "int main(int n) { hipModuleLaunchKernel(n); }")})
    path.write_text(path.read_text().replace("hipcc  -c m.cpp", f"{compiler} -c m.cpp"))
    status, _, err = cli("survey", path, *QUICK, *BUDGET)
    assert (status, "k.hip: scan; give --dynamic-lds" in err) == (1, True)
    assert ("launches in m.cpp are not read" in err) == (compiler == "g++")


def test_an_output_stands_only_for_one_source_and_only_if_it_has_kernels(tmp_path):
    write(tmp_path / "tree/scan.o", code_object(tmp_path, "gfx942"))
    write(tmp_path / "tree/tile.ll", 'target triple = "amdgcn-amd-amdhsa"\ndefine void @f() { ret void }')
    for name in ("a/scan.hip", "b/scan.hip", "tile.hip"):
        write(tmp_path / "tree" / name, SCAN)
    passed_over = ldsviz.survey("tree", confirm=False).attrs["passed_over"]
    assert passed_over == ["tree/a/scan.hip", "tree/b/scan.hip", "tree/tile.hip"]


def test_hidden_folders_of_the_build_are_read(tmp_path):
    for path in ("build/.libs/scan.o", "build/.git/old.o"):
        write(tmp_path / path, code_object(tmp_path, "gfx942"))
    assert ldsviz.survey("build")["file"].tolist() == ["build/.libs/scan.o"]


def test_a_folder_of_source_is_compiled(cli, tmp_path):
    for side, size in [("old", 8192), ("new", 32768)]:
        write(tmp_path / side / "src/k.cpp", f"#define N {size}\n{TILE}")
        write(tmp_path / side / "plain.cpp", "#include <absent>")
    status, out, err = cli("diff", "old", "new", *QUICK, REGRESSION)
    assert (status, out.startswith("1 of 1 kernel changed"), "falls from 8 to 2 waves" in err) == (1, True, True)


def test_a_folder_with_a_database_is_compiled_by_it(tmp_path):
    database(tmp_path, {"k.hip": ("-DN=48 --offload-arch=gfx1100", TILE)})
    write(tmp_path / "unlisted.hip", TILE)
    table = ldsviz.survey(".", rocm="none", confirm=False)
    assert table[["target", "lds_bytes"]].values.tolist() == [["gfx1100", 48]]
    assert table.attrs["passed_over"] == ["unlisted.hip"]


def test_source_beside_outputs_is_named_and_an_unknown_if_nothing_was_built_of_it(cli, tmp_path):
    write(tmp_path / "tree/libx_la-scan.o", code_object(tmp_path, "gfx942"))
    write(tmp_path / "tree/scan.hip", SCAN)
    arguments = "survey", "tree", *BUDGET, "--dynamic-lds=0"
    status, out, _ = cli(*arguments)
    assert (status, "1 source file beside" in out, "tree/scan.hip" in out) == (0, True, True)
    write(tmp_path / "tree/big.hip", TILE)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "tree/link").symlink_to(tmp_path / "elsewhere")
    status, _, err = cli(*arguments)
    assert (status, "named after tree/big.hip and tree/link;" in err) == (1, True)


# Diffs


def test_a_symbol_that_moves_to_another_file_is_the_same_kernel(tmp_path):
    write(tmp_path / "old/kernels.o", code_object(tmp_path, "gfx942", size=2048))
    write(tmp_path / "new/scan.o", code_object(tmp_path, "gfx942", size=60000))
    [row] = ldsviz.diff("old", "new").regressions.to_dict("records")
    assert (row["old_waves"], row["new_waves"], "was in kernels.o" in row["cause"]) == (8, 1, True)


@pytest.mark.parametrize("command", ["survey", "report"])
@pytest.mark.thorough
def test_the_ci_job_of_the_manual(command, cli, tmp_path):
    """The baseline is saved in one checkout and used in another, and both files define a kernel of one name."""
    for checkout, size in [("mine", 64), ("ci", 60000)]:
        (tmp_path / checkout).mkdir()
        sizes = {"a.hip": 32, "b.hip": size}
        launch = "static " + SCAN + "void RUN() { scan<<<1, 256, N>>>(0); }"
        database(tmp_path / checkout, {name: (f"-DN={n} -DRUN={name[0]}", launch) for name, n in sizes.items()})
    flags = *QUICK, "--vgprs=8"
    assert cli(command, "mine/compile_commands.json", *flags, "--format=json", "-o", "base.json")[0] == 0
    status, out, err = cli("diff", "base.json", "ci/compile_commands.json", *flags, REGRESSION, STRICT)
    assert (status, out.startswith("1 of 2 kernels changed"), err.count("regression:")) == (1, True, 1)
    assert "b.hip: scan falls from 8 to 1 wave: dynamic LDS from 64 B to 60000 B" in err


def test_growth_that_loses_waves_at_another_workgroup_size_is_an_unknown(cli, tmp_path):
    for name, size in [("old.o", 256), ("little.o", 512), ("much.o", 8192)]:
        write(tmp_path / name, code_object(tmp_path, "gfx942", size=size))
    flags = REGRESSION, "--dynamic-lds=0"
    status, _, err = cli("diff", "old.o", "much.o", *flags, STRICT)
    assert (status, "regression: the workgroup size is assumed for k" in err) == (1, True)
    assert cli("diff", "old.o", "much.o", *flags)[0] == cli("diff", "old.o", "little.o", *flags, STRICT)[0] == 0
    assert cli("diff", "old.o", "much.o", *flags, STRICT, "--workgroup-size=256")[0] == 0


@pytest.mark.thorough
def test_a_workgroup_that_is_no_longer_constant_may_lose_waves(cli, tmp_path):
    """With 8192 bytes, a kernel runs 8 waves at 256 threads and 2 at 64."""
    for name, threads in [("old.hip", "256"), ("new.hip", "n")]:
        write(tmp_path / name, f"#define N 8192\n{TILE}int main(int n, char **) {{ k<<<1, {threads}>>>(0); }}")
    status, _, err = cli("diff", "old.hip", "new.hip", *QUICK, "--vgprs=8", REGRESSION, STRICT)
    assert (status, "at another it loses waves" in err) == (1, True)


def test_a_static_kernel_of_relocatable_code_is_the_same_in_another_checkout(tmp_path):
    for side, size in [("mine", 64), ("ci", 60000)]:
        write(tmp_path / side / "k.hip", f"#define N {size}\nstatic {TILE}")
    diff = ldsviz.diff("mine", "ci", flags="-fgpu-rdc", target="gfx942", rocm="none", confirm=False)
    assert diff.kernels[["old_bytes", "new_bytes", "status"]].values.tolist() == [[64, 60000, "loses waves"]]


def test_the_caveats_of_an_added_kernel_and_of_an_assumed_gpu():
    old = lds("v", "[1 x i8]") + kernel("k", "v")
    new = old.replace("[1 x", "[2 x") + "@pool = external addrspace(3) global [0 x i8]\n" + kernel("added", "pool")
    diff = ldsviz.diff(*(ldsviz.parse(text).lower(confirm=False) for text in (old, new)))
    assert "changed: 1 byte more" in diff.headline
    assert diff.kernels.at["added", "cause"] == "new, plus dynamic LDS of unknown size"
    assert {(note.kind, *sorted(note.kernels)) for note in diff.caveats} == {
        ("launch", "added"),
        ("GPU", "added", "k"),
    }


@pytest.mark.thorough
def test_a_diff_says_which_conflicts_were_cured_or_brought():
    """Lane x of 32 reads word 32 x, all in one bank. A pad or a swizzle spreads them over the 32 banks."""

    def lowered(width, column):
        body = f"__shared__ volatile int t[32][{width}]; int x = threadIdx.x; *out = t[x][{column}];"
        code = f"__global__ void k(int *out) {{ {body} }} int main() {{ k<<<1, 32>>>(0); }}"
        return ldsviz.parse(code, target="gfx90a", rocm="none").lower(confirm=False)

    plain, padded, swizzled = lowered(32, 0), lowered(33, 0), lowered(32, "x")
    for old, new, right in [
        (plain, padded, ["grows", 32, 1, "cures the 32-way conflict in the load of k::t"]),
        (plain, swizzled, ["fewer conflicts", 32, 1, "cures the 32-way conflict"]),
        (swizzled, plain, ["more conflicts", 1, 32, "brings the 32-way conflict"]),
    ]:
        diff = ldsviz.diff(old, new)
        assert diff.changed[["status", "old_ways", "new_ways"]].values.tolist() == [right[:3]]
        assert right[3] in str(diff)


@pytest.mark.thorough
def test_registers_show_in_a_diff_and_a_survey(cli, tmp_path):
    for name, last in [("old.ll", 7), ("new.ll", 199)]:
        write(tmp_path / name, kernel("k", f' call void asm sideeffect "", "~{{v{last}}}"()'))
    status, out, err = cli("diff", "old.ll", "new.ll", "--target=gfx942", REGRESSION)
    assert (status, "new vgprs" in out, "falls from 8 to 2 waves: vgprs from 8 to 200" in err) == (1, True, True)
    assert "vgprs" in cli("survey", "new.ll", "--target=gfx942")[1].splitlines()[2]
    uncounted = ldsviz.diff(ldsviz.load("new.ll").lower(), ldsviz.load("new.ll").lower(measure=False))
    assert uncounted.changed.empty


@pytest.mark.parametrize("kind", ["survey", "report"])
@pytest.mark.thorough
def test_the_upgrade_alone_is_no_regression(kind, cli, tmp_path):
    """Version 0.1.0 wrote these of upgrade.hip, with the flags used here."""
    baseline = PROGRAMS / f"upgrade-{kind}-0.1.0.json"
    new = write(tmp_path / "upgrade.hip", (PROGRAMS / "upgrade.hip").read_bytes())
    flags = "--target=gfx942", "--rocm=none", REGRESSION, STRICT, "--format=json"
    status, out, _ = cli("diff", baseline, new, *flags)
    result = json.loads(out)
    assert (status, sum(row["status"] == "same" for row in result["rows"])) == (0, 3)
    assert "renew the baseline" in " ".join(result["notes"])
    assert "direct (32768 bytes without)" in " ".join(result["notes"])


def test_a_baseline_from_before_launches_were_read(cli, tmp_path):
    """It has 8 waves for 1024 threads and no dynamic LDS. As launched, the kernel has always run 65536 // 32768."""
    figures = {"workgroup_size": 1024, "wave_size": 64, "dynamic_lds": 0, "waves_per_simd": 8, "assumed": ["vgprs"]}
    row = {"name": "_Z1ki", "label": "k", "lds_bytes": 8192, "occupancy": figures}
    write(tmp_path / "old.json", json.dumps({"schema": 1, "target": "gfx942", "kernels": [row]}))
    write(tmp_path / "k.hip", TILE + "int main() { k<<<1, 256, 24576>>>(0); }")
    arguments = "diff", "old.json", "k.hip", *QUICK, REGRESSION
    assert cli(*arguments, "--clang-flags=-DN=8192")[0] == 0
    assert "falls from 2 to 1 wave" in cli(*arguments, "--clang-flags=-DN=9000")[2]


@pytest.mark.thorough
def test_a_real_loss_shows_through_the_upgrade(cli):
    flags = "--target=gfx942", "--rocm=none", REGRESSION, STRICT, "--clang-flags=-DTILE=4096"
    status, _, err = cli("diff", PROGRAMS / "upgrade-report-0.1.0.json", PROGRAMS / "upgrade.hip", *flags)
    assert (status, err.count("regression:"), "registers falls from 7 to 4 waves" in err) == (1, 1, True)


@pytest.mark.thorough
def test_compiled_code_in_a_baseline_of_the_first_release(tmp_path):
    flags = "--offload-arch=gfx942", "--cuda-device-only", "--no-gpu-bundle-output", "-O3", "-S"
    clang(*HIP, *flags, PROGRAMS / "upgrade.hip", "-o", "upgrade.s")
    diff = ldsviz.diff(PROGRAMS / "upgrade-assembly-0.1.0.json", tmp_path)
    assert diff.kernels["status"].tolist() == ["same"] * 3


# Outputs


@pytest.mark.parametrize("output", sweep(["flags.rsp", "inc/size é.h", "forced.h", "k.hip"], 1))
def test_no_output_replaces_what_a_database_leads_to(output, cli, tmp_path):
    (build := tmp_path / "build").mkdir()
    write(build / "inc/size é.h", "#define N 4")
    write(build / "forced.h", "// nothing")
    write(build / "flags.rsp", "-Iinc -include forced.h")
    path = database(build, {"k.hip": ("@flags.rsp", '#include "size é.h"\n' + TILE)})
    before = (build / output).read_bytes()
    status, _, err = cli("survey", path, *QUICK, "-o", build / output)
    assert (status, "is an input file" in err, (build / output).read_bytes()) == (2, True, before)


@pytest.mark.thorough
@pytest.mark.parametrize("side", ["#ifdef", "#ifndef"], ids=["device", "host"])
def test_no_output_replaces_embedded_data(side, cli, tmp_path):
    (data := tmp_path / "table é.bin").write_text("abcd")
    table = f'{side} __HIP_DEVICE_COMPILE__\nconst char table[] = {{\n#embed "{data.name}"\n}};\n#endif\n'
    write(tmp_path / "k.hip", table + "__global__ void k() {}\nint main() { k<<<1, 64>>>(); }")
    status, _, err = cli("report", tmp_path / "k.hip", *QUICK, "-o", data)
    assert (status, "is an input file" in err, data.read_text()) == (2, True, "abcd")


@pytest.mark.thorough
def test_no_output_replaces_a_header_or_a_response_file_of_source(cli, tmp_path):
    write(tmp_path / "k.hip", '#ifndef __HIP_DEVICE_COMPILE__\n#include "host.h"\n#endif\n' + TILE)
    write(tmp_path / "flags", "-DN=4")
    shutil.copy(write(tmp_path / "host.h", "// for the host alone"), "earlier")
    arguments = "report", "k.hip", *QUICK, "--clang-flags=@flags", "-o"
    assert [cli(*arguments, name)[0] for name in ("host.h", "flags", "earlier")] == [2, 2, 0]
    assert (tmp_path / "host.h").read_text() == "// for the host alone"
