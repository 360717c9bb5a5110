"""Put the IR of other releases into spellings that LLVM 22 reads. None of these changes bears on LDS.

Every change keeps the line numbers, so that an error which remains points into the user's file.
"""

import math
import re
import struct
from itertools import count

from .syntax import NAME

_STRING = r'"[^"\n]*"'
_WORD_START = r"(?<![\w.%@$!-])"
_WORD_END = r"(?![\w.$:-])"

_FLOAT_TOKEN = re.compile(
    rf"{_STRING}|\n|{_WORD_START}(?:(?P<type>half|bfloat|float|double)"
    rf"|(?P<value>f0x[\dA-Fa-f]+|[-+](?:inf|qnan|s?nan\(0x\w+\))|[-+]?\d+\.\d*(?:[eE][-+]?\d+)?)){_WORD_END}"
)
_BITS_PREFIX = {"half": "0xH", "bfloat": "0xR", "double": "0x"}
_FAST_MATH = "(?: (?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc))"

# What LLVM 23 and 24 print, and the nearest that LLVM 22 reads.
_NEW_WORDS = {
    r"nofreeobj|prefalign\(\d+\)|dead_on_return\(\d+\)": "",  # hints
    rf"sitofp{_FAST_MATH}+": "sitofp",
    rf"uitofp(?: nneg)?{_FAST_MATH}+(?: nneg)?": "uitofp",
    r"addrspace\(15\)": "addrspace(3)",  # named barriers have moved there
    r"bitcast(?= b\d+ [^\n]* to ptr\b)": "inttoptr",  # b32 and the like are integers that may hold a pointer
    r"bitcast(?= ptr [^\n]* to b\d)": "ptrtoint",
}
_BYTE_TYPE = re.compile(rf"{_STRING}|{_WORD_START}b(\d+){_WORD_END}")
_TARGET_MEMORY = re.compile(r", target_mem\d*: \w+|(?<=memory\()target_mem\d*: \w+(, )?")
_DENORMALS = re.compile(r"denormal_fpenv\(([^()]*)\)")
# These now list a function's static variables too, for which LLVM 22 would drop all debug info. Nothing needs them.
_RETAINED_NODES = re.compile(r", retainedNodes: !\d+")
_AMD_EXPRESSION = re.compile(r"!DIExpression\(DIOp(?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)")

_NARROW_BUFFER = re.compile(
    rf"(?m)^(?P<indent>[ \t]*)(?P<before>[^\n;]*@llvm\.amdgcn\.make\.buffer\.rsrc[\w.]*\([^,\n]*, i16[^,\n]*, )"
    rf"i32(?: noundef)?(?: range\([^()]*\))?(?P<records>(?: %{NAME}| -?\w+)?),"
)
_REFUSED_INTRINSIC = re.compile(r"(?i)intrinsic (?:has incorrect|name not mangled|was not defined)[^@]*@llvm\.([\w.]+)")


def respelled(text: str) -> str:
    """The module with every spelling mended that is known to have changed."""
    text = _floats_in_hex(_wide_buffers(text))
    for new, old in _NEW_WORDS.items():
        text = _replace_word(text, new, old)
    text = _BYTE_TYPE.sub(lambda match: f"i{match[1]}" if match[1] else match[0], text)
    text = _TARGET_MEMORY.sub("", text).replace("memory()", "memory(readwrite)")
    text = _DENORMALS.sub(_denormal_strings, text)
    return _AMD_EXPRESSION.sub("!DIExpression()", _RETAINED_NODES.sub("", text))


def without_refused(text: str, complaint: str) -> str:
    """The module with what LLVM has just refused set aside, if that is an attribute, debug info or an intrinsic."""
    if refused := set(_REFUSED_INTRINSIC.findall(complaint)):
        # Under a name that LLVM does not know, an intrinsic may have any signature.
        return re.sub(r"@llvm\.([\w.]+)", lambda m: f"@llvm.other.{m[1]}" if m[1] in refused else m[0], text)
    if field := re.search(r"error: invalid field '(\w+)'", complaint):
        pair = rf"{field[1]}: (?:{_STRING}|[^,()\n]*)"
        return re.sub(r"(?m)^!\d+ = .*", lambda line: re.sub(rf", {pair}|(?<=\(){pair}(, )?", "", line[0]), text)
    if place := re.search(r":(\d+):(\d+): error: unterminated attribute group", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        if word := re.match(r"\w+(\([^()]*\))?", line[int(place[2]) - 1 :]):
            as_string = f'"{word[0]}"'  # which LLVM ignores, and which leaves no group empty
            return re.sub(r"(?m)^attributes .*", lambda m: _replace_word(m[0], re.escape(word[0]), as_string), text)
    return text


def _replace_word(text: str, pattern: str, replacement: str) -> str:
    word = re.compile(rf"{_STRING}|{_WORD_START}({pattern}){_WORD_END}")
    return word.sub(lambda match: replacement if match[1] else match[0], text) if re.search(pattern, text) else text


def _floats_in_hex(text: str) -> str:
    """A constant has the type that was last named on its line, as in `fmul float %x, 0.1`."""
    last_type = None

    def replacement(token: re.Match[str]) -> str:
        nonlocal last_type
        if token["type"] or token[0] == "\n":
            last_type = token["type"]
        return _in_hex(token["value"], last_type) if token["value"] and last_type else token[0]

    return _FLOAT_TOKEN.sub(replacement, text)


def _in_hex(constant: str, type: str) -> str:
    """LLVM 22 reads a constant of any type as the bits of a double, if it is exact in that type."""
    try:
        if not constant.startswith("f0x"):
            value = _rounded(constant, type)
        elif type in _BITS_PREFIX:
            return _BITS_PREFIX[type] + constant.removeprefix("f0x")
        else:
            (value,) = struct.unpack(">f", struct.pack(">I", int(constant.removeprefix("f0x"), 16)))
    except (OverflowError, struct.error):  # no LLVM prints this, so leave it to be refused
        return constant
    return "0x" + struct.pack(">d", value).hex().upper()


def _rounded(constant: str, type: str) -> float:
    if "nan" in constant:
        return -math.nan if constant.startswith("-") else math.nan
    format = {"half": ">e", "double": ">d"}.get(type, ">f")
    bits = struct.pack(format, float(constant))
    if type == "bfloat":  # the upper half of a float
        bits = ((int.from_bytes(bits) + 0x8000) & 0xFFFF0000).to_bytes(4)
    return float(struct.unpack(format, bits)[0])


def _denormal_strings(attribute: re.Match[str]) -> str:
    """From `denormal_fpenv(ieee, float: preservesign|ieee)` to one string attribute for each part."""
    strings = []
    for part in attribute[1].split(","):
        type, _, modes = part.rpartition(":")
        modes = modes.strip().replace("|", ",").replace("sign", "-sign").replace("zero", "-zero")
        strings.append(f'"denormal-fp-math{"-f32" if type else ""}"="{modes}"')
    return " ".join(strings)


def _wide_buffers(text: str) -> str:
    """Up to LLVM 21 a buffer's count of records has 32 bits, and LLVM 22 does not widen it."""
    numbers = count()

    def widened(use: re.Match[str]) -> str:
        if not use["records"] or use["before"].startswith("declare"):
            return f"{use['indent']}{use['before']}i64,"
        wide = f"%records.wide.{next(numbers)}"
        return f"{use['indent']}{wide} = zext i32{use['records']} to i64 {use['before']}i64 {wide},"

    return _NARROW_BUFFER.sub(widened, text) if "@llvm.amdgcn.make.buffer.rsrc" in text else text
