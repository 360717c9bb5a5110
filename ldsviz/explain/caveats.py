"""What a plan cannot know, and what in it would go wrong at run time."""

from collections.abc import Collection, Iterator, Mapping

from ..core.graphs import INDIRECT, call_graph, running
from ..core.launch import Origin, target_of
from ..core.lowering import planner, reach
from ..core.lowering.plan import Addressing, Outcome, Plan
from ..core.lowering.promotion import promotable
from ..core.lowering.releases import DEFAULT, RELEASES, Aggregates, IndirectCalls
from ..core.lowering.variables import treatment
from ..core.occupancy import Occupancy
from ..gpus import GPUS
from ..ir.constants import aggregate_uses
from ..ir.function import Body
from ..model import Kind, Module, Role, per_module
from ..support.errors import Error, count, listing
from ..support.notes import Caveat, Note, affecting, texts
from ..support.traversal import closure


def notes(plan: Plan) -> list[Note]:
    """Every note on a plan, wherever it arose."""
    found = [note for note in plan.module.notes if plan.measured or note.kind is not Caveat.REGISTERS]
    found += plan.notes
    if plan.confirmation and plan.confirmation.outcome is not Outcome.CONFIRMED:
        kind = Caveat.REGISTERS if plan.confirmation.outcome in (Outcome.SKIPPED, Outcome.CARRIED) else Caveat.REMARK
        found.insert(0, Note(kind, plan.confirmation.sentence))
    if not plan.module.binary:
        found += _about_calls(plan.module)
        found += _about_rare_shapes(plan)
        found += _about_back_end(plan)
        found += _about_run_time(plan)
    if not plan.already_lowered:
        found += _about_earlier_lowering(plan.module)
        found += _about_release(plan)
        found += _about_producer(plan)
        found += _about_certainty(plan)
        found += plan.options.strategy.caveats(plan)
    return found


def beside(plan: Plan, kernels: Collection[str]) -> list[str]:
    """The sentences that must stand beside the figures of some kernels."""
    return texts(affecting(notes(plan), kernels))


@per_module
def _about_calls(module: Module) -> list[Note]:
    functions, graph, can_run = module.functions, call_graph(module), running(module)
    found = []
    if not module.kernels:
        text = "The file defines no kernel, and only kernels allocate LDS. Load it with the files that call it."
        found.append(Note(Caveat.REMARK, text))
    outside = [name for name, function in functions.items() if function.role is Role.EXTERNAL and name in can_run]
    if outside:
        callers = [name for name in closure(graph.pred, outside) if name in module.kernels]
        text = (
            f"The figure for {module.listing(callers)} may be low: this file does not define "
            f"{module.listing(outside)}, and any LDS there is missing. Load the files together to link them."
        )
        found.append(Note(Caveat.UNDEFINED_FUNCTIONS, text, frozenset(callers)))
    targets = [name for name in module.address_taken if graph[name] or functions[name].uses]
    if targets and INDIRECT in can_run:
        text = (
            "Indirect calls, inline assembly, traps and external functions count as calls to every function whose "
            f"address is taken: {module.listing(targets)}."
        )
        found.append(Note(Caveat.REMARK, text))
    return found


def _about_rare_shapes(plan: Plan) -> Iterator[Note]:
    module = plan.module
    listing, variables = module.listing, module.ordered
    kind = Caveat.REMARK if plan.compiled else Caveat.UNCERTAIN_SIZE
    if shaders := [name for name, function in module.functions.items() if function.role is Role.SHADER]:
        text = f"Graphics entry points are not kernels, and their LDS is left out: {listing(shaders)}."
        yield Note(Caveat.REMARK, text)
    if aliases := [v.name for v in variables if v.kind is Kind.ALIAS]:
        text = f"LLVM gives an alias of LDS a second copy, whose size and place may differ: {listing(aliases)}."
        yield Note(kind, text)
    if held := [v.name for v in variables if v.is_held]:
        text = f"An initialiser holds the address of {listing(held)}. LLVM's pass neither counts nor updates that."
        yield Note(kind, text)
    if len(module.unnamed.intersection(module.variables)) > 1:
        yield Note(Caveat.REMARK, "LLVM leaves the order of unnamed variables open, so equal ones may swap offsets.")


def _about_earlier_lowering(module: Module) -> Iterator[Note]:
    if early := [v.name for v in module.ordered if v.name.startswith("llvm.amdgcn.") and v.address is None]:
        text = (
            f"It looks already lowered, by a release that recorded no addresses, so {module.listing(early)} will be "
            "lowered again, as LLVM would. Use an earlier file."
        )
        yield Note(Caveat.UNCERTAIN_SIZE, text)


def _about_back_end(plan: Plan) -> Iterator[Note]:
    """What only a run of the real back end can tell."""
    module = plan.module
    if module.sanitized and not any(frame.unexplained for frame in plan.frames.values()):
        text = "AddressSanitizer moves LDS to global memory from LLVM 20, which these figures ignore."
        yield Note(Caveat.UNCERTAIN_SIZE, text)
    if not plan.compiled and (kernels := promotable(plan)):
        text = f"The back end may move private arrays of {module.listing(kernels)} into LDS, and was not asked."
        yield Note(Caveat.PRIVATE_ARRAYS, text, frozenset(kernels))


def _about_run_time(plan: Plan) -> Iterator[Note]:
    module = plan.module
    with_dynamic = [name for name, frame in plan.frames.items() if frame.dynamic or plan.info(name).lds_arguments]
    if with_dynamic:
        text = (
            f"Dynamic LDS, sized at launch, comes on top of lds_bytes for {module.listing(with_dynamic)}. Occupancy "
            "counts what dynamic_lds or --dynamic-lds gives, or else the launch in host code or Triton's JSON."
        )
        yield Note(Caveat.REMARK, text, frozenset(with_dynamic))
    if not plan.already_lowered and (lost := _unplaced_uses(plan)):
        variables = dict.fromkeys(name for names in lost.values() for name in names)
        text = (
            f"No kernel gives {module.listing(variables)} an address for {module.listing(lost)} (local memory global "
            "used by non-kernel function), so those accesses become traps."
        )
        yield Note(Caveat.RUN_TIME, text)


def _unplaced_uses(plan: Plan) -> dict[str, list[str]]:
    """For each function that a kernel can run, the variables that it has no way to find."""
    module, release = plan.transformed, plan.options.release
    unplaced = {v.name for v in module.ordered if v.name not in plan.choices and treatment(v, release)}
    lost = {}
    for name, function in module.functions.items():
        if not unplaced.isdisjoint(function.uses) and function.role is Role.FUNCTION and name in running(module):
            lost[name] = [variable for variable in function.uses if variable in unplaced]
    return lost


def _about_release(plan: Plan) -> Iterator[Note]:
    strategy, release = plan.options.strategy, plan.options.release
    llvm = f"LLVM {release.number}"
    if strategy.llvm_name and strategy.llvm_name not in release.strategies:
        yield Note(Caveat.REMARK, f"{llvm} has no {strategy.llvm_name} strategy; its other rules are applied.")
    if release.indirect_calls is IndirectCalls.SHALLOW and strategy.runs_pass:
        deep = reach.through_any_call(plan.transformed)
        if missed := [kernel for kernel, mask in plan.through_calls.items() if mask != deep[kernel]]:
            text = f"{llvm} misses variables that {plan.module.listing(missed)} may reach indirectly."
            yield Note(Caveat.RUN_TIME, text, frozenset(missed))
    if release.aggregates is not Aggregates.USED and strategy.runs_pass and (users := aggregate_uses(plan.module)):
        text = (
            f"{llvm} mishandles LDS addresses in constant aggregates, as in {plan.module.listing(users)}: a "
            "function's access may trap, and a kernel may take more than this says."
        )
        yield Note(Caveat.UNCERTAIN_SIZE, text)
    if release.kernel_access_traps and plan.found_by(Addressing.KERNEL):
        text = f"{llvm} gets these frames right, but makes a function's access to a kernel-strategy variable a trap."
        yield Note(Caveat.RUN_TIME, text)


def _about_producer(plan: Plan) -> Iterator[Note]:
    """A file's own compiler is the likeliest to finish the job, so say when it would give other sizes."""
    module, release = plan.module, plan.options.release
    if release != DEFAULT or module.own_release or module.producer not in RELEASES or module.producer == release.number:
        return
    own_sizes = _sizes_under(module, module.producer)
    newest_sizes = _sizes_under(module, release.number)
    maker = f"This file was made by clang {module.producer}, and LLVM {module.producer}"
    remedy = f"See llvm={module.producer} or --llvm {module.producer}."
    if own_sizes is None:
        yield Note(Caveat.UNCERTAIN_SIZE, f"{maker} refuses it. {remedy}")
        return
    others = [kernel for kernel, size in (newest_sizes or {}).items() if own_sizes.get(kernel, size) != size]
    if others:
        limits = {kernel: gpu.limit for kernel in others if (gpu := GPUS.get(target_of(plan.info(kernel))))}
        too_large = sum(own_sizes[kernel] > limit for kernel, limit in limits.items())
        over = f", {too_large} of them over the limit" if too_large else ""
        text = (
            f"{maker} gives other sizes to {count(len(others), 'kernel')}{over}: {module.label(others[0])} takes "
            f"{own_sizes[others[0]]} bytes there. {remedy}"
        )
        yield Note(Caveat.UNCERTAIN_SIZE, text, frozenset(others))


@per_module
def _sizes_under(module: Module, release: int) -> dict[str, int] | None:
    try:
        plan = planner.plan(module, planner.options(llvm=release, build_flags=module.backend_flags))
    except Error:
        return None
    return {kernel: frame.size for kernel, frame in plan.frames.items()}


def _about_certainty(plan: Plan) -> Iterator[Note]:
    module, frames = plan.module, plan.frames
    if unsure := [kernel for kernel, frame in frames.items() if frame.bounds]:
        low, high = frames[unsure[0]].span
        text = (
            f"Late placement in branching code cannot be predicted exactly, so the offsets of {module.listing(unsure)} "
            f"are one possible outcome: {module.label(unsure[0])} takes {low} to {high} bytes. See lds_min and lds_max."
        )
        yield Note(Caveat.BOUNDED_SIZE, text, frozenset(unsure))
    if plan.options.strategy.runs_pass:
        users = [module.functions[name] for name in plan.inlined if module.functions[name].uses]
        if branching := [function.name for function in users if len(Body(function.text).blocks) > 1]:
            text = f"Inlining {module.listing(branching)} may fold branches away, and uses of LDS with them."
            yield Note(Caveat.BOUNDED_SIZE, text)
    if unproven := [kernel for kernel, frame in frames.items() if not frame.proven]:
        seconds = plan.options.time_limit
        text = f"The order for {module.listing(unproven)} is the best found in {seconds:g} s, not proven optimal."
        yield Note(Caveat.BOUNDED_SIZE, text, frozenset(unproven))


def about_runs(plan: Plan, occupancies: Mapping[str, Occupancy]) -> Iterator[Note]:
    """Where the user's workgroup size is one that a kernel cannot be launched with."""
    module = plan.module
    runs = {kernel: occupancy.run for kernel, occupancy in occupancies.items()}
    chosen = (kernel for kernel, run in runs.items() if run.workgroup_from is Origin.ARGUMENT)
    if too_large := [kernel for kernel in chosen if runs[kernel].workgroup_size > runs[kernel].bound]:
        bounds = listing(f"{module.label(kernel)} ({runs[kernel].bound} threads)" for kernel in too_large)
        text = f"This workgroup cannot launch, as it is above the bound of {bounds}. The waves are for a raised bound."
        yield Note(Caveat.LAUNCH, text, frozenset(too_large))
