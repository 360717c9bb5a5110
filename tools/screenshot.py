"""Redraw the README's picture: the explorer in JupyterLab, on the bundled library."""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

import jupyter  # noqa: E402

CELL = """import ldsviz
explorer = ldsviz.explore(ldsviz.example("imaging"))
explorer.search.value = "denoise"
explorer"""

with (
    tempfile.TemporaryDirectory() as folder,
    jupyter.lab(folder) as address,
    jupyter.chromium(shutil.which("chromium")) as browser,
):
    page = browser.new_page(viewport={"width": 1250, "height": 1600})
    jupyter.explorer(page, address, folder, "picture", CELL)
    page.wait_for_timeout(1000)
    top = page.locator(".lv", has=page.locator(".lv-row")).bounding_box()
    bottom = page.locator(".lv-side").bounding_box()
    area = top | {"height": bottom["y"] + bottom["height"] - top["y"] + 4}
    page.screenshot(path=ROOT / "docs" / "explorer.png", clip=area)
