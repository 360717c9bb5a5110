"""ldsviz beside opt-22 and llc-22, in one run: python benchmarks/run.py [FILE...]

Times are medians of fresh processes that take turns. Memory is the peak resident size of a process and its children
together, sampled in a run of its own. A time or size for ldsviz leaves out what `import ldsviz` takes.
"""

import argparse
import json
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import modules
import psutil

# Each switch is a first visit: a strategy or an order that this process has not planned before.
WORKER = """
import json, sys, time, psutil, ldsviz
base, clock = psutil.Process().memory_info().rss, time.perf_counter
start = clock()
program = ldsviz.load(sys.argv[1])
program.lower().summary
result = {"base": base, "load": clock() - start, "switch": {}}
for choice in json.loads(sys.argv[2]):
    start = clock()
    program.lower(**choice).summary
    result["switch"][str(*choice.values())] = clock() - start
print(json.dumps(result))
"""
SWITCHES = [{"strategy": "table"}, {"strategy": "module"}]
SWITCHES += [{"order": name} for name in ("declaration", "first-use", "name", "size", "alignment-size", "optimal")]
MOST_KERNELS_FOR_LLC = 1000  # ten times as many take it more than ten minutes


def timed(command: list[str], limit: float) -> float | None:
    start = time.perf_counter()
    try:
        status = subprocess.run(command, capture_output=True, timeout=limit).returncode
    except subprocess.TimeoutExpired:
        return None
    return None if status else time.perf_counter() - start


def peak(command: list[str], limit: float) -> tuple[int, bytes]:
    deadline, most = time.monotonic() + limit, 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(psutil.Error):
                # Between fork and exec a child shows its parent's pages, which would count them twice.
                family = [process, *(child for child in process.children() if child.cmdline() != process.cmdline())]
                most = max(most, sum(member.memory_info().rss for member in family))
        with suppress(psutil.Error):
            process.kill()
        return most, process.stdout.read()


def measure(name: str, path: Path, repeats: int, limit: float, with_llc: bool, scratch: Path) -> dict:
    opt = ["opt-22", "-passes=amdgpu-lower-module-lds", "-S", str(path), "-o", str(scratch / "out.ll")]
    worker = [sys.executable, "-c", WORKER, str(path)]
    ours, theirs = [], []
    for repeat in range(repeats):
        switches = SWITCHES if repeat == 0 else SWITCHES[:-1]
        ours.append(json.loads(subprocess.run([*worker, json.dumps(switches)], capture_output=True, check=True).stdout))
        theirs += [timed(opt, limit)] if None not in theirs else []
    memory, output = peak([*worker, "[]"], 3600)
    llc = ["llc-22", "-mcpu=gfx90a", str(path), "-o", str(scratch / "out.s")]
    switch = {key: median(run["switch"][key] for run in ours if key in run["switch"]) for key in ours[0]["switch"]}
    return {
        "name": name,
        "size": path.stat().st_size,
        "load": median(run["load"] for run in ours),
        "optimal": switch.pop("optimal"),
        "switch": median(switch.values()),
        "slowest": max(switch.values()),
        "memory": memory - json.loads(output)["base"],
        "opt": None if None in theirs else median(theirs),
        "opt memory": None if None in theirs else peak(opt, limit)[0],
        "llc": timed(llc, 15 * limit) if with_llc else None,
    }


def line(r: dict) -> str:
    def ratio(top: float | None, bottom: float | None, digits: int = 2) -> str:
        return f"{top / bottom:.{digits}f}" if top and bottom else "–"

    cells = [
        r["name"], ratio(r["size"], 1e6, 1), f"{r['load']:.2f}", ratio(r["opt"], 1), ratio(r["llc"], 1, 1),
        ratio(r["load"], r["opt"]), ratio(r["opt"], r["switch"], 0), ratio(r["opt"], r["slowest"], 0),
        ratio(r["opt"], r["optimal"], 1),
        f"{r['memory'] / 1e6:.0f}", ratio(r["memory"], r["opt memory"]),
    ]  # fmt: skip
    return f"| {' | '.join(cells)} |"


def redraw(path: Path) -> None:
    """From a change of the Order menu until the browser has painted the new map."""
    sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "helpers"))
    import shutil

    import jupyter

    script = """async (order) => {
        const menu = [...document.querySelectorAll("select")].find(s => [...s.options].some(o => o.value == "optimal"));
        const start = performance.now();
        menu.value = order;
        menu.dispatchEvent(new Event("change", {bubbles: true}));
        do await new Promise(requestAnimationFrame);
        while (![...document.querySelectorAll(".lv code")].some(code => code.textContent.includes(`order='${order}'`)));
        await new Promise(requestAnimationFrame);
        return performance.now() - start;
    }"""
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter.lab(folder) as address,
        jupyter.chromium(shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 1500})
        jupyter.explorer(
            page, address, folder, "bench", f"import ldsviz\nldsviz.explore(ldsviz.load({str(path.resolve())!r}))"
        )
        page.wait_for_timeout(3000)
        times = [page.evaluate(script, choice["order"]) for choice in SWITCHES[2:] * 5]
    print(f"\n{len(times)} redraws of {path.name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--kernels", type=int, nargs="*", default=[100, 1000, 10000])
    parser.add_argument("--shapes", type=int, nargs="*", default=[1000, 10000], help="functions in the awkward shapes")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--limit", type=float, default=40, help="seconds until opt is given up; llc gets 15 times more")
    parser.add_argument("--no-llc", action="store_true")
    parser.add_argument("--browser", type=Path, metavar="FILE", help="also time the explorer's redraw on this file")
    arguments = parser.parse_args()
    shapes = {"chain": modules.chain, "cycle": lambda n: modules.chain(n, True), "address-taken": modules.address_taken}
    cases = [(f"{n} kernels", modules.library, n) for n in arguments.kernels]
    cases += [(f"{name}, {n}", make, n) for name, make in shapes.items() for n in arguments.shapes]
    print(f"{platform.machine()}, {psutil.cpu_count()} processors, Python {platform.python_version()}\n")
    print(
        "| Input | MB | ldsviz, s | opt, s | llc, s | ldsviz ÷ opt | opt ÷ switch "
        "| opt ÷ slowest switch | opt ÷ `optimal` | Memory, MB | Memory ÷ opt |"
    )
    print("|---|" + "--:|" * 10)
    with tempfile.TemporaryDirectory() as folder:
        path, settings = Path(folder, "in.ll"), (arguments.repeats, arguments.limit)
        for name, make, size in cases:
            path.write_text(make(size))
            with_llc = make is modules.library and size <= MOST_KERNELS_FOR_LLC and not arguments.no_llc
            print(line(measure(name, path, *settings, with_llc, Path(folder))), flush=True)
        for file in arguments.files:
            print(line(measure(file.name, file, *settings, not arguments.no_llc, Path(folder))), flush=True)
    if arguments.browser:
        redraw(arguments.browser)


if __name__ == "__main__":
    main()
