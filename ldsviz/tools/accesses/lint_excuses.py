"""Why a race that the addresses show may be none: the stored values agree, or the waves are ordered in another way.

The lanes' run keeps no data, so these are read from the form of the code.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from ...core.graphs import call_graph
from ...ir import debug
from ...ir.function import CASTS, FLAT, PRIVATE, Body, Instruction, Loop
from ...model import Module, Role, per_module
from ...support.traversal import closure
from .barriers import calls_unseen_code
from .events import AccessSite
from .lint_touches import Doubt
from .transfers import expanded

_THREAD_NUMBERS = ("llvm.amdgcn.workitem.id.", "__ockl_get_local_id", "_Z12get_local_idj", "_Z13get_global_idj")
_UNIFORM = (
    "llvm.amdgcn.workgroup.", "llvm.amdgcn.implicitarg.", "llvm.amdgcn.dispatch.", "llvm.amdgcn.wavefrontsize",
    "__ockl_get_group_id", "__ockl_get_local_size", "__ockl_get_num_groups", "__ocml_",
)  # fmt: skip
_ZEROS = {"0", "0.000000e+00", "0xH0000", "zeroinitializer"}
_ONE_TO_ONE = {"getelementptr", "add", "sub", "mul", "shl", "xor", "freeze", *CASTS} - {"fptosi", "fptoui"}
_KEEP_DIFFERENCES = _ONE_TO_ONE | {"load", "fadd", "fsub", "fmul", "fdiv", "fneg", "insertelement"}


class Values(Enum):
    """What two waves store in one place."""

    SAME = auto()
    UNKNOWN = auto()
    DIFFER = auto()  # as far as code can tell: they come from different threads' data


@per_module
def stored_by_one(module: Module, site: AccessSite) -> Values:
    """The values that one execution of a store puts at one address.

    They are the same if they depend on the thread only through what the address fixes, as in `s[t % 64] = v[t % 64]`.
    """
    if site.instruction.opcode != "store":
        return Values.UNKNOWN
    body = expanded(module, site.function)
    value, address = (each.value for each in site.instruction.operands)
    varying = _varying(module, site.function)

    def inputs(names: Iterable[str], through: Callable[[Instruction], bool]) -> set[str]:
        """These values, and all varying ones that they are made from by such instructions."""
        edges = {name: varying.intersection(each.locals) for name, each in body.definitions.items() if through(each)}
        return varying.intersection(closure(edges, names))

    fixed = inputs([address], lambda each: _is_one_to_one(each) and _can_be_undone(each, varying))
    free = inputs([value], lambda each: each.result not in fixed) - fixed
    if not any(name not in body.definitions or _is_source(body.definitions[name]) for name in free):
        return Values.SAME
    plain = inputs([value], lambda each: each.opcode in _KEEP_DIFFERENCES or _is_one_to_one(each))
    plain -= inputs([address], _is_one_to_one)
    has_thread = any(
        body.definitions[name].callee.startswith(_THREAD_NUMBERS) for name in plain & body.definitions.keys()
    )
    return Values.DIFFER if has_thread else Values.UNKNOWN


def _is_one_to_one(instruction: Instruction) -> bool:
    return instruction.opcode in _ONE_TO_ONE or (instruction.opcode == "or" and "disjoint" in instruction.flags)


def _can_be_undone(instruction: Instruction, varying: set[str]) -> bool:
    """Whether its result tells its varying operands. A sum of two does not, but an element tells all its indices."""
    return instruction.opcode == "getelementptr" or len(varying.intersection(instruction.locals)) == 1


def _is_source(instruction: Instruction) -> bool:
    """Whether an instruction may give each thread its own result, whatever its operands."""
    if instruction.call:
        name = instruction.callee
        is_arithmetic = name.startswith("llvm.") and not name.startswith("llvm.amdgcn.")
        return not is_arithmetic and not name.startswith(_UNIFORM)
    access = instruction.access
    return access is not None and (access.kind == "atomic" or access.address.space in (FLAT, PRIVATE))


@per_module
def _varying(module: Module, function: str) -> set[str]:
    """The values of a function that are made from something that differs between threads."""
    body = expanded(module, function)
    sources = [name for name, instruction in body.definitions.items() if _is_source(instruction)]
    if module.functions[function].role is not Role.KERNEL:
        sources += [parameter.value for parameter in body.parameters]
    flows = {name: [user.result for user in users if user.result] for name, users in body.users.items()}
    return set(closure(flows, sources))


@per_module
def stored_by_two(module: Module, one: AccessSite, other: AccessSite) -> Values:
    """The values of two different stores, or of two trips of one. Two that are both computed may well agree."""
    if not one.instruction.opcode == other.instruction.opcode == "store":
        return Values.UNKNOWN
    first, second = (site.instruction.operands[0] for site in (one, other))
    constants = [each for each in (first, second) if not each.value.startswith("%")]
    if len(constants) == 1:
        return Values.DIFFER
    if not constants:
        is_argument = first.value not in expanded(module, one.function).definitions and not one.calls
        return Values.SAME if first == second and is_argument and not other.calls else Values.UNKNOWN
    is_scalar = not first.type.startswith("<")
    if (first == second and is_scalar) or {first.value, second.value} <= _ZEROS:
        return Values.SAME
    return Values.DIFFER if first.type == second.type and is_scalar else Values.UNKNOWN


@per_module
def may_be_speculated(module: Module, site: AccessSite) -> bool:
    """Whether this may be a load that the source makes only under a condition.

    The optimiser turns such a branch into a `select`, and gives the load the location of that, or none.
    """
    load = site.instruction
    if load.opcode != "load":
        return False
    body = expanded(module, site.function)
    if not debug.places(module, load.location) and body.blocks[body.entry][-1].location:
        return True
    block = body.blocks[load.block]
    moved = {each for each in block if each.location == load.location or not debug.places(module, each.location)}
    users = {each: [user for user in body.users.get(each.result or "", ()) if user in moved] for each in moved}
    return any(each.opcode == "select" for each in closure(users, [load]))


@per_module
def other_synchronisation(module: Module, kernel: str) -> set[Doubt]:
    """What else in a kernel may order its waves."""
    doubts = set()
    for name in closure(call_graph(module), [kernel]):
        if name in module.functions and module.functions[name].role is not Role.EXTERNAL:
            body = expanded(module, name)
            if any(calls_unseen_code(module, instruction) for instruction in body):
                doubts.add(Doubt("a function that is not seen, which may hold a barrier"))
            if any(_spins(body, loop) for loop in body.nest if isinstance(loop, Loop)):
                doubts.add(Doubt("a loop that may wait for another wave"))
    return doubts


def _spins(body: Body, loop: Loop) -> bool:
    """Whether a loop branches on a flag or a lock that it polls."""
    inside = [instruction for label in loop.blocks for instruction in body.blocks[label]]
    sources = {instruction.result: instruction.locals for instruction in inside}
    conditions = [name for instruction in inside if instruction.opcode == "br" for name in instruction.locals]
    return any(_polls(body.definitions[name]) for name in closure(sources, conditions) if name in sources)


def _polls(instruction: Instruction) -> bool:
    if instruction.opcode == "cmpxchg":  # a lock expects a constant; an atomic that is emulated, what it last read
        return instruction.operands[1].integer is not None
    return instruction.access is not None and instruction.has_effect
