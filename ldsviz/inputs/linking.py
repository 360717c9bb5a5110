"""IR of any age through the built-in LLVM: read, linked and printed in one spelling, or refused with the reason."""

import re
from collections.abc import Sequence

from ..gpus import DEFAULT_TARGET, in_llvm_22, llvm_name
from ..ir import respell, sniff
from ..llvm import jobs
from ..llvm.backend import BUILT_IN
from ..llvm.process import Crash, CutShort, Failure
from ..support.errors import Error
from ..support.limits import Limits
from . import kinds

MOST_REPAIRS = 12
_WITHOUT_IR = "Open the code object or the assembly (-S) instead, which give each kernel's totals"


def linked(
    files: Sequence[tuple[str, str | bytes]],
    origin: str,
    limits: Limits,
    target: str | None,
    optimize: bool = False,
    as_linker: bool = False,
) -> str:
    """One module's text. Each file is its name and its IR. `as_linker` inlines across files, as -fgpu-rdc does."""
    cpu = llvm_name(target) if target and in_llvm_22(target) else DEFAULT_TARGET
    optimize_for = cpu if optimize or as_linker else None
    files = [(name, _if_later_respelled(content)) for name, content in files]
    try:
        return jobs.read([content for _, content in files], limits, optimize_for, as_linker)
    except CutShort as failure:
        raise Error(str(failure), origin) from None
    except Failure as failure:
        first_failure = failure if len(files) == 1 else None
    printed: list[str | bytes] = [_printed(name, content, limits, first_failure) for name, content in files]
    try:
        return jobs.read(printed, limits, optimize_for, as_linker)
    except (CutShort, Crash) as failure:
        raise Error(str(failure), origin) from None
    except Failure as failure:
        cause = f"the files cannot be linked: {_said(failure)}\nOpen them one at a time, or use survey."
        raise Error(cause, origin) from None


def _if_later_respelled(ir: str | bytes) -> str | bytes:
    """LLVM 22 may accept later text as it is, and silently drop its debug info."""
    return respell.respelled(ir) if isinstance(ir, str) and sniff.is_after(ir, BUILT_IN) else ir


def _printed(name: str, content: str | bytes, limits: Limits, failure: Failure | None) -> str:
    """One file as LLVM 22 prints it, respelled if need be. `failure` is that of an earlier try to read it."""
    ir = content
    for _ in range(MOST_REPAIRS):
        if failure:
            repaired = _repaired(ir, failure, limits)
            if repaired == ir:
                break
            ir = repaired
        try:
            return jobs.read([ir], limits)
        except Failure as new_failure:
            failure = new_failure
    assert failure
    raise _explain(failure, content).within(name)


def _repaired(ir: str | bytes, failure: Failure, limits: Limits) -> str | bytes:
    """The same IR, if there is nothing more to try."""
    if isinstance(failure, CutShort | Crash):
        return ir
    if isinstance(ir, bytes):
        try:
            return respell.respelled(jobs.ask("disassemble", (ir,), limits, "reading"))
        except Failure:
            return ir
    respelled = respell.respelled(ir)
    return respelled if respelled != ir else respell.without_refused(ir, f"{failure}\n{failure.raw}")


def _said(failure: Failure) -> str:
    said = re.sub(r"<string>:(\d+):\d+: error: ", r"line \1: ", str(failure))
    return re.sub(r'target datalayout = "[^"]*(" |…)', "", said).strip()


def _explain(failure: Failure, ir: str | bytes) -> Error:
    said = _said(failure)
    foreign = re.match(r"foreign target (\S+)", said)
    if foreign:
        return kinds.foreign(foreign[1])
    if isinstance(failure, CutShort | Crash):
        return Error(said)
    producer = re.search(r"Producer: '\D*(\d+)", said)
    if isinstance(ir, bytes) and producer and int(producer[1]) > BUILT_IN:
        return Error(
            f"this bitcode of LLVM {producer[1]} is too new for the built-in LLVM {BUILT_IN}: {said}\n"
            "Open it as text, from its own llvm-dis or from clang -S -emit-llvm, or open the source."
        )
    if isinstance(ir, str) and sniff.is_after(ir, BUILT_IN):
        return Error(
            f"this IR is too new for the built-in LLVM {BUILT_IN}, or is cut off: {said}\n"
            f"{_WITHOUT_IR}, or compile with clang {BUILT_IN}."
        )
    if re.search(r"line \d+|bitcode|Producer|Invalid (record|value)", said):
        age = "too old" if "no longer supported" in said else "cut off or corrupt, or too old or too new"
        return Error(
            f"LLVM {BUILT_IN} cannot read it: {said}\nIt may be {age} for LLVM {BUILT_IN}. Build it again; "
            "old IR reads best as bitcode from its own llvm-as, and new IR as text."
        )
    return Error(
        f"the module fails LLVM {BUILT_IN}'s verifier: {said}\n"
        f"If its own LLVM accepts it, it is too old or too new. {_WITHOUT_IR}."
    )
