"""What follows the first answer, each beside its peer in one run: python benchmarks/tasks.py [--program FILE] ...

A peer is `llc-22` or `clang -c` on the same input, or the same task on a tenth of it. Each figure is the median of
fresh processes that take turns. Memory is the peak resident size of ldsviz's own process, less what it held before.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import modules
from run import timed

from ldsviz.inputs.toolchain import STAND_IN

WORKER = """
import io, json, resource, sys, time, psutil, ldsviz
path, setup, task = sys.argv[1:]
exec(setup)
before, start = psutil.Process().memory_info().rss, time.perf_counter()
exec(task)
seconds = time.perf_counter() - start
print(json.dumps([seconds, max(0, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before)]))
"""
LOADED = "program = ldsviz.load(path); lowering = program.lower()"
MODEL = "program = ldsviz.load(path); lowering = program.lower(confirm=False)"
DRAWING = f"import matplotlib; matplotlib.use('agg'); import ldsviz.plot; {LOADED}; lowering.confirmed()"


class Task(NamedTuple):
    name: str
    code: str
    setup: str = LOADED

    def run(self, path: Path) -> tuple[float, int]:
        worker = subprocess.run([sys.executable, "-c", WORKER, path, self.setup, self.code], capture_output=True)
        if worker.returncode:
            sys.exit(worker.stderr.decode())
        return tuple(json.loads(worker.stdout))


COUNTED = f"{LOADED}; lowering.confirmed()"  # the compile for registers is made once, and timed as REGISTERS
REGISTERS = Task(
    "file to occupancy, with all registers", f"{LOADED}; assert lowering.occupancy().vgprs.notna().all()", ""
)
PAGE = Task("the review page", "lowering.to_html()", COUNTED)
MAP = Task("a memory map of 1,000 variables", "ldsviz.plot.frames(lowering).figure.savefig(io.BytesIO())", DRAWING)
COMPARE = Task("`compare()` of all strategies", "program.compare()", COUNTED)
OVERVIEW = Task("source to `overview()`", "str(ldsviz.load(path, target='gfx90a', rocm='none').lower().overview())", "")
REPORT = Task(
    "`ldsviz report`",
    "assert main(['report', path, '--target', 'gfx90a', '--rocm', 'none', '-o', os.devnull]) == 0",
    "import os; from ldsviz.cli import main",
)
STEPS = "[(step.explanation, step.diff) for step in lowering.steps]"
GROWTH = [
    (Task("all steps with their diffs, by kernels", STEPS), modules.library, 100, 1000),
    (Task("the same, by edits in one function", STEPS), modules.phases, 300, 3000),
    (Task("`why` down a call chain", "str(lowering.why('k0'))", MODEL), modules.chain, 300, 3000),
    (PAGE, modules.library, 100, 300),
    (Task("`banks`, by accesses", "lowering.banks()"), modules.phases, 100, 1000),
    (Task("`lifetimes`, by accesses", "program.lifetimes('k')"), modules.phases, 100, 1000),
    (Task("`lifetimes`, by depth of calls", "program.lifetimes('k0')"), modules.chain, 80, 800),
    (Task("`advice`, by kernels", "lowering.advice()", COUNTED), modules.library, 100, 1000),
    (Task("`banks`, by pairs", "lowering.banks()"), modules.all_reach_all, 1000, 10000),
    (Task("`compare()`, by pairs", COMPARE.code, COUNTED), modules.all_reach_all, 1000, 10000),
    (Task("the review page, by pairs", PAGE.code, COUNTED), modules.all_reach_all, 1000, 10000),
]


def row(name: str, runs: list[tuple[float, int]], peer: str, peers_seconds: list[float]) -> None:
    seconds = median(seconds for seconds, _ in runs)
    memory = median(memory for _, memory in runs)
    base = median(peers_seconds)
    print(f"| {name} | {seconds:.2f} | {peer} | {base:.2f} | {seconds / base:.2f} | {memory / 1e6:.0f} |", flush=True)


def growth(folder: Path, repeats: int) -> None:
    small, large = folder / "small.ll", folder / "large.ll"
    for task, make, few, many in GROWTH:
        small.write_text(make(few))
        large.write_text(make(many))
        pairs = [(task.run(small), task.run(large)) for _ in range(repeats)]
        row(f"{task.name}, {many}", [pair[1] for pair in pairs], f"the same, {few}", [pair[0][0] for pair in pairs])


def by_turns(tasks: list[tuple[Task, Path]], peer: str, command: list[str], repeats: int) -> None:
    """A row for each task, whose runs take turns with those of the peer's command."""
    turns = [(*(task.run(path) for task, path in tasks), timed(command, 3600)) for _ in range(repeats)]
    *ours, theirs = zip(*turns, strict=True)
    for (task, _), runs in zip(tasks, ours, strict=True):
        row(task.name, list(runs), peer, list(theirs))


def beside_llc(program: Path, folder: Path, repeats: int) -> None:
    crowded = folder / "crowded.ll"
    crowded.write_text(modules.chain(1000))
    llc = ["llc-22", "-mcpu=gfx90a", str(program), "-o", str(folder / "out.s")]
    tasks = [(REGISTERS, program), (PAGE, program), (COMPARE, program), (MAP, crowded)]
    by_turns(tasks, f"`llc` on {program.name}", llc, repeats)


def beside_clang(source: Path, folder: Path, repeats: int) -> None:
    """Clang gets the same stand-in headers, and builds host and device code for one GPU."""
    headers = ["-nogpuinc", "-nogpulib", "-isystem", str(STAND_IN), "-DLDSVIZ_STANDARD_LIBRARY"]
    hip = ["-x", "hip", "--offload-arch=gfx90a", "-O3", "-std=c++17"]
    clang = [
        "clang-22",
        *hip,
        *headers,
        "-include",
        "hip/hip_runtime.h",
        "-c",
        str(source),
        "-o",
        str(folder / "out.o"),
    ]
    name = f"{source.parent.name}/{source.name}"
    tasks = [(task._replace(name=f"{task.name}, {name}"), source) for task in (REPORT, OVERVIEW)]
    by_turns(tasks, "`clang -c`", clang, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="large IR, for the tasks beside llc")
    parser.add_argument("--source", type=Path, nargs="*", default=[], help="HIP programs, to time beside clang")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-growth", action="store_true")
    arguments = parser.parse_args()
    print("| Task | s | Peer | s | Ratio | Memory, MB |\n|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        if not arguments.no_growth:
            growth(Path(name), arguments.repeats)
        if arguments.program:
            beside_llc(arguments.program, Path(name), arguments.repeats)
        for source in arguments.source:
            beside_clang(source, Path(name), arguments.repeats)


if __name__ == "__main__":
    main()
