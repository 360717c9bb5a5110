"""The explorer in JupyterLab, in real Chromium. One server and one explorer serve for all."""

import json
import re
import shutil
from pathlib import Path

import artifacts
import jupyter
import nbformat
import oracle
import pytest
from conftest import DATA, HOSTILE, HOSTILE_IR, ROOT, kernel, lds
from jupyter import row, turn_to
from playwright.sync_api import expect

import ldsviz

expect.set_options(timeout=60_000)
pytestmark = pytest.mark.xdist_group("browser")
thorough = pytest.mark.thorough
WIDGET = "application/vnd.jupyter.widget-view+json"
# Twice as much on gfx950, so the bytes tell which GPU it was compiled for.
SOURCE = """#include <hip/hip_runtime.h>
#if defined(__gfx950__)
#define N 512
#elif !defined(N)
#define N 256
#endif
extern "C" __global__ void spread(int *out) { __shared__ int s[N]; s[threadIdx.x] = *out; __syncthreads(); *out = s[*out]; }
"""


@pytest.fixture(scope="module")
def browser():
    with jupyter.chromium(oracle.program("chromium")) as running:
        yield running


def selected(page, control):
    return page.get_by_label(control, exact=True).locator("option:checked")


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Where the user is when JupyterLab starts."""
    folder = tmp_path_factory.mktemp("start here")
    for name in ("staircase", "shared-helper", "imaging", "tiles", "sorting", "pointer-hazard"):
        shutil.copy(DATA / f"{name}.ll", folder)
    (folder / "broken.ll").write_text("define void @f() {\n%a = add i32 %a, 1\nret void }")
    shutil.copy(ROOT / "tests/programs/transpose.hip", folder)
    (folder / "library.ll").write_text(jupyter.long_names(137))
    (folder / "spread.hip").write_text(SOURCE)
    attributes = '"amdgpu-flat-work-group-size"="1,256" "target-cpu"="gfx942"'
    dynamic = "@global_smem = external addrspace(3) global [0 x i8], align 16\n"
    (folder / "matmul.llir").write_text(dynamic + kernel("matmul", "global_smem", attributes=attributes))
    (folder / "matmul.json").write_text(
        json.dumps({"name": "matmul", "shared": 32768, "num_warps": 4, "warp_size": 64})
    )
    return folder


@pytest.fixture(scope="module")
def lab(start, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "02-who-reaches-what.ipynb").write_text("my edits")
    with jupyter.lab(folder, file="staircase.ll", more=["--rocm", "none"], cwd=start) as address:
        yield address, folder


@pytest.fixture(scope="module")
def live(browser, lab):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    failing = ['ldsviz.parse("no IR")', 'ldsviz.example("tables").lower("kernel")']
    attempts = [f"try:\n    {code}\nexcept ldsviz.Error:\n    print('refused')" for code in failing]
    jupyter.explorer(
        page, *lab, "try", "import ldsviz", *attempts, 'ldsviz.explore(ldsviz.example("tables"), rocm="none")'
    )
    expect(page.locator(".jp-OutputArea-output", has_text="refused")).to_have_count(2)  # and the kernel lived on
    yield page
    page.close()


def enter(page, control, text):
    page.get_by_label(control, exact=True).fill(text)
    page.get_by_label(control, exact=True).press("Enter")


def open_file(page, name):
    """By its name alone, as relative paths start where the user did."""
    heading = page.locator(".lv-explorer h2")
    if heading.text_content() == name:
        open_file(page, "sorting.ll" if name != "sorting.ll" else "staircase.ll")
    enter(page, "File", name)
    expect(heading).to_have_text(name)
    expect(python_line(page)).to_contain_text(name)
    expect(page.locator(".lv-panel-answer")).not_to_contain_text("Counting")
    turn_to(page, "Why")
    return page


def python_line(page):
    return page.locator(".lv-panel-code code").first


def answer(page):
    return page.locator(".lv-answer")


def test_the_explorer_s_controls(live):
    page = open_file(live, "shared-helper.ll")
    expect(row(page, "k0")).to_contain_text("68 B")
    page.get_by_role("button", name="Pin").click()
    jupyter.choose(page, "Order", "size")
    expect(row(page, "k0")).to_contain_text("65 B (-3)")
    jupyter.choose(page, "Strategy", "module")
    expect(row(page, "k2")).to_contain_text("144 B")
    tooltip = row(page, "k2").locator(".lv-bar .lv-unreached").get_attribute("title")
    assert tooltip.startswith("tile\noffset 0, 64 bytes\nnever reached")
    jupyter.choose(page, "Strategy", "kernel")
    expect(page.locator(".lv-error")).to_contain_text("reachable from multiple kernels")
    jupyter.choose(page, "Strategy", "table")
    jupyter.choose(page, "GPU", "gfx1100")
    expect(row(page, "k0")).to_contain_text("16 waves")
    row(page, "k0").locator(".lv-name").click()
    turn_to(page, "Launch")
    enter(page, "Dynamic LDS", "65536")
    expect(row(page, "k0")).to_contain_text("too big")
    expect(row(page, "k0")).to_contain_text("65601 B")
    expect(page.locator(".lv-panel-code code").last).to_have_text(re.compile(r"#kernel=k0&strategy=table&order=size"))


def test_a_click_selects_a_kernel_a_block_a_node_or_a_point(live):
    page = open_file(live, "shared-helper.ll")
    row(page, "k1").locator(".lv-name").click()
    expect(selected(page, "Kernel")).to_have_text("k1")
    row(page, "k2").locator(".lv-bar [data-variable=bins]").click()
    expect(selected(page, "Variable")).to_have_text("bins")
    expect(selected(page, "Kernel")).to_have_text("k2")
    page.locator(".lv-node[data-variable=flag]").click()
    expect(selected(page, "Kernel")).to_have_text("k0")  # the only one that pays for it
    expect(page.locator(".lv-is-kernel.lv-dim")).to_have_count(2)

    open_file(page, "staircase.ll")
    expect(page.locator(".lv-stairs circle")).to_have_count(4)
    page.locator(".lv-stairs circle[data-kernel=pooled]").click()
    expect(page.locator(".lv-chosen")).to_contain_text("pooled")


@thorough
def test_small_variables_have_names(live):
    page = open_file(live, "staircase.ll")
    names = page.locator(".lv-own .lv-names > span")
    assert [name.inner_text() for name in names.all() if name.bounding_box()["width"] > 0] == ["count 4 B"]
    expect(page.locator(".jp-OutputArea img")).to_be_hidden()


@thorough
def test_orders_are_compared_as_maps(live):
    page = open_file(live, "sorting.ll")
    page.get_by_label("Compare orders").check()
    expect(page.locator(".lv-order")).to_have_count(len(ldsviz.ORDERS))
    expect(page.locator(".lv-order .lv-bar .lv-needed")).to_have_count(5 * len(ldsviz.ORDERS))
    expect(page.locator(".lv-winner .lv-name")).to_have_text(["llvm"])  # optimal saves only the rounding, 80 to 76
    page.get_by_label("Compare orders").uncheck()


@thorough
def test_wave_size_and_cu_mode_can_be_seen_and_set(live):
    page = open_file(live, "staircase.ll")
    turn_to(page, "Launch")
    expect(page.get_by_label("Dynamic LDS")).to_be_visible()
    expect(page.get_by_label("CU mode")).to_be_hidden()
    jupyter.choose(page, "GPU", "gfx1030")
    expect(selected(page, "Wave size")).to_contain_text("32")
    expect(row(page, "on_the_edge")).to_contain_text("16 waves")  # 8 groups of 8 waves on 4 SIMDs
    jupyter.choose(page, "Wave size", "64")
    expect(row(page, "on_the_edge")).to_contain_text("8 waves")
    page.get_by_label("CU mode").check()
    expect(python_line(page)).to_contain_text("wave_size=64, cu_mode=True")
    expect(page.locator(".lv-explorer")).to_contain_text("Wave64, in CU mode")


@thorough
def test_a_variable_shows_its_declaration_its_paths_and_who_pays(live):
    page = open_file(live, "imaging.ll")
    jupyter.choose(page, "Variable", "block_sum<float>::partial")
    details = page.locator(".lv", has_text="pay for it")
    expect(details).to_contain_text(re.compile(r"declared as partial at imaging\.hip:\d+"))
    expect(details).to_contain_text("mean<float> → block_sum<float>")
    payers = {"denoise<float>", "cumulative_share<float>", "mean<float>", "variance<float>"}
    assert set(details.locator("td[data-kernel]").all_inner_texts()) == payers
    assert selected(page, "Kernel").text_content() in payers


@thorough
def test_a_new_file_brings_its_own_launch(live):
    page = open_file(live, "staircase.ll")
    jupyter.choose(page, "GPU", "gfx1100")
    turn_to(page, "Launch")
    page.get_by_label("For all kernels").check()
    enter(page, "Dynamic LDS", "256")
    expect(row(page, "pooled")).to_contain_text("264 B")
    page.get_by_label("For all kernels").uncheck()
    open_file(page, "matmul.llir")
    expect(row(page, "matmul")).to_contain_text("32768 B")
    expect(row(page, "matmul")).to_contain_text("2 waves")  # two groups of four waves in 64 KiB, on 4 SIMDs
    expect(page.get_by_label("Dynamic LDS")).to_have_value("32768")
    expect(selected(page, "GPU")).to_have_text("gfx942 (from file)")


def test_an_error_stays_beside_its_box_and_the_figures_are_marked_as_old(live):
    page = open_file(live, "shared-helper.ll")
    enter(page, "File", "broken.ll")
    error = page.locator(".lv-error")
    expect(error).to_contain_text("broken.ll")
    jupyter.choose(page, "Order", "size")
    expect(row(page, "k0")).to_contain_text("65 B")
    expect(error).to_contain_text("The figures below are old. Still on show: shared-helper.ll")
    box = page.get_by_label("File", exact=True)
    expect(box).to_have_value("broken.ll")
    assert 0 < error.bounding_box()["y"] - box.bounding_box()["y"] < 60
    expect(page.locator(".lv-old .lv-row")).to_have_count(3)
    open_file(page, "sorting.ll")
    expect(page.locator(".lv-old, .lv-error")).to_have_count(0)


def test_dynamic_lds_is_set_for_the_chosen_kernel_alone(live):
    page = open_file(live, "shared-helper.ll")
    jupyter.choose(page, "Kernel", "k2")
    turn_to(page, "Launch")
    enter(page, "Dynamic LDS", "1000")
    expect(row(page, "k2")).to_contain_text("1000 dynamic")
    expect(page.locator(".lv-row", has_text="dynamic")).to_have_count(1)
    expect(python_line(page)).to_contain_text("why('k2', dynamic_lds=1000)")
    jupyter.choose(page, "Kernel", "k0")
    expect(page.get_by_label("Dynamic LDS")).to_have_value("0")


@thorough
def test_source_is_compiled_for_the_gpu_that_is_chosen(live):
    oracle.program("clang-22")
    page = open_file(open_file(live, "sorting.ll"), "spread.hip")
    expect(selected(page, "GPU")).to_have_text("gfx90a (assumed)")
    expect(row(page, "spread")).to_contain_text(f"{256 * 4} B")
    jupyter.choose(page, "GPU", "gfx950")
    expect(row(page, "spread")).to_contain_text(f"{512 * 4} B")
    jupyter.choose(page, "GPU", "gfx90a (assumed)")
    expect(row(page, "spread")).to_contain_text(f"{256 * 4} B")


def test_a_pinned_file_that_is_edited_shows_before_beside_after(live, start):
    def write(size):
        (start / "edited.ll").write_text(
            lds("a", "[900 x i8]") + kernel("big", "a") + lds("b", size) + kernel("k", "b")
        )

    write("[64 x i8]")
    page = open_file(live, "edited.ll")
    jupyter.choose(page, "Kernel", "k")
    jupyter.choose(page, "Order", "size")
    page.get_by_role("button", name="Pin").click()
    expect(page.locator(".lv-pinned")).to_have_count(2)
    write("[96 x i8]")
    page.get_by_role("button", name="Open").click()
    expect(row(page, "k")).to_contain_text("96 B (+32)")
    expect(page.locator(".lv-pinned[data-kernel=k]")).to_contain_text("64 B")
    expect(python_line(page)).to_contain_text("lower(order='size').why('k')")


@thorough
def test_flags_can_be_seen_and_set(live):
    oracle.program("clang-22")
    page = open_file(open_file(live, "sorting.ll"), "spread.hip")
    enter(page, "Flags", "-DN=300")
    expect(row(page, "spread")).to_contain_text(f"{300 * 4} B")
    open_file(open_file(page, "sorting.ll"), "spread.hip")
    expect(page.get_by_label("Flags")).to_have_value("-DN=300")
    expect(python_line(page)).to_contain_text("flags='-DN=300'")
    enter(page, "Flags", "")
    expect(row(page, "spread")).to_contain_text(f"{256 * 4} B")


@thorough
def test_among_many_kernels_each_has_one_line_and_a_block_is_selected_in_place(live):
    page = open_file(live, "library.ll")
    rows = page.locator(".lv-row")
    shown = rows.count()
    assert shown > 20
    assert max(page.evaluate("[...document.querySelectorAll('.lv-row')].map(row => row.offsetHeight)")) < 40
    rows.nth(15).locator("[data-variable]").first.click()
    expect(selected(page, "Variable")).to_have_text("v122")  # the 16th largest of 137
    expect(rows.nth(15)).to_have_class(re.compile("lv-chosen"))
    expect(rows.nth(15)).to_be_in_viewport()
    expect(rows).to_have_count(shown)
    rows.nth(14).locator(".lv-name").click()
    expect(selected(page, "Variable")).to_have_text("(none)")


@thorough
def test_a_kernel_is_broken_from_the_step_that_breaks_it(live):
    page = open_file(live, "pointer-hazard.ll")
    jupyter.choose(page, "Strategy", "pointer")
    jupyter.choose(page, "On hazard", "ignore")
    turn_to(page, "Steps")
    expect(page.locator(".noUi-handle")).to_be_visible()
    expect(page.locator(".lv-panel-map")).to_contain_text("broken")
    page.locator(".noUi-handle").press("Home")
    story = page.locator(".lv-panel-story")
    for number in range(1, 5):  # the fourth replaces variables by pointers
        expect(story).to_contain_text(f"Step {number}:")
        expect(page.locator(".lv-row", has_text="broken")).to_have_count(int(number == 4))
        assert ("Replace variables by pointers" in story.inner_text()) == (number == 4)
        page.locator(".noUi-handle").press("ArrowRight")


@thorough
def test_the_answer_needs_no_scrolling_and_source_and_patch_two_clicks(live):
    oracle.program("clang-22")
    page = open_file(open_file(live, "sorting.ll"), "transpose.hip")
    page.locator(".lv-explorer").evaluate("explorer => explorer.scrollIntoView()")
    expect(answer(page)).to_have_text("hoard runs 1 of 8 waves per SIMD, limited by LDS.")  # one workgroup of one wave
    for part in (answer(page), page.locator(".lv-row").last, page.locator(".lv-stairs")):
        expect(part).to_be_in_viewport(ratio=1)
    turn_to(page, "Launch")
    jupyter.choose(page, "Launch", "2. 512 threads at line 22")
    expect(answer(page)).to_contain_text("hoard runs 2 of 8")  # eight waves on four SIMDs

    row(page, "transpose").locator(".lv-name").click()
    turn_to(page, "Source")
    line = page.locator(".lv-line", has_text="// <b>by columns</b>")
    expect(line).to_contain_text("32-way")
    expect(line).to_be_in_viewport()
    turn_to(page, "Changes")
    expect(page.locator(".lv-changes")).to_contain_text("tile")
    log = page.locator(".jp-LogConsoleStatusItem, .jp-OutputArea-output[data-mime-type$=stderr]")
    expect(log.locator("visible=true")).to_have_count(0)


@thorough
def test_source_and_bundles_open_for_the_chosen_gpu(live, start, tmp_path):
    oracle.program("clang-22")
    entries = {
        gpu: artifacts.code_object(tmp_path, gpu, "packed", size) for gpu, size in [("gfx90a", 4), ("gfx950", 8)]
    }
    (start / "two.hipfb").write_bytes(artifacts.bundle(entries))
    page = open_file(live, "staircase.ll")
    jupyter.choose(page, "GPU", "gfx950")
    expect(page.locator(".lv-explorer")).to_contain_text("was built for gfx90a")
    expect(row(open_file(page, "spread.hip"), "spread")).to_contain_text(f"{512 * 4} B")
    expect(row(open_file(page, "two.hipfb"), "packed").locator(".lv-bytes")).to_have_text("8 B")
    expect(page.locator(".lv-explorer")).not_to_contain_text("was built for")


@thorough
def test_the_line_of_python_reproduces_a_measurement_for_another_gpu(live):
    page = open_file(live, "tiles.ll")
    jupyter.choose(page, "GPU", "gfx1030")
    page.get_by_label("Measure").check()
    jupyter.choose(page, "Kernel", "pick")
    code = python_line(page)
    expect(code).to_contain_text(re.compile("measure=True.*'pick'"))
    why = eval(code.text_content())
    expect(page.locator(".lv-panel-answer")).to_contain_text(why.headline)
    assert why.notes[0].startswith(answer(page).inner_text().replace("pick", "It"))
    assert "on gfx1030" in why.notes[0]
    assert "registers not counted" not in why.notes[0]


@thorough
def test_from_file_shows_the_value_in_use(live):
    page = open_file(live, "staircase.ll")
    jupyter.choose(page, "GPU", "gfx1100")
    expect(row(page, "pooled")).to_contain_text("16 waves")
    jupyter.choose(page, "GPU", "gfx90a (from file)")
    expect(row(page, "pooled")).to_contain_text("8 waves")
    expect(selected(page, "GPU")).to_have_text("gfx90a (from file)")
    expect(selected(page, "Workgroup")).to_have_text("256 (attribute)")


@thorough
def test_totals_belong_to_the_step_on_show(live):
    page = open_file(live, "shared-helper.ll")
    jupyter.choose(page, "Strategy", "table")
    turn_to(page, "Steps")
    expect(page.locator(".noUi-handle")).to_be_visible()
    page.locator(".noUi-handle").press("ArrowLeft")
    expect(page.locator(".lv pre")).to_contain_text("+@llvm.amdgcn.lds.offset.table")
    page.locator(".noUi-handle").press("Home")
    expect(python_line(page)).to_contain_text("steps[0]")
    expect(row(page, "k1").locator(".lv-bytes")).to_have_text("0 B")
    title = page.locator(".lv-panel-title")
    expect(title).to_contain_text("After step 1")
    open_file(page, "staircase.ll")
    expect(title).not_to_contain_text("After step")
    expect(row(page, "just_over")).to_contain_text("16388 B")


@thorough
def test_an_upload_can_be_opened_again_and_names_stay_text(live, tmp_path):
    (path := tmp_path / "odd one.ll").write_text(HOSTILE_IR)
    with live.expect_file_chooser() as chooser:
        live.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)
    expect(live.locator(".lv-explorer h2")).to_have_text("odd one.ll")
    turn_to(live, "Why")
    assert eval(python_line(live).text_content()).table["bytes"].tolist() == [40]
    Path(re.search("'(.*?)'", python_line(live).text_content())[1]).write_text(HOSTILE_IR.replace("40 x", "48 x"))
    live.get_by_role("button", name="Open").click()
    expect(live.locator(".lv-row")).to_contain_text("48 B")
    expect(live.locator(".lv-table").first).to_contain_text(HOSTILE)
    expect(live.locator(".lv-is-variable text").first).to_have_text(HOSTILE)


@thorough
def test_lab_shows_the_user_s_file_before_anything_is_run_and_keeps_edits(browser, lab):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    jupyter.visit(page, lab[0], "/")
    expect(page.locator(".jp-OutputArea img")).to_be_in_viewport(ratio=0.2)
    expect(page.get_by_text("just_over runs 3 of 8 waves per SIMD")).to_be_in_viewport()
    expect(page.locator(".jp-Cell").first).to_contain_text("explore('staircase.ll', rocm='none')")
    jupyter.command(page, "notebook:run-all-cells")
    expect(page.locator(".lv-explorer h2")).to_have_text("staircase.ll")
    expect(answer(page)).to_be_in_viewport()
    expect(row(page, "just_over")).to_be_in_viewport()
    assert (lab[1] / "02-who-reaches-what.ipynb").read_text() == "my edits"
    page.close()


@thorough
def test_a_saved_explorer_reopens_on_its_last_picture(browser, lab):
    address, folder = lab
    page = browser.new_page()
    jupyter.explorer(page, *lab, "kept", 'import ldsviz\nldsviz.explore(ldsviz.example("shared-helper"))')
    picture = page.locator(".jp-OutputArea img")
    first = picture.get_attribute("src")
    jupyter.choose(page, "Strategy", "module")
    expect(picture).not_to_have_attribute("src", first)
    last = picture.get_attribute("src")
    as_any_server_saves_it = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    jupyter.command(page, "docmanager:save")
    jupyter.command(page, "kernelmenu:shutdown")
    page.close()

    outputs = nbformat.read(folder / "kept.ipynb", 4).cells[0].outputs
    assert not any(WIDGET in output.data for output in outputs)
    assert "k2: 144 B" in outputs[1].metadata["image/png"]["alt"]
    assert WIDGET in as_any_server_saves_it["cells"][0]["outputs"][0]["data"]
    notebook = nbformat.from_dict(as_any_server_saves_it)
    nbformat.write(notebook, folder / "elsewhere.ipynb")
    jupyter.trust(folder, "elsewhere.ipynb")
    for name in ("kept", "elsewhere"):
        page = browser.new_page()
        jupyter.visit(page, address, f"/lab/tree/{name}.ipynb")
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(page.locator(".jp-OutputArea img")).to_have_attribute("src", last)
        if name == "elsewhere":
            expect(page.get_by_text("model not found")).to_have_count(1)
        expect(page.get_by_text("model not found")).to_be_hidden()
        page.close()


@thorough
def test_an_untrusted_notebook_shows_a_step_s_pictures_grid_and_diff(browser, lab):
    address, folder = lab
    step = ldsviz.example("tables").lower().steps["Rewrite"]
    outputs = [
        nbformat.v4.new_output("display_data", part.data, metadata=part.metadata) for part in step.display(step).parts
    ]
    jupyter.write(folder, "shared", nbformat.v4.new_code_cell("step", outputs=outputs))
    page = browser.new_page()
    jupyter.visit(page, address, "/lab/tree/shared.ipynb")
    expect(page.locator(".jp-RenderedImage img")).to_have_count(2)
    expect(page.locator(".jp-OutputArea table tr").nth(1).locator("td")).to_have_text(["0", "merge", "16"])
    expect(page.locator(".jp-OutputArea pre")).to_contain_text("+@llvm.amdgcn.lds.offset.table")
    page.close()
