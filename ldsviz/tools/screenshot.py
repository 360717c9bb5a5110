"""Redraw the README's picture: the explorer in JupyterLab, on the bundled library."""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "helpers"))

import jupyter  # noqa: E402

CELL = 'import ldsviz\nldsviz.explore(ldsviz.example("imaging"), search="denoise")'

with (
    tempfile.TemporaryDirectory() as folder,
    jupyter.lab(folder) as address,
    jupyter.chromium(shutil.which("chromium")) as browser,
):
    page = browser.new_page(viewport={"width": 1400, "height": 1600})
    jupyter.explorer(page, address, folder, "picture", CELL)
    page.wait_for_timeout(1000)
    top = page.locator(".lv-explorer").bounding_box()
    bottom = page.locator(".lv-graph").bounding_box()
    area = top | {"height": bottom["y"] + bottom["height"] - top["y"] + 2}
    page.screenshot(path=ROOT / "docs" / "explorer.png", clip=area)
