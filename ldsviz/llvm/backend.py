"""Run a real AMDGPU back end on a module: the built-in LLVM's, or an `llc` of the user's."""

import os
import re
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

from ..gpus import GPUS, in_llvm_22, llvm_name
from ..ir import codegen
from ..ir.edit import Editor
from ..ir.scan import scan
from ..model import Kind, Module, up
from ..support.errors import Error
from . import jobs, process
from .process import CutShort, Failure

BUILT_IN = 22  # the release in the llvmlite wheel
NO_PROMOTION = "-disable-promote-alloca-to-lds"
NO_LOWERING = "-amdgpu-enable-lower-module-lds=false"
BEFORE_LOWERING = "-stop-before=amdgpu-lower-module-lds"
AFTER_LOWERING = "-stop-after=amdgpu-lower-module-lds"
MOST_RETRIES = 20
_LOWERING_FLAG = re.compile(r"--?amdgpu-(enable-lower-module-lds|lower-module-lds|super-align-lds|enable-lds-replace)")
_FIRST_WITH_OPAQUE_POINTERS = 14  # the first release that reads them, if asked to
_FIRST_WITH_ADDRESSES = 17  # in the IR that its pass leaves
_FIRST_WITH_NOCALLBACK = 15
_TOO_LARGE = "local memory"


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
    if not in_llvm_22(target):  # it would only warn, and compile for no GPU in particular
        raise Failure(f"{target} is newer than LLVM {BUILT_IN}")
    codegen.retarget(editor, llvm_name(target))
    text, assembly = jobs.ask("emit", (editor.text(), llvm_name(target), flags), module.limits, doing)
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
                cause = f"LLVM {BUILT_IN} could not compile it for {target}: {failure}"
                raise type(failure)(cause).within(module.origin) from None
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
    """The LDS size of each kernel, in the order of the module."""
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


class Llc(NamedTuple):
    path: str
    release: int

    @classmethod
    def at(cls, named: str | os.PathLike[str], module: Module) -> "Llc":
        path = shutil.which(os.path.expanduser(named))
        try:
            said = process.run([path, "--version"], b"", module.limits, "asking llc") if path else b""
        except (OSError, Failure) as error:
            raise Error(f"cannot run the llc {os.fspath(named)!r}: {error}") from None
        version = re.search(rb"LLVM version (\d+)", said)
        if not (path and version):
            raise Error(f"cannot run the llc {os.fspath(named)!r}: it is missing, or is not LLVM's")
        return cls(path, int(version[1]))

    @property
    def name(self) -> str:
        return Path(self.path).name

    def _run(self, ir: str | bytes, module: Module, target: str, flags: list[str]) -> str:
        cpu = llvm_name(target) if self.release > 20 else target
        command = [self.path, "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", *flags, "-o", "-"]
        stdin = ir.encode() if isinstance(ir, str) else ir
        return process.run(command, stdin, module.limits, f"running {self.name}").decode(errors="replace")

    def _run_printed(self, editor: Editor, module: Module, target: str, flags: list[str]) -> str:
        codegen.retarget(editor, llvm_name(target) if self.release > 20 else target)
        if self.release >= BUILT_IN:
            return self._run(editor.text(), module, target, flags)
        text = codegen.for_older_llc(editor.text(), self.release >= _FIRST_WITH_NOCALLBACK)
        asking = ["-opaque-pointers"] if self.release == _FIRST_WITH_OPAQUE_POINTERS else []
        return self._run(text, module, target, flags + asking)

    def _assembly(self, module: Module, target: str, flags: list[str]) -> str:
        """The assembly of the file as it was read, or if this llc cannot read that, of IR in older spellings."""
        if module.as_read:
            try:
                return self._run(module.as_read, module, target, flags)
            except Failure as failure:
                if isinstance(failure, CutShort) or _TOO_LARGE in failure.raw:
                    raise
        if self.release < _FIRST_WITH_OPAQUE_POINTERS:
            raise Failure("it reads only IR with typed pointers, as from a clang of its own time")
        return self._run_printed(Editor(module.text), module, target, flags)

    def assembly(self, module: Module, target: str, flags: list[str]) -> str:
        try:
            return self._assembly(module, target, flags)
        except Failure as failure:
            if failure.output and _TOO_LARGE in failure.raw:  # a kernel over the limit fails llc only at its end
                return failure.output.decode(errors="replace")
            cause = f"{self.name} could not compile it for {target}: {failure}"
            raise type(failure)(cause).within(module.origin) from None

    def compile(self, module: Module, target: str, flags: list[str]) -> dict[str, Compiled]:
        assembly = self.assembly(module, target, flags)
        sizes = frame_sizes(assembly)
        names = list(module.kernels)  # the order tells, also of names that assembly spells otherwise
        if len(sizes) != len(names):
            names = re.findall(r'\n\s*\.amdhsa_kernel "?(.*?)"?\n', assembly)
        compiled = {name: Compiled(size) for name, size in zip(names, sizes, strict=True)}
        return {kernel: compiled.get(kernel, Compiled(None, f"{self.name} dropped it")) for kernel in module.kernels}

    def lower(self, editor: Editor, module: Module, target: str, flags: list[str]) -> Module | None:
        """The module just after its pass, if that shows addresses. llc prints it indented, inside YAML."""
        if self.release < _FIRST_WITH_ADDRESSES:
            return None
        try:
            printed = self._run_printed(editor, module, target, [*flags, AFTER_LOWERING])
            text = textwrap.dedent(printed.partition("--- |\n")[2].partition("\n...")[0])
            return scan(jobs.read([text], module.limits), module.origin)
        except Failure:
            return None
