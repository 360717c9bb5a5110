"""Names, brackets and the top-level pieces of a printed module."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

PLAIN_NAME = r"[-a-zA-Z0-9$._]+"  # spelled out, as \w takes twice as long on mangled names
NAME = rf'(?:"[^"]*"|{PLAIN_NAME})'  # a quote inside a string is always printed as \22
GLOBAL = re.compile(rf'"[^"]*"|@({NAME})')  # strings match too, with an empty group, so that none is searched
LOCAL = re.compile(rf'"[^"]*"|%({NAME})')
RESULT = re.compile(rf"  %({NAME}) = ")
LABEL = re.compile(rf"({NAME}):")
HEADER = re.compile(rf'(define|declare) ((?:[^"@]+|"[^"]*")*+)@({NAME})\(')
GROUP = re.compile(r'(?:[^"#]+|"[^"]*")*+#(\d+)')
CALL = re.compile(rf"\n  (?:%{NAME} = )?(?:(?:must|no)?tail )?(?:call|invoke|callbr) ([^\n]*)")
DEBUG_RECORD = "    #dbg_"
Replacement = Callable[[str], str | None]

_PLAIN_GLOBAL = re.compile(rf"@({PLAIN_NAME})")
_CALLEE = re.compile(rf"([@%])({NAME})(\()?|\basm\b|\b(?:null|undef|poison)\(|\)\(")

_PLAIN_CALLEE = re.compile(rf'[^@%"]*@({PLAIN_NAME})\(')
_BEFORE_PIECE = re.compile(r"\n*+(?:;.*+\n++)*(?=[^;])")  # blank lines and comments
_GROUP_LINE = re.compile(r"attributes #(\d+) = \{ (.*) \}")
_PUNCTUATION = re.compile(r'"[^"]*"|[][(){}<>,]')
_TYPE_START = re.compile(r"(?:^| )(?=(?:void|i\d+|ptr|half|b?float|double|\w*fp\d+|token)\b|target\(|[%{<[])")
_TYPE_WORD = re.compile(rf"ptr addrspace\(\d+\)|%{NAME}|[\w.]+")


def _bracketed(depth: int) -> str:
    """A pattern for brackets of any kind, with strings and up to `depth` levels of other brackets inside."""
    plain = r'[^][(){}<>"]*+'
    inner = f"|{_bracketed(depth - 1)}" if depth else ""
    return rf'[([{{<]{plain}(?:(?:"[^"]*"{inner}){plain})*[])}}>]'


_BRACKETED = _bracketed(3)
_WORDS = r'[^][(){}<>",]*+'
_ARGUMENT = re.compile(
    rf"((?>(?:target)?{_BRACKETED}|{_TYPE_WORD.pattern}))"  # its type
    rf'{_WORDS}(?:(?:"[^"]*"|{_BRACKETED}){_WORDS})*'  # its attributes and value
    r"(?:, |\).*)"  # the next argument, or the end of the list
    r"|.+"  # anything else matches with no type
)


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
    names = []
    parts = text[start:].split('"')  # code and strings in turn
    for code, string in zip_longest(parts[::2], parts[1::2]):
        names += _PLAIN_GLOBAL.findall(code)
        if code.endswith("@"):
            names.append(decode(f'"{string}"'))
    return names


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


def _signature(before: str, line: str, opening: int) -> str:
    """The function type of a call or a header, from what stands before the name and the list at `opening`."""
    result, spelled_out = _result(before)
    if spelled_out.startswith("("):  # as a variadic call does
        line, opening = spelled_out, 0
    types = _ARGUMENT.findall(line, opening + 1)
    if "" in types:  # an empty list, or brackets too deep for the pattern
        types = [take_type(argument)[0] for argument in split(line[opening + 1 : closing(line, opening)])]
    return f"{result} ({', '.join(types)})"


@lru_cache(maxsize=1024)
def _result(before: str) -> tuple[str, str]:
    return take_type(skip_to_type(before))


def called_type(rest: str, call: Call | None = None) -> str:
    """The function type that a call expects, from the text after the word `call`."""
    call = call or parse_call(rest)
    return _signature(rest[: call.start], rest, call.opening)


def first_line(function: str) -> str:
    end = function.find("\n")
    return function[:end] if end >= 0 else function


def header(function: str) -> re.Match[str]:
    match = HEADER.match(function)
    assert match, function[:80]
    return match


def function_type(function: str) -> str:
    return declared_type(header(function))


def declared_type(header: re.Match[str]) -> str:
    return _signature(header[2], first_line(header.string), header.end() - 1)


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
    headers: dict[str, re.Match[str]]  # of the functions


def _piece_end(text: str, start: int) -> int:
    """A function ends at a `}` that starts a line, and anything else with its line."""
    if not text.startswith("define ", start):
        end = text.find("\n", start)
        return end if end >= 0 else len(text)
    brace = text.find("}", start)  # one character is found much faster than two
    while brace >= 0 and text[brace - 1] != "\n":
        brace = text.find("}", brace + 1)
    return brace + 1 if brace >= 0 else len(text)


def pieces(text: str) -> Pieces:
    result = Pieces([], {}, {}, {}, "", {})
    position = 0
    while gap := _BEFORE_PIECE.match(text, position):
        start = gap.end()
        if text[start] == "!":
            return result._replace(metadata=text[start:])
        position = _piece_end(text, start)
        piece = text[start:position]
        if piece.startswith(("define ", "declare ")):
            match = header(piece)
            function = decode(match[3])
            result.functions[function] = piece
            result.headers[function] = match
        elif piece.startswith("@") and (name := GLOBAL.match(piece)):
            result.globals[decode(name[1])] = piece
        elif group := _GROUP_LINE.match(piece):
            result.groups[group[1]] = group[2]
        else:
            result.head.append(piece)
    return result
