"""JupyterLab on the loopback address, and the explorer in it, driven through Chromium."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import sync_playwright

TOKEN = "ldsviz-test"


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@contextmanager
def lab(folder, file=None, more=(), cwd=None):
    """Start `ldsviz lab` in a folder, with settings of its own. Yields the server's address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = Path(folder, ".settings")
    for plugin, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        path = settings / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    flags = (
        f"--no-browser --ip=127.0.0.1 --port={port} --IdentityProvider.token={TOKEN} --LabApp.expose_app_in_browser=True "
        "--LabApp.extension_manager=readonly --LabApp.news_url=None --log-level=ERROR"
    )
    command = [
        sys.executable,
        "-m",
        "ldsviz",
        "lab",
        *([str(file)] if file else []),
        *more,
        "--folder",
        str(folder),
        f"--jupyter={flags}",
    ]
    own = {"JUPYTERLAB_SETTINGS_DIR": str(settings), "JUPYTERLAB_WORKSPACES_DIR": str(settings / "workspaces")}
    own["JUPYTER_DATA_DIR"] = str(settings)  # for the signatures of trusted notebooks
    address = f"http://127.0.0.1:{port}"
    local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, env=os.environ | own, stdin=subprocess.DEVNULL, cwd=cwd) as server:
        try:
            for _ in range(300):
                with suppress(OSError):
                    local.open(f"{address}/api", timeout=2)
                    break
                time.sleep(0.2)
            yield address
        finally:
            with suppress(OSError):
                local.open(f"{address}/api/shutdown?token={TOKEN}", data=b"", timeout=30)
            try:
                server.wait(30)
            finally:
                server.kill()


def visit(page, address, path):
    page.goto(f"{address}{path}?token={TOKEN}&reset")
    idle = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(idle, timeout=90_000)
    page.evaluate("jupyterapp.shell.collapseLeft()")


def command(page, name, **arguments):
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])


def run_all(page, address, path):
    visit(page, address, path)
    command(page, "notebook:run-all-cells")


def write(folder, name, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, Path(folder, f"{name}.ipynb"))


def trust(folder, name):
    """As the server in `folder` would after saving it."""
    with NotebookNotary(data_dir=str(Path(folder, ".settings"))) as notary:
        notary.sign(nbformat.read(Path(folder, name), 4))


def explorer(page, address, folder, name, *cells):
    """Open and run a new notebook whose last cell shows an explorer."""
    write(folder, name, *map(nbformat.v4.new_code_cell, cells))
    run_all(page, address, f"/lab/tree/{name}.ipynb")
    page.locator(".lv-row").first.wait_for(timeout=90_000)


def choose(page, control, label):
    page.get_by_label(control, exact=True).select_option(label=label)


def turn_to(page, tab):
    page.get_by_role("button", name=tab, exact=True).click()


def row(page, name):
    """A kernel's row, in the explorer or on a page."""
    return page.locator(".lv-row", has=page.locator(".lv-name").and_(page.get_by_title(name, exact=True)))


def long_names(kernels, step=400):
    """IR with long C++ names: `tiles::gather_rows_then_scatter_columns<N>()` takes `step` * N bytes."""
    return "".join(
        f"@v{n} = internal addrspace(3) global [{step * n} x i8] poison\n"
        f"define amdgpu_kernel void @_ZN5tiles32gather_rows_then_scatter_columnsILi{n}EEEvv() {{\n"
        f" store volatile i8 1, ptr addrspace(3) @v{n}\n ret void\n}}\n"
        for n in range(1, kernels + 1)
    )
