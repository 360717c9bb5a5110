"""The launches in the optimised host IR of a HIP file.

Clang turns `kernel<<<grid, group, lds>>>(...)` into a call that pushes the configuration, and then a call of the
kernel's stub, which pops it again and calls `hipLaunchKernel`. The stub is often inlined. A program may also call
`hipLaunchKernel` itself.

Each launch is followed back to its kernel and its constants. Then each kernel's address is followed forward, and
wherever it goes but to those launches, the kernel gets a launch of unknown size.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..ir import debug, syntax
from ..ir.function import Body, Instruction, Operand
from ..model import LaunchSite, Shape
from . import launch_arguments
from .host import CLAMPED, LOOPED, STUB, Choices, Constants, Host, Value

PUSH = "__hipPushCallConfiguration"
POP = "__hipPopCallConfiguration"
LAUNCHERS = {
    "hipLaunchKernel", "hipLaunchKernel_spt", "hipLaunchCooperativeKernel", "hipLaunchCooperativeKernel_spt",
    "hipExtLaunchKernel",
}  # fmt: skip
# These take a kernel that was looked up by its name, so it may be any.
MODULE_LAUNCHER = re.compile(r"hip(Ext|Hcc)?ModuleLaunch|hipDrvLaunchKernel")
# These take a kernel, and neither launch it nor keep it.
QUERY = re.compile(r"__hipRegister|hipFunc[GS]et|hip(Module)?Occupancy|hipKernelNameRef")
DEEPEST_NESTING = 8  # of launches in the arguments of launches
ONE_THREAD = (1, 1, 1)
ANY_KERNEL = ""  # in place of a name, for launches that may be of any other file's kernels


class LaunchCall(NamedTuple):
    """The instructions and operands that describe one launch."""

    call: Instruction  # the one that has the launch's sizes and its line
    start: Instruction  # the one that takes the kernel: a call of its stub, or of the runtime
    group: list[Operand]
    lds: Operand


def launches(text: str, alone: bool = True) -> dict[str, tuple[LaunchSite, ...]]:
    """Each kernel's launches in the order of their lines, under the kernel's name in the device code.

    `alone` is false where other files are known to belong to the program.
    """
    return _Finder(Host(text, alone)).launches()


class _Finder:
    def __init__(self, host: Host):
        self.host = host
        self.tied: set[tuple[Instruction, str]] = set()  # the start of a launch that was read, and its kernel
        self.untied: dict[Instruction, Instruction] = {}  # the start of one whose kernel is in doubt, and its call

    def launches(self) -> dict[str, tuple[LaunchSite, ...]]:
        found: list[tuple[str, LaunchSite]] = []
        for function in self.host.users_of(PUSH, *sorted(LAUNCHERS)):
            for site in self.sites(function):
                found += self.read(function, site)
        found += [*self.unknown_launches(), *self.launches_by_name()]
        by_kernel: dict[str, list[LaunchSite]] = {}
        for kernel, launch in sorted(dict.fromkeys(found), key=lambda pair: (pair[1].file or "", pair[1].line or 0)):
            by_kernel.setdefault(kernel, []).append(launch)
        return {kernel: tuple(listed) for kernel, listed in by_kernel.items()}

    # From each launch back to its kernel

    def sites(self, function: str) -> Iterator[LaunchCall]:
        body = self.host.bodies[function]
        popped = {operand.value for call in body if call.callee == POP for operand in call.operands}
        for call in body:
            if call.callee == PUSH:
                group, rest = _second_dim3(call.operands)
                for start in self.starts_after(function, call, popped):
                    yield LaunchCall(call, start, group, rest[0])
            elif call.callee in LAUNCHERS and not _is_inlined_stub(body, call, popped):
                group, rest = _second_dim3(call.operands[1:])
                yield LaunchCall(call, call, group, rest[1])

    def starts_after(self, function: str, push: Instruction, popped: set[str]) -> Iterator[Instruction]:
        """The calls that may pop what `push` pushed. A kernel's arguments come between, and may launch others."""
        body = self.host.bodies[function]
        pending = [(push.block, body.blocks[push.block].index(push) + 1, 0)]
        seen = set()
        while pending:
            label, first, nesting = state = pending.pop()
            if state in seen or nesting > DEEPEST_NESTING:
                continue
            seen.add(state)
            for position, call in enumerate(body.blocks[label][first:], first):
                is_stub = STUB in call.callee or (call.callee in LAUNCHERS and _is_inlined_stub(body, call, popped))
                may_be_stub = _is_indirect(call) and call.type == "void"
                if call.callee == PUSH:
                    nesting += 1
                elif is_stub or may_be_stub:
                    if nesting:
                        pending.append((label, position + 1, nesting - 1))
                    else:
                        yield call
                    if is_stub or self.calls_a_kernel(function, call):
                        break
            else:
                pending += [(target, 0, nesting) for target in _ways_on(body, body.blocks[label][-1])]

    def calls_a_kernel(self, function: str, call: Instruction) -> bool:
        callees = Constants(self.host).values(function, _kernel_of(call), {})
        return any(callee in self.host.kernels for callee, _ in callees)

    def read(self, function: str, site: LaunchCall) -> Iterator[tuple[str, LaunchSite]]:
        operands = [_kernel_of(site.start), site.lds, *site.group]
        ways = list(Constants(self.host).together(function, operands, {}))
        computed = [choices for values, choices in ways if _shape(values[2:]) is None]
        for (handle, lds, *group), choices in ways:
            kernel = self.kernel_behind(handle, site.start)
            if not kernel:
                self.untied[site.start] = site.call
                continue
            self.tied.add((site.start, kernel))
            shape = _shape(group)
            if _only_bounds(shape, choices, computed):
                shape = None
            dynamic = lds if isinstance(lds, int) and lds < 2**32 else None
            arguments = self.arguments(function, site.start, choices)
            yield kernel, LaunchSite(shape, dynamic, *self.place(site.call), arguments)

    def kernel_behind(self, handle: Value, start: Instruction) -> str | None:
        """Code for a plain C++ compiler declares another file's kernel as a function, and gives that to the runtime."""
        if not isinstance(handle, str):
            return None
        is_declared_so = start.callee in LAUNCHERS and handle in self.host.pieces.functions
        return self.host.kernels.get(handle, handle if is_declared_so else None)

    def arguments(self, function: str, start: Instruction, choices: Choices) -> launch_arguments.Arguments:
        if start.callee in LAUNCHERS:
            array = _second_dim3(start.operands[1:])[1][0]
            return launch_arguments.in_array(self.host, function, array, choices)
        return launch_arguments.of_stub_call(self.host, function, start, choices)

    def place(self, instruction: Instruction | None) -> tuple[int | None, str | None]:
        places = debug.places(self.host.module, instruction.location if instruction else None)
        return next(((place.line, place.file) for place in places if "/include/hip/" not in place.file), (None, None))

    # From each kernel on to what may launch it

    def unknown_launches(self) -> Iterator[tuple[str, LaunchSite]]:
        for kernel, use in self.ends_of_addresses():
            if use in self.untied:
                yield kernel, LaunchSite(None, None, *self.place(self.untied[use]))
            elif (use, kernel) not in self.tied:
                yield from self.launches_from_memory(kernel, use)
        for name, kernel in self.host.kernels.items():
            if name in self.host.mentions and any(map(self.is_table, self.host.mentions.predecessors(name))):
                yield from self.launches_from_memory(kernel, None)

    def launches_from_memory(self, kernel: str, use: Instruction | None) -> list[tuple[str, LaunchSite]]:
        """A kernel that is stored or given away may be that of any untied launch, or of one in a library."""
        calls: list[Instruction | None] = [*self.untied.values()]
        return [(kernel, LaunchSite(None, None, *self.place(call))) for call in calls or [use]]

    def is_table(self, name: str) -> bool:
        """Whether a name that mentions a kernel is a variable of the program's own."""
        host = self.host
        is_clangs = name in host.kernels or name.startswith(("llvm.", "__hip_"))
        return name in host.pieces.globals and not is_clangs

    def ends_of_addresses(self) -> Iterator[tuple[str, Instruction]]:
        """Each kernel, with each instruction that takes its address and does not just pass it on or look at it."""
        host = self.host
        pending = []
        for function in host.users_of(*host.kernels):
            if function not in host.kernels:
                for use in host.bodies[function]:
                    named = [name for name in use.globals if name in host.kernels]
                    pending += [(host.kernels[name], function, use, "@" + syntax.encode(name)) for name in named]
        seen = set()
        while pending:
            kernel, function, use, value = state = pending.pop()
            if state in seen or use.opcode == "icmp" or QUERY.match(use.callee):
                continue
            seen.add(state)
            carriers = self.carriers(function, use, value)
            if not carriers:
                yield kernel, use
            for home, carrier in carriers:
                pending += [(kernel, home, user, carrier) for user in host.bodies[home].users.get(carrier, ())]

    def carriers(self, function: str, use: Instruction, value: str) -> list[tuple[str, str]]:
        """The locals in which an instruction passes a value on, each with its function."""
        if use.opcode in ("select", "phi", "freeze", "load") and use.result:
            return [(function, use.result)]
        if use.callee not in self.host.bodies or use.callee in self.host.kernels:
            return []
        parameters = self.host.bodies[use.callee].parameters
        pairs = zip(use.operands, parameters, strict=False)
        return [(use.callee, parameter.value) for operand, parameter in pairs if operand.value == value]

    def launches_by_name(self) -> Iterator[tuple[str, LaunchSite]]:
        """A kernel that was looked up by its name may be any, of this file or another."""
        host = self.host
        launchers = [name for name in host.pieces.functions if MODULE_LAUNCHER.search(name)]
        users = host.users_of(*launchers)
        calls = [call for user in users for call in host.bodies[user] if set(launchers).intersection(call.globals)]
        if host.users_of("dlsym"):
            calls += self.untied.values()
        for call in calls:
            site = LaunchSite(None, None, *self.place(call))
            yield from ((kernel, site) for kernel in [*host.kernels.values(), ANY_KERNEL])


def _only_bounds(shape: Shape | None, choices: Choices, computed: list[Choices]) -> bool:
    """Whether a constant workgroup is just a limit or a loop's start, where other ways compute the real one."""
    same_calls = [other for other in computed if _calls_in(other) == _calls_in(choices)]
    is_limit = shape == ONE_THREAD or CLAMPED in choices
    return any(is_limit or LOOPED in other for other in same_calls)


def _calls_in(choices: Choices) -> set[Instruction]:
    return {way for way in choices.values() if isinstance(way, Instruction)}


def _is_indirect(call: Instruction) -> bool:
    return bool(call.call and call.call.sigil == "%")


def _kernel_of(start: Instruction) -> Operand:
    assert start.call
    if start.callee in LAUNCHERS:
        return start.operands[0]
    return Operand("ptr", start.rest[start.call.start : start.call.opening])


def _ways_on(body: Body, end: Instruction) -> list[str]:
    """The blocks that follow a terminator if no push fails and nothing is thrown by one."""
    if end.callee == PUSH:
        return end.targets[:1]
    test = body.definitions.get(end.operands[0].value) if end.opcode == "br" and len(end.targets) == 2 else None
    if test and test.opcode == "icmp" and test.flags in (["eq"], ["ne"]) and test.operands[1].integer == 0:
        tested = body.definitions.get(test.operands[0].value)
        if tested and tested.callee == PUSH:
            return end.targets[:1] if test.flags == ["eq"] else end.targets[1:]
    return end.targets


def _is_inlined_stub(body: Body, launch: Instruction, popped: set[str]) -> bool:
    stream = body.definitions.get(launch.operands[-1].value)
    return bool(stream and stream.access and stream.access.address.value in popped)


def _second_dim3(operands: list[Operand]) -> tuple[list[Operand], list[Operand]]:
    """The operands of the workgroup's size, which follows the grid's, and those after it.

    x86-64 passes a dim3 as an i64 and an i32. AArch64 and POWER pass an array of two i64, and Windows a pointer.
    """
    if operands[0].type == "i64":
        return operands[2:4], operands[4:]
    words = re.fullmatch(r"\[i64 (-?\d+), i64 (-?\d+)\]", operands[1].value)
    return [Operand("i64", words[1]), Operand("i32", words[2])] if words else [], operands[2:]


def _shape(words: list[Value]) -> Shape | None:
    match words:
        case [int(x_and_y), int(z)]:
            y, x = divmod(x_and_y, 2**32)
            return (x, y, z) if x and y and z else None
    return None
