"""Carry a plan out on the IR, one edit for each step."""

from math import gcd

from ..graphs import closure
from ..ir import addresses, constants, lookups
from ..ir.edit import Editor
from ..ir.probes import MODULE_STRUCT, OFFSET_TABLE, kernel_struct
from ..ir.types import types
from ..llvm.process import Failure, ask
from ..model import Kind, Role
from . import reach
from .plan import Plan, Struct
from .variables import treatment


def table_shape(plan: Plan) -> tuple[list[str], list[str], list[str]]:
    """The kernels that get a row in the offset tables, the static columns, and the dynamic variables. All by name."""
    code = plan.code
    columns = sorted(name for name, way in plan.access.items() if way in ("table", "argument"))
    dynamic = sorted(name for name, way in plan.access.items() if way == "dynamic")
    wanted = code.mask(columns + dynamic)
    if plan.options.strategy == "offset-args":
        through = reach.through_direct_calls(code)
    else:
        through = reach.through_calls(code, plan.options.release)
    return sorted(kernel for kernel, mask in through.items() if mask & wanted), columns, dynamic


def functions_on_the_way(plan: Plan) -> list[str]:
    """Under `offset-args`, the functions that use a variable or call one that does."""
    if plan.options.strategy != "offset-args":
        return []
    code = plan.code
    users = [name for name, f in code.functions.items() if any(used in plan.access for used in f.uses)]
    callers = closure(reach.direct_call_graph(code).pred, users)
    return sorted(name for name in callers if code.functions[name].role is Role.FUNCTION)


def guarantees(plan: Plan) -> dict[str | None, dict[str, int]]:
    """The alignment that each variable's place ensures: in each kernel, and under None in all of them at once."""
    found: dict[str | None, dict[str, int]] = {None: {}}
    seen: set[int] = set()
    for kernel, frame in plan.frames.items():
        own, found[kernel] = plan.code.functions[kernel].uses, {}
        for _, struct in frame.parts:
            if id(struct) in seen and not struct.mask & reach.direct(plan.code)[kernel]:
                continue
            seen.add(id(struct))
            for offset, item in struct.members:
                align = gcd(struct.align, offset)
                found[None][item.name] = min(align, found[None].get(item.name, align))
                if item.name in own:
                    found[kernel][item.name] = align
    return found


class Rewriter:
    def __init__(self, plan: Plan):
        self.plan, self.code = plan, plan.code
        release = plan.options.release
        self.lds = {v.name for v in self.code.ordered if treatment(v, release) and v.kind is not Kind.GDS}
        self.pins: dict[str, int] = {}

    def inline(self, editor: Editor) -> None:
        editor.mark_inline(set(self.plan.inlined))
        try:
            editor.load(ask("inline", (editor.text(),), self.code.limits, "inlining"))
        except Failure as failure:
            raise self.code.error(f"LLVM could not inline it: {failure}") from None

    def expand(self, editor: Editor) -> None:
        for name in editor.bodies():
            if editor.named_in(name, self.lds):
                editor.functions[name] = constants.expand(editor.functions[name], self.lds)

    def align(self, editor: Editor) -> None:
        ensured = guarantees(self.plan)[None]
        items = {name: item for name, item in self.plan.items.items() if name in self.lds}
        for name, item in items.items():
            if item.align > self.code.variables[name].align and name in editor.globals:
                editor.set_alignment(name, item.align)
        self._raise(editor, {None: {name: min(item.align, ensured[name]) for name, item in items.items()}})

    def _raise(self, editor: Editor, bases: dict[str | None, dict[str, int]]) -> None:
        for name in editor.bodies():
            known = bases.get(name, bases[None])
            if used := editor.named_in(name, known):
                layouts = types(self.plan.module)
                editor.functions[name] = addresses.raise_alignment(
                    editor.functions[name], {n: known[n] for n in used}, layouts
                )

    def _add(self, editor: Editor, name: str, address: int, struct: Struct) -> tuple[str, dict[str, str]]:
        members = [(offset, item.size, self.code.variables[item.name].type) for offset, item in struct.members]
        name, addresses = editor.add_struct(name, members, struct.size, struct.align)
        self.pins[name] = address
        return name, {
            item.name: at for (_, item), at in zip(struct.members, addresses, strict=True) if item.name in self.lds
        }

    def replace_uses(self, editor: Editor) -> None:
        plan, self.pins = self.plan, {}
        self._raise(editor, guarantees(plan))
        shared_name, shared = (
            self._add(editor, MODULE_STRUCT, 0, plan.module_struct) if plan.module_struct else ("", {})
        )
        fixed = dict(shared)  # what functions can address without a lookup
        own: dict[str, dict[str, str]] = {}
        for kernel, frame in plan.frames.items():
            own[kernel], names, in_module = {}, [], False
            for address, struct in frame.parts:
                if struct.home == "module" and not address:
                    names.append(shared_name)
                    in_module = True
                elif any(item.name in self.lds for _, item in struct.members):  # not GDS, nor a promoted array
                    suffix = "module" if struct.home == "module" else struct.members[0][1].name
                    wanted = kernel_struct(kernel) if struct.home == "kernel" else f"{kernel}.{suffix}"
                    name, addresses = self._add(editor, wanted, address, struct)
                    names.append(name)
                    own[kernel] |= addresses
            if frame.dynamic:
                names.append(editor.add_variable(f"llvm.amdgcn.{kernel}.dynlds", "[0 x i8]", frame.dynamic_align, True))
                self.pins[names[-1]] = frame.size
                own[kernel] |= {v.name: editor.symbol(names[-1]) for v in self.code.members(frame.dynamic)}
            indirect = reach.through_calls(self.code, plan.options.release)[kernel]
            fixed |= {
                n: at for n, at in own[kernel].items() if plan.access.get(n) == "kernel" and self.code.has(indirect, n)
            }
            used = editor.named_in(kernel, self.lds)  # a use that has no place is dead code
            editor.replace_uses(
                kernel, {n: own[kernel].get(n) or (in_module and shared.get(n)) or "null" for n in used}
            )
            for name in sorted(set(names).difference(editor.named_in(kernel, names))):
                editor.mark_use(kernel, name)

        columns = self._tables(editor, own)
        arguments = plan.options.strategy == "offset-args"
        for name in editor.bodies():
            function = self.code.functions.get(name)
            if function and function.role is Role.FUNCTION and (used := editor.named_in(name, self.lds)):
                editor.replace_uses(name, {n: fixed[n] for n in used if n in fixed})
                if looked_up := {n: columns[n] for n in used if n in columns}:
                    lookups.read_table(editor, name, looked_up, arguments, arguments and plan.options.base_pointer)
                if lost := [n for n in used if n not in fixed and n not in columns]:
                    editor.trap_uses(name, lost)
        editor.remove_variables({n for f in self.code.functions.values() for n in f.uses if n in self.lds})

    def _tables(self, editor: Editor, own: dict[str, dict[str, str]]) -> dict[str, tuple[tuple[str, str], int]]:
        """Add the offset tables and the means to index them. Returns each variable's table and column."""
        kernels, static, dynamic = table_shape(self.plan)
        columns: dict[str, tuple[tuple[str, str], int]] = {}
        if static:
            table = lookups.add_table(editor, OFFSET_TABLE, [[own[k].get(name) for name in static] for k in kernels])
            columns |= {name: (table, index) for index, name in enumerate(static)}
        if dynamic:
            rows = [[next((own[k][name] for name in dynamic if name in own[k]), None)] for k in kernels]
            table = lookups.add_table(editor, "llvm.amdgcn.dynlds.offset.table", rows)
            columns |= dict.fromkeys(dynamic, (table, 0))
        if kernels and self.plan.options.strategy == "offset-args":
            functions = [name for name in functions_on_the_way(self.plan) if name in editor.functions]
            lookups.add_arguments(editor, functions, kernels, self.plan.options.base_pointer)
        elif kernels:
            lookups.number_kernels(editor, kernels)
        return columns

    def pin(self, editor: Editor) -> None:
        for name, address in self.pins.items():
            editor.pin(name, address)
        for kernel, frame in self.plan.frames.items():
            editor.set_frame(kernel, frame.size)
