"""Tell a file's kind from its content, and take out the device code of every GPU that it holds."""

import io
import mmap
import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from ..ir import sniff
from ..llvm.jobs import ask
from ..llvm.process import Failure
from ..support.errors import Error
from ..support.labels import printable
from ..support.limits import MIB, Limits
from . import assembly, bundles, elf, logs
from .bundles import Image, NoGpuCode, Unbundler

ACCEPTED = (
    "ldsviz reads AMDGPU IR, bitcode and assembly, HIP and OpenCL source, offload bundles, code objects, libraries, "
    "build logs and compile_commands.json"
)
BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
ARCHIVE = b"!<arch>\n"
THIN_ARCHIVE = b"!<thin>\n"
MAGICS = (*BITCODE, *bundles.MAGICS, elf.MAGIC, ARCHIVE, THIN_ARCHIVE)
BUILT_SUFFIXES = {".ll", ".llir", ".bc", ".hsaco", ".amdgcn", ".co", ".hipfb", ".ccob", ".o", ".obj", ".so", ".a"}

_TEXT_SUFFIXES = {"", ".s", ".S", ".asm", ".log", ".txt", ".out", ".err", ".stderr", ".remarks"}
_TEXT_MARKS = re.compile(
    rb'\.amdgcn_target[ \t]+"|Function Name: |error: [^\n]{0,99}local memory \(\d+\) exceeds limit'
    rb'|\.asci[iz][ \t]+"(?:__CLANG_OFFLOAD|CCOB|\\020\\377)'
)
_HOST_TRIPLE = re.compile(rb"64(?:le)?-\w+-(?:linux|windows)")  # x86_64, aarch64, powerpc64le and the like
_HOST_ASSEMBLY = re.compile(r"^\t\.(?:text|file|section|globl)\b", re.MULTILINE)
# An object for x86-64 or ARM64, one with many sections or for an import library, and a program or DLL.
_COFF = re.compile(rb"(?:\x64\x86|\x64\xaa)[\s\S]{14}\0\0|\0\0\xff\xff[\0-\2]\0|MZ[\s\S]{0,62}\0")


def read(path: Path | None, limits: Limits) -> bytes:
    """The content of a file, or of standard input."""
    try:
        if not path:
            return _bounded(sys.stdin.buffer, 0, limits)
        with path.open("rb") as stream:
            return _bounded(stream, os.fstat(stream.fileno()).st_size, limits)
    except (OSError, ValueError, Error) as error:
        raise Error(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None


def _bounded(stream: BinaryIO, stated_size: int, limits: Limits) -> bytes:
    chunks: list[bytes] = []
    total = 0
    while max(stated_size, total) <= limits.file_size:
        chunk = stream.read(16 * MIB)
        if not chunk:
            return b"".join(chunks)
        chunks.append(chunk)
        total += len(chunk)
    raise Error(f"it is over the limit of {limits.file_size} bytes; see Limits(file_size=...) or --max-file-size")


def is_build_output(path: Path) -> bool:
    """Whether a file that nobody named is worth opening."""
    if path.suffix in BUILT_SUFFIXES:
        return True
    try:
        with path.open("rb") as stream:
            head = stream.read(256)
            if head.startswith(MAGICS) or _COFF.match(head) or sniff.is_printed(head):
                return True
            if not head or b"\0" in head or path.suffix not in _TEXT_SUFFIXES:
                return False
            with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
                return _TEXT_MARKS.search(content) is not None
    except OSError:
        return True  # so that the reason is reported


def unpack(data: bytes, limits: Limits) -> list[Image] | str:
    """The device code in a file. Text that no compiler wrote comes back as it is, for it may be source."""
    unbundler = Unbundler(limits.unpacked_size)
    if data.startswith(MAGICS) or _COFF.match(data):
        images = _archive(data, unbundler, limits) if data.startswith(ARCHIVE) else _binary(data, unbundler, limits)
    else:
        text = data.decode("utf-8-sig", errors="replace")
        in_text = _text(text, unbundler)
        if in_text is None:
            return text
        images = in_text
    if not images:
        raise NoGpuCode("the offload bundle holds no AMDGPU code. Build with --offload-arch=gfx...")
    return images


def _binary(data: bytes, unbundler: Unbundler, limits: Limits) -> list[Image]:
    if data.startswith(BITCODE):
        return _bitcode(data, unbundler, limits)
    if data.startswith(bundles.MAGICS):
        return unbundler.images(data)
    if data.startswith(elf.MAGIC):
        return elf.images(data, unbundler)
    if data.startswith(THIN_ARCHIVE):
        raise Error("this is a thin archive, which holds only the names of its objects. Open those; `ar t` lists them.")
    if data.startswith(ARCHIVE):
        raise Error("this is a static library inside another. Unpack it with `ar x`.")
    raise Error(
        "this is a Windows COFF or PE file, which ldsviz cannot read. Compile with --cuda-device-only, and open that."
    )


def _bitcode(data: bytes, unbundler: Unbundler, limits: Limits) -> list[Image]:
    """Host bitcode, as -flto leaves it, carries its bundles as constants."""
    if not _HOST_TRIPLE.search(data):  # its symbol table spells the triple out
        return [Image(None, data)]
    try:
        text = ask("disassemble", (data,), limits, "reading")
    except Failure as failure:
        raise Error(f"LLVM 22 cannot read this host bitcode, which may be cut off or too new: {failure}") from None
    return _host_ir(text, unbundler) if _is_foreign(text) else [Image(None, data)]


def _archive(data: bytes, unbundler: Unbundler, limits: Limits) -> list[Image]:
    images = []
    for name, member in _members(data):
        if not member.startswith(MAGICS) and not _COFF.match(member):
            continue
        try:
            images += _binary(member, unbundler, limits)
        except NoGpuCode:
            continue
        except Error as error:
            raise Error(f"in its member {name}: {error}") from None
    if not images:
        raise NoGpuCode("this is a static library with no AMDGPU code in it. Build with --offload-arch=gfx...")
    return images


def _members(data: bytes) -> list[tuple[str, bytes]]:
    import arpy

    members = []
    try:
        archive = arpy.Archive(fileobj=io.BytesIO(data))
        while header := archive.read_next_header():
            if not 0 <= header.size <= len(data) - header.file_offset:
                raise ValueError("a member runs past the end")
            if header.type not in (arpy.HEADER_GNU_TABLE, arpy.HEADER_GNU_SYMBOLS):
                name = printable(header.name.decode(errors="replace").rstrip("\0"))
                members.append((name, data[header.file_offset : header.file_offset + header.size]))
    except (arpy.ArchiveFormatError, OSError, ValueError) as error:
        raise Error(f"the static library is cut off or corrupt ({error}). Build it again.") from None
    return members


def _text(text: str, unbundler: Unbundler) -> list[Image] | None:
    if not text or text.isspace():
        raise Error("it is empty. Check that the compiler wrote it.")
    if "\0" in text:
        raise Error(f"this is neither UTF-8 text nor a known binary format. {ACCEPTED}.")
    entries = bundles.from_text(text)
    if entries is not None:
        return entries
    if assembly.is_assembly(text):
        return [Image(assembly.target_of(text), text)]
    if logs.is_log(text):  # before IR and source, as it quotes lines of both
        return logs.images(text)
    if sniff.is_ir(text):
        return _host_ir(text, unbundler) if _is_foreign(text) else [Image(None, text)]
    if _HOST_ASSEMBLY.search(text[:256]):
        images = [image for bundle in assembly.embedded_bundles(text) for image in unbundler.images(bundle)]
        if not images:
            raise NoGpuCode("this is assembly with no AMDGPU code in it. Build with --offload-arch=gfx...")
        return images
    return None


def _is_foreign(ir: str) -> bool:
    triple = sniff.triple(ir)
    return bool(triple) and not triple.startswith(("amd", "unknown-unknown"))


def _host_ir(ir: str, unbundler: Unbundler) -> list[Image]:
    images = [image for bundle in sniff.embedded_bundles(ir) for image in unbundler.images(bundle)]
    if not images:
        raise foreign(sniff.triple(ir))
    return images


def foreign(triple: str) -> NoGpuCode:
    advice = "Compile with --offload-arch=gfx... --cuda-device-only."
    return NoGpuCode(f"this is IR for {printable(triple)}, not for an AMD GPU. {advice}")
