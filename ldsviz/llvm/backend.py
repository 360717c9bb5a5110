"""Run the built-in LLVM's AMDGPU back end on a module, in part or in full."""

import re
from typing import NamedTuple

from ..gpus import GPUS, llvm_name
from ..ir import codegen
from ..ir.edit import Editor
from ..ir.scan import scan
from ..model import Kind, Module, up
from .process import Failure, ask

BUILT_IN = 22  # the release in the llvmlite wheel
NO_PROMOTION = "-disable-promote-alloca-to-lds"
NO_LOWERING = "-amdgpu-enable-lower-module-lds=false"
BEFORE_LOWERING = "-stop-before=amdgpu-lower-module-lds"
AFTER_LOWERING = "-stop-after=amdgpu-lower-module-lds"
MOST_RETRIES = 20
_LOWERING_FLAG = re.compile(r"--?amdgpu-(enable-lower-module-lds|lower-module-lds|super-align-lds|enable-lds-replace)")


class Compiled(NamedTuple):
    lds: int | None
    problem: str | None = None  # why the back end gave no code for the kernel


class Output(NamedTuple):
    kernels: dict[str, Compiled]
    module: Module  # as the back end left it
    assembly: str


def other_flags(module: Module) -> list[str]:
    """The build's own flags, without those that `Program.lower` has arguments for."""
    return [flag for flag in module.backend_flags if not _LOWERING_FLAG.match(flag)]


def run(editor: Editor, module: Module, target: str, flags: list[str], doing: str) -> tuple[str, str]:
    """The IR as the back end left it, and the assembly. `module` gives the limits."""
    codegen.retarget(editor, llvm_name(target))
    text, assembly = ask("emit", (editor.text(), llvm_name(target), flags), module.limits, doing)
    return text, assembly


def stop(editor: Editor, module: Module, target: str, *flags: str) -> Module:
    """The module at the point where one of `flags` stops the back end."""
    return scan(run(editor, module, target, list(flags), "lowering")[0], module.origin)


def compile(editor: Editor, module: Module, target: str, flags: list[str]) -> Output:
    """LLVM stops at the first kernel that it refuses, so such kernels are recorded, emptied, and the rest compiled."""
    refused: dict[str, Compiled] = {}
    for attempt in range(MOST_RETRIES + 1):
        try:
            text, assembly = run(editor, module, target, flags, f"compiling for {target}")
            break
        except Failure as failure:
            culprit = _culprit(module, failure.raw)
            if culprit is None or culprit in refused or attempt == MOST_RETRIES:
                cause = f"{module.origin}: LLVM {BUILT_IN} could not compile it for {target}: {failure}"
                raise Failure(cause, cut_short=failure.cut_short) from None
            said = str(failure).partition("\n")[0]
        if not refused and NO_LOWERING not in flags:  # lower first: emptying a kernel would change the others' frames
            lowered = stop(editor, module, target, *flags, AFTER_LOWERING)
            editor = Editor(lowered.text)
            refused = _over_limit(lowered, target)
        refused[culprit] = Compiled(size_over_limit(said), f"refused: {said.rpartition(':0: ')[2]}")
        for kernel in refused:
            codegen.empty(editor, kernel)
    after = scan(text, module.origin)
    sizes = dict(zip(after.kernels, frame_sizes(assembly), strict=False))
    dropped = Compiled(None, f"dropped: it needs a feature that {target} lacks, such as its wave size")
    kernels = {
        name: refused.get(name) or (Compiled(sizes[name]) if name in sizes else dropped) for name in module.kernels
    }
    return Output(kernels, after, assembly)


def frame_sizes(assembly: str) -> list[int]:
    """Of each kernel, in the order of the module."""
    return [int(size) for size in re.findall(r"\n\s*\.amdhsa_group_segment_fixed_size (\d+)", assembly)]


def size_over_limit(message: str) -> int | None:
    size = re.search(r"local memory \((\d+)\) exceeds", message)
    return int(size[1]) if size else None


def _culprit(module: Module, message: str) -> str | None:
    named = [kernel for kernel in module.kernels if re.search(rf"in function '?{re.escape(kernel)}\b", message)]
    return named[0] if named else None


def _over_limit(lowered: Module, target: str) -> dict[str, Compiled]:
    refused = {}
    limit = GPUS[target].limit
    for name, kernel in lowered.kernels.items():
        used = [lowered.variables[variable] for variable in kernel.uses]
        dynamic_align = max((variable.align for variable in used if variable.kind is Kind.DYNAMIC), default=1)
        size = up(kernel.info.lds_size or 0, dynamic_align)
        if size > limit:
            refused[name] = Compiled(size, f"refused: local memory ({size}) exceeds limit ({limit})")
    return refused
