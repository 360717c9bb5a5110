"""From printed IR to a `Module`: the variables, and who uses and calls what."""

import re
from collections import Counter
from functools import lru_cache

from ..errors import Error
from ..kernels import KernelInfo
from ..labels import labels
from ..model import Function, Kind, Module, Opaque, Role, Variable
from . import syntax
from .syntax import NAME, globals_in
from .types import Types

USED_LISTS = ("llvm.used", "llvm.compiler.used")
DEFINITION = re.compile(rf"@{NAME} = ((?:[\w()]+ )*?)(global|constant|alias|ifunc) (.*)")

_WEAK = {"weak", "weak_odr", "linkonce", "linkonce_odr", "common", "available_externally"}
_DISCARDABLE = {"internal", "private", "linkonce", "linkonce_odr", "available_externally"}
_STRING = re.compile(r'"[^"]*"')
_SHADER = re.compile(r"\bamdgpu_(?:[vgpchel]s|cs_chain\w*)\b")
_ARRAY_ALLOCA = re.compile(r"alloca [\[%{<]")


def scan(text: str, origin: str) -> Module:
    try:
        return _Scanner(text).module(origin)
    except RecursionError:
        raise Error(f"{origin}: a type is nested too deeply to measure; flatten it") from None


def _number(pattern: str, text: str) -> int | None:
    match = re.search(pattern, text)
    return int(match[1]) if match else None


def _pair(name: str, attributes: str) -> tuple[int, int] | None:
    match = re.search(rf'"{name}"="(\d+), ?(\d+)"', attributes)
    return (int(match[1]), int(match[2])) if match else None


@lru_cache(maxsize=1024)
def _info(attributes: str) -> KernelInfo:
    target = re.search(r'"target-cpu"="([^"]+)"', attributes)
    return KernelInfo(
        target=target[1] if target else None,
        flat_size=_pair("amdgpu-flat-work-group-size", attributes),
        wave_size=_number(r"\+wavefrontsize(32|64)", attributes),
        cu_mode="+cumode" in attributes,
        waves_per_eu=_pair("amdgpu-waves-per-eu", attributes),
        lds_size=_number(r'"amdgpu-lds-size"="(\d+)', attributes),
    )


@lru_cache(maxsize=1024)
def _flags(attributes: str) -> frozenset[str]:
    return frozenset(_STRING.sub("", attributes).split())


class _Scanner:
    def __init__(self, text: str):
        self.text = text
        self.pieces = syntax.pieces(text)
        self.types = Types(text)
        self.variables: dict[str, Variable] = {}
        self.taken: dict[str, None] = {}
        self.aliases: dict[str, str] = {}
        self.flat_addresses: list[tuple[str, str]] = []
        self.signatures: dict[str, str] = {}
        self.tuples: dict[str, str] | None = None
        self.headers = {name: syntax.header(piece) for name, piece in self.pieces.functions.items()}
        self.intrinsics = {name for name in self.headers if name.startswith("llvm.")}
        self.calls_back = {
            name
            for name, header in self.headers.items()
            if header[1] == "declare" and "nocallback" not in _flags(self.attributes(header))
        }

    def module(self, origin: str) -> Module:
        self.read_globals()
        functions = {name: self.function(name) for name in self.headers if name not in self.intrinsics}
        taken = [name for name in self.taken if name in functions and functions[name].role is Role.FUNCTION]
        unnamed = {name for name, header in self.headers.items() if header[3].isdigit()}
        unnamed |= {name for name in self.variables if self.pieces.globals[name][1].isdigit()}
        flat = tuple(self.flat_addresses)
        return Module(
            origin, self.text, self.variables, functions, tuple(taken), frozenset(unnamed), flat, self.aliases
        )

    def integers(self, attachment: str, line: str) -> list[int]:
        """The numbers in the metadata tuple that `line` attaches under a name."""
        if attachment not in line or not (node := re.search(rf"!{attachment} !(\d+)", line)):
            return []
        if self.tuples is None:
            self.tuples = dict(re.findall(r"\n!(\d+) = !\{(i\d[^\n]*)", "\n" + self.pieces.metadata))
        return [int(number) for number in re.findall(r"i\d+ (-?\d+)", self.tuples.get(node[1], ""))]

    def read_globals(self) -> None:
        definitions = {name: match for name, line in self.pieces.globals.items() if (match := DEFINITION.match(line))}
        found = [
            name
            for name, match in definitions.items()
            if _flags(match[1]) & {"addrspace(2)", "addrspace(3)"}
            or (match[2] == "alias" and self.aliases_lds(match[3], definitions))
        ]
        names = labels(found)
        for number, name in enumerate(found):
            self.variables[name] = self.variable(name, names[name], number, definitions[name])
        for name, match in definitions.items():
            for named in dict.fromkeys(globals_in(match[3])) if "@" in match[3] else ():
                if named in self.variables and match[2] != "alias":
                    variable = self.variables[named]
                    self.variables[named] = variable._replace(named_by=(*variable.named_by, name))
                elif match[2] == "alias" and _flags(match[1]) & {"internal", "private"}:
                    self.aliases[name] = named
                elif name not in USED_LISTS:
                    self.taken[named] = None
            if name not in USED_LISTS and "@" in match[3]:
                for cast in re.finditer(r"addrspacecast \(ptr addrspace\(3\) ", match[3]):
                    inner = globals_in(match[3][cast.start() : syntax.closing(match[3], cast.start())])
                    self.flat_addresses += [(name, named) for named in inner if named in self.variables]

    @staticmethod
    def aliases_lds(rest: str, definitions: dict[str, re.Match[str]]) -> bool:
        return any("addrspace(3)" in definitions[name][1] for name in globals_in(rest) if name in definitions)

    def variable(self, name: str, label: str, number: int, definition: re.Match[str]) -> Variable:
        flags = _flags(definition[1])
        spelled, rest = syntax.take_type(definition[3])
        layout = self.types[spelled]
        rest = _STRING.sub("", rest)
        defined = not flags & {"external", "extern_weak"}
        explicit = _number(r", align (\d+)", rest)
        align = explicit or layout.align
        if not explicit and defined and not flags & _WEAK:  # DataLayout::getPreferredAlign
            align = max(align, 8 if layout.struct else 1, 16 if layout.size > 16 else 1)
        if definition[2] == "alias":
            kind = Kind.ALIAS
        elif "addrspace(2)" in flags:
            kind = Kind.GDS
        elif self.is_barrier(spelled):
            kind = Kind.BARRIER
        elif layout.size == 0:
            kind = Kind.DYNAMIC
        else:
            kind = Kind.CONSTANT if definition[2] == "constant" else Kind.STATIC
        address = self.integers("absolute_symbol", rest)
        return Variable(
            name, label, layout.size, align, layout.align, spelled, kind, number,
            explicit_align=bool(explicit),
            defined=defined,
            internal="internal" in flags,
            initialised=defined and kind is not Kind.ALIAS and not rest.startswith(("undef", "poison")),
            address=address[0] if address else None,
            debug=_number(r"!dbg !(\d+)", rest),
        )  # fmt: skip

    def is_barrier(self, spelled: str) -> bool:
        layout = self.types[spelled]
        while layout.element or layout.fields:
            layout = layout.element or layout.fields[0][1]
        return "amdgcn.named.barrier" in layout.text

    def attributes(self, header: re.Match[str]) -> str:
        line = header.string[header.end() : header.string.find("\n") if header[1] == "define" else None]
        group = syntax.GROUP.match(line)  # the rewriter writes the frame's size beside the group
        attributes = self.pieces.groups.get(group[1], "") if group else ""
        return attributes + "".join(re.findall(r' "amdgpu-lds-size"="\d+"', line)) if '"' in line else attributes

    def function(self, name: str) -> Function:
        header = self.headers[name]
        text, flags = header.string, _flags(header[2])
        if header[1] == "declare":
            return Function(name, Role.EXTERNAL, text)
        first = text[: text.index("\n")]
        code = re.sub(r"\n    #dbg_[^\n]*", "", text) if text.find("#", len(first)) > 0 else text
        attributes, info, role = self.attributes(header), KernelInfo(), Role.FUNCTION
        if flags & {"amdgpu_kernel", "spir_kernel"}:
            role, info = Role.KERNEL, _info(attributes)
            required = self.integers("reqd_work_group_size", first)
            arguments = first.count("ptr addrspace(3) ")
            if arguments or required:
                shape = (required[0], required[1], required[2]) if len(required) == 3 else None
                info = info._replace(required_shape=shape, lds_arguments=arguments)
        elif _SHADER.search(header[2]):
            role = Role.SHADER

        named = globals_in(code, len(first))
        called, opaque, pointer_types = self.calls(code)
        others = [n for n in named if n not in self.variables]
        if len(others) > sum(called.values()):  # some function is named other than as a callee
            self.taken.update(
                (self.aliases.get(n, n), None) for n, times in Counter(others).items() if times > called.get(n, 0)
            )
        if self.aliases:
            named, called = [self.aliases.get(n, n) for n in named], {self.aliases.get(n, n): 0 for n in called}
        mentions = [n for n in dict.fromkeys(named) if n not in self.intrinsics]
        return Function(
            name, role, text,
            uses=tuple([n for n in mentions if n in self.variables]),
            calls=tuple([n for n in called if n not in self.intrinsics]),
            mentions=tuple(mentions),
            opaque=tuple(opaque),
            pointer_types=tuple(pointer_types),
            intrinsics=tuple([n for n in called if n in self.intrinsics]),
            calls_back=not self.calls_back.isdisjoint(called),
            internal=bool(flags & {"internal", "private"}),
            discardable=bool(flags & _DISCARDABLE),
            always_inline="alwaysinline" in _flags(attributes),
            private_arrays=(
                role is Role.KERNEL and bool(_ARRAY_ALLOCA.search(code)) and "optnone" not in _flags(attributes)
            ),
            info=info,
        )  # fmt: skip

    def calls(self, code: str) -> tuple[dict[str, int], dict[Opaque, None], dict[str, None]]:
        """How often each name is called directly, the kinds of opaque call, and the types called through pointers."""
        called: dict[str, int] = {}
        opaque: dict[Opaque, None] = {}
        pointer_types: dict[str, None] = {}
        for rest in syntax.calls_in(code):
            call = syntax.parse_call(rest)
            if call.sigil == "asm":
                opaque[Opaque.ASSEMBLY] = None
            elif call.sigil == "%":
                opaque[Opaque.POINTER] = None
                pointer_types[syntax.called_type(rest, call)] = None
            elif call.callee in self.intrinsics or self.matches(call, rest):
                called[call.callee] = called.get(call.callee, 0) + 1
            else:
                opaque[Opaque.CAST] = None
        return called, opaque, pointer_types

    def matches(self, call: syntax.Call, rest: str) -> bool:
        """Whether the callee is a function of the type that the call expects."""
        callee = self.aliases.get(call.callee, call.callee)
        if callee not in self.headers:
            return False
        if callee not in self.signatures:
            self.signatures[callee] = syntax.function_type(self.pieces.functions[callee])
        return self.signatures[callee] == syntax.called_type(rest, call)
