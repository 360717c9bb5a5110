"""Names, brackets and the top-level pieces of a printed module."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

NAME = r'(?:"[^"]*"|[-\w$.]+)'  # a quote inside a string is always printed as \22
GLOBAL = re.compile(rf'"[^"]*"|@({NAME})')  # strings match too, with an empty group, so that none is searched
LOCAL = re.compile(rf'"[^"]*"|%({NAME})')
RESULT = re.compile(rf"  %({NAME}) = ")
LABEL = re.compile(rf"({NAME}):")
HEADER = re.compile(rf'(define|declare) ((?:[^"@]+|"[^"]*")*+)@({NAME})\(')
GROUP = re.compile(r'(?:[^"#]+|"[^"]*")*+#(\d+)')
CALL = re.compile(rf"\n  (?:%{NAME} = )?(?:(?:must|no)?tail )?(?:call|invoke|callbr) ([^\n]*)")
DEBUG_RECORD = "    #dbg_"
Replacement = Callable[[str], str | None]

_PLAIN_GLOBAL = re.compile(r"@([-\w$.]+)")
_CALLEE = re.compile(rf"([@%])({NAME})(\()?|\basm\b|\b(?:null|undef|poison)\(|\)\(")
_CALL_WORD = re.compile("call ")
_PLAIN_CALLEE = re.compile(r'[^@%"]*@([-\w$.]+)\(')
_PUNCTUATION = re.compile(r'"[^"]*"|[][(){}<>,]')
_TYPE_START = re.compile(r"(?:^| )(?=(?:void|i\d+|ptr|half|b?float|double|\w*fp\d+|token)\b|target\(|[%{<[])")
_TYPE_WORD = re.compile(rf"ptr addrspace\(\d+\)|%{NAME}|[\w.]+")
_LAST_TYPE = re.compile(r"(?<![\w%.])(void|i\d+|float|double|ptr(?: addrspace\(\d+\))?) $")
_ARGUMENT_TYPE = re.compile(r", (ptr addrspace\(\d+\)|[^ ,]+)")
_COMPOUND = re.compile(r'(?:^|, )(?:[{<[]|%"|target\()')
_ARGUMENT_NAME = re.compile(r"(?<=[^,{] )(?:%[-\w$.]+|-?\d+)(?=,|$)")


def decode(spelling: str) -> str:
    """The name behind what follows a `@` or `%`. A quoted number keeps its quotes, as `@"0"` is not `@0`."""
    if not spelling.startswith('"') or spelling[1:-1].isdigit():
        return spelling
    return unescape(spelling[1:-1]).decode(errors="backslashreplace")


def unescape(string: str) -> bytes:
    return re.sub(rb"\\(\\|[0-9A-F]{2})", lambda m: m[1] if len(m[1]) == 1 else bytes([int(m[1], 16)]), string.encode())


def encode(name: str) -> str:
    if re.fullmatch(r'[-a-zA-Z$._][-\w$.]*|"\d+"', name, re.ASCII):
        return name
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}" for b in name.encode()) + '"'


def globals_in(text: str, start: int = 0) -> list[str]:
    """Every global that `text` names, in order and with repeats."""
    if '"' not in text:
        return _PLAIN_GLOBAL.findall(text, start)
    return [decode(spelling) for spelling in GLOBAL.findall(text, start) if spelling]


def substitute(text: str, replacement: Replacement) -> str:
    """Replace each global for whose name `replacement` returns something."""
    return GLOBAL.sub(lambda match: match[1] and replacement(decode(match[1])) or match[0], text)


def closing(text: str, start: int) -> int:
    """The position of the bracket that closes the one at `start`."""
    depth = 0
    for match in _PUNCTUATION.finditer(text, start):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if not depth:
            return match.start()
    return len(text)


def split(text: str) -> list[str]:
    """Split at the commas outside all brackets."""
    parts, depth, start = [], 0, 0
    for match in _PUNCTUATION.finditer(text):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if match[0] == "," and not depth:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()] if text.strip() else []


def take_type(text: str) -> tuple[str, str]:
    """The type at the start of `text`, and the rest."""
    word = _TYPE_WORD.match(text)
    end = word.end() if word and not text.startswith("target(") else closing(text, 0) + 1
    return text[:end], text[end:].lstrip()


def skip_to_type(text: str) -> str:
    """Drop the flags and attributes ahead of a type."""
    start = _TYPE_START.search(text)
    return text[start.end() :] if start else text


class Call(NamedTuple):
    """Positions count from the start of the text after the word `call`."""

    sigil: str  # "@" for a named callee, "asm", or "%" for any other
    callee: str
    start: int  # of the callee
    opening: int  # of the arguments


def calls_in(function: str) -> list[str]:
    """`CALL.findall(function)`, without trying every line. `invoke` needs a personality, and `callbr` a string."""
    if " personality " in function[: function.find("\n")] or ('"' in function and "callbr " in function):
        return CALL.findall(function)
    found = []
    for word in _CALL_WORD.finditer(function):
        match = CALL.match(function, max(function.rfind("\n", 0, word.start()), 0))
        if match and match.start(1) == word.end():
            found.append(match[1])
    return found


def parse_call(rest: str) -> Call:
    if plain := _PLAIN_CALLEE.match(rest):
        return Call("@", plain[1], plain.start(1) - 1, plain.end(1))
    for match in _CALLEE.finditer(rest):
        if match[0] == "asm":
            return Call("asm", "", match.start(), match.end())
        if match[3] or not match[1]:
            named = match[1] == "@"
            return Call("@" if named else "%", decode(match[2]) if named else "", match.start(), match.end() - 1)
    return Call("%", "", 0, 0)


def signature(before: str, text: str, opening: int) -> str:
    """The function type of a call or a header, from what stands before the name and the list at `opening`."""
    line = text[opening : text.find("\n") if text.startswith("define") else None]
    return _signature(before, _ARGUMENT_NAME.sub("", line[: line.rfind(")")]))  # without values, most are alike


@lru_cache(maxsize=4096)
def _signature(before: str, arguments: str) -> str:
    result, rest = take_type(skip_to_type(before))
    if rest.startswith("("):  # a variadic call spells out its type
        arguments = rest
    types = (take_type(argument)[0] for argument in split(arguments[1 : closing(arguments, 0)]))
    return f"{result} ({', '.join(types)})"


def outline(line: str, name_start: int, first_argument: int) -> list[str] | None:
    """A quick stand-in for the type of a call or a header: where two are equal, so are the types.

    It is the result's type and what follows each comma. A type with commas or spaces of its own gives None.
    """
    result = _LAST_TYPE.search(line, max(0, name_start - 20), name_start)
    arguments = line[first_argument : line.rfind(")")]
    if not result or _COMPOUND.search(arguments):
        return None
    return [result[1], *_ARGUMENT_TYPE.findall(", " + arguments)]


def called_type(rest: str, call: Call | None = None) -> str:
    """The function type that a call expects, from the text after the word `call`."""
    call = call or parse_call(rest)
    return signature(rest[: call.start], rest, call.opening)


def header(function: str) -> re.Match[str]:
    match = HEADER.match(function)
    assert match, function[:80]
    return match


def function_type(function: str) -> str:
    match = header(function)
    return signature(match[2], function, match.end() - 1)


def code_of(function: str) -> str:
    """What follows a function's header, without the debug records."""
    body = function.partition("\n")[2]
    return re.sub(r"(?m)^    #dbg_.*\n", "", body) if "#dbg_" in body else body


def instruction_count(text: str) -> int:
    return len(re.findall(r"\n  [^ \]]", text))


def fresh_prefix(wanted: str, text: str) -> str:
    """A word that, with a dot after it, starts no local or label in `text`."""
    while f"%{wanted}." in text or f'%"{wanted}.' in text or f"\n{wanted}." in text:
        wanted += "_"
    return wanted


class Pieces(NamedTuple):
    head: list[str]  # triple, named types, comdats
    globals: dict[str, str]
    functions: dict[str, str]
    groups: dict[str, str]  # attribute groups by number
    metadata: str


def _body_end(text: str, position: int) -> int:
    while (position := text.find("}", position + 1)) > 0 and text[
        position - 1
    ] != "\n":  # one character is found fastest
        pass
    return position + 1


def pieces(text: str) -> Pieces:
    result = Pieces([], {}, {}, {}, "")
    position = 0
    while position < len(text):
        if text.startswith("!", position):
            return result._replace(metadata=text[position:])
        defines = text.startswith("define ", position)
        end = _body_end(text, position) if defines else text.find("\n", position)
        end = end if end >= position else len(text)
        piece, position = text[position:end], end + 1
        if defines or piece.startswith("declare "):
            result.functions[decode(header(piece)[3])] = piece
        elif piece.startswith("@") and (name := GLOBAL.match(piece)):
            result.globals[decode(name[1])] = piece
        elif group := re.match(r"attributes #(\d+) = \{ (.*) \}", piece):
            result.groups[group[1]] = group[2]
        elif piece and not piece.startswith(";"):
            result.head.append(piece)
    return result
