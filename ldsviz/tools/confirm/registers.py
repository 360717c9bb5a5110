"""Every kernel's registers and total, from the compiler that compiled its source, or else from LLVM's back end."""

import math
import os
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ...core.graphs import INDIRECT, call_graph
from ...core.launch import target_of
from ...core.lowering import planner
from ...core.lowering.plan import Plan
from ...gpus import on_target, processor
from ...inputs import assembly, diagnosis
from ...inputs.linker import linked_assembly
from ...inputs.source import assembly_of
from ...inputs.together import name_in_file
from ...ir import codegen, sniff
from ...llvm import backend
from ...llvm.backend import Compiled, Llc
from ...llvm.process import CutShort, Failure, watch, workers
from ...model import KernelInfo, Module, Role, Source
from ...support.errors import Error, listing
from ...support.labels import labels
from ...support.notes import Caveat, Note
from ...support.traversal import closure
from .measure import BUILT_IN, compile_target, editor_for_backend, with_only

LARGE_IR = 500_000  # characters; the kernels of a larger module are shared out among the processors


class Compile(NamedTuple):
    """What one compile of a module gave."""

    compiler: str
    is_own: bool  # the compiler is the one that builds the program
    totals: dict[str, int]
    infos: dict[str, KernelInfo]  # of every kernel, with its registers where the compiler gave them
    notes: tuple[Note, ...]


def is_own_build(plan: Plan) -> bool:
    """Whether compiling the program's source again gives this very lowering."""
    module = plan.module
    is_other_lowering = planner.arguments(plan.options, module.backend_flags, module.own_release)
    return _is_all_source(module) and not (module.changes or is_other_lowering)


def _is_all_source(module: Module) -> bool:
    """Whether its code was all compiled here, by a build that can be repeated. OpenCL files are linked by no flag."""
    sources = module.sources
    is_linked_by_ldsviz = len(module.files) > 1 and not all(source.is_linked_later for source in sources)
    return bool(sources) and len(sources) >= len(module.files) and not is_linked_by_ldsviz


def may_differ_from_ir(module: Module, chosen: str | None) -> bool:
    """Whether the real build lowers other IR than the module's: that of its linker, or that for another GPU."""
    return any(source.is_linked_later or _is_other_gpu(source, chosen) for source in module.sources)


def _is_other_gpu(source: Source, chosen: str | None) -> bool:
    return chosen is not None and processor(chosen) != processor(source.target)


def _for_gpu(source: Source, chosen: str | None) -> Source:
    """A name without features, such as `:xnack+`, keeps those that the source was compiled with."""
    if chosen and (_is_other_gpu(source, chosen) or ":" in chosen):
        return source._replace(target=chosen)
    return source


def compile_all(module: Module, plan: Plan, chosen: str | None) -> Compile:
    """`chosen` is the GPU that the user asked for, in place of the code's own."""
    refused: dict[str, Compiled] = {}
    built, notes = _by_own_build(module, chosen) if is_own_build(plan) else (None, [])
    is_own = built is not None
    if built is not None:
        compiler = f"clang {module.sources[0].release}"
        notes += _about_other_gpu(module, built, chosen)
    else:
        compiler = BUILT_IN
        target = compile_target(module, chosen)
        built, refused = _by_llvm(module, plan, target)
        for kernel in plan.frames:
            if target_of(plan.info(kernel), chosen) != target:
                built.pop(kernel, None)
                refused[kernel] = Compiled(None, f"compiled for {target} only; survey takes each GPU in turn")
    totals = {kernel: result.lds for kernel, result in refused.items() if result.lds is not None}
    inflated = _with_inflated_counts(module, is_own)
    infos = {}
    for kernel in plan.frames:
        info = plan.info(kernel)
        if kernel in built:
            totals[kernel] = built[kernel].lds_size or 0
        if kernel in built and kernel not in inflated:
            info = on_target(info, chosen if info.target else None).with_registers_of(built[kernel])
        infos[kernel] = info
    notes += _about_missing(plan, compiler, totals, refused)
    if not is_own:
        notes += _about_release(plan)
    if left_out := [kernel for kernel in plan.frames if kernel in built and kernel in inflated]:
        cause = "an undefined function or a lack of optimisation inflates the count"
        text = f"The registers of {module.listing(left_out)} are left out, as {cause}."
        notes.append(Note(Caveat.REGISTERS, text, frozenset(left_out)))
    return Compile(compiler, is_own, totals, infos, tuple(notes))


def _by_own_build(module: Module, chosen: str | None) -> tuple[dict[str, KernelInfo] | None, list[Note]]:
    """The kernels as the program's own build makes them; or None, and why its linker could not."""
    for source in module.sources:
        if source.has_changed():
            what = f"{source.path} or one of its headers" if source.path else "a header"
            raise Error(f"{what} has changed since it was loaded; load it again")
    sources = [_for_gpu(source, chosen) for source in module.sources]
    to_link = [source for source in sources if source.is_linked_later]
    try:
        linked = _kernels_in(linked_assembly(to_link, module.limits)) if to_link else {}
    except CutShort:
        raise
    except Failure as failure:
        cause = diagnosis.first_error(failure).partition("\n")[0]
        text = f"{BUILT_IN} stood in for the build's linker, which may inline other calls and give other figures"
        return None, [Note(Caveat.UNCERTAIN_SIZE, f"{text}: {cause}.")]

    def kernels_of(source: Source) -> dict[str, KernelInfo]:
        return {} if source.is_linked_later else _kernels_in(assembly_of(source, module.limits))

    built: dict[str, KernelInfo] = {}
    with workers(os.cpu_count()) as pool:
        compiles = [pool.submit(kernels_of, source) for source in sources]
        for number, compile in enumerate(compiles, start=1):
            kernels = watch(compile, math.inf, "running clang")  # each compile has its own time limit
            for name, info in kernels.items():
                renamed = name_in_file(name, number)  # if an earlier file defines the kernel too
                built.setdefault(renamed if renamed in module.kernels else name, info)
    return linked | built, []


def _kernels_in(text: str) -> dict[str, KernelInfo]:
    return assembly.kernels(text) if backend.frame_sizes(text) else {}


def _by_llvm(module: Module, plan: Plan, target: str) -> tuple[dict[str, KernelInfo], dict[str, Compiled]]:
    """The kernels that it compiled, and those that it refused."""
    editor, flags = editor_for_backend(module, plan)
    if len(module.text) >= LARGE_IR:
        lowered = replace(backend.stop(editor, module, target, *flags, backend.AFTER_LOWERING), limits=module.limits)
        return _side_by_side(lowered, target, flags), {}
    results, _, text = backend.compile(editor, module, target, flags)
    refused = {kernel: result for kernel, result in results.items() if result.problem}
    return {kernel: info for kernel, info in _kernels_in(text).items() if kernel not in refused}, refused


def _side_by_side(lowered: Module, target: str, flags: list[str]) -> dict[str, KernelInfo]:
    """Once the pass has run, each kernel can be compiled without the others.

    An installed llc of the same release does that in half the time, as the built-in LLVM checks its assertions.
    """
    installed = shutil.which(f"llc-{backend.BUILT_IN}")

    def compile_share(kernels: list[str]) -> dict[str, KernelInfo]:
        editor = with_only(lowered, kernels)
        if installed:
            text = Llc(installed, backend.BUILT_IN).assembly(replace(lowered, text=editor.text()), target, flags)
            return {name: info for name, info in _kernels_in(text).items() if name in kernels}
        results, _, text = backend.compile(editor, lowered, target, flags)
        return {name: info for name, info in _kernels_in(text).items() if name in kernels and not results[name].problem}

    shares = _shares(lowered, os.cpu_count() or 1)
    with workers(len(shares) or 1) as pool:
        return {name: info for built in pool.map(compile_share, shares) for name, info in built.items()}


def _shares(module: Module, number: int) -> list[list[str]]:
    """The kernels in groups with about as much code each. One goes where, with its callees, it leaves the least."""

    def weight(functions: Iterable[str]) -> int:
        return sum(len(module.functions[name].text) for name in functions if name != INDIRECT)

    needs = {kernel: set(closure(call_graph(module), [kernel])) for kernel in module.kernels}
    groups: list[list[str]] = [[] for _ in range(number)]
    held: list[set[str]] = [set() for _ in range(number)]
    loads = [0] * number
    for kernel in sorted(needs, key=lambda kernel: -weight(needs[kernel])):
        after = [load + weight(needs[kernel] - functions) for load, functions in zip(loads, held, strict=True)]
        best = after.index(min(after))
        groups[best].append(kernel)
        held[best] |= needs[kernel]
        loads[best] = after[best]
    return [group for group in groups if group]


def _with_inflated_counts(module: Module, is_own: bool) -> set[str]:
    """The kernels whose registers say nothing of a real build.

    The back end has to guess for a call to an undefined function, or to an intrinsic that it does not know. And IR
    from before optimisation takes far more.
    """
    if not module.sources and codegen.looks_unoptimised(module):
        return set(module.kernels)
    undefined = [name for name, function in module.functions.items() if function.role is Role.EXTERNAL]
    if not is_own and (too_new := sniff.unknown_intrinsics(module.text)):
        undefined += [name for name, function in module.functions.items() if too_new.intersection(function.intrinsics)]
    return set(closure(call_graph(module).pred, undefined))


def _about_missing(
    plan: Plan, compiler: str, totals: Collection[str], refused: Mapping[str, Compiled]
) -> Iterator[Note]:
    by_problem: dict[str, list[str]] = defaultdict(list)
    for kernel in plan.frames:
        if kernel not in totals:
            by_problem[refused.get(kernel, Compiled(None)).problem or "gave no code for it"].append(kernel)
    for problem, kernels in by_problem.items():
        text = f"The registers of {plan.module.listing(kernels)} are not known: {compiler} {problem}."
        yield Note(Caveat.REGISTERS, text, frozenset(kernels))


def _about_other_gpu(module: Module, built: Collection[str], chosen: str | None) -> Iterator[Note]:
    """Source can define other kernels and variables for each GPU."""
    if not any(_is_other_gpu(source, chosen) for source in module.sources):
        return
    remedy = f"Load it with target={chosen!r}"
    text = f"The source was compiled again for {chosen}, but variables and launches are for {module.sources[0].target}."
    yield Note(Caveat.REGISTERS, f"{text} {remedy} to see its own.")
    if missing := labels(name for name in built if name not in module.kernels):
        text = f"For {chosen} the source also defines {listing(missing.values())}. {remedy} to see those."
        yield Note(Caveat.UNCERTAIN_SIZE, text)


def _about_release(plan: Plan) -> Iterator[Note]:
    """Another release may take other registers for the same IR."""
    module = plan.module
    wanted = plan.options.release.number
    if wanted == backend.BUILT_IN and module.producer:
        wanted = module.producer
    if wanted != backend.BUILT_IN:
        yield Note(Caveat.REGISTERS, f"Registers are counted by {BUILT_IN}; LLVM {wanted} may take more or fewer.")
