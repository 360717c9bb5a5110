"""Carry a plan out on the IR, one edit for each step."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import NamedTuple

from ...ir import addresses, lookups, syntax
from ...ir.edit import Editor
from ...ir.probes import MODULE_STRUCT, OFFSET_TABLE, kernel_struct
from ...ir.types import types
from ...llvm.jobs import ask
from ...llvm.process import Failure
from ...model import Kind, Module, Role, per_module
from . import reach
from .plan import Addressing, Frame, Home, Plan, Struct
from .variables import treatment

Addresses = dict[str, str]  # variable -> the constant that stands for its address


class Tables(NamedTuple):
    """The shape of the offset tables. Everything is sorted by name."""

    kernels: list[str]  # the rows
    static: list[str]  # the columns of the main table
    dynamic: list[str]  # they share the one column of a second table

    @classmethod
    def of(cls, plan: Plan) -> "Tables":
        names = sorted(plan.found_by(Addressing.TABLE, Addressing.ARGUMENT))
        wanted = plan.transformed.mask(names)
        kernels = sorted(kernel for kernel, mask in plan.through_calls.items() if mask & wanted)
        dynamic = {placement.variable for frame in plan.frames.values() for placement in frame.dynamic}
        return cls(
            kernels, [name for name in names if name not in dynamic], [name for name in names if name in dynamic]
        )


class Guarantees(NamedTuple):
    """The alignment that each variable's place ensures."""

    everywhere: dict[str, int]
    in_kernel: dict[str, dict[str, int]]  # for the variables that the kernel names itself

    @classmethod
    def of(cls, plan: Plan) -> "Guarantees":
        by_struct = {s: {p.variable: gcd(s.align, p.offset) for p in s.placements} for s in plan.structs}
        everywhere: dict[str, int] = {}
        for aligns in by_struct.values():
            for name, align in aligns.items():
                everywhere[name] = min(align, everywhere.get(name, align))
        in_kernel: dict[str, dict[str, int]] = {kernel: {} for kernel in plan.frames}
        for kernel, frame in plan.frames.items():
            for _, struct in frame.structs:
                aligns = by_struct[struct]
                in_kernel[kernel] |= {
                    name: aligns[name] for name in plan.transformed.functions[kernel].uses if name in aligns
                }
        return cls(everywhere, in_kernel)


class Rewriter:
    """A strategy whose functions index the tables in another way overrides `identify_kernels` and `read_table`."""

    def __init__(self, plan: Plan):
        self.plan = plan
        self.transformed = plan.transformed
        self.lds = {
            v.name for v in self.transformed.ordered if treatment(v, plan.options.release) and v.kind is not Kind.GDS
        }
        self.prefix = _prefix(plan.module)
        self._pins: dict[str, int] = {}  # new variable -> its address

    def inline(self, editor: Editor) -> None:
        editor.mark_inline(set(self.plan.inlined))
        try:
            editor.load(ask("inline", (editor.text(),), self.transformed.limits, "inlining"))
        except Failure as failure:
            raise self.transformed.error(f"LLVM could not inline it: {failure}") from None

    def expand(self, editor: Editor) -> None:
        for name in editor.bodies():
            editor.expand_constants(name, self.lds)

    def align(self, editor: Editor) -> None:
        aligns = {p.variable: p.align for struct in self.plan.structs for p in struct.placements}
        aligns = {name: align for name, align in aligns.items() if name in self.lds}
        for name, align in aligns.items():
            if align > self.transformed.variables[name].align and name in editor.globals:
                editor.set_alignment(name, align)
        ensured = Guarantees.of(self.plan).everywhere
        self._mark_accesses(editor, Guarantees({name: min(aligns[name], ensured[name]) for name in aligns}, {}))

    def _mark_accesses(self, editor: Editor, guarantees: Guarantees) -> None:
        layouts = types(self.plan.module)
        for name in editor.bodies():
            known = guarantees.in_kernel.get(name, guarantees.everywhere)
            if used := editor.named_in(name, known):
                bases = {variable: known[variable] for variable in used}
                editor.functions[name] = addresses.raise_alignment(editor.functions[name], bases, layouts)

    def replace_uses(self, editor: Editor) -> None:
        plan = self.plan
        self._pins = {}
        self._mark_accesses(editor, Guarantees.of(plan))
        module_struct = self._add_struct(editor, MODULE_STRUCT, 0, plan.module_struct) if plan.module_struct else None
        own = {
            kernel: self._rewrite_kernel(editor, kernel, frame, module_struct) for kernel, frame in plan.frames.items()
        }

        fixed = dict(module_struct[1]) if module_struct else {}  # what functions can address without a lookup
        reached_by = reach.reached_by(self.transformed, plan.options.release)
        for name in plan.found_by(Addressing.KERNEL):
            (kernel,) = reach.kernel_names(self.transformed, reached_by[name])
            fixed[name] = own[kernel][name]
        columns = self._add_tables(editor, own)
        for name in editor.bodies():
            if name in self.transformed.functions and self.transformed.functions[name].role is Role.FUNCTION:
                self._rewrite_function(editor, name, fixed, columns)
        used = {name for function in self.transformed.functions.values() for name in function.uses}
        editor.remove_variables(self.lds & used)

    def _add_struct(self, editor: Editor, name: str, address: int, struct: Struct) -> tuple[str, Addresses]:
        members = [(p.offset, p.size, self.transformed.variables[p.variable].type) for p in struct.placements]
        name, fields = editor.add_struct(name, members, struct.size, struct.align)
        self._pins[name] = address
        pairs = zip(struct.placements, fields, strict=True)
        return name, {placement.variable: field for placement, field in pairs if placement.variable in self.lds}

    def _rewrite_kernel(
        self, editor: Editor, kernel: str, frame: Frame, module_struct: tuple[str, Addresses] | None
    ) -> Addresses:
        """Add a kernel's own structs and point its uses at them. Gives the addresses inside those."""
        allocated = []
        own: Addresses = {}
        shared: Addresses = {}
        for address, struct in frame.structs:
            if module_struct and struct.home is Home.MODULE and address == 0:
                name, shared = module_struct
                allocated.append(name)
            elif any(placement.variable in self.lds for placement in struct.placements):  # not GDS, nor promoted
                name, fields = self._add_struct(editor, _struct_name(kernel, struct), address, struct)
                allocated.append(name)
                own |= fields
        if frame.dynamic:
            name = editor.add_variable(f"llvm.amdgcn.{kernel}.dynlds", "[0 x i8]", frame.dynamic[0].align, dynamic=True)
            self._pins[name] = frame.size
            allocated.append(name)
            own |= {placement.variable: editor.symbol(name) for placement in frame.dynamic}

        used = editor.named_in(kernel, self.lds)  # a use that has no place is dead code
        editor.replace_uses(kernel, {name: own.get(name) or shared.get(name) or "null" for name in used})
        for name in sorted(set(allocated).difference(editor.named_in(kernel, allocated))):
            editor.mark_use(kernel, name)
        return own

    def _rewrite_function(
        self, editor: Editor, function: str, fixed: Addresses, columns: Mapping[str, lookups.Column]
    ) -> None:
        used = editor.named_in(function, self.lds)
        if known := {name: fixed[name] for name in used if name in fixed}:
            editor.replace_uses(function, known)
        if looked_up := {name: columns[name] for name in used if name in columns}:
            self.read_table(editor, function, looked_up)
        if lost := [name for name in used if name not in fixed and name not in columns]:
            editor.trap_uses(function, lost)

    def _add_tables(self, editor: Editor, own: Mapping[str, Addresses]) -> dict[str, lookups.Column]:
        """Add the offset tables and the means to index them. Gives each variable's column."""
        kernels, static, dynamic = Tables.of(self.plan)
        columns: dict[str, lookups.Column] = {}
        if static:
            numbers = {name: number for number, name in enumerate(static)}
            rows = [{numbers[name]: at for name, at in own[kernel].items() if name in numbers} for kernel in kernels]
            table = lookups.add_table(editor, OFFSET_TABLE, rows, len(static))
            columns |= {name: table._replace(number=number) for name, number in numbers.items()}
        if dynamic:
            starts = [[own[kernel][name] for name in dynamic if name in own[kernel]] for kernel in kernels]
            rows = [{0: start[0]} if start else {} for start in starts]
            columns |= dict.fromkeys(dynamic, lookups.add_table(editor, "llvm.amdgcn.dynlds.offset.table", rows, 1))
        if kernels:
            self.identify_kernels(editor, kernels)
        return columns

    def identify_kernels(self, editor: Editor, kernels: Sequence[str]) -> None:
        lookups.number_kernels(editor, kernels)

    def read_table(self, editor: Editor, function: str, columns: Mapping[str, lookups.Column]) -> None:
        lookups.read_table(editor, function, columns, self.prefix)

    def pin(self, editor: Editor) -> None:
        for name, address in self._pins.items():
            editor.pin(name, address)
        for kernel, frame in self.plan.frames.items():
            editor.set_frame(kernel, frame.size)


@per_module
def _prefix(module: Module) -> str:
    """What the locals that edits add start with."""
    return syntax.fresh_prefix("lds", module.text)


def _struct_name(kernel: str, struct: Struct) -> str:
    if struct.home is Home.KERNEL:
        return kernel_struct(kernel)
    return f"{kernel}.{'module' if struct.home is Home.MODULE else struct.placements[0].variable}"
