"""The LDS accesses in inline assembly. Whatever is not understood counts as an unknown access."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...ir.function import FLAT, Assembly, Operand

_LABEL = re.compile(r"^[\w.${}:%=]+:(\s+|$)")
_REFERENCE = re.compile(r"\$(?:(\d+)|\{(\d+)(?::\w+)?\})")
_NO_ACCESS = re.compile(
    r"v_|s_(?!swappc|setpc|call|swap_pc|set_pc)|(global|buffer|tbuffer|scratch|image)_|ds_(b?permute|swizzle|nop)"
)
_STEERS = re.compile(r"^s_c?branch|^v_cmpx|\bexec|saveexec")  # it may repeat an access, or change the active lanes
_MOVE = re.compile(r"ds_(read|load|write|store)(2|_2addr)?(st64|_stride64)?(_tr\d+)?_[biu](\d+)(_tr_b\d+)?(_d16\w*)?")
_ATOMIC = re.compile(
    r"ds_(?:pk_)?(?:add|r?sub|inc|dec|min|max|and|x?or|mskor|cmpst|cmpstore|wrxchg|storexchg)\w*?(\d+)"
)


class LdsStatement(NamedTuple):
    kind: str
    address: Operand | None = None
    size: int | None = None  # None if the statement is not understood
    offsets: tuple[int, ...] = (0,)  # two for a two-address instruction
    transposes: bool = False


def lds_statements(assembly: Assembly) -> Iterator[LdsStatement]:
    inputs = numbered_inputs(assembly)
    statements = [unlabelled for statement in assembly.statements if (unlabelled := _LABEL.sub("", statement))]
    is_straight = not any(map(_STEERS.search, statements))
    for statement in statements:
        mnemonic, rest = [*statement.split(None, 1), ""][:2]
        words = [word.strip() for word in rest.split(",")]
        if mnemonic.startswith("flat_"):
            pointers = [each for each in inputs.values() if each.space == FLAT]
            yield from [LdsStatement("unknown", pointer) for pointer in pointers] or [LdsStatement("unknown")]
        elif re.search(r"(\b|_)lds(\b|_)", statement):  # its address is in the register m0
            yield LdsStatement("unknown")
        elif not _NO_ACCESS.match(mnemonic):
            yield _ds_statement(mnemonic, words, inputs if is_straight else {})
        only_reads = mnemonic.startswith("ds_") and not _has_result(mnemonic) or "_store" in mnemonic
        for written in () if only_reads else _references(words[0]):
            if _is_register(assembly, written):
                inputs.pop(written, None)


def numbered_inputs(assembly: Assembly) -> dict[int, Operand]:
    """The value that each `$N` holds at the start. An output has one if an input is tied to it."""
    arguments = iter(assembly.arguments)
    inputs = {}
    for number, constraint in enumerate(assembly.constraints):
        takes_argument = "*" in constraint or not constraint.startswith(("=", "~", "!"))
        if takes_argument and (argument := next(arguments, None)):
            inputs[number] = argument
            if constraint.isdigit():
                inputs[int(constraint)] = argument
    return inputs


def _is_register(assembly: Assembly, number: int) -> bool:
    return number < len(assembly.constraints) and assembly.constraints[number] not in ("i", "n")


def _references(text: str) -> list[int]:
    return [int(plain or braced) for plain, braced in _REFERENCE.findall(text)]


def _has_result(mnemonic: str) -> bool:
    return mnemonic.startswith(("ds_read", "ds_load")) or any(word in mnemonic for word in ("rtn", "permute", "swizz"))


def _ds_statement(mnemonic: str, words: list[str], inputs: dict[int, Operand]) -> LdsStatement:
    move = _MOVE.fullmatch(mnemonic)
    atomic = _ATOMIC.fullmatch(mnemonic)
    if move:
        kind = "load" if move[1] in ("read", "load") else "store"
        size = int(move[5]) // 8
    elif atomic and not re.search(r"xchg_?2|src2|gs_reg", mnemonic):
        kind = "atomic"
        size = max(int(atomic[1]) // 8, 4)
    else:
        return LdsStatement("unknown")
    position = int(_has_result(mnemonic))
    register = (words[position].split() or [""])[0] if position < len(words) else ""
    address = inputs.get(_references(register)[0]) if _REFERENCE.fullmatch(register) else None
    modifiers = " ".join(words)
    if move and move[2]:
        unit = size * (64 if move[3] else 1)
        offsets = [_modifier(name, modifiers, inputs, unit) for name in ("offset0", "offset1")]
    else:
        offsets = [_modifier("offset", modifiers, inputs, 1)]
    known = tuple(offset for offset in offsets if offset is not None)
    if len(known) < len(offsets) or re.search(r"\bgds\b", modifiers) or size not in (1, 2, 4, 8, 12, 16):
        return LdsStatement(kind, address)
    return LdsStatement(kind, address, size, known, transposes="_tr" in mnemonic)


def _modifier(name: str, text: str, inputs: dict[int, Operand], unit: int) -> int | None:
    """The bytes of a modifier such as `offset:$2*4+8`: 0 if it is absent, and None if it is not understood."""
    found = re.search(rf"\b{name}\s*:(.*?)(?=\s+offset|\s+gds|$)", text)
    if not found:
        return 0

    def value(reference: re.Match[str]) -> str:
        operand = inputs.get(_references(reference[0])[0])
        return operand.value if operand else "?"

    total = 0
    for term in _REFERENCE.sub(value, found[1]).split("+"):
        product = unit
        for factor in term.split("*"):
            if not re.fullmatch(r"\s*(0x[0-9a-f]{1,8}|0|[1-9]\d{0,8})\s*", factor):
                return None
            product *= int(factor, 0)
        total += product
    return total
