"""Run the notebooks: `render` saves their outputs, and `export` writes them as HTML to html/."""

import argparse
import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def executed(path: Path) -> nbformat.NotebookNode:
    """The notebook with fresh outputs. A saved widget would show as an error, so only its picture is kept."""
    notebook = nbformat.read(path, 4)
    environment = {name: value for name, value in os.environ.items() if name not in ("LDSVIZ_FILE", "MPLBACKEND")}
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(env=environment | {"TQDM_DISABLE": "1"}, cwd=path.parent)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    return nbformat.from_dict(notebook)


def words(notebook: nbformat.NotebookNode) -> list[str]:
    """Every output's text and tables, without the pictures, whose bytes differ between machines."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts = [o.get("text") or o.data.get("text/html") or o.data.get("text/plain", "") for o in outputs]
    return [re.sub(r'base64,[^"]*', "", text) for text in texts]


def as_html(path: Path) -> str:
    """A page that asks the network for nothing, and links to its neighbours."""
    exporter = HTMLExporter(require_js_url="", mathjax_url="", mermaid_js_url="")
    page, _ = exporter.from_notebook_node(nbformat.read(path, 4), {"metadata": {"name": path.stem}})
    return re.sub(r'(href="\d\d-[\w-]+)\.ipynb"', r'\1.html"', page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["render", "export"])
    parser.add_argument("notebooks", nargs="*", type=Path, default=NOTEBOOKS)
    arguments = parser.parse_args()
    for path in arguments.notebooks:
        if arguments.action == "render":
            nbformat.write(executed(path), path)
        else:
            (ROOT / "html").mkdir(exist_ok=True)
            (ROOT / "html" / f"{path.stem}.html").write_text(as_html(path), encoding="utf-8")
        print(path.name)


if __name__ == "__main__":
    main()
