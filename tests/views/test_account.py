"""A kernel's account: what it quotes, and where its caveats stand in the terminal, the explorer, the page and plots."""

import hashlib
import json
import re
import shutil
import threading

import oracle
import pytest
from conftest import ROOT, kernel, lds

import ldsviz
from ldsviz.tools.confirm import judge

TRANSPOSE = ROOT / "tests/programs/transpose.hip"
DECLARATION = "__shared__ int tile[10];"
TWO = (
    "declare void @f()\n"
    + lds("v", "[20000 x i8]")
    + kernel("open", "v", "f()")
    + lds("w", "i8")
    + kernel("whole", "w")
)


def with_debug_info(source: bytes) -> str:
    """IR whose variable is declared on line 2 of a file with this content."""
    return (
        lds("tile", "[10 x i32]", ", !dbg !0")
        + kernel("k", "tile")
        + f"""!llvm.dbg.cu = !{{!2}}
!llvm.module.flags = !{{!5}}
!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !3, line: 2, type: !4, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug, globals: !{{!0}})
!3 = !DIFile(filename: "k.hip", directory: "/gone", checksumkind: CSK_MD5, checksum: "{hashlib.md5(source).hexdigest()}")
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !{{i32 2, !"Debug Info Version", i32 3}}
"""
    )


def page_text(page):
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    return "\n".join(data["lines"])


@pytest.mark.parametrize(
    ("compiled", "on_disk", "is_quoted"),
    [
        (f"// one\n{DECLARATION}\n", None, True),
        (f"\ufeff// one\f two\r\n{DECLARATION}\x1b[2J\r\n", None, True),
        (f"// one\n{DECLARATION}\n", f"// one\n{DECLARATION} // edited since\n", False),
        (f"#line 7\n{DECLARATION}\n", None, False),
    ],
    ids=["same", "as Windows saves it", "edited", "renumbered"],
)
def test_a_file_is_quoted_only_if_it_is_the_one_compiled(cli, tmp_path, compiled, on_disk, is_quoted):
    (tmp_path / "k.ll").write_text(with_debug_info(compiled.encode()))
    (tmp_path / "k.hip").write_bytes((on_disk or compiled).encode())
    status, out, _ = cli("why", tmp_path / "k.ll", "--kernel=k", "--no-confirm")
    (line,) = [line for line in out.splitlines() if re.match(r" +2  .*tile 40 B", line)]
    assert (status, DECLARATION in line, "not quoted" in out) == (0, is_quoted, not is_quoted)
    assert "\x1b" not in out


@pytest.mark.thorough
def test_the_terminal_gives_the_answer_then_the_lines_then_the_patch(cli, tmp_path):
    oracle.program("clang-22")
    status, out, _ = cli("why", TRANSPOSE, "--kernel=transpose", "--rocm=none", "--target=gfx90a")
    assert (status, out.splitlines()[0]) == (0, "transpose runs 8 of 8 waves per SIMD.")
    marks = [
        r"5 +__shared__ float tile\[32\]\[32\]; +<- tile 4096 B",
        r"7 +__syncthreads\(\); +<- barrier",
        r"8 +out.*by columns</b>\n +\^ 32-way bank conflict",
        r"What to change",
        r"\+ __shared__ float tile\[32\]\[32 \+ 1\];",
    ]
    assert re.search(".*".join(marks), out, re.DOTALL), out


@pytest.mark.thorough
def test_report_of_one_kernel_has_its_launches_and_findings_and_other_formats_stay(cli):
    oracle.program("clang-22")
    command = "report", TRANSPOSE, "--kernel=hoard", "--rocm=none", "--target=gfx90a"
    out = cli(*command)[1]
    assert re.search(r"\* 1\. 64 threads at line 21: 1 wave\n  2\. 512 threads at line 22: 2 waves", out)
    assert re.search(r"14 +pool\[threadIdx.x \+ 9937\].*\n +\^ out of bounds: Thread 63", out)
    assert len(cli(*command, "--format=csv")[1].splitlines()) == 2


@pytest.mark.thorough
def test_a_page_says_that_it_holds_source_and_can_be_made_without(tmp_path):
    oracle.program("clang-22")
    path = shutil.copy(TRANSPOSE, tmp_path)
    lowering = ldsviz.load(path, rocm="none").lower()
    with_source, without = lowering.to_html(), lowering.to_html(source=False)
    for page, holds_source in [(with_source, True), (without, False)]:
        assert ("holds lines of the source" in page) == holds_source
        assert ("__shared__" in page, "threadIdx" in page) == (holds_source, holds_source)
        assert "32-way bank conflict" in page


def test_a_page_of_some_kernels_has_no_others():
    page = ldsviz.parse(TWO).lower(confirm=False).to_html(kernel="whole")
    assert [each["names"][0] for each in json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["kernels"]] == [
        "whole"
    ]


def test_a_caveat_stands_once_beside_the_kernel_that_it_affects(cli, tmp_path):
    (tmp_path / "two.ll").write_text(TWO)
    program = ldsviz.parse(TWO)
    explorer = ldsviz.explore(program, confirm=False)
    for name, times in [("open", 1), ("whole", 0)]:
        explorer.kernel.value = name
        caption = ldsviz.plot.frames(program.lower(confirm=False), kernels=name).get_xlabel()
        stairs = " ".join(text.get_text() for text in ldsviz.plot.occupancy(explorer.lowering, kernels=name).texts)
        told = cli("why", tmp_path / "two.ll", "--kernel", name, "--no-confirm")[1]
        for shown in (explorer.answer.value, caption, stairs, told):
            assert " ".join(shown.split()).count("does not define f") == times
    assert explorer.map.value.count(">may take more<") == 1
    assert ">may take more<" in page_text(program.lower(confirm=False).to_html())
    assert "does not define f" in " ".join(ldsviz.plot.compare(program, confirm=False).get_xlabel().split())


def test_the_explorer_draws_before_the_registers_are_counted(monkeypatch):
    may_compile = threading.Event()
    compile_all = judge.compile_all
    monkeypatch.setattr(judge, "compile_all", lambda *given: may_compile.wait(30) and compile_all(*given))
    explorer = ldsviz.explore(ldsviz.example("staircase"))
    explorer.order.value = "size"
    assert "at most 3 waves" in explorer.map.value
    assert "limited by" not in explorer.answer.value + explorer.title.value
    assert "registers allow" not in explorer.stairs.value

    updated = threading.Event()
    explorer.stairs.observe(lambda _: updated.set(), "value")
    may_compile.set()
    assert updated.wait(60)  # by itself
    assert "at most" not in explorer.wait().map.value
    assert "limited by LDS" in explorer.answer.value
    assert "registers allow 8" in explorer.stairs.value
    assert explorer.order.value == "size"


def test_a_slow_tab_opens_while_another_gpu_s_registers_are_counted(monkeypatch):
    second_has_started = threading.Event()
    compile_all = judge.compile_all

    def in_turn(*given):
        started.append(given)
        if len(started) > 1:
            second_has_started.set()
        assert second_has_started.wait(30)
        return compile_all(*given)

    started = []
    monkeypatch.setattr(judge, "compile_all", in_turn)
    explorer = ldsviz.explore(ldsviz.example("staircase"))
    explorer.target.value = "gfx1100"
    explorer.tab.value = "source"
    assert ("LDS access" in explorer.source.value, "of 16 waves" in explorer.answer.value) == (True, True)
    assert "at most" not in explorer.map.value


def test_a_staircase_names_its_points_and_shows_the_registers_ceiling():
    """512 registers hold four waves of 128."""
    ax = ldsviz.plot.occupancy(ldsviz.example("staircase").lower(confirm=False), vgprs=128)
    words = [text.get_text().strip() for text in ax.texts]
    assert "registers allow 4" in words
    assert any("just_over" in word for word in words)
    assert not any(re.fullmatch(r"[\d,–]+", word) for word in words)
    assert [4, 4] in [list(line.get_ydata()) for line in ax.lines]
    assert "registers allow 4" in ldsviz.explore(ldsviz.example("staircase"), confirm=False, vgprs=128).stairs.value


def test_an_explorer_starts_on_a_step_or_a_tab():
    program = ldsviz.example("shared-helper")
    explorer = ldsviz.explore(program, step=1, confirm=False)
    assert (explorer.tab.value, "Find the variables" in explorer.story.value) == ("steps", True)
    assert not explorer.source.value + explorer.advice.value  # nobody asked
    explorer.tab.value = "source"
    assert "LDS access" in explorer.source.value
    assert "After step" not in explorer.title.value
    with pytest.raises(ldsviz.Error, match="unknown tab 'banks'"):
        ldsviz.explore(program, tab="banks")


def test_help_lists_the_flags_for_studying_lowerings_last(cli):
    groups = re.split(r"\n\n(?=\S)", cli("report", "--help")[1])
    assert groups[-1].startswith("for studying lowerings")
    assert ("--strategy" in groups[-1], "--target" in groups[-1], "--no-measure" in groups[-1]) == (True, False, False)
