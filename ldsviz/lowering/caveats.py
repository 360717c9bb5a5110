"""What a plan cannot know, and what in it would go wrong at run time."""

from collections.abc import Iterator

from ..graphs import INDIRECT, call_graph, closure
from ..ir.function import Body
from ..model import Kind, Module, Role, per_module
from . import reach
from .plan import Plan
from .variables import treatment


def unplaced_uses(plan: Plan) -> dict[str, list[str]]:
    """For each function other than a kernel, the variables that it has no way to find."""
    code, release = plan.code, plan.options.release
    lost = {v.name for v in code.ordered if v.name not in plan.access and treatment(v, release)}
    helpers = (f for f in code.functions.values() if f.role is Role.FUNCTION and not lost.isdisjoint(f.uses))
    return {f.name: [name for name in f.uses if name in lost] for f in helpers}


def warnings(plan: Plan) -> list[str]:
    found = [*plan.module.warnings, *plan.notes]
    if not plan.module.binary:
        found += [*_about_module(plan.module), *_about_plan(plan)]
    return found


@per_module
def _about_module(module: Module) -> list[str]:
    functions, listing, found = module.functions, module.listing, []
    running = closure(call_graph(module), list(module.kernels))
    if not module.kernels:
        found.append("The file defines no kernel, and only kernels allocate LDS. Load it with the files that call it.")
    if outside := [name for name in running if name != INDIRECT and functions[name].role is Role.EXTERNAL]:
        callers = [n for n in closure(call_graph(module).pred, outside) if n in module.kernels]
        found.append(
            f"The figure for {listing(callers)} may be low: this file does not define {listing(outside)}, and any LDS "
            "there is missing. Load the files together to link them."
        )
    if INDIRECT in running and (
        targets := [name for name in module.address_taken if call_graph(module)[name] or functions[name].uses]
    ):
        found.append(
            f"Indirect calls, inline assembly, traps and external functions count as calls to every function whose "
            f"address is taken: {listing(targets)}."
        )
    if shaders := [name for name, f in functions.items() if f.role is Role.SHADER]:
        found.append(f"Graphics entry points are not kernels, and their LDS is left out: {listing(shaders)}.")
    if aliases := [v.name for v in module.ordered if v.kind is Kind.ALIAS]:
        found.append(f"LLVM gives an alias of LDS a second copy, whose size and place may differ: {listing(aliases)}.")
    if held := [v.name for v in module.ordered if any(not n.startswith("llvm.") for n in v.named_by)]:
        found.append(f"An initialiser holds the address of {listing(held)}. LLVM neither counts nor updates that.")
    if early := [v.name for v in module.ordered if v.name.startswith("llvm.amdgcn.") and v.address is None]:
        found.append(
            f"It looks already lowered, by a release that recorded no addresses, so {listing(early)} will be lowered "
            "again, as LLVM would. Use an earlier file."
        )
    if len(module.unnamed.intersection(module.variables)) > 1:
        found.append("LLVM leaves the order of unnamed variables open, so equal ones may swap offsets.")
    if "nosanitize_address" in module.text and "sanitize_address" in module.text.replace("nosanitize_address", ""):
        found.append("AddressSanitizer moves LDS to global memory from LLVM 20, which these figures ignore.")
    return found


def _about_plan(plan: Plan) -> Iterator[str]:
    module, options, listing = plan.module, plan.options, plan.module.listing
    release, frames = options.release, plan.frames
    if plan.measured is None and (kernels := [name for name, f in module.kernels.items() if f.private_arrays]):
        yield f"The back end may move private arrays of {listing(kernels)} into LDS. Use measure=True or --measure."
    if kernels := [name for name, frame in frames.items() if frame.dynamic or plan.info(name).lds_arguments]:
        yield (
            f"Dynamic LDS, sized at launch, comes on top of lds_bytes for {listing(kernels)}. Occupancy counts what "
            "dynamic_lds or --dynamic-lds gives, or Triton's JSON."
        )
    if plan.given:
        return
    if options.strategy not in release.strategies and options.strategy != "offset-args":
        yield f"LLVM {release.number} has no {options.strategy} strategy; its other rules are applied."
    if lost := unplaced_uses(plan):
        variables = dict.fromkeys(name for names in lost.values() for name in names)
        yield (
            f"No kernel gives {listing(variables)} an address for {listing(lost)} (local memory global used by "
            "non-kernel function), so those accesses become traps."
        )
    if release.indirect_calls == "shallow" and options.strategy not in ("inline", "offset-args"):
        deep, shallow = reach.through_calls(plan.code), reach.through_calls(plan.code, release)
        if missed := [kernel for kernel in frames if deep[kernel] != shallow[kernel]]:
            yield f"LLVM {release.number} misses variables that {listing(missed)} may reach indirectly."
    if release.number == 16 and "kernel" in plan.access.values():
        yield "LLVM 16 gets these frames right, but makes a function's access to a kernel-strategy variable a trap."
    if unsure := [kernel for kernel, frame in frames.items() if frame.bounds]:
        low, high = frames[unsure[0]].span
        yield (
            f"Late placement in branching code cannot be predicted exactly, so the offsets of {listing(unsure)} are "
            f"one possible outcome: {module.label(unsure[0])} takes {low} to {high} bytes. See lds_min and lds_max."
        )
    if options.strategy != "inline" and (
        risky := [
            n for n in plan.inlined if module.functions[n].uses and len(Body(module.functions[n].text).blocks) > 1
        ]
    ):
        yield f"Inlining {listing(risky)} may fold branches away, and uses of LDS with them."
    if unproven := [kernel for kernel, frame in frames.items() if not all(s.proven for _, s in frame.parts)]:
        yield f"The order for {listing(unproven)} is the best found in {options.time_limit:g} s, not proven optimal."
    if plan.pointers and (far := [kernel for kernel, frame in frames.items() if frame.size > 2**16]):
        yield f"A 16-bit pointer cannot reach all of the frame of {listing(far)}."
