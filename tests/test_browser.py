"""The explorer in JupyterLab, and the review page offline, in real Chromium."""

import jupyter
import oracle
import pytest
from conftest import DATA, HOSTILE, HOSTILE_IR
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def browser():
    with jupyter.chromium(oracle.program("chromium")) as running:
        yield running


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "02-who-reaches-what.ipynb").write_text("my edits")
    with jupyter.lab(folder, file=DATA / "staircase.ll") as address:
        yield address, folder


def row(page, name):
    return page.locator(".lv-row", has=page.locator(".lv-name").get_by_text(name, exact=True))


@pytest.mark.thorough
def test_lab_opens_the_first_notebook_on_the_user_s_file_and_keeps_edits(browser, lab):
    page = browser.new_page()
    jupyter.run_all(page, lab[0], "/")
    expect(row(page, "just_over")).to_contain_text("16388 B")
    assert (lab[1] / "02-who-reaches-what.ipynb").read_text() == "my edits"
    page.close()


def test_the_explorer(browser, lab, tmp_path):
    page = browser.new_page(viewport={"width": 1200, "height": 1600})
    failing = [
        'ldsviz.parse("no IR")',
        'ldsviz.parse("define void @f() {\\n%a = add i32 %a, 1\\nret void }")',
        'ldsviz.example("tables").lower("kernel")',
    ]
    attempts = [f"try:\n    {code}\nexcept ldsviz.Error:\n    print('refused')" for code in failing]
    jupyter.explorer(page, *lab, "try", "import ldsviz", *attempts, 'ldsviz.explore(ldsviz.example("shared-helper"))')
    expect(page.locator(".jp-OutputArea-output", has_text="refused")).to_have_count(3)  # and the kernel lived on

    expect(row(page, "k0")).to_contain_text("68 B")
    page.get_by_role("button", name="Pin").click()
    jupyter.choose(page, "Order", "size")
    expect(row(page, "k0")).to_contain_text("65 B (-3)")
    jupyter.choose(page, "Strategy", "module")
    expect(row(page, "k2")).to_contain_text("144 B")
    assert (
        row(page, "k2")
        .locator(".lv-unreached")
        .get_attribute("title")
        .startswith("tile\noffset 0, 64 bytes\nnever reached")
    )
    jupyter.choose(page, "Strategy", "kernel")
    expect(page.locator(".lv-error")).to_contain_text("reachable from multiple kernels")
    jupyter.choose(page, "Strategy", "table")
    jupyter.choose(page, "GPU", "gfx1100")
    expect(row(page, "k0")).to_contain_text("16 waves")
    page.get_by_label("Dynamic LDS").fill("65536")
    page.get_by_label("Dynamic LDS").press("Enter")
    expect(row(page, "k0")).to_contain_text("too big")

    jupyter.choose(page, "Variable", "flag")
    expect(page.locator(".lv-is-kernel.lv-dim")).to_have_count(2)
    page.locator(".noUi-handle").press("ArrowLeft")
    expect(page.locator(".lv pre")).to_contain_text("+@llvm.amdgcn.lds.offset.table")
    page.locator(".noUi-handle").press("Home")
    expect(row(page, "k1").locator(".lv-bytes")).to_contain_text("0 B")
    expect(page.locator(".lv code")).to_contain_text("steps[0]")

    (path := tmp_path / "odd.ll").write_text(HOSTILE_IR)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)
    expect(page.locator(".lv-table").first).to_contain_text(HOSTILE)
    expect(page.locator(".lv-is-variable text").first).to_have_text(HOSTILE)
    page.close()


def offline(browser, cli, source, tmp_path):
    assert cli("report", source, "--format", "html", "-o", tmp_path / "review.html")[0] == 0
    page, events = browser.new_context(offline=True).new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.goto((tmp_path / "review.html").as_uri())
    return page, events


def test_the_review_page(browser, cli, tmp_path):
    page, events = offline(browser, cli, DATA / "staircase.ll", tmp_path)
    row(page, "just_over").click()
    expect(page.locator("details[open]")).to_contain_text("4 bytes fewer win the next wave")
    assert row(page, "just_over").locator("[title^=count]").bounding_box()["width"] >= 4  # 4 bytes beside 16 KiB

    page, events = offline(browser, cli, DATA / "shared-helper.ll", tmp_path)
    row(page, "k0").click()
    page.get_by_label("Sorting policy").select_option("size")
    expect(row(page, "k0")).to_contain_text("65 B")
    page.get_by_label("Strategy").select_option("module")
    expect(page.locator("details[open]")).to_contain_text("k0 takes 85 bytes")
    page.get_by_label("Find").fill("k2")
    expect(page.locator(".lv-row")).to_have_count(1)
    page.get_by_label("Strategy").select_option("kernel")
    expect(page.locator(".lv-error")).to_contain_text("multiple kernels")
    assert events == [page.url]


def test_names_stay_text_in_the_review_page(browser, cli, tmp_path):
    (path := tmp_path / "odd.ll").write_text(HOSTILE_IR)
    page, events = offline(browser, cli, path, tmp_path)
    row(page, "=k" + HOSTILE).click()
    expect(page.locator(".lv-bar span")).to_have_text(HOSTILE)
    expect(page.locator(".lv-table")).to_contain_text(HOSTILE)
    assert events == [page.url]
