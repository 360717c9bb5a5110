"""From files to one `Module`: tell each file's kind, pick a GPU's code, link it and scan it."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import Error, listing
from ..gpus import DEFAULT_TARGET, GPUS, on_target, processor
from ..ir import codegen, sniff
from ..ir.scan import scan
from ..labels import printable
from ..limits import DEFAULT_LIMITS, MIB, Limits
from ..llvm.process import Failure, ask
from ..model import Function, Module
from . import bundles, elf, source, triton
from .bundles import Image

BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
MAGICS = (*BITCODE, *bundles.MAGICS, elf.MAGIC)
ACCEPTED = "ldsviz reads AMDGPU IR and bitcode, HIP and OpenCL source, offload bundles and code objects"


@dataclass
class Reader:
    """Add files or text, then take `module()`."""

    target: str | None = None
    clang: str | os.PathLike[str] | None = None
    flags: str | Sequence[str] = ()
    optimize: bool = False
    limits: Limits = DEFAULT_LIMITS
    rocm: str | os.PathLike[str] | None = None
    linking: bool = False
    images: list[tuple[str, Image]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    launches: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add_file(self, given: str | os.PathLike[str]) -> None:
        path = None if given == "-" else Path(given).expanduser()
        name = printable(os.fspath(given)) if path else "standard input"
        try:
            if path:
                with path.open("rb") as stream:
                    data = self._bounded(stream, path.stat().st_size)
            else:
                data = self._bounded(sys.stdin.buffer, 0)
        except (OSError, ValueError, Error) as error:
            raise Error(f"{name}: cannot read it: {getattr(error, 'strerror', None) or error}") from None
        self.add(name, data, path if path and path.is_file() else None)
        try:
            if path and (found := triton.launch_beside(path)):
                self.launches[found[0]] = found[1]
        except Error as error:
            self.warnings.append(str(error))

    def _bounded(self, stream: BinaryIO, size: int) -> bytes:
        chunks: list[bytes] = []
        total = 0
        while max(size, total) <= self.limits.file_size:
            if not (chunk := stream.read(16 * MIB)):
                return b"".join(chunks)
            chunks.append(chunk)
            total += len(chunk)
        raise Error(
            f"it is over the limit of {self.limits.file_size} bytes; see Limits(file_size=...) or --max-file-size"
        )

    def add(self, name: str, data: bytes, path: Path | None = None) -> None:
        try:
            self.images += [(name, image) for image in self._pick(self._open(data, path))]
        except Error as error:
            raise Error(f"{name}: {error}") from None
        except MemoryError:
            raise Error(f"{name}: there is not enough memory to unpack it") from None

    def _open(self, data: bytes, path: Path | None) -> list[Image]:
        unbundler = bundles.Unbundler(self.limits.unpacked_size)
        if data.startswith(BITCODE):
            return [Image(None, data)]
        if data.startswith(bundles.MAGICS):
            return unbundler.images(data)
        if data.startswith(elf.MAGIC):
            return elf.images(data, unbundler)
        if data.startswith(b"!<arch>"):
            raise Error("this is a static library. Unpack it with `ar x`, and open the objects.")
        text = data.decode("utf-8-sig", errors="replace")
        if not text or text.isspace():
            raise Error("it is empty. Check that the compiler wrote it.")
        if "\0" in text:
            raise Error(f"this is neither UTF-8 text nor a known binary format. {ACCEPTED}.")
        if (entries := bundles.from_text(text)) is not None:
            return entries
        if sniff.is_ir(text):
            host = sniff.triple(text) and not sniff.triple(text).startswith("amd")
            embedded = sniff.embedded_bundles(text) if host else []
            return [image for bundle in embedded for image in unbundler.images(bundle)] or [Image(None, text)]
        if not (kind := source.language(text)):
            raise Error(f"this is not LLVM IR: it starts with {text.strip()[:30]!r}. {ACCEPTED}.")
        try:
            flags = shlex.split(self.flags) if isinstance(self.flags, str) else list(map(str, self.flags))
        except ValueError as error:
            raise Error(f"cannot read the flags {self.flags!r}: {error}") from None
        flags += ["-fgpu-rdc"] if self.linking and kind == "hip" else []
        if not self.target:
            self.warnings.append(f"Compiled for {DEFAULT_TARGET}, which is assumed; choose with target= or --target.")
        clang = source.find_clang(self.clang)
        output = source.compile(path or text, kind, self.target or DEFAULT_TARGET, flags, clang, self.limits)
        if not output.startswith(MAGICS):
            raise Error("clang wrote no bitcode; check the flags")
        return self._open(output, None)

    def _pick(self, images: list[Image]) -> list[Image]:
        """The code for one GPU: the one asked for, else that of an earlier file, else the first."""
        if not images:
            raise Error("the offload bundle holds no AMDGPU code. Build with --offload-arch=gfx...")
        targets = list(dict.fromkeys(image.target for image in images if image.target))
        wanted = self.target or next((image.target for _, image in self.images if image.target), None)
        if not targets:
            return images
        fitting = [t for t in targets if wanted in (None, t)] or [
            t for t in targets if processor(t) == processor(wanted or "")
        ]
        if not fitting:
            raise Error(f"it has no code for {wanted}, only for {listing(targets, 99)}")
        if len(targets) > 1 and wanted not in targets:
            others = listing((target for target in targets if target != fitting[0]), 99)
            self.warnings.append(
                f"This is the code for {fitting[0]}. The file also has {others}: see target= or --target."
            )
        return [image for image in images if image.target == fitting[0]]

    def module(self) -> Module:
        origin = listing(dict.fromkeys(name for name, _ in self.images))
        binaries = [image for _, image in self.images if image.content[:4] == elf.MAGIC]
        if binaries and len(binaries) < len(self.images):
            raise Error(f"{origin}: code objects cannot be linked with IR. Open them one at a time, or use survey.")
        module = self._from_binaries(origin) if binaries else self._from_ir(origin)
        texts = [image.content for _, image in self.images if isinstance(image.content, str)]
        target = next(
            filter(None, [*(image.target for _, image in self.images), *map(sniff.triple_target, texts)]), None
        )
        if any(map(sniff.lost_attributes, texts)):
            self.warnings.append("The file names attribute groups that it does not define; it may be cut off.")
        functions = dict(module.functions)
        for name, kernel in module.kernels.items():
            fields = self.launches.get(name, {})
            chosen = self.target or kernel.info.target or fields.get("target") or target
            if fields or chosen != kernel.info.target:
                functions[name] = kernel._replace(info=on_target(kernel.info._replace(**fields), chosen))
        return replace(module, functions=functions, warnings=tuple(dict.fromkeys(self.warnings)), limits=self.limits)

    def _from_binaries(self, origin: str) -> Module:
        kernels: dict[str, Function] = {}
        for file, image in self.images:
            try:
                found = elf.kernels(image.content) if isinstance(image.content, bytes) else []
            except Error as error:
                raise Error(f"{file}: {error}") from None
            for kernel in found:  # several source files may each have their own copy of a kernel
                name = kernel.name
                while name in kernels and kernels[name].info != kernel.info:
                    name += ".copy"
                kernels[name] = kernel._replace(name=name)
        return Module(origin, "", {}, kernels)

    def _from_ir(self, origin: str) -> Module:
        cpu = processor(self.target or "")
        request = ([image.content for _, image in self.images], self.optimize, cpu if cpu in GPUS else DEFAULT_TARGET)
        try:
            module = scan(ask("read", request, self.limits, "reading"), origin)
        except Failure as failure:
            for name, image in self.images if len(self.images) > 1 and not failure.timed_out else ():
                replace(self, images=[(name, image)], optimize=False)._from_ir(name)  # raises if this is the bad one
            raise Error(f"{origin}: {_explain(failure, len(self.images) > 1)}") from None
        if not self.optimize and codegen.looks_unoptimised(module):
            self.warnings.append(
                "This looks like IR from before optimisation, as -save-temps leaves it, so the final sizes may be "
                "lower. Load it with optimize=True or --optimize."
            )
        return module


def _explain(failure: Failure, linking: bool) -> str:
    said = re.sub(r"<string>:(\d+):\d+: error: ", r"line \1: ", str(failure))
    said = re.sub(r'target datalayout = "[^"]*(" |…)', "", said).strip()
    if foreign := re.match(r"foreign target (\S+)", said):
        return (
            f"this is IR for {foreign[1]}, not for an AMD GPU. Compile with --offload-arch=gfx... --cuda-device-only."
        )
    if failure.timed_out or said.startswith("LLVM ") and "ERROR" not in said and "parsing" not in said:
        return said
    if linking:
        return f"the files cannot be linked: {said}\nOpen them one at a time, or use survey."
    if re.search(r"line \d+|bitcode|Producer|Invalid (record|value)", said):
        age = "too old" if "no longer supported" in said else "cut off or corrupt, or too old or too new"
        return (
            f"LLVM 22 cannot read it: {said}\nIt may be {age} for LLVM 22. Build it again; old IR reads best as "
            "bitcode from its own llvm-as, and new IR needs a clang of version 22 or less."
        )
    return f"the module fails LLVM's verifier: {said}\nFix the IR, or the tool that wrote it."
