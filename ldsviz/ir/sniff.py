"""What can be told of textual IR, and done to it, before it is linked and scanned."""

import re
from collections.abc import Mapping

from .syntax import NAME, decode, encode, unescape

_TOP_LEVEL = re.compile(
    r"^[ \t]*(?:(?:define|declare) [^\n]*@|target +(?:triple|datalayout)|source_filename|; ModuleID"
    r"|@[^\n=]+= *\w|%\S+ *= *type)",
    re.MULTILINE,
)
_DEFINITION = re.compile(rf'^(?:define ([^"@\n]*)@({NAME})\(|@({NAME}) = (\w+))', re.MULTILINE)
_GLOBAL_OR_COMDAT = re.compile(rf'"[^"]*"|(@|^\$|comdat\(\$)({NAME})', re.MULTILINE)


def is_ir(text: str) -> bool:
    return bool(_TOP_LEVEL.search(text))


def triple(text: str) -> str:
    match = re.search(r'(?m)^target triple = "([^"]*)"', text[:65536])
    return match[1] if match else ""


def triple_target(text: str) -> str | None:
    """From LLVM 23 the triple names the GPU: `amdgpu9.42-amd-amdhsa` is gfx942, and `amdgpu9.4` is gfx9-4-generic."""
    if one := re.match(r"amdgpu(\d+)\.(\w\w)(s?)-", triple(text)):
        return f"gfx{one[1]}{one[2]}{'-strict' if one[3] else ''}"
    generic = re.match(r"amdgpu(\d+(?:\.\d)?)-", triple(text))
    return f"gfx{generic[1].replace('.', '-')}-generic" if generic else None


def is_after(text: str, release: int) -> bool:
    """Whether a module shows that an LLVM after `release` wrote it."""
    written_by = [int(number) for number in re.findall(r'!\{!"[^"\n]*clang version (\d+)', text)]
    if triple(text).startswith("amdgpu"):
        written_by.append(23)
    return max(written_by, default=0) > release


def unknown_intrinsics(text: str) -> set[str]:
    """Those of a printed module that LLVM 22 does not know. Its back end takes them for undefined functions."""
    return set(re.findall(r"\n; Unknown intrinsic\n(?:;.*\n)*declare [^@]*@([\w.]+)", text))


def embedded_bundles(text: str) -> list[bytes]:
    """The offload bundles that host IR carries as string constants."""
    strings = re.findall(r' c"((?:__CLANG_OFFLOAD_BUNDLE__|CCOB|\\10\\FF\\10\\AD)[^"]*)"', text)
    return [unescape(string) for string in strings]


def lost_attributes(text: str) -> bool:
    """LLVM accepts a reference to an attribute group that is missing, which is how a cut-off file can look."""
    return text.rfind("attributes #") < 0 and bool(re.search(r"(?m)^define .* #\d+", text))


def is_printed(head: bytes) -> bool:
    """Whether a file starts as IR from a compiler does."""
    return head.lstrip(b"\xef\xbb\xbf\r\n ").startswith(
        (b"; ModuleID", b"; __CLANG_OFFLOAD", b"source_filename", b"target ")
    )


def language(text: str) -> str:
    """Of a printed module: "triton", "hip", "opencl", or nothing where it does not tell."""
    head = text[: text.find("\ndefine ")]
    metadata = text[text.rfind("\n}\n") + 1 :]
    if "@global_smem = " in head or 'producer: "triton"' in metadata:
        return "triton"
    if "@__hip_cuid_" in head or "DW_LANG_HIP" in metadata:
        return "hip"
    if "!kernel_arg_addr_space" in text:
        return "opencl"
    return "hip" if re.search(r'(?m)^source_filename = ".*\.(hip|cu)"', text[:65536]) else ""


def definitions(text: str) -> dict[str, bool]:
    """Each global that a printed module defines, and whether a linker merges it with its namesakes."""
    merges = {}
    for before_function, function, variable, variable_linkage in _DEFINITION.findall(text):
        name = decode(function or variable)
        linkage = before_function or variable_linkage
        is_declaration = linkage in ("external", "extern_weak")
        if not is_declaration and not name.startswith("llvm.") and not name.isdigit():
            merges[name] = linkage.startswith(("weak", "linkonce", "common", "available_externally"))
    return merges


def renamed(text: str, names: Mapping[str, str]) -> str:
    """A printed module with some of its globals, and their comdats, under new names."""

    def replacement(match: re.Match[str]) -> str:
        new = names.get(decode(match[2])) if match[2] else None
        return match[1] + encode(new) if new else match[0]

    return _GLOBAL_OR_COMDAT.sub(replacement, text) if names else text
