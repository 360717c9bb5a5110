"""Offload bundles: clang's containers for the code of several GPUs."""

import re
import struct
import zlib
from typing import NamedTuple

from ..support.errors import Error

PLAIN = b"__CLANG_OFFLOAD_BUNDLE__"
COMPRESSED = b"CCOB"
OFFLOAD_BINARY = b"\x10\xff\x10\xad"
MAGICS = (PLAIN, COMPRESSED, OFFLOAD_BINARY)
_TEXT_ENTRY = re.compile(r"^\S+ __CLANG_OFFLOAD_BUNDLE____(START|END)__ (\S+)", re.MULTILINE)
_NOT_PADDING = re.compile(rb"[^\0]")
_SIZE_FIELDS = {1: "<I", 2: "<II", 3: "<QQ"}  # by version: the unpacked size comes last, after the total from 2 on
_IMAGE_ENTRY = struct.Struct("<8xQQQQ")  # of an offload binary: where its strings and its image are, and how many
_STRING_ENTRIES = {1: struct.Struct("<QQ"), 2: struct.Struct("<QQ8x")}  # by version: where the key and the value are
_HASH_SIZE = 8
_ZLIB, _ZSTD = 0, 1
_PIECE = 1024  # packed bytes fed at a time; even a bomb makes at most 32 MiB of them

Entry = tuple[str, bytes]  # its id, and its content


class NoGpuCode(Error):
    """The file was understood, and holds nothing for an AMD GPU."""


class Image(NamedTuple):
    """Device code: IR, assembly or a log as text, or bitcode or a code object as bytes."""

    target: str | None
    content: str | bytes
    language: str = ""


def target_in(entry: str) -> str | None:
    """The GPU of an entry such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`; None for the host and other vendors."""
    match = re.search(r"amd(?:gcn|gpu)\S{0,40}?-(gfx[\w-]+(?::\w+[+-])*)", entry)
    return match[1] if match else None


def image_of(entry: str, content: str | bytes) -> Image:
    return Image(target_in(entry), content, "hip" if entry.startswith("hip") else "")


def from_text(text: str) -> list[Image] | None:
    """The entries of a bundle of IR or assembly; None for any other text."""
    marks = list(_TEXT_ENTRY.finditer(text)) if PLAIN.decode() + "__START__" in text else []
    if not marks:
        return None
    if [mark[1] for mark in marks] != ["START", "END"] * (len(marks) // 2):
        raise Error("the offload bundle is cut off or corrupt: an entry has no end. Build it again.")
    pairs = zip(marks[::2], marks[1::2], strict=True)
    return [image_of(start[2], text[start.end() : end.start()]) for start, end in pairs if target_in(start[2])]


class Unbundler:
    """Reads binary bundles, within one budget for all that it decompresses."""

    def __init__(self, budget: int):
        self.limit = self.left = budget

    def images(self, data: bytes) -> list[Image]:
        """A linked file holds one bundle for each source file, with zeros between them."""
        import zstandard

        entries: list[Entry] = []
        position = 0
        try:
            while start := _NOT_PADDING.search(data, position):
                position, more = self._one(data, start.start())
                entries += more
        except (struct.error, ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
            raise Error(f"the offload bundle is cut off or corrupt ({error}). Build it again.") from None
        images = [image_of(name, content) for name, content in entries if target_in(name)]
        if not images and any("amdgcnspirv" in name for name, _ in entries):
            raise Error("its GPU code is SPIR-V, which ldsviz cannot read. Build with --offload-arch=gfx...")
        return images

    def _one(self, data: bytes, start: int) -> tuple[int, list[Entry]]:
        """Where the bundle at `start` ends, and its entries."""
        if data.startswith(OFFLOAD_BINARY, start):
            return _offload_binary(data, start)
        if not data.startswith(COMPRESSED, start):
            return _plain(data, start)
        end, inner = self._decompress(data, start)
        _, entries = _plain(inner, 0)
        return end, entries

    def _decompress(self, data: bytes, start: int) -> tuple[int, bytes]:
        version, method = struct.unpack_from("<HH", data, start + 4)
        if version not in _SIZE_FIELDS or method not in (_ZLIB, _ZSTD):
            raise Error(
                f"this is a compressed offload bundle of version {version} and method {method}, and ldsviz reads "
                "versions 1 to 3 with zlib or zstd. Build without --offload-compress."
            )
        sizes = struct.Struct(_SIZE_FIELDS[version])
        unpacked_size = sizes.unpack_from(data, start + 8)[-1]
        if unpacked_size > self.left:
            raise Error(
                f"it unpacks to more than the limit of {self.limit} bytes; if it is not corrupt, raise the limit "
                "with Limits(unpacked_size=...) or --max-unpacked-size"
            )
        self.left -= unpacked_size
        return _unpack(data, start + 8 + sizes.size + _HASH_SIZE, method, unpacked_size)


def _unpack(data: bytes, position: int, method: int, size: int) -> tuple[int, bytes]:
    """Where a compressed stream ends, and what it holds. Version 1 states no length, so the stream must tell."""
    import zstandard

    stream = zstandard.ZstdDecompressor().decompressobj() if method == _ZSTD else zlib.decompressobj()
    pieces = []
    left = size
    while not stream.eof and left >= 0 and position < len(data):
        packed = data[position : position + _PIECE]
        position += len(packed)
        pieces.append(stream.decompress(packed))
        left -= len(pieces[-1])
    if left or not stream.eof:
        raise ValueError("it does not unpack to its stated size")
    return position - len(stream.unused_data), b"".join(pieces)


def _slice(data: bytes, start: int, size: int) -> bytes:
    if size < 0 or start + size > len(data):
        raise ValueError("an entry runs past the end")
    return data[start : start + size]


def _plain(data: bytes, start: int) -> tuple[int, list[Entry]]:
    if not data.startswith(PLAIN, start):
        raise ValueError(f"no bundle at byte {start}")
    (count,) = struct.unpack_from("<Q", data, start + len(PLAIN))
    position = end = start + len(PLAIN) + 8
    entries = []
    taken = 0
    for _ in range(count):
        offset, size, name_length = struct.unpack_from("<QQQ", data, position)
        taken += size
        if not name_length or taken > len(data):
            raise ValueError("its entries overlap or have no name")
        name = _slice(data, position + 24, name_length).decode()
        entries.append((name, _slice(data, start + offset, size)))
        position += 24 + name_length
        end = max(end, position, start + offset + size)
    return end, entries


def _offload_binary(data: bytes, start: int) -> tuple[int, list[Entry]]:
    """The new driver's container. Each image has a table of strings that names its triple and GPU."""
    version, total, first_entry, entry_count = struct.unpack_from("<IQQQ", data, start + 4)
    if version not in _STRING_ENTRIES:
        raise Error(
            f"this offload binary of version {version} is too new: ldsviz reads versions 1 and 2. "
            "Extract its device code with llvm-offload-binary, and open that."
        )
    data = _slice(data, start, total)
    string_entry = _STRING_ENTRIES[version]
    entry_count = 1 if version == 1 else entry_count  # version 1 has the entry's size in that place

    def string(at: int) -> str:
        return data[at : data.index(b"\0", at, at + 4096)].decode()

    entries = []
    taken = 0
    for table, count, offset, size in _IMAGE_ENTRY.iter_unpack(
        _slice(data, first_entry, entry_count * _IMAGE_ENTRY.size)
    ):
        taken += size + count * string_entry.size
        if taken > total:
            raise ValueError("its entries overlap")
        pairs = string_entry.iter_unpack(_slice(data, table, count * string_entry.size))
        places = {string(key): value for key, value in pairs}
        name = "-".join(string(places[key]) for key in ("triple", "arch") if key in places)
        entries.append((name, _slice(data, offset, size)))
    return start + total, entries
