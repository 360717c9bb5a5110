"""The one idea of a barrier: all waves of a workgroup meet, and their LDS accesses have finished when they do.

`s_barrier` alone only makes the waves meet. It orders LDS if each wave has first waited for its own accesses, through
a fence that covers LDS or through `s_waitcnt`. So a forward data-flow pass finds what may be in flight at each meeting.
"""

import re
from collections.abc import Iterator
from enum import Enum, Flag, auto

from ...ir.function import FLAT, LDS, Body, Instruction
from ...model import Module, Role, per_module


class Barrier(Enum):
    """What a meeting of the waves does for LDS. Only the first is a barrier; the others are none."""

    FULL = auto()  # every earlier access has finished
    PARTIAL = auto()  # the code waits for some accesses by hand, and it is not known for which
    BARE = auto()  # nothing waits


class _Pending(Flag):
    """What a wave may have left unfinished."""

    NOTHING = 0
    ACCESS = auto()
    DIRECT_LOAD = auto()  # from global memory straight into LDS, which has a counter of its own
    SIGNAL = auto()  # gfx12: the other waves have not been told of an access yet
    FENCED = auto()  # not work, but a mark: since the last meeting, some accesses may have been waited for


class _Action(Enum):
    """What an instruction does, as far as barriers go. Inline assembly may do several things in turn."""

    ACCESS = auto()
    DIRECT_LOAD = auto()
    AWAIT_ACCESSES = auto()
    AWAIT_DIRECT_LOADS = auto()
    AWAIT_BY_HAND = auto()  # any `s_waitcnt`, whatever its counts
    MAY_FENCE = auto()  # a call
    MEET = auto()
    SIGNAL = auto()  # gfx12 splits a meeting in two
    AWAIT_SIGNALS = auto()
    MEET_SOME = auto()  # a named barrier, for some of the waves


_FENCE = [_Action.AWAIT_ACCESSES, _Action.AWAIT_DIRECT_LOADS]
_HIP_BARRIER = "_Z13__syncthreadsv"  # stays a call at -O0
_OPENCL_BARRIERS = ("_Z7barrierj", "_Z18work_group_barrierj")
_LOCAL_MEM_FENCE = 1
_WHOLE_WORKGROUP = -1  # the number of gfx12's ordinary barrier
_DIRECT_LOAD = re.compile(r"load\.(\w+\.)*lds|^(buffer|global)_load.*lds")
_LIBRARIES = ("__ocml_", "__ockl_")  # ROCm's. OpenCL's own functions are those whose names are mangled
_COLLECTIVE = re.compile(r"sync|barrier|work_group|wgred|wait_group")  # library functions for a whole workgroup
_SYNCHRONISES = ("s_barrier", "s_wait", "s_nop", "s_setprio", "s_sleep")


@per_module
def barriers(module: Module, body: Body) -> dict[Instruction, Barrier]:
    """Each instruction of a function at which the waves meet, with what that does for LDS."""
    if "barrier" not in body.text and _HIP_BARRIER not in body.text:
        return {}
    actions = {instruction: list(_actions(module, instruction)) for instruction in body}
    waits_by_hand = any(_Action.AWAIT_BY_HAND in listed for listed in actions.values())
    unfinished = Barrier.PARTIAL if waits_by_hand else Barrier.BARE
    found = {}
    on_entry = {body.entry: _Pending.ACCESS | _Pending.SIGNAL}  # what a caller left is not known
    if "amdgpu_kernel" not in body.text:
        on_entry[body.entry] |= _Pending.FENCED
    worklist = [body.entry]
    while worklist:
        label = worklist.pop()
        pending = on_entry[label]
        for instruction in body.blocks[label]:
            for action in actions[instruction]:
                if barrier := _meeting(action, pending, unfinished):
                    found[instruction] = barrier
                pending = _after(action, pending)
        for target in body.cfg[label]:
            if target not in on_entry or pending & ~on_entry[target]:
                on_entry[target] = on_entry.get(target, _Pending.NOTHING) | pending
                worklist.append(target)
    return found


def is_synchronisation(instruction: Instruction) -> bool:
    """Whether this is inline assembly that only waits or meets, and so is no access."""
    statements = instruction.assembly.statements if instruction.assembly else []
    return bool(statements) and all(statement.startswith(_SYNCHRONISES) for statement in statements)


def calls_unseen_code(module: Module, instruction: Instruction) -> bool:
    """Whether this calls through a pointer, or a function with no body here that may hold a barrier or an access."""
    if not instruction.call or instruction.assembly:
        return False
    name = instruction.callee
    if name in module.functions and module.functions[name].role is not Role.EXTERNAL:
        return False
    if name.startswith(("llvm.", _HIP_BARRIER, *_OPENCL_BARRIERS)):
        return False
    is_library = name.startswith(_LIBRARIES) or (module.language == "opencl" and name.startswith("_Z"))
    return not is_library or bool(_COLLECTIVE.search(name))


def _meeting(action: _Action, pending: _Pending, unfinished: Barrier) -> Barrier | None:
    if action is _Action.MEET:
        if not pending & (_Pending.ACCESS | _Pending.DIRECT_LOAD):
            return Barrier.FULL
        return Barrier.PARTIAL if _Pending.FENCED in pending else unfinished
    if action is _Action.AWAIT_SIGNALS:  # an access between the signal and the wait lies on neither side
        return Barrier.PARTIAL if pending & ~_Pending.FENCED else Barrier.FULL
    return Barrier.PARTIAL if action is _Action.MEET_SOME else None


def _after(action: _Action, pending: _Pending) -> _Pending:
    match action:
        case _Action.ACCESS:
            return pending | _Pending.ACCESS | _Pending.SIGNAL
        case _Action.DIRECT_LOAD:
            return pending | _Pending.DIRECT_LOAD | _Pending.SIGNAL
        case _Action.AWAIT_ACCESSES:
            return pending & ~_Pending.ACCESS | _Pending.FENCED
        case _Action.MAY_FENCE:
            return pending | _Pending.FENCED
        case _Action.MEET:
            return pending & ~_Pending.FENCED
        case _Action.AWAIT_DIRECT_LOADS:
            return pending & ~_Pending.DIRECT_LOAD
        case _Action.SIGNAL if pending & ~_Pending.FENCED == _Pending.SIGNAL:
            return _Pending.NOTHING
    return pending


# What each instruction does


def _actions(module: Module, instruction: Instruction) -> Iterator[_Action]:
    callee = instruction.callee
    if instruction.opcode == "fence":
        yield from _FENCE if _releases_lds(module, instruction) else ()
    elif instruction.access:
        yield from [_Action.ACCESS] if instruction.access.address.space in (LDS, FLAT) else ()
    elif callee == _HIP_BARRIER:
        yield from [*_FENCE, _Action.MEET]
    elif callee.startswith(_OPENCL_BARRIERS):
        flags = instruction.operands[0].integer
        if flags is None:
            yield _Action.MEET_SOME
        else:
            yield from [*_FENCE, _Action.MEET] if flags & _LOCAL_MEM_FENCE else [_Action.MEET]
    elif callee.startswith("llvm."):
        yield from _intrinsic_actions(module, instruction)
    elif instruction.assembly:
        for statement in instruction.assembly.statements:
            yield from _assembly_actions(statement)
    elif instruction.call:
        yield from [_Action.MAY_FENCE, _Action.ACCESS]


def _releases_lds(module: Module, fence: Instruction) -> bool:
    """Whether a fence makes a wave finish its LDS accesses for the whole workgroup to see."""
    if re.search(r'syncscope\("(wavefront|singlethread)| acquire\b', fence.text):
        return False
    tags = re.search(r"!mmra (!\d+)", fence.text)
    spaces = _fenced_spaces(module, tags[1]) if tags else set()
    return not spaces or "local" in spaces


@per_module
def _fenced_spaces(module: Module, node: str) -> set[str]:
    """The address spaces that a fence's metadata confines it to: one tag, or a list of tags."""
    [text] = re.findall(rf"\n{node} = (.*)", module.text)
    spaces = set(re.findall(r'!"amdgpu-(?:synchronize-)?as", !"(\w+)"', text))
    return spaces.union(*(_fenced_spaces(module, tag) for tag in re.findall(r"!\d+", text) if tag != node))


def _intrinsic_actions(module: Module, call: Instruction) -> Iterator[_Action]:
    name = call.callee.removeprefix("llvm.amdgcn.")
    if name == "s.waitcnt":
        yield from _assembly_actions(_spelled_out(module, call.operands[0].integer or 0))
    elif name.startswith(("s.barrier", "s.wait.")):  # these are named after their instructions
        yield from _assembly_actions(" ".join([name.replace(".", "_"), *(each.value for each in call.operands[:1])]))
    elif _DIRECT_LOAD.search(name):
        yield _Action.DIRECT_LOAD
    elif any(argument.space in (LDS, FLAT) for argument in call.operands):
        yield _Action.ACCESS


def _spelled_out(module: Module, counts: int) -> str:
    """The `s_waitcnt` that packs its counts into this number. gfx11 moved the fields."""
    targets = [module.functions[kernel].info.target or "" for kernel in module.kernels]
    if any(target.startswith(("gfx11", "gfx12")) for target in targets):
        return f"s_waitcnt vmcnt({counts & 0xFC00}) lgkmcnt({counts & 0x03F0})"
    has_six_bits = any(target.startswith("gfx10") for target in targets)
    return f"s_waitcnt vmcnt({counts & 0xC00F}) lgkmcnt({counts & (0x3F00 if has_six_bits else 0x0F00)})"


def _assembly_actions(statement: str) -> Iterator[_Action]:
    mnemonic, *operands = statement.split()
    if mnemonic == "s_barrier":
        yield _Action.MEET
    elif mnemonic.startswith("s_barrier_signal"):
        yield from [_Action.SIGNAL] if operands == [str(_WHOLE_WORKGROUP)] else ()
    elif mnemonic == "s_barrier_wait":
        yield _Action.AWAIT_SIGNALS if operands in ([str(_WHOLE_WORKGROUP)], ["0xffff"]) else _Action.MEET_SOME
    elif mnemonic.startswith("s_wait"):
        yield _Action.AWAIT_BY_HAND
        is_zero = operands[-1:] in (["0"], ["0x0"])
        if "lgkmcnt(0)" in statement or (is_zero and re.search(r"waitcnt$|lgkmcnt|dscnt", mnemonic)):
            yield _Action.AWAIT_ACCESSES
        if "vmcnt(0)" in statement or (is_zero and re.search(r"waitcnt$|vmcnt|loadcnt|asynccnt", mnemonic)):
            yield _Action.AWAIT_DIRECT_LOADS
    elif _DIRECT_LOAD.search(statement):
        yield _Action.DIRECT_LOAD
    elif not mnemonic.startswith(("s_", "v_", "global_", "buffer_", "scratch_")):
        yield _Action.ACCESS
