"""The explorer in JupyterLab, and the pages offline, in real Chromium. One server and one explorer serve for all."""

import html
import json
import re
import shutil

import artifacts
import jupyter
import nbformat
import oracle
import pytest
from conftest import DATA, HOSTILE, HOSTILE_IR, kernel, lds
from playwright.sync_api import expect

import ldsviz

expect.set_options(timeout=60_000)
pytestmark = pytest.mark.xdist_group("browser")
thorough = pytest.mark.thorough
WIDGET = "application/vnd.jupyter.widget-view+json"
# Twice as much on gfx950, so the bytes tell which GPU it was compiled for.
SOURCE = """#include <hip/hip_runtime.h>
#ifdef __gfx950__
#define N 512
#else
#define N 256
#endif
extern "C" __global__ void spread(int *out) { __shared__ int s[N]; s[threadIdx.x] = *out; __syncthreads(); *out = s[*out]; }
"""


@pytest.fixture(scope="module")
def browser():
    with jupyter.chromium(oracle.program("chromium")) as running:
        yield running


def row(page, name):
    return page.locator(".lv-row", has=page.locator(".lv-name").get_by_text(name, exact=True))


def selected(page, control):
    return page.get_by_label(control, exact=True).locator("option:checked")


def is_in_view(page, locator):
    box = locator.bounding_box()
    controls = page.locator("form").bounding_box()
    return (
        box["y"] >= controls["y"] + controls["height"] - 1 and box["y"] + box["height"] <= page.viewport_size["height"]
    )


# The explorer


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Where the user is when JupyterLab starts."""
    folder = tmp_path_factory.mktemp("start here")
    for name in ("staircase", "shared-helper", "imaging", "tiles", "sorting"):
        shutil.copy(DATA / f"{name}.ll", folder)
    (folder / "broken.ll").write_text("define void @f() {\n%a = add i32 %a, 1\nret void }")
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
    page = browser.new_page(viewport={"width": 1300, "height": 1600})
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
    expect(page.locator(".lv code").first).to_contain_text(name)
    return page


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
    enter(page, "Dynamic LDS", "65536")
    expect(row(page, "k0")).to_contain_text("too big")
    expect(row(page, "k0")).to_contain_text("65601 B")
    expect(page.locator(".lv code").last).to_have_text(re.compile(r"#kernel=k\d&strategy=table&order=size"))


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
def test_the_answer_comes_first_and_small_variables_have_names(live):
    page = open_file(live, "staircase.ll")
    top = page.locator(".lv-explorer").bounding_box()["y"]
    for answer in (page.locator(".lv-row").last, page.locator(".lv-stairs")):
        box = answer.bounding_box()
        assert box["y"] + box["height"] - top < 400
    names = row(page, "just_over").locator(".lv-names > span")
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
    expect(page.get_by_label("CU mode")).to_be_hidden()
    jupyter.choose(page, "GPU", "gfx1030")
    expect(selected(page, "Wave size")).to_contain_text("32")
    expect(row(page, "on_the_edge")).to_contain_text("16 waves")  # 8 groups of 8 waves on 4 SIMDs
    jupyter.choose(page, "Wave size", "64")
    expect(row(page, "on_the_edge")).to_contain_text("8 waves")
    page.get_by_label("CU mode").check()
    expect(page.locator(".lv code").first).to_contain_text("wave_size=64, cu_mode=True")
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
    enter(page, "Dynamic LDS", "256")
    expect(row(page, "pooled")).to_contain_text("264 B")
    open_file(page, "matmul.llir")
    expect(row(page, "matmul")).to_contain_text("32768 B")
    expect(row(page, "matmul")).to_contain_text("2 waves")  # two groups of four waves in 64 KiB, on 4 SIMDs
    expect(page.get_by_label("Dynamic LDS")).to_have_value("32768")
    expect(selected(page, "GPU")).to_have_text("gfx942 (from file)")


@thorough
def test_the_file_on_show_is_always_named(live):
    page = open_file(live, "shared-helper.ll")
    enter(page, "File", "broken.ll")
    expect(page.locator(".lv-error")).to_contain_text("broken.ll")
    expect(page.locator(".lv-error")).to_contain_text("Still on show: shared-helper.ll")
    jupyter.choose(page, "Order", "size")
    expect(row(page, "k0")).to_contain_text("65 B")
    expect(page.locator(".lv-explorer h2")).to_have_text("shared-helper.ll")
    expect(page.get_by_label("File", exact=True)).to_have_value("shared-helper.ll")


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
    code = page.locator(".lv code").first
    expect(code).to_contain_text(re.compile("measure=True.*'pick'"))
    answer = eval(code.text_content())
    details = page.locator(".lv", has=page.locator(".lv-reasons"))
    expect(details).to_contain_text(answer.headline.partition(" (")[0])
    expect(details).to_contain_text(answer.notes[0].partition(" That is on")[0])
    assert "on gfx1030" in answer.notes[0]
    assert "registers not counted" not in answer.notes[0]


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
    page.locator(".noUi-handle").press("ArrowLeft")
    expect(page.locator(".lv pre")).to_contain_text("+@llvm.amdgcn.lds.offset.table")
    page.locator(".noUi-handle").press("Home")
    expect(page.locator(".lv code").first).to_contain_text("steps[0]")
    expect(row(page, "k1").locator(".lv-bytes")).to_have_text("0 B")
    total = sum(int(text.split()[0]) for text in page.locator(".lv-row .lv-bytes").all_inner_texts())
    title = page.locator(".lv", has=page.locator("h2"))
    expect(title).to_contain_text(re.compile(f"After step 1 .* {total} bytes of LDS"))
    open_file(page, "staircase.ll")
    expect(title).not_to_contain_text("After step")
    expect(row(page, "just_over")).to_contain_text("16388 B")


@thorough
def test_an_upload_keeps_its_name_and_names_stay_text(live, tmp_path):
    (path := tmp_path / "odd one.ll").write_text(HOSTILE_IR)
    with live.expect_file_chooser() as chooser:
        live.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)
    expect(live.locator(".lv-explorer h2")).to_have_text("odd one.ll")
    expect(live.locator(".lv code").first).to_contain_text("ldsviz.load('odd one.ll'")
    expect(live.locator(".lv-table").first).to_contain_text(HOSTILE)
    expect(live.locator(".lv-is-variable text").first).to_have_text(HOSTILE)


@thorough
def test_lab_shows_the_user_s_file_before_anything_is_run_and_keeps_edits(browser, lab):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    jupyter.visit(page, lab[0], "/")
    expect(page.locator(".jp-OutputArea img")).to_be_in_viewport(ratio=0.3)
    expect(page.locator(".jp-Cell").first).to_contain_text("explore('staircase.ll', rocm='none')")
    jupyter.command(page, "notebook:run-all-cells")
    expect(page.locator(".lv-explorer h2")).to_have_text("staircase.ll")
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


# The pages


@pytest.fixture
def offline(browser, cli, tmp_path):
    """Write a page with a command, and open it. It may ask for nothing but itself."""
    context = browser.new_context(offline=True, viewport={"width": 1024, "height": 700})
    events = []

    def opened(*arguments, command="report", address=""):
        path = tmp_path / f"page{len(context.pages)}.html"
        status, _, messages = cli(command, *arguments, "--format", "html", "-o", path)
        assert status == 0, messages
        page = context.new_page()
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.goto(path.as_uri() + address)
        return page

    yield opened
    context.close()
    assert all(str(event).startswith(tmp_path.as_uri()) for event in events)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Sixty kernels with long C++ names, `tiles::gather_rows_then_scatter_columns<N>()`, of 1000 * N bytes."""
    text = ""
    for n in range(1, 61):
        name = f"_ZN5tiles32gather_rows_then_scatter_columnsILi{n}EEEvv"
        text += lds(f"v{n}", f"[{1000 * n} x i8]") + kernel(name, f"v{n}")
    (path := tmp_path_factory.mktemp("library") / "library.ll").write_text(text)
    return path


def test_the_review_page(offline):
    page = offline(DATA / "shared-helper.ll")
    expect(page.locator(".lv-heads")).to_contain_text("bytes")
    row(page, "k0").click()
    page.get_by_label("Sorting policy").select_option("size")
    expect(row(page, "k0")).to_contain_text("65 B")
    page.get_by_label("Strategy").select_option("module")
    expect(page.locator("details[open]")).to_contain_text("k0 takes 85 bytes")
    expect(page.locator("details[open]")).to_contain_text("workgroups of 256 threads, from its attribute")
    assert row(page, "k0").locator("[title^=flag]").bounding_box()["width"] >= 4
    page.get_by_label("Strategy").select_option("kernel")
    expect(page.locator(".lv-error")).to_contain_text("multiple kernels")


def test_the_address_holds_the_view(offline):
    page = offline(DATA / "shared-helper.ll", address="#kernel=k2&strategy=module")
    expect(page.locator("details[open]")).to_contain_text("k2 takes 144 bytes")
    page.get_by_label("Strategy").select_option("hybrid")
    page.get_by_label("Find").fill("k0")
    row(page, "k0").click()
    page.get_by_label("Sorting policy").select_option("size")
    assert page.url.endswith("#kernel=k0&order=size&find=k0")
    page.reload()
    expect(page.locator(".lv-row")).to_have_count(1)
    expect(page.locator("details[open]")).to_contain_text("k0 takes 65 bytes")
    page.go_back()
    expect(page.get_by_label("Sorting policy")).to_have_value("llvm")
    expect(page.locator("details[open]")).to_contain_text("k0 takes 68 bytes")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Find")).to_have_value("k0")
    expect(page.locator(".lv-row")).to_contain_text(["68 B"])
    page.goto(page.url.partition("#")[0] + "#kernel=nobody&order=size")
    expect(page.locator("#unknown")).to_contain_text("no kernel “nobody”")
    expect(row(page, "k0")).to_contain_text("65 B")


@thorough
def test_a_measured_page_keeps_promoted_arrays_under_other_orders(offline, cli):
    flags = DATA / "tiles.ll", "--measure"
    report = json.loads(cli("report", *flags, "--order", "name", "--format", "json")[1])
    page = offline(*flags, address="#order=name")
    assert any(entry["promoted_bytes"] for entry in report["kernels"])
    for entry in report["kernels"]:
        expect(row(page, entry["label"]).locator(".lv-bytes")).to_have_text(f"{entry['lds_bytes']} B")
        expect(row(page, entry["label"])).to_contain_text(f"{entry['occupancy']['waves_per_simd']} wave")


@thorough
def test_the_release_stays_under_another_strategy(offline):
    page = offline(DATA / "tables.ll", "--llvm", 15)
    page.get_by_label("Strategy").select_option("hybrid")
    expect(page.locator("#head")).to_contain_text("LLVM 15, hybrid")


@thorough
def test_a_what_if_is_stated_at_the_top(offline):
    page = offline(DATA / "shared-helper.ll", "--drop", "flag", "--resize", "tile=32")
    statement = page.locator("h1 + .lv-error")
    expect(statement).to_contain_text("flag takes no bytes")
    expect(statement).to_contain_text("tile takes 32 bytes, not 64")


@thorough
def test_every_linked_file_is_named(offline, tmp_path):
    paths = [tmp_path / f"unit{n}.ll" for n in range(7)]
    for n, path in enumerate(paths):
        path.write_text(lds(f"v{n}", "i32") + kernel(f"k{n}", f"v{n}"))
    heading = offline(*paths).locator("h1").text_content()
    assert re.findall(r"unit\d.ll", heading) == [path.name for path in paths]


@thorough
def test_a_phone_shows_whole_names_and_wide_bars(offline, library):
    page = offline(library, address="#open=all")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(
        "[...document.querySelectorAll('.lv-name')].every(name => name.scrollWidth <= name.clientWidth)"
    )
    assert page.locator(".lv-bar").first.bounding_box()["width"] > 300
    expect(page.locator(".lv-full").first).to_have_text("void tiles::gather_rows_then_scatter_columns<60>()")


@thorough
def test_print_has_bars_and_every_row_can_be_opened(offline):
    page = offline(DATA / "shared-helper.ll")
    page.get_by_role("button", name="Open all").click()
    expect(page.locator("#kernels details[open] .lv-reasons")).to_have_count(3)
    page.emulate_media(media="print")
    block = page.locator(".lv-bar .lv-needed").first
    expect(block).to_have_css("print-color-adjust", "exact")  # or a browser leaves backgrounds off paper
    expect(block).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("form")).to_be_hidden()


@thorough
def test_a_focused_row_is_never_under_the_controls(offline, library):
    page = offline(library)
    page.locator("summary.lv-row").last.focus()
    for _ in range(45):
        page.keyboard.press("Shift+Tab")
        assert is_in_view(page, page.locator("summary:focus"))


@thorough
def test_find_counts_and_shows_its_matches(offline, library):
    page = offline(library)
    for words, matches in [("gather ", 60), ("<59> GATHER", 1), ("nothing", 0)]:
        page.mouse.wheel(0, 5000)
        page.get_by_label("Find").fill(words)
        expect(page.get_by_role("status")).to_contain_text(f"{matches} of 60 kernels match")
        expect(page.locator(".lv-row")).to_have_count(matches)
        assert is_in_view(page, page.locator(".lv-row").first if matches else page.get_by_role("status"))


@thorough
def test_all_advice_is_there_in_a_reviewer_s_words(offline, library):
    rows = len(ldsviz.load(library).lower().advise().table)
    assert rows > 40
    page = offline(library)
    page.get_by_text("Advice (").click()
    advice = page.locator(".lv-section[open]")
    expect(advice.locator("tbody tr")).to_have_count(rows)
    assert not re.search(r"`most`|most=", advice.inner_text())
    assert "measure=True" not in offline(DATA / "tiles.ll", "--no-confirm").locator("body").inner_text()


@thorough
def test_a_binary_s_page_claims_no_strategy(offline, tmp_path):
    page = offline(artifacts.build("code object", tmp_path / "tiles.hsaco"))
    expect(row(page, "flip")).to_contain_text(f"{64 * 65 * 4} B")
    expect(page.locator("select")).to_have_count(0)
    assert "hybrid" not in page.content()


@thorough
def test_the_page_of_a_diff(offline, tmp_path):
    for name, size in [("old", 16384), ("new", 16388)]:
        text = lds("a", "i32") + kernel("steady", "a") + lds("b", f"[{size} x i8]") + kernel("grown", "b")
        (tmp_path / f"{name}.ll").write_text(text)
    page = offline(tmp_path / "old.ll", tmp_path / "new.ll", command="diff", address="#kernel=grown")
    expect(page.locator("h1")).to_contain_text(re.compile("old.ll → .*new.ll"))
    expect(page.locator(".lv-name")).to_have_text(["grown", "steady"])
    expect(row(page, "grown")).to_contain_text("16384 → 16388 B")
    expect(row(page, "grown")).to_contain_text("4 → 3 waves")
    expect(page.locator("details[open]")).to_contain_text("b resized (+4 B)")


@thorough
def test_a_page_with_steps_works_inside_another(browser):
    inner = ldsviz.example("shared-helper").lower().to_html(steps=True)
    page = browser.new_context(offline=True).new_page()
    errors = []
    page.on("pageerror", errors.append)
    page.set_content(f'<iframe style="width:900px" srcdoc="{html.escape(inner)}"></iframe>')
    frame = page.frame_locator("iframe")
    frame.get_by_label("Strategy").select_option("table")
    frame.get_by_label("Step").press("ArrowLeft")
    expect(frame.locator("#head")).to_contain_text("Rewrite the uses")
    expect(frame.locator("#foot")).to_contain_text("+@llvm.amdgcn.lds.offset.table")
    frame.get_by_label("Step").press("Home")
    expect(frame.locator(".lv-row", has_text="k1").locator(".lv-bytes")).to_have_text("0 B")
    assert page.locator("iframe").bounding_box()["height"] > 300
    assert not errors
    page.context.close()


def test_names_stay_text_in_the_review_page(offline, tmp_path):
    (path := tmp_path / "odd.ll").write_text(HOSTILE_IR)
    page = offline(path)
    row(page, "=k" + HOSTILE).click()
    page.reload()  # the name went through the address
    expect(page.locator(".lv-bar span")).to_have_text(HOSTILE)
    expect(page.locator("details[open] .lv-table").first).to_contain_text(HOSTILE)
