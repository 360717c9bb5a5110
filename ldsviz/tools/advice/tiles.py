"""One smaller tile for several arrays. Whether the kernel still works is its author's to judge."""

from collections.abc import Iterator, Mapping
from math import prod

from ...model import Variable
from ...support.errors import Error, listing
from .change import Baseline, Change, Proposal, Remedy, Shape, Standing, spell
from .extents import runs_out_of_bounds
from .sizes import first_that
from .source.compiles import reloaded
from .source.declarations import declaration_of
from .source.macros import Macro, macros_of
from .source.text import Obstacle
from .trials import plan_of


def tiles(baseline: Baseline, kernel: str) -> Iterator[Change]:
    """Shorten one side in all the arrays that have it, as a macro or a template argument would."""
    shapes = {variable: baseline.shape(variable) for variable in baseline.variables(kernel)}
    shapes = {variable: shape for variable, shape in shapes.items() if len(shape) > 1}
    side = _tile_side(shapes)
    shapes = {variable: shape for variable, shape in shapes.items() if any(_is_side(n, side) for n in shape)}
    if len(shapes) < 2:
        return

    def shape_with(new: int, variable: Variable) -> Shape:
        return tuple(length - side + new if _is_side(length, side) else length for length in shapes[variable])

    def sizes_with(new: int) -> dict[str, int]:
        return {v.name: v.size // prod(shape) * prod(shape_with(new, v)) for v, shape in shapes.items()}

    sides = [new for new in range(side - 1, 0, -1) if side % 8 or new % 8 == 0 or new in (1, 2, 4)]
    new = first_that(sides, lambda new: baseline.waves_won(kernel, baseline.resized(sizes_with(new))) > 0)
    if new is None:
        return
    names = listing(baseline.name(variable.name) for variable in shapes)
    words = f"lose {baseline.before[kernel].bytes_to_next_wave} bytes between {names} with a tile of {new}, not {side}"
    how = listing((f"{baseline.name(v.name)}{spell(shape_with(new, v))}" for v in shapes), len(shapes))
    steps = [(str(Remedy.RESIZE), {"variable": name, "size": size}) for name, size in sizes_with(new).items()]
    change = Change(kernel, Remedy.COMBINED, words, how, {"steps": steps}, baseline.resized(sizes_with(new)))
    macro = _macro_for(baseline, list(shapes), side)
    if macro:
        yield from _compiled(baseline, change, macro, new)
    elif side != baseline.before[kernel].run.workgroup_size:  # or else each thread has a row, and needs it
        yield change


def _is_side(length: int, side: int) -> bool:
    """Whether a dimension is a tile's side, perhaps with a pad or a halo."""
    return side <= length <= side + min(side // 8, 8)


def _tile_side(shapes: Mapping[Variable, Shape]) -> int:
    """The dimension of the largest array that recurs most."""

    def recurrences(side: int) -> int:
        return sum(_is_side(length, side) for shape in shapes.values() for length in shape)

    return max(next(iter(shapes.values()), ()), key=lambda side: (recurrences(side), side), default=0)


def _macro_for(baseline: Baseline, arrays: list[Variable], side: int) -> Macro | None:
    module = baseline.module
    if not baseline.has_source or len(module.sources) > 1:
        return None
    try:
        each = [macros_of(module, declaration_of(module, array.name)) for array in arrays]
    except Obstacle:
        return None
    common = [macro for macro in each[0] if macro.value == side and all(macro in macros for macros in each)]
    return common[0] if len(common) == 1 else None


def _compiled(baseline: Baseline, change: Change, macro: Macro, side: int) -> Iterator[Change]:
    edit, flags = macro.set_to(side)
    kernel = change.kernel
    try:
        plan = plan_of(baseline, reloaded(baseline.module, edit, flags), baseline.plan.options)
    except Error as error:
        baseline.refuse(f"set {macro.name} to {side}", error.cause.partition("\n")[0])
        return
    how = f"set {macro.name} to {side}, which gives {change.how}"
    if kernel not in plan.frames:  # the macro is an argument of its template
        yield change._replace(how=how)
    elif runs_out_of_bounds(plan, kernel, baseline.launch_of(kernel), baseline.most_work):
        baseline.refuse(f"set {macro.name} to {side}", "the lanes would run out of bounds")
    else:
        yield change._replace(how=how, plan=plan, standing=Standing.COMPILED, proposal=Proposal(edit, ()))
