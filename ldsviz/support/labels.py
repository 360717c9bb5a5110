"""Readable names: demangled, short, and still distinct from one another."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

import pycxxfilt

WIDTH = 48
_WORD = re.compile(r"[\w$]+(?:::[\w$]+)*")
_LETTER = re.compile(r"[\w$]")
_BRACKET = re.compile(r"operator(?:\(\)|->|<=>|<<=?|>>=?|[<>]=?)|[<>()]")


@lru_cache(maxsize=4096)
def demangle(name: str) -> str:
    """The C++ name, or `name` itself. A suffix that the optimiser added (`.0`) is kept."""
    mangled, dot, suffix = name.partition(".")
    if not name.startswith("_Z"):
        return name
    try:
        return (pycxxfilt.demangle(mangled) or mangled) + dot + suffix
    except ValueError:
        return name


def printable(text: str) -> str:
    """Spell out control characters, so that a name cannot steer a terminal or break a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _without(text: str, brackets: str) -> str:
    """Drop every group that opens with one of `brackets`."""
    kept, depth, start = [], 0, 0
    for match in _BRACKET.finditer(text):
        if match[0] in ("<", "(") and (depth or match[0] in brackets):
            if not depth:
                kept.append(text[start : match.start()])
            depth += 1
        elif match[0] in (">", ")") and depth:
            depth -= 1
            start = match.end()
    return "".join(kept) + ("" if depth else text[start:])


@lru_cache(maxsize=4096)
def _scopes(demangled: str) -> tuple[str, ...]:
    """The parts of a qualified name, without return type, parameters or template arguments."""
    bare = re.sub(r" const\b| volatile\b| &+", "", _without(demangled, "<("))
    return tuple(part for part in re.sub(r"^.*(?<!operator) ", "", bare).split("::") if part) or (demangled,)


def stem(name: str) -> str:
    """What stays of a name when its template arguments change."""
    full = demangle(name)
    return name if full == name else "::".join(_scopes(full))


def words(name: str) -> list[str]:
    """The identifiers and numbers in a demangled name, without their namespaces."""
    return [word.rpartition("::")[2] for word in _WORD.findall(demangle(name).replace("unsigned ", "u"))]


def _from_word(text: str, word: str) -> str:
    """`text` from where `word` first stands whole. A pattern would have to be compiled for each name."""
    start = text.find(word)
    while start >= 0 and _LETTER.search(text[:start][-1:] + text[start + len(word) :][:1]):
        start = text.find(word, start + 1)
    return text[start:] if start >= 0 else ""


def _short(name: str) -> str:
    full = demangle(name)
    if full != name:
        local = ") const::" in full or (")::" in full and ")::" in _without(full, "<"))  # a function's variable
        scopes = _scopes(full)[-2 if local else -1 :]
        with_arguments = _without(full, "(")
        tail = _from_word(with_arguments, scopes[0]).removesuffix(" const")
        full = tail if 0 < len(tail) <= WIDTH else "::".join(scopes)
    return printable(full if len(full) <= 2 * WIDTH else f"{full[:WIDTH]}…{full[-WIDTH // 2 :]}")


def _differences(names: list[str]) -> dict[str, list[str]]:
    """For each name, the words at which it parts from the others: its path through a trie."""
    spelled = {name: [*words(name), *_scopes(demangle(name))] for name in names}
    parting: dict[str, list[str]] = {name: [] for name in names}
    pending = [(names, 0)]
    while pending:
        group, position = pending.pop()
        branches = defaultdict(list)
        for name in group:
            branches["".join(spelled[name][position : position + 1])].append(name)
        for word, members in branches.items():
            if word and len(branches) > 1:
                for name in members:
                    parting[name].append(word)
            if word and len(members) > 1:
                pending.append((members, position + 1))
    return parting


def labels(names: Iterable[str], taken: Collection[str] = ()) -> dict[str, str]:
    """A label for each name. No two are equal, and none is in `taken`."""
    groups = defaultdict(list)
    for name in names:
        groups[_short(name)].append(name)
    result, used = {}, set(taken)
    for short, group in sorted(groups.items(), key=lambda item: item[0] not in item[1]):
        differences = _differences(group) if len(group) > 1 else {group[0]: []}
        for name in sorted(group, key=lambda name: (name != short, name)):
            hints = [word if len(word) <= 18 else word[:17] + "…" for word in dict.fromkeys(differences[name])]
            owner, colons, last = short.rpartition("::") if "::" in short else (short, "", "")
            hint = ", ".join(hints if len(hints) <= 3 else [*hints[:2], hints[-1]])
            label = base = f"{owner}[{hint}]{colons}{last}" if hint and name != short else short
            number = 1
            while label in used:
                number += 1
                label = f"{base} #{number}"
            used.add(label)
            result[name] = label
    return result


def clip(text: str, width: int) -> str:
    """Shorten in the middle: labels differ at their ends."""
    return text if len(text) <= width else f"{text[: (width - 1) // 2]}…{text[-(width // 2) :]}"
