"""IR of any age through the built-in LLVM: read, linked and printed in one spelling, or refused with the reason."""

import re
from collections.abc import Sequence

from ..gpus import DEFAULT_TARGET, GPUS, llvm_name
from ..llvm import jobs
from ..llvm.backend import BUILT_IN
from ..llvm.process import Crash, CutShort, Failure
from ..support.errors import Error
from ..support.limits import Limits
from . import kinds


def linked(
    files: Sequence[tuple[str, str | bytes]], origin: str, limits: Limits, target: str | None, optimize: bool = False
) -> str:
    """One module's text. Each file is its name and its IR."""
    named = llvm_name(target or "")
    cpu = named if named in GPUS else DEFAULT_TARGET
    try:
        return jobs.read([content for _, content in files], limits, cpu if optimize else None)
    except Failure as failure:
        if len(files) > 1 and not isinstance(failure, CutShort):
            for name, content in files:
                linked([(name, content)], name, limits, target)  # raises if this is the bad one
        raise _explain(failure, linking=len(files) > 1).within(origin) from None


def _explain(failure: Failure, linking: bool) -> Error:
    said = re.sub(r"<string>:(\d+):\d+: error: ", r"line \1: ", str(failure))
    said = re.sub(r'target datalayout = "[^"]*(" |…)', "", said).strip()
    foreign = re.match(r"foreign target (\S+)", said)
    if foreign:
        return kinds.foreign(foreign[1])
    if isinstance(failure, CutShort | Crash):
        return Error(said)
    if linking:
        return Error(f"the files cannot be linked: {said}\nOpen them one at a time, or use survey.")
    if re.search(r"line \d+|bitcode|Producer|Invalid (record|value)", said):
        age = "too old" if "no longer supported" in said else "cut off or corrupt, or too old or too new"
        return Error(
            f"LLVM {BUILT_IN} cannot read it: {said}\nIt may be {age} for LLVM {BUILT_IN}. Build it again; "
            f"old IR reads best as bitcode from its own llvm-as, and new IR needs clang {BUILT_IN} or older."
        )
    return Error(f"the module fails LLVM's verifier: {said}\nFix the IR, or the tool that wrote it.")
