"""The lowering as a story: for each step a title, an explanation, a state to draw and an edit of the IR."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..errors import count, listing
from ..ir import constants
from ..ir.edit import Editor
from ..layout.packing import Item, in_order
from ..model import Kind, Module, per_module
from . import planner, reach
from .plan import Frame, Move, Plan, Struct
from .rewrite import Rewriter, functions_on_the_way, table_shape
from .strategies import STRATEGIES
from .variables import classes


class Stage(NamedTuple):
    move: Move
    state: Callable[[], Plan]
    phase: str  # what a picture should stress: "uses", "calls", "homes" or "layout"


def stages(plan: Plan) -> list[Stage]:
    module, code, options = plan.module, plan.code, plan.options
    if plan.given:
        return [Stage(Move("The layout in the file", lambda: " ".join(plan.notes)), lambda: plan, "layout")]
    edit = Rewriter(plan)

    @cache
    def unsorted(super_align: bool) -> Plan:
        return planner.plan(module, options._replace(order="declaration", super_align=super_align))

    written = cache(lambda: _end_to_end(plan, module, reach.direct(module)))
    named = cache(lambda: _end_to_end(plan, code, reach.direct(code)))
    found = cache(lambda: _end_to_end(plan, code, reach.reached(code)))
    inline = [Stage(Move("Inline", lambda: _inline(plan), edit.inline), named, "uses")]
    return [
        Stage(Move("Find the variables", lambda: _find(plan)), written, "uses"),
        *(inline if plan.inlined or options.strategy == "inline" else []),
        Stage(
            Move("Expand constant expressions", lambda: _expand(module), edit.expand),
            written if plan.moves else named,
            "uses",
        ),
        *(Stage(move, named if move.edit else written, "uses") for move in plan.moves),
        Stage(Move("Work out reachability", lambda: _reach(plan)), found, "calls"),
        Stage(Move("Choose homes", lambda: _homes(plan)), lambda: unsorted(False), "homes"),
        Stage(
            Move("Raise alignment", lambda: _align(plan), edit.align), lambda: unsorted(options.super_align), "layout"
        ),
        Stage(Move("Sort and pack", lambda: _sort(plan, unsorted(options.super_align))), lambda: plan, "layout"),
        Stage(Move("Rewrite the uses", lambda: _rewrite(plan), edit.replace_uses), lambda: plan, "homes"),
        Stage(Move("Pin the final frames", lambda: _pin(plan), edit.pin), lambda: plan, "layout"),
    ]


def final_editor(plan: Plan) -> Editor:
    """The IR after every step."""
    plan.module.need_ir("lowered IR")
    editor = Editor(plan.module.text)
    for stage in stages(plan):
        if stage.move.edit:
            stage.move.edit(editor)
    return editor


def _end_to_end(plan: Plan, code: Module, masks: Mapping[str, int]) -> Plan:
    """A state from before there are addresses: each kernel's variables side by side."""
    static, _, late = classes(code, plan.options.release)
    frames = {}
    for kernel in plan.frames:
        mask = masks[kernel] & (static | late)
        members, size, _ = in_order(Item(v.name, v.label, v.size, 1, 1, v.number, 0) for v in code.members(mask))
        frames[kernel] = Frame(((0, Struct("unplaced", members, size, 1, mask, size)),) if members else (), size)
    return replace(plan, code=code, frames=frames)


def _find(plan: Plan) -> str:
    module = plan.module
    used = {name for function in module.functions.values() for name in function.uses}
    static = [v for v in module.ordered if v.name in used and v.size and v.kind is not Kind.GDS]
    sizes = listing(f"{v.label} ({v.size} B)" for v in static)
    text = f"The code uses {count(len(static), 'static LDS variable')}: {sizes}."
    for sentence, names in [
        ("Sized at launch: {}.", [v.name for v in module.ordered if v.kind is Kind.DYNAMIC]),
        ("GDS, which is never lowered: {}.", [v.name for v in module.ordered if v.kind is Kind.GDS]),
        ("Unused, and so free: {}.", [name for name in module.variables if name not in used]),
    ]:
        text += " " + sentence.format(module.listing(names)) if names else ""
    return text + " The map shows only what each kernel names itself."


def _inline(plan: Plan) -> str:
    if plan.options.strategy == "inline":
        why = "it leads to LDS or GDS"
    else:
        declarations = " or to declared LDS" if plan.options.release.declarations == "inlined" else ""
        why = f"it leads to GDS{declarations}, or is marked alwaysinline"
    text = f"A function is copied into its callers if {why}. Here that is {plan.module.listing(plan.inlined)}."
    return " ".join([text, *plan.notes])


@per_module
def shared_expressions(module: Module) -> tuple[int, dict[str, list[str]]]:
    """How many constant expressions hold LDS addresses, and for each variable the functions that share one of them."""
    spelled: dict[str, tuple[list[str], list[str]]] = {}
    for name, function in module.functions.items():
        for text, inside in constants.expressions(function.text, module.variables).items() if function.uses else ():
            spelled.setdefault(text, (inside, []))[1].append(name)
    shared: dict[str, dict[str, None]] = {}
    for inside, functions in spelled.values():
        for variable in inside if len(functions) > 1 else ():
            shared.setdefault(variable, {}).update(dict.fromkeys(functions))
    return len(spelled), {variable: list(functions) for variable, functions in shared.items()}


def _expand(module: Module) -> str:
    total, shared = shared_expressions(module)
    if not total:
        return "No LDS address sits inside a constant expression, so there is nothing to expand."
    text = f"LDS addresses sit inside {count(total, 'constant expression')}. Each use gets instructions of its own."
    for variable, functions in list(shared.items())[:2]:
        text += (
            f" {module.listing(functions)} share one on {module.label(variable)}: it counts for each of them, which "
            'a test for "used only from this function" would miss.'
        )
    return text


def _reach(plan: Plan) -> str:
    code, release = plan.code, plan.options.release
    reachers = sorted(reach.reachers(code, release).items(), key=lambda pair: -pair[1].bit_count())
    facts = [f"{code.label(n)} is reached by {code.listing(reach.kernel_names(code, k), 3)}." for n, k in reachers[:4]]
    more = f" So are {len(reachers) - 4} more." if len(reachers) > 4 else ""
    text = f"Through calls, {' '.join(facts)}{more}" if facts else "No kernel reaches a variable through a call."
    blind = plan.options.strategy in ("module", "pointer") and release.module_struct_in != "reaching"
    return text + (f" LLVM {release.number} does not look at this: it walks no call graph." if blind else "")


def _homes(plan: Plan) -> str:
    code = plan.code
    text = STRATEGIES[plan.options.strategy].rule
    if plan.root:
        text += f" The root is {code.label(plan.root)}."
    for way, title in [
        ("module", "Module struct"),
        ("kernel", "One kernel"),
        ("table", "Table"),
        ("argument", "Table"),
    ]:
        if names := [name for name, chosen in plan.access.items() if chosen == way]:
            text += f" {title}: {code.listing(names)}."
    if own := list(dict.fromkeys(n for k in code.kernels.values() for n in k.uses if n not in plan.access)):
        text += f" Named by kernels alone: {code.listing(own)}."
    return text + " The map keeps declaration order for now."


def _align(plan: Plan) -> str:
    if not plan.options.super_align:
        return "Super-alignment is off, so every variable keeps the alignment that it was declared with."
    items = plan.items
    before = {name: plan.code.variables[name].align for name in items if name in plan.code.variables}
    raised = [f"{items[n].label} from {old} to {items[n].align}" for n, old in before.items() if items[n].align > old]
    return (
        f"Alignment rises with size, up to 16, so that wide accesses are aligned. That raises {listing(raised)}. "
        "Loads and stores are marked to match."
    )


def _sort(plan: Plan, unsorted: Plan) -> str:
    order = plan.options.order_name
    if order != "llvm":
        text = f"Variables follow the {order} order, each at the next offset that suits its alignment."
    elif plan.options.strategy == "inline":
        text = "Nothing is sorted: instruction selection places a block's new variables from the last to the first."
    else:
        text = (
            "Members are sorted by alignment, then size; the next is the one that needs least padding, and the size "
            "is rounded up to suit the member types."
        )
    pairs = [(k, unsorted.frames[k].size, frame.size) for k, frame in plan.frames.items()]
    moved = [f"{plan.module.label(k)} from {old} to {new} B" for k, old, new in pairs if old != new]
    return text + (f" Against declaration order, that takes {listing(moved, 3)}." if moved else " No size changes.")


def _rewrite(plan: Plan) -> str:
    (kernels, columns, dynamic), names = table_shape(plan), plan.code.listing
    text = "Each use becomes the address of a struct member, and the used lists are rebuilt once."
    if columns:
        text += (
            f" Functions find {names(columns)} in a table of {count(len(kernels), 'row')} and "
            f"{count(len(columns), 'column')}, which takes {4 * len(kernels) * len(columns)} B of constant memory."
        )
    if dynamic:
        text += f" A table also tells them where {names(dynamic)} starts in each kernel."
    if kernels:
        text += f" Kernel ids: {listing(f'{plan.module.label(k)} is {n}' for n, k in enumerate(kernels))}."
    if on_the_way := functions_on_the_way(plan):
        gained = "a base pointer and the kernel's number" if plan.options.base_pointer else "the kernel's number"
        text += f" New arguments, {gained}, go to {names(on_the_way)}."
    return text


def _pin(plan: Plan) -> str:
    ranked = sorted(plan.frames.items(), key=lambda pair: -pair[1].size)
    sizes = listing(f"{plan.module.label(kernel)} {frame.size} B" for kernel, frame in ranked)
    return f"Every struct gets an absolute address, and every kernel records its size: {sizes}."
