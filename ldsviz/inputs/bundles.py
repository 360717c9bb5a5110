"""Offload bundles: clang's containers for the code of several GPUs."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import Error
from ..limits import MIB

PLAIN, COMPRESSED, OFFLOAD_BINARY = b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB", b"\x10\xff\x10\xad"
MAGICS = (PLAIN, COMPRESSED, OFFLOAD_BINARY)
_TEXT_ENTRY = re.compile(r"^\S+ __CLANG_OFFLOAD_BUNDLE____(START|END)__ (\S+)", re.MULTILINE)
_NOT_PADDING = re.compile(rb"[^\0]")


class Image(NamedTuple):
    """Device code: IR as text, or bitcode or a code object as bytes."""

    target: str | None
    content: str | bytes


def target_in(entry: str) -> str | None:
    """The GPU of an entry such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`; None for the host and other vendors."""
    match = re.search(r"amd(?:gcn|gpu).*?-(gfx\S+)", entry)
    return match[1] if match else None


def from_text(text: str) -> list[Image] | None:
    if PLAIN.decode() + "__START__" not in text:
        return None
    marks = list(_TEXT_ENTRY.finditer(text))
    if [mark[1] for mark in marks] != ["START", "END"] * (len(marks) // 2):
        raise Error("the offload bundle is cut off or corrupt: an entry has no end. Build it again.")
    entries = zip(marks[::2], marks[1::2], strict=True)
    return [Image(target_in(a[2]), text[a.end() : b.start()]) for a, b in entries if target_in(a[2])] if marks else None


class Unbundler:
    """Reads binary bundles, within one budget for all that it decompresses."""

    def __init__(self, budget: int):
        self.limit = self.left = budget

    def images(self, data: bytes) -> list[Image]:
        """A linked file holds one bundle for each source file, with zeros between them."""
        import zstandard

        found: list[Image] = []
        position = 0
        try:
            while start := _NOT_PADDING.search(data, position):
                position, entries = self._one(data, start.start())
                found += [Image(target, content) for entry, content in entries if (target := target_in(entry))]
        except (struct.error, ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
            raise Error(f"the offload bundle is cut off or corrupt ({error}). Build it again.") from None
        return found

    def _one(self, data: bytes, start: int) -> tuple[int, list[tuple[str, bytes]]]:
        if data.startswith(COMPRESSED, start):
            end, inner = self._decompress(data, start)
            return end, _plain(inner, 0)[1]
        return _offload_binary(data, start) if data.startswith(OFFLOAD_BINARY, start) else _plain(data, start)

    def _decompress(self, data: bytes, start: int) -> tuple[int, bytes]:
        version, method = struct.unpack_from("<HH", data, start + 4)
        if version not in (1, 2, 3) or method not in (0, 1):
            raise ValueError(f"unknown compression: version {version}, method {method}")
        sizes = struct.Struct({1: "<I", 2: "<II", 3: "<QQ"}[version])
        *total, raw = sizes.unpack_from(data, start + 8)
        if raw > self.left:
            raise Error(
                f"it unpacks to more than the limit of {self.limit} bytes; if it is not corrupt, raise the limit "
                "with Limits(unpacked_size=...) or --max-unpacked-size"
            )
        self.left -= raw
        header = 8 + sizes.size + 8  # the last 8 bytes are a hash
        packed = _slice(data, start + header, (total[0] if total else len(data) - start) - header)
        inner = b"".join(_zstd(packed, raw)) if method else zlib.decompressobj().decompress(packed, raw + 1)
        if len(inner) != raw:
            raise ValueError("it does not unpack to its stated size")
        return start + header + len(packed), inner


def _zstd(packed: bytes, most: int) -> Iterator[bytes]:
    import zstandard

    reader = zstandard.ZstdDecompressor().stream_reader(packed)
    while most >= 0 and (chunk := reader.read(MIB)):
        most -= len(chunk)
        yield chunk


def _slice(data: bytes, start: int, size: int) -> bytes:
    if size < 0 or start + size > len(data):
        raise ValueError("an entry runs past the end")
    return data[start : start + size]


def _plain(data: bytes, start: int) -> tuple[int, list[tuple[str, bytes]]]:
    if not data.startswith(PLAIN, start):
        raise ValueError(f"no bundle at byte {start}")
    (count,) = struct.unpack_from("<Q", data, start + len(PLAIN))
    position = end = start + len(PLAIN) + 8
    entries, taken = [], 0
    for _ in range(count):
        offset, size, length = struct.unpack_from("<QQQ", data, position)
        if not length or (taken := taken + size) > len(data):
            raise ValueError("its entries overlap or have no name")
        entries.append((_slice(data, position + 24, length).decode(), _slice(data, start + offset, size)))
        position += 24 + length
        end = max(end, position, start + offset + size)
    return end, entries


def _offload_binary(data: bytes, start: int) -> tuple[int, list[tuple[str, bytes]]]:
    """The new driver's container: one image, with a table of strings that names its triple and GPU."""
    total, entry = struct.unpack_from("<QQ", data, start + 8)
    data = _slice(data, start, total)
    table, count, offset, size = struct.unpack_from("<QQQQ", data, entry + 8)
    pairs = struct.iter_unpack("<QQ", _slice(data, table, 16 * count))
    strings = dict([data[at : data.index(b"\0", at, at + 4096)].decode() for at in pair] for pair in pairs)
    return start + total, [(f"{strings.get('triple')}-{strings.get('arch')}", _slice(data, offset, size))]
