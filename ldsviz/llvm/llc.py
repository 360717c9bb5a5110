"""An `llc` of the user's: an old release, or a patched build."""

import os
import re
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

from ..errors import Error
from ..gpus import llvm_name
from ..ir import codegen
from ..ir.edit import Editor
from ..ir.scan import scan
from ..model import Module
from . import backend
from .backend import Compiled
from .process import Failure, ask, run

_FIRST_WITH_OPAQUE_POINTERS = 14  # the first release that reads them, if asked to
_FIRST_WITH_ADDRESSES = 17  # in the IR that its pass leaves
_FIRST_WITH_NOCALLBACK = 15
_TOO_LARGE = "local memory"


class Llc(NamedTuple):
    path: str
    release: int

    @classmethod
    def at(cls, named: str | os.PathLike[str], module: Module) -> "Llc":
        path = shutil.which(os.path.expanduser(named))
        try:
            said = run([path, "--version"], b"", module.limits, "asking llc") if path else b""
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
        return run(command, stdin, module.limits, f"running {self.name}").decode(errors="replace")

    def _run_printed(self, editor: Editor, module: Module, target: str, flags: list[str]) -> str:
        codegen.retarget(editor, llvm_name(target) if self.release > 20 else target)
        if self.release >= backend.BUILT_IN:
            return self._run(editor.text(), module, target, flags)
        text = codegen.for_older_llc(editor.text(), self.release >= _FIRST_WITH_NOCALLBACK)
        asking = ["-opaque-pointers"] if self.release == _FIRST_WITH_OPAQUE_POINTERS else []
        return self._run(text, module, target, flags + asking)

    def _assembly(self, module: Module, target: str, flags: list[str]) -> str:
        """It gets the file as it was read if it can read that, and else what the built-in LLVM prints, made plain."""
        if module.as_read:
            try:
                return self._run(module.as_read, module, target, flags)
            except Failure as failure:
                if failure.cut_short or _TOO_LARGE in failure.raw:
                    raise
        if self.release < _FIRST_WITH_OPAQUE_POINTERS:
            raise Failure("it reads only IR with typed pointers, as from a clang of its own time")
        return self._run_printed(Editor(module.text), module, target, flags)

    def compile(self, module: Module, target: str, flags: list[str]) -> dict[str, Compiled]:
        try:
            assembly = self._assembly(module, target, flags)
        except Failure as failure:
            assembly = failure.output.decode(errors="replace")  # a kernel over the limit fails llc only at its end
            if not (assembly and _TOO_LARGE in failure.raw):
                raise module.error(f"{self.name} could not compile it for {target}: {failure}") from None
        sizes = backend.frame_sizes(assembly)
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
            printed = self._run_printed(editor, module, target, [*flags, backend.AFTER_LOWERING])
            text = textwrap.dedent(printed.partition("--- |\n")[2].partition("\n...")[0])
            return scan(ask("read", ([text],), module.limits, "reading"), module.origin)
        except Failure:
            return None
