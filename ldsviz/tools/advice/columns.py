"""Whether the last index of each access stays within its row, where a run does not know the whole address.

In a copy of the kernel, every access is sent to the first row, so that its address is its column alone. An index that
is masked to the row's length is right whatever its value, and is set to 0 there.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ...ir.edit import Editor
from ...ir.function import Instruction, Operand
from ...ir.scan import scan
from ...model import Module
from ..accesses.events import AccessSite
from ..accesses.runs import KernelRun
from ..accesses.taints import Taint
from ..accesses.transfers import expanded
from .extents import is_known, touching

_TRUSTED = {Taint.SHAPE, Taint.CUT}  # `threadIdx.y` of an unknown launch, and a loop's later trips

Definitions = dict[str | None, Instruction]


def may_leave_its_row(run: KernelRun, variable: str) -> Iterator[tuple[KernelRun, AccessSite]]:
    """The accesses that may do so for some data or arguments, each with the run that knows its place."""
    if run.scenario.arguments or run.scenario.fields:
        run = replace(run, scenario=run.scenario._replace(arguments={}, fields={}))
    if all(map(is_known, touching(run, variable))):
        return
    array = run.arrays[variable]
    probe = replace(run, module=_in_first_row(run.module, run.kernel, variable, array.shape[-1]))
    for execution in probe.general.executions:
        if execution.site.variable != variable and variable not in execution.targets:
            continue
        if execution.address_taints - _TRUSTED:
            yield probe, execution.site
        elif is_known(execution) and execution.addresses is not None and variable in execution.targets:
            offsets = (execution.addresses[execution.targets[variable]] - array.address) % 2**32
            if (offsets >= array.shape[-1] * array.element).any():
                yield probe, execution.site


def _in_first_row(module: Module, kernel: str, variable: str, columns: int) -> Module:
    body = expanded(module, kernel)
    defined: Definitions = {instruction.result: instruction for instruction in body}
    lines = list(body.lines)
    for step in body:
        if step.opcode != "getelementptr" or not step.type.startswith(f"[{columns} x ") or step.type.endswith("]]"):
            continue
        row, *_, column = step.operands
        start = _stripped(row, defined, ("getelementptr",))
        if _stripped(start, defined, ("getelementptr", "addrspacecast")).symbol == variable:
            index = 0 if _greatest(column, defined) < columns else column.value
            address = f"getelementptr {step.type}, {start.type} {start.value}, i32 0, {column.type} {index}"
            lines[step.line] = f"  {step.result} = {address}"
    editor = Editor(module.text)
    editor.functions[kernel] = "\n".join(lines)
    return module.rescanned(scan(editor.text(), module.origin))


def _stripped(value: Operand, defined: Definitions, opcodes: tuple[str, ...]) -> Operand:
    """What is left of a value without the instructions of some kinds that lead to it."""
    while (instruction := defined.get(value.value)) and instruction.opcode in opcodes:
        value = instruction.operands[0]
    return value


def _greatest(index: Operand, defined: Definitions) -> float:
    """The greatest value of an index that ends in `& constant` or `% constant`."""
    last = defined.get(_stripped(index, defined, ("sext", "zext")).value)
    if last and last.opcode in ("and", "urem", "srem") and (constant := last.operands[1].integer or 0) > 0:
        return constant if last.opcode == "and" else constant - 1
    return inf
