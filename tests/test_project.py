"""The docs' examples, the installed package, and the shape of the source."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import oracle
import pytest
from conftest import DATA, ROOT, sweep

import ldsviz

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_docs(page, cli, tmp_path, monkeypatch):
    """Python sessions and `console` blocks give the output that they show, and links lead somewhere."""
    shutil.copytree(DATA, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    if re.search(r"(?m)^(>>> |\$ ldsviz ).*(\.hip|__global__)", text):
        oracle.program("clang-22")
    session = doctest.DocTestParser().get_doctest(text.replace("\n```", "\n\n"), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session).failed == 0
    for block in re.findall(r"(?s)```console\n(.*?)```", text):
        for program, command, shown in re.findall(r"\$ (ldsviz|patch) (.*)\n((?:(?!\$ ).*\n)*)", block):
            if program == "patch":
                subprocess.run(f"{oracle.program('patch')} {command}", shell=True, check=True, capture_output=True)
                continue
            status, out, err = cli(*shlex.split(command))
            fails = re.search(r"(?m)^ldsviz: (budget|regression|unread):|\b[1-9]\d* certain", shown)
            assert status == (1 if fails else 0), err
            assert doctest.OutputChecker().check_output(
                shown or "...", out + err, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            ), out
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / link).exists()


@pytest.mark.parametrize("source", sweep(["wheel", "git"], quick=1))
def test_an_installed_copy_finds_its_files(source, tmp_path):
    copy = tmp_path / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "html", "tests"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "git":
        git = [oracle.program("git"), "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            subprocess.run([*git, *step], check=True, capture_output=True)
        what = f"git+{copy.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, copy], check=True)
        what = next(tmp_path.glob("*.whl"))
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", what], check=True)
    code = (
        "import ldsviz, ldsviz.api.load as r; lowering = ldsviz.example('shared-helper').lower(); "
        "print(r.folder('data').parent.parent.name, lowering.check().ok, '.lv-row' in lowering.to_html(), "
        "len(list(r.folder('notebooks').glob('*.ipynb'))), r.folder('inputs').joinpath('include/opencl.h').exists())"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path / "site", capture_output=True, text=True)
    assert run.stdout.split() == ["site", "True", "True", str(len(list(ROOT.glob("notebooks/*.ipynb")))), "True"], (
        run.stderr
    )


def test_only_the_ir_package_spells_ir():
    spelled = re.compile(r"""["'][^"'\n]*(addrspace\(|getelementptr \w|\bdefine \w+ @|= alloca|!dbg)""")
    files = [path for path in ROOT.glob("ldsviz/**/*.py") if spelled.search(path.read_text(encoding="utf-8"))]
    assert {path.parent.name for path in files} == {"ir"}


def test_the_manual_s_releases_and_strategies_are_the_code_s():
    page = (ROOT / "docs/lowerings.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (\d\d(?:, \d\d)*) \| (.*) \|$", page)
    releases = ldsviz.releases()
    assert [int(number) for numbers, _ in rows for number in numbers.split(", ")] == list(releases.index)
    for numbers, change in rows:  # releases that share a row place variables alike
        alike = releases.loc[[int(number) for number in numbers.split(", ")]].drop(columns="also_calls_back")
        assert len(alike.drop_duplicates()) == 1, change
    for name, since in re.findall(r"(?m)^\| `([a-z-]+)` \|.*?\| (\d\d|never)\b[^|]*\|[^|]*\|$", page):
        having = [number for number, strategies in releases["strategies"].items() if name in strategies]
        assert since == str(min(having, default="never")), name
    assert all(f"`{name}`" in page for name in [*ldsviz.STRATEGIES, *ldsviz.ORDERS])
