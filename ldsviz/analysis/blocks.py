"""A frame as consecutive blocks, each with its cause. Every memory map and `why` start from these."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import count
from ..layout.packing import Item
from ..lowering import reach
from ..lowering.plan import Plan, Struct
from ..model import Kind


class Block(NamedTuple):
    kind: str  # "needed", "unreached", "padding", "overhead", "promoted", "dynamic", or "total" for a binary
    offset: int
    size: int
    label: str
    cause: str
    name: str = ""  # of the variable
    home: str = ""


def blocks(plan: Plan, kernel: str, dynamic: int = 0) -> list[Block]:
    """They cover the frame without a gap; `dynamic` bytes, or a marker for an unknown number, follow."""
    frame = plan.frames[kernel]
    if plan.module.binary:
        found = [Block("total", 0, frame.size, "static LDS", "a binary records only the total")] if frame.size else []
    else:
        found = list(_static(plan, kernel))
    if dynamic or frame.dynamic:
        names = [variable.name for variable in plan.code.members(frame.dynamic)]
        label = plan.code.listing(names) if names else "dynamic LDS"
        found.append(Block("dynamic", frame.size, dynamic, label, "sized at launch", "".join(names[:1]), "dynamic"))
    return found


def _static(plan: Plan, kernel: str) -> Iterator[Block]:
    frame, code, end = plan.frames[kernel], plan.code, 0
    reached, pull = reach.reached(plan.module)[kernel], ""

    def padding(until: int, cause: str) -> Iterator[Block]:
        if until > end:
            yield Block("padding", end, until - end, "padding", cause)

    if frame.reserved:
        yield Block("overhead", 0, end := frame.reserved, "reserved", 'the kernel\'s "amdgpu-lds-size" asks for it')
    for start, struct in frame.parts:
        for index, (offset, item) in enumerate(struct.members):
            if start + offset > end:
                strictest = item if index else max((member for _, member in struct.members), key=lambda m: m.align)
                yield from padding(start + offset, _alignment(plan, strictest, start + offset - end))
            if struct.home == "promoted":
                kind, cause = "promoted", "a private array that the back end moved here, with a copy for each work-item"
            elif code.variables[item.name].kind is Kind.POINTER:
                kind, cause = "overhead", "a 16-bit pointer, in the module struct"
            elif code.has(reached, item.name):
                kind, cause = "needed", _home(plan, item.name, struct)
            else:
                kind, cause = "unreached", (pull := pull or _pull(plan, kernel, struct))
            yield Block(kind, start + offset, item.size, item.label, cause, item.name, struct.home)
            end = start + offset + item.size
        if start + struct.size > end:
            last = max((item for _, item in struct.members), key=lambda item: item.abi_align)
            cause = f"the {struct.home} struct's size is a multiple of {last.abi_align}, for the type of {last.label}"
            yield from padding(start + struct.size, cause)
            end = start + struct.size
    yield from padding(
        frame.size,
        f"dynamic LDS starts at a multiple of {frame.dynamic_align}" if frame.dynamic else "the back end left it",
    )


def _alignment(plan: Plan, item: Item, gap: int) -> str:
    declared = plan.code.variables[item.name].align if item.name in plan.code.variables else item.align
    if gap >= item.align or item.abi_align > item.align:
        return f"the type of {item.label} is aligned to {item.abi_align}"
    return f"{item.label} is aligned to {item.align}" + (f", raised from {declared}" if item.align > declared else "")


def _home(plan: Plan, name: str, struct: Struct) -> str:
    if plan.given or struct.home == "unplaced":
        return f"in the {struct.home} struct" if plan.given else "not placed yet"
    if struct.home == "late":
        return "placed by instruction selection, outside any struct"
    code, way = plan.code, plan.access.get(name)
    kernels = reach.reachers(code, plan.options.release).get(name, 0).bit_count()
    if struct.home == "module":
        if plan.options.strategy != "hybrid":
            return "in the module struct, because a function uses it"
        role = "it is the root" if name == plan.root else f"they also reach the root, {code.label(plan.root or '')}"
        return f"in the module struct: {count(kernels, 'kernel')} reach it through calls, and {role}"
    if name in plan.pointers:
        return "in the kernel struct; functions find it through a pointer"
    if way in ("table", "argument"):
        return f"in the kernel struct, found through the offset table: calls lead to it from {count(kernels, 'kernel')}"
    reasons = {
        "kernel": "only one kernel reaches it through calls",
        "module": "a private copy, as this kernel needs no module struct",
    }
    return f"in the kernel struct: {reasons.get(way or '', 'only kernels name it')}"


def puller(plan: Plan, kernel: str) -> str | None:
    """The variable for whose sake a kernel allocates the module struct, where the release asks for one."""
    struct, release = plan.module_struct, plan.options.release
    if struct is None or (release.module_struct_in != "reaching" and not plan.given):
        return None
    mask = reach.reached(plan.code)[kernel] if plan.given else reach.through_calls(plan.code, release)[kernel]
    found = plan.code.ordered[(mask & struct.mask).bit_length() - 1].name if mask & struct.mask else None
    return next((name for name, pointer in plan.pointers.items() if pointer == found), found)


def _pull(plan: Plan, kernel: str, struct: Struct) -> str:
    release = plan.options.release
    if name := puller(plan, kernel):
        return f"never reached; {plan.code.label(name)} pulls in the whole module struct"
    rule = {"every": "every kernel", "callers": "every kernel that calls anything or names a member"}
    if release.module_struct_in in rule:
        return f"never reached; LLVM {release.number} gives the module struct to {rule[release.module_struct_in]}"
    return f"never reached; it comes with the {struct.home} struct"
