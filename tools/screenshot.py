"""Redraw the README's picture: the explorer in JupyterLab, on the source of the bundled library."""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "helpers"))

import jupyter  # noqa: E402

SOURCE = ROOT / "data" / "imaging.hip"
CELL = f'import ldsviz\nldsviz.explore("{SOURCE.name}", target="gfx90a")'

with (
    tempfile.TemporaryDirectory() as folder,
    jupyter.lab(folder) as address,
    jupyter.chromium(shutil.which("chromium")) as browser,
):
    shutil.copy(SOURCE, folder)
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    jupyter.explorer(page, address, folder, "picture", CELL)
    page.locator(".lv-registers").first.wait_for()
    top = page.locator(".lv-explorer").bounding_box()
    bottom = page.get_by_label("Variable", exact=True).bounding_box()
    area = top | {"height": bottom["y"] + bottom["height"] - top["y"] + 6}
    page.screenshot(path=ROOT / "docs" / "explorer.png", clip=area)
