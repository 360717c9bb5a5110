"""From printed IR to a `Module`: the variables, and who uses and calls what."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..model import EarlyFeature, Function, KernelInfo, Kind, Module, Opaque, Role, Variable
from ..support.errors import Error
from ..support.labels import labels
from . import syntax
from .syntax import NAME, globals_in
from .types import NAMED_BARRIER, Type, Types

USED_LISTS = ("llvm.used", "llvm.compiler.used")
DEFINITION = re.compile(rf"@{NAME} = ((?:[\w()]+ )*?)(global|constant|alias|ifunc) (.*)")
# A source attribute that changes no code. ldsviz has clang add it wherever the source spells out a workgroup bound.
OWN_BOUND_MARK = "xray_never_instrument"
LARGEST = 2**32 - 1  # an LDS address has 32 bits

_WEAK = {"weak", "weak_odr", "linkonce", "linkonce_odr", "common", "available_externally"}
_INTERNAL = {"internal", "private"}
_DISCARDABLE = {*_INTERNAL, "linkonce", "linkonce_odr", "available_externally"}
_NO_INFO = KernelInfo()
_STRING = re.compile(r'"[^"]*"')
_SHADER = re.compile(r"amdgpu_(?:[vgpchel]s|cs_chain\w*)")


def scan(text: str, origin: str) -> Module:
    try:
        return _Scanner(text, origin).module()
    except RecursionError:
        raise Error("a type is nested too deeply to measure; flatten it", origin) from None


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
        has_own_bound='"function-instrument"="xray-never"' in attributes,  # OWN_BOUND_MARK
        wave_size=_number(r"\+wavefrontsize(32|64)", attributes),
        cu_mode="+cumode" in attributes,
        waves_per_eu=_pair("amdgpu-waves-per-eu", attributes),
        lds_size=_number(r'"amdgpu-lds-size"="(\d+)', attributes),
    )


@lru_cache(maxsize=1024)
def _flags(attributes: str) -> frozenset[str]:
    return frozenset(_STRING.sub("", attributes).split())


@lru_cache(maxsize=1024)
def _role(flags: frozenset[str]) -> Role:
    if "amdgpu_kernel" in flags or "spir_kernel" in flags:
        return Role.KERNEL
    return Role.SHADER if any(map(_SHADER.fullmatch, flags)) else Role.FUNCTION


def _is_barrier(layout: Type) -> bool:
    """LLVM looks only at the first member of each level."""
    while layout.element or layout.fields:
        layout = layout.element or layout.fields[0][1]
    return layout.text.startswith(NAMED_BARRIER)


class _Calls(NamedTuple):
    direct: dict[str, int]  # how often each name is called
    opaque: dict[Opaque, None]
    pointer_types: dict[str, None]


class _Scanner:
    def __init__(self, text: str, origin: str):
        self.text = text
        self.origin = origin
        self.pieces = syntax.pieces(text)
        self.types = Types(text)
        self.definitions = {name: m for name, line in self.pieces.globals.items() if (m := DEFINITION.match(line))}
        self.headers = self.pieces.headers
        self.intrinsics = {name for name in self.headers if name.startswith("llvm.")}
        declared = [name for name, header in self.headers.items() if header[1] == "declare"]
        self.calls_back = {name for name in declared if "nocallback" not in _flags(self.attributes(name))}
        self.inlining_groups = {
            number: _flags(group) for number, group in self.pieces.groups.items() if "inline" in group
        }
        self.has_debug_info = "!DISubprogram(" in self.pieces.metadata
        # What the scan finds.
        self.variables: dict[str, Variable] = {}
        self.taken: dict[str, None] = {}
        self.flat_addresses: list[tuple[str, str]] = []
        self.early_features: set[EarlyFeature] = set()
        self.targets: dict[str, str | Opaque] = {}  # by a call's text, as most calls come several times
        self.signatures: dict[str, str] = {}

    def module(self) -> Module:
        self.read_variables()
        self.read_initialisers()
        functions = {name: self.function(name) for name in self.headers if name not in self.intrinsics}
        unnamed = {name for name in (*self.headers, *self.variables) if name.isdigit()}
        if any(name.startswith(("llvm.is.constant", "llvm.objectsize")) for name in self.intrinsics):
            self.early_features.add(EarlyFeature.CONSTANT_TESTS)
        if "llvm.global_ctors" in self.definitions or "llvm.global_dtors" in self.definitions:
            self.early_features.add(EarlyFeature.CONSTRUCTORS)
        metadata = self.pieces.metadata
        is_instrumented = any("sanitize_address" in _flags(group) for group in self.pieces.groups.values())
        return Module(
            origin=self.origin,
            text=self.text,
            variables=self.variables,
            functions=functions,
            address_taken=tuple(n for n in self.taken if n in functions and functions[n].role is Role.FUNCTION),
            unnamed=frozenset(unnamed),
            flat_addresses=tuple(self.flat_addresses),
            other_globals=frozenset(self.definitions.keys() - self.variables.keys()),
            early_features=frozenset(self.early_features),
            sanitized=is_instrumented and '!"nosanitize_address"' in metadata,
            producer=self.producer(),
        )

    def producer(self) -> int | None:
        """Linking appends to the list, so the first entry is the program's own and not a library's."""
        first = re.search(r"!llvm.ident = !\{(!\d+)", self.pieces.metadata)
        return _number(rf'\n{first[1]} = !\{{!"[^"]*clang version (\d+)', self.pieces.metadata) if first else None

    @cached_property
    def tuples(self) -> dict[str, str]:
        return dict(re.findall(r"\n!(\d+) = !\{(i\d[^\n]*)", "\n" + self.pieces.metadata))

    def integers(self, attachment: str, line: str) -> list[int]:
        """The numbers in the metadata tuple that `line` attaches under a name."""
        node = re.search(rf"!{attachment} !(\d+)", line) if attachment in line else None
        return [int(number) for number in re.findall(r"i\d+ (-?\d+)", self.tuples.get(node[1], ""))] if node else []

    def read_variables(self) -> None:
        names = [name for name in self.definitions if self.is_lds(name)]
        label_of = labels(names)
        for number, name in enumerate(names):
            self.variables[name] = self.variable(name, label_of[name], number)

    def is_lds(self, name: str) -> bool:
        flags, keyword, rest = self.definitions[name].groups()
        if keyword != "alias":
            return "addrspace(3)" in flags or "addrspace(2)" in flags
        targets = [target for target in globals_in(rest) if target in self.definitions]
        return any("addrspace(3)" in self.definitions[target][1] for target in targets)

    def read_initialisers(self) -> None:
        for holder, definition in self.definitions.items():
            flags, keyword, value = definition.groups()
            if "@" not in value:
                continue
            if keyword == "alias" and holder not in self.variables and _flags(flags) & _INTERNAL:
                self.early_features.add(EarlyFeature.ALIASES)
            for named in dict.fromkeys(globals_in(value)):
                if named in self.variables and keyword != "alias":
                    variable = self.variables[named]
                    self.variables[named] = variable._replace(named_by=(*variable.named_by, holder))
                elif holder not in USED_LISTS:
                    self.taken[named] = None
            if not holder.startswith("llvm."):  # those are notes for the compiler, and never reach the GPU
                for cast in re.finditer(r"addrspacecast \(ptr addrspace\(3\) ", value):
                    inner = globals_in(value[cast.start() : syntax.closing(value, cast.start())])
                    self.flat_addresses += [(holder, named) for named in inner if named in self.variables]

    def variable(self, name: str, label: str, number: int) -> Variable:
        definition = self.definitions[name]
        flags = _flags(definition[1])
        spelled, rest = syntax.take_type(definition[3])
        rest = _STRING.sub("", rest)
        layout = self.types[spelled]
        kind = self.kind(definition[2], flags, layout)
        if layout.size > LARGEST:
            raise Error(
                f"{self.origin}: {label} has {layout.size} bytes, more than an LDS address of 32 bits can reach"
            )
        defined = not flags & {"external", "extern_weak"}
        explicit = _number(r", align (\d+)", rest)
        align = explicit or layout.align
        if not explicit and defined and not flags & _WEAK:  # DataLayout::getPreferredAlign
            align = max(align, 8 if layout.struct else 1, 16 if layout.size > 16 else 1)
        absolute = self.integers("absolute_symbol", rest)
        is_one_address = len(absolute) == 2 and absolute[1] == absolute[0] + 1
        return Variable(
            name=name,
            label=label,
            size=0 if kind is Kind.BARRIER else layout.size,
            align=align,
            abi_align=layout.align,
            type=spelled,
            kind=kind,
            number=number,
            explicit_align=bool(explicit),
            defined=defined,
            internal="internal" in flags,
            initialised=defined and kind is not Kind.ALIAS and not rest.startswith(("undef", "poison")),
            address=absolute[0] if is_one_address else None,
            ranged=bool(absolute) and not is_one_address,
            debug=_number(r"!dbg !(\d+)", rest) if "!dbg" in rest else None,
        )

    @staticmethod
    def kind(keyword: str, flags: frozenset[str], layout: Type) -> Kind:
        if keyword == "alias":
            return Kind.ALIAS
        if "addrspace(2)" in flags:
            return Kind.GDS
        if _is_barrier(layout):
            return Kind.BARRIER
        if layout.size == 0:
            return Kind.DYNAMIC
        return Kind.CONSTANT if keyword == "constant" else Kind.STATIC

    def attributes(self, function: str) -> str:
        header = self.headers[function]
        line = syntax.first_line(header.string)[header.end() :]
        group = syntax.GROUP.match(line)
        attributes = self.pieces.groups.get(group[1], "") if group else ""
        if '"' in line:  # the rewriter writes the frame's size beside the group
            attributes += "".join(re.findall(r' "amdgpu-lds-size"="\d+"', line))
        return attributes

    def function(self, name: str) -> Function:
        header = self.headers[name]
        text = header.string
        if header[1] == "declare":
            return Function(name, Role.EXTERNAL, text)
        flags = _flags(header[2])
        attributes = self.attributes(name)
        first_line = syntax.first_line(text)
        code = re.sub(r"\n    #dbg_[^\n]*", "", text) if self.has_debug_info else text
        if "@" in first_line[header.end() :]:  # a personality, prefix or prologue
            self.taken.update(dict.fromkeys(globals_in(first_line, header.end())))

        named = globals_in(code, len(first_line))
        calls = self.calls(code)
        others = [other for other in named if other not in self.variables]
        if len(others) > sum(calls.direct.values()):  # something is named other than as a callee
            mentions = Counter(others)
            self.taken.update((other, None) for other in mentions if mentions[other] > calls.direct.get(other, 0))
        mentioned = [other for other in dict.fromkeys(named) if other not in self.intrinsics]
        role = _role(flags)
        return Function(
            name=name,
            role=role,
            text=text,
            uses=tuple([other for other in mentioned if other in self.variables]),
            calls=tuple([callee for callee in calls.direct if callee not in self.intrinsics]),
            mentions=tuple(mentioned),
            opaque=tuple(calls.opaque),
            pointer_types=tuple(calls.pointer_types),
            intrinsics=tuple([callee for callee in calls.direct if callee in self.intrinsics]),
            calls_back=not self.calls_back.isdisjoint(calls.direct),
            internal=not flags.isdisjoint(_INTERNAL),
            discardable=not flags.isdisjoint(_DISCARDABLE),
            always_inline="alwaysinline" in _flags(attributes),
            unoptimised="optnone" in _flags(attributes),
            info=self.kernel_info(first_line, attributes) if role is Role.KERNEL else _NO_INFO,
        )

    def kernel_info(self, first_line: str, attributes: str) -> KernelInfo:
        info = _info(attributes)
        if arguments := first_line.count("ptr addrspace(3) "):
            info = info._replace(lds_arguments=arguments)
        if len(shape := self.integers("reqd_work_group_size", first_line)) == 3:
            info = info._replace(required_shape=(shape[0], shape[1], shape[2]))
        return info

    def calls(self, code: str) -> _Calls:
        calls = _Calls({}, {}, {})
        for rest in syntax.CALL.findall(code):
            target = self.targets.get(rest)
            if target is None:
                target = self.targets[rest] = self.target(rest)
            if not isinstance(target, Opaque):
                calls.direct[target] = calls.direct.get(target, 0) + 1
                continue
            calls.opaque[target] = None
            if target is Opaque.POINTER:
                calls.pointer_types[syntax.called_type(rest)] = None
        return calls

    def target(self, rest: str) -> str | Opaque:
        """The callee's name, or why there is none."""
        call = syntax.parse_call(rest)
        if call.sigil == "asm":
            return Opaque.ASSEMBLY
        if call.sigil == "%":
            return Opaque.POINTER
        if call.callee in self.intrinsics:
            return call.callee
        if not self.matches(call, rest):
            return Opaque.CAST
        if self.inlining_groups and "#" in rest:
            self.note_inlining(call.callee, rest)
        return call.callee

    def matches(self, call: syntax.Call, rest: str) -> bool:
        """Whether the callee is a function of the type that the call expects."""
        if call.callee not in self.headers:
            return False
        if call.callee not in self.signatures:
            self.signatures[call.callee] = syntax.declared_type(self.headers[call.callee])
        return self.signatures[call.callee] == syntax.called_type(rest, call)

    def note_inlining(self, callee: str, rest: str) -> None:
        """A call may overrule what its callee says about inlining."""
        at_call = self.inlining_groups.get(rest.rpartition(" #")[2].partition(",")[0].partition(" ")[0])
        if at_call and self.headers[callee][1] == "define":
            is_always_inlined = "alwaysinline" in _flags(self.attributes(callee))
            if "alwaysinline" in at_call and not is_always_inlined:
                self.early_features.add(EarlyFeature.ALWAYS_INLINE_CALLS)
            if "noinline" in at_call and is_always_inlined:
                self.early_features.add(EarlyFeature.NO_INLINE_CALLS)
