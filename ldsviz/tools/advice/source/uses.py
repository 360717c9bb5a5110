"""Each use of a function's own array, and whether its form keeps it within the element that it names.

The tokens tell where the name stands. Clang's syntax tree tells what is done with it, in each instance of a template.
"""

import json
import re
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Any, NamedTuple

from ....inputs.source import device_output
from ....model import Module, per_module
from ....support.labels import demangle
from .compiles import sources_with
from .declarations import Declaration
from .text import CELL, File

Node = dict[str, Any]
_STANDARD_INPUT = "<stdin>"
_CELL_HEADER = len(f'#line 1 "{CELL}"\n')
_INDEX_VARIABLES = ("threadIdx", "blockIdx", "blockDim", "gridDim")  # whose members are calls underneath
_PURE = re.compile(r"__ockl_get_\w+|__builtin_amdgcn_work(item|group)_\w+|get_(local|global|group)_(id|size)")
_BY_REFERENCE = ("min", "max", "swap")  # these and the next touch only the element that they are given
_ATOMIC = re.compile(
    r"(unsafeA|a)tomic(Add|Sub|Min|Max|Exch|CAS|And|Or|Xor|Inc|Dec)(_system)?"
    r"|atom(ic)?_(add|sub|min|max|xchg|cmpxchg|and|or|xor|inc|dec)"
)
_SAME_OBJECT = ("ParenExpr", "ExprWithCleanups", "ExtVectorElementExpr", "MemberExpr", "ConditionalOperator")


class Form(IntEnum):
    """From the tamest up."""

    ELEMENT = auto()  # every subscript is given, and only that element is read or written
    POINTER = auto()  # a pointer or a reference gets out, and may reach other elements
    OPAQUE = auto()  # its size or its type is taken, or the use was not compiled


class Use(NamedTuple):
    position: int | None  # of the name's token; None where a macro from elsewhere spells it
    form: Form
    place: str
    has_effect: bool = False  # in one of its last two subscripts
    has_macro: bool = False  # as one of them, so that a single name may stand for a whole expression


@per_module
def uses_of(module: Module, declaration: Declaration, instances: tuple[str, ...], rank: int) -> list[Use]:
    """`instances` are the variables that the declaration gives in `module`, and `rank` counts their dimensions."""
    file, scope = declaration.file, declaration.scope
    trees = _trees(module, file, _function_name(module, instances[0]))
    name_at = file.tokens[declaration.position].start
    nodes = [path for tree in trees for path in _paths((tree,))]
    declared = [node for *_, node in nodes if node["kind"] == "VarDecl" and _offset(node.get("loc"), file) == name_at]
    if module.language != "opencl":  # a template's own tree, with its open types, gives no variable
        declared = [node for node in declared if node.get("mangledName") in instances]
    is_seen = len(declared) >= len(instances)
    identities = {node["id"] for node in declared}

    forms: dict[int | None, Form] = {}
    indices: dict[int | None, list[Node]] = {}
    others = set()  # where the same name means something else
    for path in nodes:
        node = path[-1]
        if node["kind"] == "DeclRefExpr" and node["referencedDecl"]["id"] in identities:
            offset = _offset(node["range"]["end"], file)
            position = None if offset is None else file.index_at(offset)
            position = position if position in scope else None
            forms[position] = max(forms.get(position, Form.ELEMENT), _form(path, rank))
            indices.setdefault(position, []).extend(_indices(path, rank)[-2:])
        elif node.get("name") == declaration.name and (offset := _offset(node.get("loc"), file)) is not None:
            others.add(file.index_at(offset))

    for position in scope:
        if file.word(position) == declaration.name and file.word(position - 1) not in (".", "->", "::"):
            form = forms.get(position) or _form_of_tokens(file, position, rank, is_seen)
            is_flattened = _runs_along_first_row(file, position, rank)
            forms[position] = Form.OPAQUE if position in others else max(form, Form.POINTER) if is_flattened else form
    forms |= dict.fromkeys(declaration.macros_under_if(), Form.OPAQUE)
    uses = []
    for at, form in forms.items():
        place, own = file.place(file.tokens[at or declaration.position].start), indices.get(at, [])
        has_macro = any("expansionLoc" in index["range"]["begin"] for index in own)
        uses.append(Use(at, form, place, any(map(_has_effect, own)), has_macro))
    return uses if is_seen else [*uses, Use(None, Form.POINTER, declaration.place)]


def _form_of_tokens(file: File, position: int, rank: int, is_seen: bool) -> Form:
    """For a use that is not in the tree. If the tree was seen, this use was not compiled, and nothing can check it."""
    if is_seen:
        return Form.OPAQUE
    is_element = len(file.subscripts(position)) == rank
    before = {file.word(position - back) for back in (1, 2, 3)}
    return Form.OPAQUE if not is_element and before & {"sizeof", "decltype", "__typeof__"} else Form.POINTER


def _runs_along_first_row(file: File, position: int, rank: int) -> bool:
    """As in `tile[0][i]`, which is a common way to reach all rows."""
    subscripts = [file.spelling(tokens) for tokens in file.subscripts(position)[:rank]]
    return len(subscripts) > 1 and subscripts[-2] == "0" and not subscripts[-1].isdigit()


def _form(path: tuple[Node, ...], rank: int) -> Form:
    """Climb from the name, through its subscripts, to whatever takes the element."""
    parents = [node for node in reversed(path[:-1]) if node["kind"] != "ParenExpr"]
    for _ in range(rank):
        if parents[0].get("castKind") != "ArrayToPointerDecay":
            return Form.OPAQUE
        if parents[1]["kind"] != "ArraySubscriptExpr":
            return Form.POINTER
        element, parents = parents[1], parents[2:]
    return Form.ELEMENT if _stays_within(element, parents) else Form.POINTER


def _indices(path: tuple[Node, ...], rank: int) -> list[Node]:
    """The expressions in a name's subscripts, from left to right."""
    subscripts = [node for node in reversed(path) if node["kind"] == "ArraySubscriptExpr"]
    return [node["inner"][1] for node in subscripts[:rank]]


def _has_effect(node: Node) -> bool:
    """Whether an expression may change something, or have another value if it is evaluated again."""
    kind = node.get("kind", "")
    if kind in ("PseudoObjectExpr", "CXXMemberCallExpr") and _leftmost_name(node) in _INDEX_VARIABLES:
        return False
    if kind.endswith("CallExpr") and not _PURE.fullmatch(_callee(node)):
        return True
    writes = kind in ("CompoundAssignOperator", "AtomicExpr", "StmtExpr") or node.get("opcode") in ("++", "--", "=")
    is_volatile = "volatile" in node.get("type", {}).get("qualType", "")
    return writes or is_volatile or any(map(_has_effect, node.get("inner", ())))


def _leftmost_name(node: Node) -> str:
    while node.get("inner"):
        node = node["inner"][0]
    return str(node.get("referencedDecl", {}).get("name", ""))


def _stays_within(element: Node, parents: list[Node]) -> bool:
    node, *above = parents
    kind, cast = node["kind"], node.get("castKind")
    if cast in ("LValueToRValue", "ToVoid") or kind in ("CompoundStmt", "ForStmt", "IfStmt", "WhileStmt", "DoStmt"):
        return True
    if kind == "UnaryExprOrTypeTraitExpr":
        return True
    if kind == "UnaryOperator" and node["opcode"] == "&":
        call = next(parent for parent in above if parent["kind"] != "ImplicitCastExpr")
        return call["kind"] == "AtomicExpr" or (call["kind"] == "CallExpr" and bool(_ATOMIC.fullmatch(_callee(call))))
    if cast == "ArrayToPointerDecay":  # of a member
        return above[0]["kind"] == "ArraySubscriptExpr" and _stays_within(above[0], above[1:])
    if kind == "CXXConstructExpr":
        return _plain_type(node) == _plain_type(element)
    if kind in ("CXXOperatorCallExpr", "CXXMemberCallExpr", "CallExpr"):
        is_library = (kind == "CallExpr" and _callee(node) in _BY_REFERENCE) or _is_assignment_or_vector(node, element)
        return is_library and (node.get("valueCategory") == "prvalue" or _stays_within(node, above))
    is_implicit = kind == "ImplicitCastExpr" and cast in ("NoOp", "UncheckedDerivedToBase", "AddressSpaceConversion")
    if is_implicit or kind in (*_SAME_OBJECT, "BinaryOperator", "CompoundAssignOperator", "UnaryOperator"):
        is_value = node.get("valueCategory") == "prvalue" and kind.endswith("Operator")
        is_field = kind == "MemberExpr" and node.get("valueCategory") == "lvalue"
        return is_value or _stays_within(node if is_field else element, above)
    return False


def _callee(call: Node) -> str:
    node = call
    while node.get("inner") and node["kind"] not in ("DeclRefExpr", "MemberExpr"):
        node = node["inner"][0]
    return str(node.get("name") or node.get("referencedDecl", {}).get("name", ""))


def _is_assignment_or_vector(call: Node, element: Node) -> bool:
    """Whether it assigns a whole struct, or is one of the operators of HIP's vector types."""
    is_vector = re.search(r"HIP_vector|hip_impl::|^(u?(char|short|int|long)|float|double)[1-4]$", _plain_type(element))
    is_copy = _callee(call) == "operator=" and {_plain_type(operand) for operand in call["inner"][1:]} == {
        _plain_type(element)
    }
    return is_copy or (bool(is_vector) and _callee(call).startswith("operator"))


def _plain_type(node: Node) -> str:
    spelled = node["type"].get("desugaredQualType") or node["type"]["qualType"]
    return re.sub(r"\b(const|volatile|struct|class|__local|__generic|__private) ", "", spelled)


# Reading the tree


def _function_name(module: Module, variable: str) -> str:
    """The name to ask clang for: the variable's function, or the class template that holds it. Empty at file scope."""
    if module.language == "opencl":
        return variable.partition(".")[0]
    name = demangle(variable).replace("(anonymous namespace)", "")
    named = re.search(r"(\w+)[<(]", name) or re.search(r"(\w+)::\w+$", name)
    return named[1] if named and variable.startswith("_ZZ") else ""


@per_module
def _trees(module: Module, file: File, function: str) -> list[Node]:
    flags = ("-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={function}")
    trees = []
    for source in sources_with(module, frozenset([file])) if function else ():
        dump = device_output(source, flags, module.limits).decode(errors="replace")
        for text in re.split(r"(?m)^(?=\{$)", dump):  # the filter also lets through longer names
            if f'\n  "name": "{function}"' in text:
                trees.append(_with_files(text))
    return trees


def _with_files(text: str) -> Node:
    """Clang names a location's file only where it differs from the last one's. This names it everywhere."""
    last = ""

    def complete(node: Node) -> Node:
        nonlocal last
        if "offset" in node and "tokLen" in node:
            last = node.setdefault("file", last)
        return node

    return dict(json.JSONDecoder(object_hook=complete).raw_decode(text)[0])


def _paths(path: tuple[Node, ...]) -> Iterator[tuple[Node, ...]]:
    """Each node of a tree, after its ancestors."""
    pending = [path]
    while pending:
        path = pending.pop()
        yield path
        pending += [(*path, child) for child in path[-1].get("inner", ()) if "kind" in child]


def _offset(location: Node | None, file: File) -> int | None:
    """Where a token is spelled, if that is in this file."""
    location = (location or {}).get("spellingLoc", location) or {}
    name = location.get("file", "")
    if file.path is None:
        return location["offset"] - _CELL_HEADER if name == _STANDARD_INPUT else None
    return location["offset"] if name.rpartition("/")[2] == file.name else None
