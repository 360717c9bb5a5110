"""Compile a module with the built-in LLVM's AMDGPU back end, and read what it decided for each kernel."""

import re
from typing import NamedTuple

from ..gpus import GPUS
from ..ir import codegen
from ..ir.edit import Editor
from ..ir.scan import scan
from ..model import Kind, Module, up
from .process import Failure, ask

NO_PROMOTION = "-disable-promote-alloca-to-lds"
NO_LOWERING = "-amdgpu-enable-lower-module-lds=false"
MOST_RETRIES = 20
BUILT_IN = 22  # the release in the llvmlite wheel


def chooses_lowering(flag: str) -> bool:
    """Whether a flag is one of those that `Program.lower` has arguments for."""
    return bool(
        re.match(
            r"--?amdgpu-(enable-lower-module-lds|lower-module-lds-strategy|super-align-lds|enable-lds-replace)", flag
        )
    )


class Compiled(NamedTuple):
    lds: int | None
    vgprs: int | None = None
    sgprs: int | None = None
    problem: str | None = None  # why the back end gave no code for the kernel


def _emit(editor: Editor, module: Module, target: str, flags: list[str], doing: str) -> tuple[Module, str]:
    codegen.retarget(editor, target)
    text, metadata = ask("emit", (editor.text(), target, flags), module.limits, doing)
    return scan(text, module.origin), metadata


def lower_only(editor: Editor, module: Module, target: str, flags: list[str]) -> Module:
    """The module just after the real lowering pass."""
    try:
        return _emit(editor, module, target, [*flags, "-stop-after=amdgpu-lower-module-lds"], "lowering")[0]
    except Failure as failure:
        raise module.error(f"LLVM {BUILT_IN} could not lower it for {target}: {failure}") from None


def compile(editor: Editor, module: Module, target: str, flags: list[str]) -> tuple[dict[str, Compiled], Module]:
    """Every kernel's figures, and the module as the back end left it.

    LLVM stops at the first kernel that it refuses, so such kernels are recorded, emptied, and the rest compiled.
    """
    refused: dict[str, Compiled] = {}
    for attempt in range(MOST_RETRIES + 1):
        try:
            after, metadata = _emit(editor, module, target, flags, f"compiling for {target}")
            break
        except Failure as failure:
            said = str(failure).partition("\n")[0]
            culprit = next(
                (k for k in module.kernels if re.search(rf"in function '?{re.escape(k)}\b", failure.raw)), None
            )
            if culprit is None or culprit in refused or attempt == MOST_RETRIES:
                raise module.error(f"LLVM {BUILT_IN} could not compile it for {target}: {failure}") from None
        size = re.search(r"local memory \((\d+)\) exceeds", said)
        if not refused and NO_LOWERING not in flags:  # lower first: emptying a kernel would change the others' frames
            lowered = lower_only(editor, module, target, flags)
            editor, refused = Editor(lowered.text), _over_limit(lowered, target)
        refused[culprit] = Compiled(int(size[1]) if size else None, problem=f"refused: {said.rpartition(':0: ')[2]}")
        for kernel in refused:
            codegen.empty(editor, kernel)
    entries = re.split(r"\n  - ", metadata)[1:]  # in the order of the module
    done = {name: _figures(entry) for name, entry in zip(after.kernels, entries, strict=False)}
    dropped = Compiled(None, problem=f"dropped: it needs a feature that {target} lacks, such as its wave size")
    return {name: refused.get(name) or done.get(name, dropped) for name in module.kernels}, after


def _over_limit(lowered: Module, target: str) -> dict[str, Compiled]:
    found = {}
    for name, kernel in lowered.kernels.items():
        dynamic = [v.align for v in map(lowered.variables.__getitem__, kernel.uses) if v.kind is Kind.DYNAMIC]
        size = up(kernel.info.lds_size or 0, max(dynamic, default=1))
        if target in GPUS and size > GPUS[target].limit:
            found[name] = Compiled(size, problem=f"refused: local memory ({size}) exceeds limit ({GPUS[target].limit})")
    return found


def _figures(entry: str) -> Compiled:
    found = dict(re.findall(r"(?m)^(?:    )?\.(\w+): +(\d+)$", entry))
    lds, vgprs, sgprs = (
        int(found[k]) if k in found else None for k in ("group_segment_fixed_size", "vgpr_count", "sgpr_count")
    )
    return Compiled(lds, vgprs, sgprs)
