"""The review page and the page of a diff, offline in real Chromium."""

import html
import json
import re

import artifacts
import jupyter
import oracle
import pytest
from conftest import DATA, HOSTILE, HOSTILE_IR, ROOT, kernel, lds
from jupyter import row
from playwright.sync_api import expect

import ldsviz

expect.set_options(timeout=60_000)
pytestmark = pytest.mark.xdist_group("browser")
thorough = pytest.mark.thorough
TRANSPOSE = ROOT / "tests/programs/transpose.hip"
LONG = "gather_rows_then_scatter_columns"


@pytest.fixture(scope="module")
def browser():
    with jupyter.chromium(oracle.program("chromium")) as running:
        yield running


def opened(page):
    return page.locator("#kernels > details[open]")


def is_in_view(page, locator):
    box = locator.bounding_box()
    controls = page.locator("form").bounding_box()
    return (
        box["y"] >= controls["y"] + controls["height"] - 1 and box["y"] + box["height"] <= page.viewport_size["height"]
    )


@pytest.fixture
def offline(browser, cli, tmp_path):
    """Write a page with a command, and open it. It may ask for nothing but itself."""
    context = browser.new_context(offline=True, viewport={"width": 1024, "height": 700})
    events = []

    def write_and_open(*arguments, command="report", address=""):
        path = tmp_path / f"page{len(context.pages)}.html"
        status, _, messages = cli(command, *arguments, "--format", "html", "-o", path)
        assert status == 0, messages
        page = context.new_page()
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.goto(path.as_uri() + address)
        return page

    yield write_and_open
    context.close()
    assert all(str(event).startswith(tmp_path.as_uri()) for event in events)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    (path := tmp_path_factory.mktemp("library") / "library.ll").write_text(jupyter.long_names(60, 1000))
    return path


def test_the_review_page(offline):
    page = offline(DATA / "shared-helper.ll")
    expect(page.locator(".lv-heads")).to_contain_text("bytes")
    row(page, "k0").click()
    page.get_by_label("Sorting policy").select_option("size")
    expect(row(page, "k0")).to_contain_text("65 B")
    page.get_by_label("Strategy").select_option("module")
    expect(opened(page)).to_contain_text("k0 takes 85 bytes")
    expect(opened(page)).to_contain_text("workgroups of 256 threads, from its attribute")
    assert row(page, "k0").locator("[title^=flag]").bounding_box()["width"] >= 4
    page.get_by_label("Strategy").select_option("kernel")
    expect(page.locator(".lv-error")).to_contain_text("multiple kernels")


def test_the_address_holds_the_view(offline):
    page = offline(DATA / "shared-helper.ll", address="#kernel=k2&strategy=module")
    expect(opened(page)).to_contain_text("k2 takes 144 bytes")
    page.get_by_label("Strategy").select_option("hybrid")
    page.get_by_label("Find").fill("k0")
    row(page, "k0").click()
    page.get_by_label("Sorting policy").select_option("size")
    assert page.url.endswith("#kernel=k2&kernel=k0&order=size&find=k0")
    page.reload()
    expect(page.locator(".lv-row")).to_have_count(1)
    expect(opened(page)).to_contain_text("k0 takes 65 bytes")
    page.go_back()
    expect(page.get_by_label("Sorting policy")).to_have_value("llvm")
    expect(opened(page)).to_contain_text("k0 takes 68 bytes")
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
def test_a_line_for_each_kernel_keeps_the_end_of_its_name(offline, library):
    page = offline(library, "--workgroup-size=256")
    page.set_viewport_size({"width": 640, "height": 700})
    assert max(page.evaluate("[...document.querySelectorAll('.lv-row')].map(row => row.offsetHeight)")) < 30
    head, tail = row(page, f"{LONG}<60>").locator(".lv-name > span").all()
    assert head.evaluate("head => head.scrollWidth > head.clientWidth")
    assert tail.evaluate("tail => tail.scrollWidth <= tail.clientWidth && tail.textContent.endsWith('<60>')")


def test_a_linked_kernel_stays_in_view_with_the_focus(offline, library):
    page = offline(library, "--no-confirm", address=f"#kernel={LONG}<30>")
    linked = row(page, f"{LONG}<30>")
    expect(linked).to_be_focused()
    top = linked.bounding_box()["y"]
    assert is_in_view(page, linked)
    page.keyboard.press("Tab")
    assert opened(page).evaluate("details => details.contains(document.activeElement)")
    for label, key in [("Strategy", "ArrowDown"), ("Sorting policy", "ArrowDown"), ("Find", "Tab")]:
        page.get_by_label(label).focus()
        page.keyboard.press(key)
        assert linked.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert "strategy=" in page.url


def test_open_rows_come_back_after_a_reload(offline):
    page = offline(DATA / "shared-helper.ll")
    names = opened(page).locator("summary .lv-name")
    row(page, "k0").click()
    row(page, "k2").click()
    page.reload()
    expect(names).to_have_count(2)
    assert set(names.all_inner_texts()) == {"k0", "k2"}
    page.get_by_role("button", name="Open all").click()
    row(page, "k0").click()
    page.reload()
    expect(names).to_have_count(2)
    assert set(names.all_inner_texts()) == {"k1", "k2"}
    expect(page.locator(".lv-fold:not([open])")).to_have_count(0)


@thorough
@pytest.mark.parametrize(("width", "media"), [(390, "screen"), (718, "print")], ids=["phone", "A4"])
def test_all_source_and_advice_can_be_read(offline, width, media):
    """A4 is 718 pixels wide within margins of 1 cm. On paper, a kernel with advice opens by itself."""
    oracle.program("clang-22")
    page = offline(TRANSPOSE, "--rocm=none", address="#open=all" if media == "screen" else "")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    expect(page.locator(".lv-line", has_text="// <b>by columns</b>")).to_contain_text("32-way")
    expect(page.locator(".lv-changes").last).to_be_visible()
    expect(page.get_by_text("This page holds lines of the source code")).to_be_visible()
    cut_off = """[...document.querySelectorAll('.lv-changes *, .lv-excerpt *')].filter(part =>
        part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 1).length"""
    assert page.evaluate(cut_off) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width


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
    expect(opened(page)).to_contain_text("b resized (+4 B)")


@thorough
def test_a_diff_for_two_gpus_names_the_gpu_in_rows_and_links(offline, tmp_path):
    for name, sizes in [("old", (4, 8)), ("new", (4, 16))]:
        gpus = zip(("gfx90a", "gfx950"), sizes, strict=True)
        entries = {gpu: artifacts.code_object(tmp_path, gpu, "packed", size) for gpu, size in gpus}
        (tmp_path / f"{name}.hipfb").write_bytes(artifacts.bundle(entries))
    page = offline(tmp_path / "old.hipfb", tmp_path / "new.hipfb", command="diff")
    expect(page.locator(".lv-name")).to_have_text(["packed (gfx950)", "packed (gfx90a)"])
    row(page, "packed (gfx90a)").click()
    page.reload()
    expect(opened(page)).to_contain_text(["On gfx90a"])


@thorough
def test_a_diff_says_what_it_assumes(offline, tmp_path):
    old = lds("a", "i32") + kernel("steady", "a")
    (tmp_path / "old.ll").write_text(old)
    (tmp_path / "new.ll").write_text(old + "@pool = external addrspace(3) global [0 x i8]\n" + kernel("added", "pool"))
    page = offline(tmp_path / "old.ll", tmp_path / "new.ll", command="diff")
    expect(page.locator("#head")).to_contain_text("gfx90a (assumed)")
    expect(row(page, "added")).to_contain_text("+ ? dynamic")
    expect(row(page, "added")).to_contain_text("at most 8 waves")


@thorough
def test_a_page_with_steps_works_inside_another(browser):
    inner = ldsviz.example("shared-helper").lower().to_html(steps=True)
    page = browser.new_context(offline=True).new_page()
    errors = []
    page.on("pageerror", errors.append)
    page.set_content(f'<iframe style="width:900px" data-address="#step=1" srcdoc="{html.escape(inner)}"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.locator("#head")).to_contain_text("Find the variables")
    frame.get_by_label("Step").press("End")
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
    expect(page.locator(".lv-row .lv-bar span")).to_have_text(HOSTILE)
    expect(page.locator("details[open] .lv-table").first).to_contain_text(HOSTILE)
