"""What can be told of textual IR before LLVM has read it."""

import re

from .syntax import unescape

_TOP_LEVEL = re.compile(
    r"^[ \t]*(?:(?:define|declare) [^\n]*@|target +(?:triple|datalayout)|source_filename|; ModuleID"
    r"|@[^\n=]+= *\w|%\S+ *= *type)",
    re.MULTILINE,
)


def is_ir(text: str) -> bool:
    return bool(_TOP_LEVEL.search(text))


def triple(text: str) -> str:
    match = re.search(r'(?m)^target triple = "([^"]*)"', text[:65536])
    return match[1] if match else ""


def triple_target(text: str) -> str | None:
    """From LLVM 23 the triple names the GPU: `amdgpu9.42-amd-amdhsa` is gfx942."""
    match = re.match(r"amdgpu(\d+)\.(\w\w)-", triple(text))
    return f"gfx{match[1]}{match[2]}" if match else None


def embedded_bundles(text: str) -> list[bytes]:
    """The offload bundles that host IR carries as string constants."""
    strings = re.findall(r' c"((?:__CLANG_OFFLOAD_BUNDLE__|CCOB|\\10\\FF\\10\\AD)[^"]*)"', text)
    return [unescape(string) for string in strings]


def lost_attributes(text: str) -> bool:
    """LLVM accepts a reference to an attribute group that is missing, which is how a cut-off file can look."""
    return "attributes #" not in text and bool(re.search(r"(?m)^define .* #\d+", text))


def is_printed(head: bytes) -> bool:
    """Whether a file starts as IR from a compiler does."""
    return head.lstrip(b"\xef\xbb\xbf\r\n ").startswith(
        (b"; ModuleID", b"; __CLANG_OFFLOAD", b"source_filename", b"target ")
    )
