"""The committed notebooks run, are up to date, and read without a kernel; their export lives without a network."""

import re

import artifacts
import jupyter
import nbformat
import oracle
import pytest
from conftest import DATA, kernel, lds, sweep
from nbformat import v4
from playwright.sync_api import expect

import ldsviz
import notebooks
from ldsviz.inputs.toolchain import has_clang

LESSONS = {path.stem: path for path in notebooks.LESSONS}
REVIEW = LESSONS["09-design-review"]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def words_of(output):
    """A picture's bytes differ between machines, so its alt text stands for it."""
    if "image/png" in output.get("data", {}):
        return output.metadata["image/png"]["alt"]
    return output.get("text") or output.get("evalue") or output.data.get("text/html") or output.data["text/plain"]


def portable_words(notebook):
    cells = [cell for cell in notebook.cells if not notebooks.has_tag(cell, notebooks.NEEDS_CLANG)]
    return [words_of(output) for cell in cells for output in cell.get("outputs", [])]


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def with_worked_answer(notebook):
    """Give the exercise the bold figure of its worked answer. The cell raises if that is wrong."""
    for cell, after in zip(notebook.cells, notebook.cells[1:], strict=False):
        if cell.source.startswith("answer = None"):
            answer = re.search(r"\*\*([\d,]+)\*\*", after.source)[1]
            cell.source = cell.source.replace("None", answer, 1)
    return notebook


@pytest.mark.parametrize("name", sweep(LESSONS, quick=1))
def test_a_lesson_runs_and_its_saved_outputs_are_fresh(name):
    fresh = notebooks.run(with_worked_answer(notebooks.read(LESSONS[name])))
    assert portable_words(fresh) == portable_words(notebooks.read(LESSONS[name])), "run: python start.py render"
    if has_clang("gfx90a"):
        assert [output.evalue for output in outputs(fresh) if output.output_type == "error"] == []


@pytest.mark.thorough
def test_without_a_clang_a_lesson_says_so_and_goes_on():
    notebook = notebooks.read(LESSONS["14-exercises"])
    without = "import os, sys; os.environ.update(PATH='', ROCM_PATH=''); sys.modules['ziglang'] = None\n"
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = without + first.source
    of_hip_cell, of_its_check = [output for output in outputs(notebooks.run(notebook)) if output.output_type == "error"]
    assert "clang" in of_hip_cell.evalue
    assert of_its_check.ename == "NameError"


def test_the_glossary_is_the_manual_s():
    assert notebooks.read(notebooks.GLOSSARY) == notebooks.glossary(), "run: python start.py render"


@pytest.mark.parametrize("name", [*LESSONS, "glossary"])
def test_fit_to_share(name):
    path = LESSONS.get(name, notebooks.GLOSSARY)
    notebook = notebooks.read(path)
    assert "widgets" not in notebook.metadata
    for output in outputs(notebook):
        data = output.get("data", {})
        assert notebooks.WIDGET not in data
        assert output.get("name") != "stderr"
        assert not re.search(r"/(home|root|tmp|usr|work)/|https?://|\b1 waves|<img|<svg", words_of(output))
        if "image/png" in data:
            assert len(words_of(output).split()) > 4
            assert not words_of(output).startswith("<")
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert not re.search(r"\bassert\b|# noqa", code)
    for check in re.findall(r"(?m)^answer = None\n(.*)", code):
        assert check == f"ldsviz.check_answer(answer, lesson={int(name[:2])})"
    assert not re.search(r"(?i)\b(drag|hover|press|click|switch|slider)\b", prose(notebook))
    for link in re.findall(r"\]\((.*?)\)", prose(notebook)):
        is_review = re.fullmatch(r"https://reviews\.llvm\.org/D\d+", link)
        assert is_review or link in [notebook.name for notebook in path.parent.iterdir()]
    assert name == "glossary" or "<summary>Worked answer</summary>" in prose(notebook)

    page = notebooks.as_html(path, notebook)
    assert not re.search(r'src="http|href="[^"]*ipynb"|answer = None', page)
    assert page.count("<img alt=") == sum("image/png" in output.get("data", {}) for output in outputs(notebook))


def own_file(kind, folder):
    if kind in artifacts.KINDS:
        return artifacts.build(kind, folder / "built.o")
    if kind == "source":
        oracle.program("clang-22")
        return DATA / "transpose.hip"
    texts = {
        "dynamic only": "@pool = external addrspace(3) global [0 x i8]\n" + kernel("k", "pool"),
        "no LDS": kernel("k"),
        "lowered": ldsviz.parse(lds("v", "[20000 x i8]") + kernel("k", "v")).lower().ir,
    }
    (folder / "my kernel.ll").write_text(texts[kind])
    return folder / "my kernel.ll"


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["source", "code object", "dynamic only", "no LDS", "lowered"])
def test_the_design_review_runs_on_another_file_after_one_line_is_changed(kind, tmp_path):
    notebook = notebooks.read(REVIEW)
    (line,) = [cell for cell in notebook.cells if cell.source.startswith("FILE = None")]
    line.source = f"FILE = {str(own_file(kind, tmp_path))!r}"
    plots = [cell for cell in notebook.cells if cell.metadata.pop("alt", None)]
    shown = " ".join(map(words_of, outputs(notebooks.run(notebook))))
    assert "denoise" not in shown
    assert {"source": "padded takes 16640", "code object": "flip takes 16640"}.get(kind, "k takes") in shown
    assert all(cell.outputs for cell in plots)
    assert notebook.cells[-2].outputs
    if kind in ("source", "code object"):
        assert ("Skipped" in shown) == (kind == "code object")


@pytest.mark.xdist_group("browser")
@pytest.mark.thorough
def test_the_export_lives_with_no_network(tmp_path):
    with jupyter.chromium(oracle.program("chromium")) as browser:
        folders = ["--folder", str(tmp_path), "--edits", str(tmp_path)]
        notebooks.main(["export", *folders, str(notebooks.LESSONS[2]), str(notebooks.GLOSSARY)])
        page = browser.new_context(offline=True).new_page()
        events = []
        page.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or events.append(request.url))
        page.on("pageerror", events.append)
        page.goto((tmp_path / "index.html").as_uri())
        page.get_by_role("link", name="3. Sorting and alignment").click()
        expect(page.locator("[rel=prev]").first).to_have_attribute("href", "02-who-reaches-what.html")
        expect(page.locator("[rel=next]").first).to_have_attribute("href", "04-inlining-to-module-struct.html")

        # The lesson's sizes: LLVM's order, declaration order, and that before alignment is raised.
        live = page.frame_locator("iframe")
        row = live.locator("summary.lv-row")
        expect(row).to_contain_text("80 B")
        live.get_by_label("Sorting policy").select_option("declaration")
        expect(row).to_contain_text("92 B")
        for _ in range(4):
            live.get_by_label("Step").press("ArrowLeft")
        expect(live.locator("#head")).to_contain_text("Choose homes")
        expect(row).to_contain_text("76 B")
        live.get_by_label("Strategy").select_option("table")
        expect(live.locator("#head")).to_contain_text("table, declaration order")

        answer = page.get_by_text("with no tail to round.").last
        expect(answer).to_be_hidden()
        page.get_by_text("Worked answer").click()
        expect(answer).to_be_visible()

        # On a phone the page itself fits, and a plot of 900 px is not shrunk until its labels cannot be read.
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert min(page.locator(".output img").evaluate_all("all => all.map(each => each.width)")) >= 700
        page.get_by_role("link", name="Glossary").first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name="Contents").first.click()
        expect(page.locator(".lessons li")).to_have_count(len(LESSONS))
        assert events == []


def test_a_teacher_s_edits_reach_the_export(tmp_path, capsys):
    edited, untouched, answered = (notebooks.read(path) for path in notebooks.LESSONS[:3])
    edited.cells = [v4.new_markdown_cell("# 1. Week one\n\n**Where is room 12?**\n\n![A map](attachment:map.png)")]
    edited.cells[0].attachments = {"map.png": {"image/png": "AAAA"}}
    with_worked_answer(answered)
    for notebook, path in zip([edited, untouched, answered], notebooks.LESSONS, strict=False):
        nbformat.write(notebook, tmp_path / path.name)
    jupyter.write(tmp_path, "15-homework", v4.new_markdown_cell("No title."))
    jupyter.write(tmp_path, "Untitled")
    own = [path for path in notebooks.as_taught(tmp_path) if path.parent == tmp_path]
    assert [path.stem for path in own] == ["01-start-here", "15-homework"]

    notebooks.main(["export", "--edits", str(tmp_path), "--folder", str(tmp_path), *map(str, own)])
    assert "Untitled.ipynb is left out" in capsys.readouterr().out
    contents = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert all(words in contents for words in ["1. Week one", "Where is room 12?", "15-homework.html"])
    assert 'src="data:image/png;base64,AAAA"' in (tmp_path / "01-start-here.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    with jupyter.chromium(oracle.program("chromium")) as browser, jupyter.lab(folder) as address:
        yield browser, address


@pytest.mark.thorough
@pytest.mark.xdist_group("browser")
@pytest.mark.parametrize("name", ["01-start-here", "09-design-review", "14-exercises"])
def test_a_lesson_runs_in_jupyterlab(name, lab):
    """Every lesson runs in a kernel above. These three have each kind of output between them."""
    oracle.program("clang-22")
    browser, address = lab
    cells = notebooks.read(LESSONS[name]).cells
    page = browser.new_page()
    jupyter.run_all(page, address, f"/lab/tree/{name}.ipynb")
    # No output of a check is saved, so this one is new.
    expect(
        page.locator(".jp-OutputArea-output").get_by_text(re.compile("your answer in place|0 of 3 right"))
    ).to_have_count(1)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    if any(map(notebooks.shows_explorer, cells)):
        expect(page.get_by_label("Strategy", exact=True)).to_be_visible(timeout=60_000)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()
