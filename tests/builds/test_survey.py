"""A build tree as one table."""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import oracle
import pytest
from artifacts import archive, bundle, clang, code_object, database, llc
from conftest import DATA, function, kernel, lds, sweep

import ldsviz
from ldsviz.inputs import kinds


def rows(table, *columns):
    """The name of each row's file, then the columns, with None for what is missing."""
    cells = table[["file", *columns]].astype(object)
    return [(file.rpartition("/")[2], *rest) for file, *rest in cells.where(cells.notna(), None).values]


@pytest.fixture
def two_gpus(tmp_path):
    entries = {"gfx942": code_object(tmp_path, "gfx942", size=4), "gfx1100": code_object(tmp_path, "gfx1100", size=8)}
    (tmp_path / "fat.hipfb").write_bytes(bundle(entries))
    return tmp_path


def test_every_gpu_has_its_rows(two_gpus):
    table = ldsviz.survey(two_gpus)
    assert rows(table, "target", "lds_bytes") == [("fat.hipfb", "gfx942", 4), ("fat.hipfb", "gfx1100", 8)]
    assert "also has" not in " ".join(table["warnings"])


def test_features_are_shown_where_they_tell_entries_apart(tmp_path):
    targets = ["gfx90a:xnack+", "gfx90a:xnack-", "gfx908:xnack-"]
    (tmp_path / "fat.hipfb").write_bytes(bundle({target: code_object(tmp_path, target) for target in targets}))
    assert ldsviz.survey(tmp_path)["target"].tolist() == ["gfx90a:xnack+", "gfx90a:xnack-", "gfx908"]


def test_a_target_keeps_its_own_rows_and_marks_files_without_it(two_gpus):
    (two_gpus / "other.co").write_bytes(code_object(two_gpus, "gfx900"))
    table = ldsviz.survey(two_gpus, target="gfx1100")
    assert rows(table, "lds_bytes", "unread") == [("fat.hipfb", 8, False), ("other.co", None, True)]
    assert "no code for gfx1100, only for gfx900" in table["error"].iloc[1]


def test_what_is_found_in_folders_and_what_counts_as_unread(tmp_path):
    text = lds("v", "i32") + kernel("k", "v")
    (tmp_path / "build.log").write_text(llc(text, tmp_path / "k.s", "gfx90a", "-pass-remarks-analysis=.*"))
    (tmp_path / "other.log").write_text("Nothing to be done.")
    (tmp_path / "host.c").write_text("int f(void) { return 1; }")
    clang("-c", tmp_path / "host.c", "-o", tmp_path / "host.o")
    clang("-c", "--target=x86_64-pc-windows-msvc", tmp_path / "host.c", "-o", tmp_path / "windows.obj")
    llc(text, tmp_path / ".k.o", "gfx90a")
    archive(tmp_path / "lib.a", tmp_path / ".k.o", tmp_path / "host.o")
    archive(tmp_path / "thin.a", tmp_path / ".k.o", how="rcT")
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "loop.ll").symlink_to("loop.ll")
    table = ldsviz.survey(tmp_path)
    assert table["unread"].dtype == bool
    assert rows(table, "lds_bytes", "unread") == [
        ("build.log", 4, False),
        ("host.o", None, False),
        ("k.s", 4, False),
        ("lib.a", 4, False),
        ("loop.ll", None, True),
        ("thin.a", None, True),
        ("windows.obj", None, True),
    ]


def test_a_triton_cache_has_one_row_for_each_kernel(tmp_path):
    for stages in (1, 2):
        folder = tmp_path / f"hash{stages}"
        folder.mkdir()
        (folder / "mm.llir").write_text(kernel("mm"))
        llc(kernel("mm"), folder / "mm.amdgcn", "gfx942")
        if stages == 2:
            llc(kernel("mm"), folder / "mm.o", "gfx942")
            (folder / "mm.o").rename(folder / "mm.hsaco")
        record = {"name": "mm", "shared": 16384 * stages, "num_warps": 4, "num_stages": stages, "arch": "gfx942"}
        (folder / "mm.json").write_text(json.dumps(record))
    assert rows(ldsviz.survey(tmp_path), "lds_bytes", "total_bytes", "num_warps", "num_stages", "waves_per_simd") == [
        ("mm.amdgcn", 0, 16384, 4, 1, 4),
        ("mm.hsaco", 0, 32768, 4, 2, 2),
    ]


def test_a_compile_database_has_rows_for_each_entry_and_gpu(tmp_path):
    code = "__global__ void k(int *p) { __shared__ volatile int s[N]; s[*p] = 1; } void go() { k<<<1, 64>>>(0); }"
    sources = {
        "a.hip": ("-DN=2 --offload-arch=gfx942 --offload-arch=gfx1100", code),
        "broken.hip": ("--offload-arch=gfx942", code),
    }
    table = ldsviz.survey(database(tmp_path, sources), rocm="none")
    assert rows(table, "target", "lds_bytes", "workgroup_from", "unread") == [
        ("a.hip", "gfx942", 8, "launch", False),
        ("a.hip", "gfx1100", 8, "launch", False),
        ("broken.hip", "gfx942", None, None, True),
    ]


def test_an_unknown_gpu_keeps_its_sizes(tmp_path):
    (tmp_path / "old.co").write_bytes(code_object(tmp_path, "gfx700"))
    table = ldsviz.survey(tmp_path, dynamic_lds=16)
    assert rows(table, "target", "total_bytes", "waves_per_simd", "unread") == [("old.co", "gfx700", 20, None, False)]


def test_a_mapping_by_kernel_is_for_the_whole_tree(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.co").write_bytes(code_object(tmp_path, "gfx942", name))
    table = ldsviz.survey(tmp_path, workgroup_size={"a": (8, 8)})
    assert rows(table, "workgroup_size", "workgroup_from") == [("a.co", 64, "argument"), ("b.co", 256, "assumed")]


def test_the_arguments_of_lower_are_passed_on(tmp_path):
    (tmp_path / "k.ll").write_text(lds("a", "i8") + lds("b", "i64") + kernel("k", "a", "b"))
    table = ldsviz.survey(tmp_path, order="name", time_limit=1, on_hazard="skip-module", confirm=False)
    assert table["lds_bytes"].tolist() == [8 + 8]  # `a` comes first, and is padded to the alignment of `b`


@pytest.mark.parametrize(
    "arguments",
    [
        {"jobs": -1},
        {"strategy": []},
        {"order": ["size", "sise"]},
        {"jobs": "two"},
        {"stratgy": "table"},
        {"target": "sm_90"},
    ],
)
def test_a_wrong_argument_is_one_error(arguments, tmp_path):
    with pytest.raises(ldsviz.Error):
        ldsviz.survey(tmp_path, **arguments)


@pytest.mark.parametrize("where", sweep(["default", "threads", "dask"], quick=2))
def test_survey(where, tmp_path):
    (tmp_path / "deep").mkdir()
    shutil.copy(DATA / "tables.ll", tmp_path / "deep")
    (tmp_path / "one.ll").write_text(lds("v", "i32") + function("f", "v") + kernel("k", "f()"))
    (tmp_path / "broken.bc").write_bytes(b"BC\xc0\xde")
    (tmp_path / "notes.txt").write_text("not a build output")
    if where == "dask":
        from dask.distributed import Client

        with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
            table = ldsviz.survey([tmp_path], client.get_executor())
    else:
        table = ldsviz.survey(tmp_path, ThreadPoolExecutor(2) if where == "threads" else None)
    assert dict(table.dropna(subset="kernel")[["kernel", "lds_bytes"]].values) == {
        "merge": 112,
        "split": 112,
        "watch": 48,
        "k": 4,
    }
    assert table.dropna(subset="error")["file"].tolist() == [str(tmp_path / "broken.bc")]


@pytest.fixture
def corpus(tmp_path):
    """`module` charges `lone` for the 16384 bytes that only `big` reaches: 16388 in all, so 3 waves in place of 8."""
    text = lds("tile", "[16384 x i8]") + lds("flag", "i32") + function("f", "tile") + function("g", "flag")
    (tmp_path / "a.ll").write_text(text + kernel("big", "f()") + kernel("lone", "g()"))
    (tmp_path / "b.ll").write_text(lds("v", "i32") + function("f", "v") + kernel("one", "f()") + kernel("two", "f()"))
    (tmp_path / "broken.co").write_bytes(b"\x7fELF")
    return tmp_path


def test_designs_are_compared_over_a_folder_that_is_read_once(corpus, monkeypatch):
    def all_in_module(program, reached_by):
        return dict.fromkeys(reached_by, "module")

    opened = []
    real = kinds.read
    monkeypatch.setattr(kinds, "read", lambda path, limits: opened.append(path.name) or real(path, limits))
    table = ldsviz.survey(corpus, strategy=["hybrid", all_in_module, "kernel"], confirm=False)
    assert sorted(opened) == ["a.ll", "b.ll", "broken.co"]
    lone = table.query("kernel == 'lone'")
    assert dict(lone[["lowering", "lds_bytes"]].values) == {"hybrid": 4, "all_in_module": 16388, "kernel": 4}

    standings = ldsviz.standings(table)
    module, by_kernel = standings.table.to_dict("records")
    assert [module[name] for name in ("kernels", "smaller", "larger", "delta_bytes")] == [4, 0, 2, 16384 + 4]
    assert [module[name] for name in ("more_waves", "fewer_waves", "best_bytes")] == [0, 2, ""]
    assert module["worst_bytes"] == "a.ll: lone (+16384 bytes)"
    assert module["worst_waves"] == "a.ll: lone (-5 waves)"
    assert (by_kernel["kernels"], by_kernel["refused"]) == (2, 1)
    comment = standings.to_markdown()
    assert "1 file could not be read" in comment
    assert "kernel refuses" in comment


def test_two_lambdas_and_a_policy_stay_apart(tmp_path):
    text = lds("a", "i8") + lds("b", "i64") + kernel("k", "a", "b")
    (tmp_path / "k.ll").write_text(text)
    backwards = ldsviz.Policy("backwards", lambda variables: sorted(variables, key=lambda v: v.name, reverse=True))
    table = ldsviz.survey(tmp_path, order=[lambda v: v.size, lambda v: -v.size, backwards], confirm=False)
    assert table["lowering"].nunique() == 3
    assert table["lds_bytes"].tolist() == [8 + 8, 8 + 1, 8 + 1]
    standings = ldsviz.standings(table).table
    assert standings[["smaller", "delta_bytes"]].values.tolist() == [[1, -7], [1, -7]]


def test_standings_of_one_program_tell_of_hazards():
    table = ldsviz.example("pointer-hazard").compare(costs=False, strategy=["module", "pointer"], on_hazard="ignore")
    assert "pointer breaks" in str(ldsviz.standings(table))
    with pytest.raises(ldsviz.Error):
        ldsviz.standings(table.drop(columns="lowering"))


def test_over_puts_the_flags_own_choice_first_and_budgets_name_the_design(corpus, cli):
    arguments = "survey", corpus / "a.ll", "--over=strategy", "--strategy=table", "--no-confirm"
    status, out, err = cli(*arguments, "--max-lds=16384")
    assert (status, "against table" in out, "lone under module takes 16388 bytes" in err) == (1, True, True)
    saved = json.loads(cli(*arguments, "--format=json")[1])
    assert {row["lowering"] for row in saved["rows"]} == set(ldsviz.STRATEGIES)
    assert {row["lowering"] for row in saved["standings"]} == set(ldsviz.STRATEGIES) - {"table"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_survives_in_json(tmp_path, cli):
    path = tmp_path / os.fsdecode(b"caf\xe9.co")
    path.write_bytes(code_object(tmp_path, "gfx942"))
    assert json.loads(cli("survey", tmp_path, "--format=json")[1])["rows"][0]["file"] == str(path)


def test_source_is_surveyed_for_every_gpu_that_its_flags_name(tmp_path):
    oracle.program("clang-22")
    (path := tmp_path / "k.hip").write_text("__global__ void k(int i) { __shared__ volatile int s[4]; s[i] = 1; }")
    table = ldsviz.survey(path, flags="--offload-arch=gfx1030 --offload-arch=gfx90a", rocm="none")
    assert table[["target", "lds_bytes"]].values.tolist() == [["gfx1030", 4 * 4], ["gfx90a", 4 * 4]]
