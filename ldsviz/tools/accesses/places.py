"""The line of source that chose the index of an access."""

from ...ir import debug
from ...ir.debug import InlinedFrame, Place
from ...ir.function import Instruction
from ...model import Module, per_module
from .events import AccessSite
from .transfers import LIBRARY_FOLDER, expanded

LONGEST_ACCESSOR = 4  # lines after its first
_ACTS_BY_ITSELF = ("workitem.id", "get_local_id", "mbcnt", "barrier", "__syncthreads", "_thread_idx_")


def place_of(module: Module, site: AccessSite) -> Place | None:
    """The innermost line of an access that lies neither in a library nor in an accessor, such as `operator[]`."""
    instructions = [*site.calls, _located(module, site)]
    functions = [*(call.callee for call in site.calls[:-1]), site.function]  # all but the kernel, if there are calls
    accessors = set().union(*(_accessors(module, function) for function in functions))
    chain = [frame for each in reversed(instructions) for frame in debug.inlined_frames(module, each.location)]
    places = [(frame, frame.place) for frame in chain if frame.place]
    for frame, place in places:
        is_library = LIBRARY_FOLDER in place.file and place.file != places[-1][1].file
        if frame is places[-1][0] or not (is_library or frame.subprogram in accessors):
            return place
    return None


def _located(module: Module, site: AccessSite) -> Instruction:
    """An access that the optimiser moved has no line, so a neighbour in the data flow stands for it."""
    body = expanded(module, site.function)
    users = body.users.get(site.instruction.result or "", [])
    sources = [body.definitions[name] for name in reversed(site.instruction.locals) if name in body.definitions]
    located = (each for each in (site.instruction, *sources, *users) if debug.places(module, each.location))
    return next(located, site.instruction)


@per_module
def _accessors(module: Module, function: str) -> set[str]:
    """The source functions in an IR function that are short, and have no loop, barrier or lane number of their own."""
    small: set[str] = set()
    others: set[str] = set()
    for instruction in expanded(module, function):
        frames = debug.inlined_frames(module, instruction.location)
        is_active = any(word in instruction.callee for word in _ACTS_BY_ITSELF)
        for depth, frame in enumerate(frames):
            has_loop = depth == 0 and "!llvm.loop" in instruction.text
            (others if is_active or has_loop or _is_far_down(frame) else small).add(frame.subprogram)
    return small - others


def _is_far_down(frame: InlinedFrame) -> bool:
    return frame.place is not None and frame.place.line > frame.first_line + LONGEST_ACCESSOR
