"""Seeded random modules. They use typed pointers, which every LLVM from 12 to 22 reads.

Each access reads two bytes of a variable, reports them through @out, and overwrites them with values of its own, so
the modules also serve as programs to run.
"""

import random
import re
from itertools import count

TYPES = {
    "i8": 1, "i16": 2, "i32": 4, "i64": 8, "double": 8, "i128": 16, "half": 2, "i24": 4, "<3 x i32>": 16,
    "<2 x i8>": 2, "<4 x i64>": 32, "{ i8, i32 }": 8, "<{ i8, i32 }>": 5, "%pair": 16, "{ i8, i8, i8 }": 3,
    "i8 addrspace(3)*": 4,
}  # fmt: skip
NAMES = ["a", "B", "_z", "a10", "a2", '"with space"', '"q\\22@x"', "v.1", "m", "n", "zz", "Tile", '"\\C3\\A9"']
HEAD = """target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"
%pair = type { double, i8 }
@out = addrspace(1) global i8 0
declare void @outside()
declare void @llvm.trap()
declare void @llvm.amdgcn.s.barrier()"""  # noqa: E501
LDS = "i8 addrspace(3)*"
EVERYTHING = frozenset(
    {
        "recursion",
        "indirect",
        "asm",
        "external",
        "cast",
        "trap",
        "dynamic",
        "declarations",
        "dead",
        "alwaysinline",
        "constant",
    }
)


def module(seed, features=EVERYTHING):
    rng, serial = random.Random(seed), count(1)
    on = {feature for feature in sorted(features) if rng.random() < 0.45 or feature in ("branches", "allocas")}
    lines, variables = [HEAD], {}
    for name in rng.sample(NAMES, rng.randint(3, 11)):
        type = rng.choice(list(TYPES))
        size = TYPES[type]
        if rng.random() < 0.6:
            length = rng.choice([1, 2, 3, 5, 7, 16, 33])
            type, size = f"[{length} x {type}]", length * size
        align = f", align {rng.choice([1, 2, 4, 4, 8, 16, 32, 64])}" if rng.random() < 0.6 else ""
        shape = rng.random()
        if shape < 0.15 and "dynamic" in on:
            type, size = f"[0 x {rng.choice(['i8', 'i32', 'double'])}]", 0
            lines.append(f"@{name} = external addrspace(3) global {type}{align}")
        elif 0.15 <= shape < 0.25 and "declarations" in on:
            lines.append(f"@{name} = external addrspace(3) global {type}{align}")
        elif 0.25 <= shape < 0.3 and "gds" in on:
            lines.append(f"@{name} = internal addrspace(2) global i32 undef, align 4")
            type, size = None, 4
        else:
            kind = "constant" if shape > 0.95 and "constant" in on and "dynamic" not in on else "global"
            linkage = rng.choice(["internal ", "internal ", "", "linkonce_odr ", "weak ", "private "])
            lines.append(f"@{name} = {linkage}addrspace(3) {kind} {type} undef{align}")
        variables[name] = type, size

    def access(name):
        type, size = variables[name]
        if type is None:
            return [f"%t{next(serial)} = atomicrmw add i32 addrspace(2)* @{name}, i32 1 monotonic"]
        base = f"@{name}" if type == "i8" else f"bitcast ({type} addrspace(3)* @{name} to {LDS})"
        if "dead" in on and rng.random() < 0.15:
            return [f"%t{next(serial)} = load i8, {LDS} {base}"]
        code = []
        for offset in {0, max(size - 1, 0)}:
            pointer, n = f"{LDS} getelementptr (i8, {LDS} {base}, i32 {offset})", next(serial)
            if rng.random() < 0.25:
                pointer = f"{LDS} inttoptr (i32 add (i32 ptrtoint ({LDS} {base} to i32), i32 {offset}) to {LDS})"
            code += [
                f"%t{n} = load volatile i8, {pointer}",
                f"store volatile i8 %t{n}, i8 addrspace(1)* @out",
                f"store volatile i8 {n % 120 + 1}, {pointer}",
            ]
        return code

    helpers = [f"f{index}" for index in range(rng.randint(1, 6))]
    taken = rng.sample(helpers, min(len(helpers), 2)) if on & {"indirect", "asm", "external", "trap"} else []
    lines += [f"@address.{name} = addrspace(1) global void ()* @{name}" for name in taken]

    def body(callees, may_recurse):
        events = [access(name) for name in rng.choices(list(variables), k=rng.randint(0, 3))]
        events += [[f"call void @{callee}()"] for callee in rng.sample(callees, rng.randint(0, min(2, len(callees))))]
        targets, n = [name for name in taken if name in callees], next(serial)
        extras = {
            "indirect": [
                f"%p{n} = load volatile void ()*, void ()* addrspace(1)* @address.{rng.choice(targets)}",
                f"call void %p{n}()",
            ] if targets else [],
            "cast": [f"call void bitcast (void ()* @{rng.choice(callees)} to void (i32)*)(i32 1)"] if callees else [],
            "asm": ['call void asm sideeffect "; @a call @f0()", ""()'],
            "external": ["call void @outside()"],
            "trap": ["call void @llvm.trap()"],
            "recursion": [f"call void @{may_recurse}()"] if may_recurse else [],
        }  # fmt: skip
        events += [code for feature, code in extras.items() if feature in on and rng.random() < 0.2]
        events += [["call void @llvm.amdgcn.s.barrier()"]] * (rng.random() < 0.2)
        if "allocas" in on and rng.random() < 0.3:
            events.append([f"%s{n} = alloca i32, addrspace(5)", f"store volatile i32 0, i32 addrspace(5)* %s{n}"])
        rng.shuffle(events)
        if "branches" in on and len(events) > 1 and rng.random() < 0.6:
            half = len(events) // 2
            test = [
                "%v = load volatile i8, i8 addrspace(1)* @out",
                "%c = icmp eq i8 %v, 0",
                "br i1 %c, label %y, label %z",
            ]
            events = [test, ["y:"], *events[:half], ["br label %e", "z:"], *events[half:], ["br label %e", "e:"]]
        return "\n  ".join(["", *(line for event in events for line in event), "ret void\n}"])

    # clang's attributor says this of code that needs no kernel id, and a table makes it untrue.
    promise = ' "amdgpu-no-lds-kernel-id"' if seed % 2 == 0 else ""
    definitions, forced = [], "alwaysinline" in on or "gds" in on or "inlining" in features
    for index, name in enumerate(helpers):
        # Which members of a longer cycle get inlined is not modelled, so where there is inlining, cycles have length 1.
        back = name if forced else rng.choice(helpers[: index + 1])
        attribute = "alwaysinline" if "alwaysinline" in on and rng.random() < 0.3 else "noinline"
        linkage = rng.choice(["internal ", "internal ", ""])
        definitions.append(f"define {linkage}void @{name}() {attribute}{promise} {{{body(helpers[index + 1 :], back)}")
    for index in range(rng.randint(2, 5)):
        definitions.append(f"define amdgpu_kernel void @k{index}(){promise} {{{body(helpers, None)}")
    rng.shuffle(definitions)
    return "\n".join(lines + definitions) + "\n"


def contest(seed):
    """A module that gives hybrid hard choices. Function `use.v` alone touches variable `v`.

    The sets of kernels that reach the variables are few, so they are often equal, nested, or as large as each other.
    Sizes are few too, and neither the file's order nor the alignment follows the names.
    """
    rng = random.Random(seed)
    kernels = [f"k{index}" for index in range(rng.randint(4, 6))]
    width = rng.randint(2, len(kernels) - 1)
    audiences = [rng.sample(kernels, width) for _ in range(3)]
    audiences += [audience[1:] for audience in audiences[:2]]
    lengths = rng.sample([2, 6, 8, 20, 36], 2)
    lines = [HEAD]
    calls = {name: [] for name in kernels}
    for name in rng.sample(["a", "B", "_z", "a10", "a2", "m", "n", "zz", "Tile"], rng.randint(5, 8)):
        type = f"[{rng.choice(lengths)} x i8]"
        pointer = f"{LDS} getelementptr ({type}, {type} addrspace(3)* @{name}, i32 0, i32 1)"
        lines += [
            f"@{name} = internal addrspace(3) global {type} undef, align {rng.choice([1, 4, 16, 32])}",
            f"define void @use.{name}() noinline {{\n  store volatile i8 1, {pointer}\n  ret void\n}}",
        ]
        for caller in rng.choice(audiences):
            calls[caller].append(f"  call void @use.{name}()")
    for name in kernels:
        lines += [f"define amdgpu_kernel void @{name}() {{", *calls[name], "  ret void\n}"]
    return "\n".join(lines) + "\n"


# Each of these adds one kind of oddity to a random module. Only LLVM 22 is asked about them.


def _sometimes(rng, pattern, replacements, text):
    """Replace about half of the matches, each by one of the templates."""
    return re.sub(
        pattern, lambda match: match.expand(rng.choice(replacements)) if rng.random() < 0.5 else match[0], text
    )


def _helpers(text):
    return re.findall(r"define (?:internal )?void @(f\d)", text)


def _aliases(text, rng):
    for name in _helpers(text):
        text = _sometimes(
            rng, rf"(call void|global void \(\)\*) @{name}\b", [rf"\1 @near.{name}", rf"\1 @far.{name}"], text
        )
        for alias, target in [(f"near.{name}", name), (f"far.{name}", f"near.{name}")]:
            text += f"@{alias} = {rng.choice(['internal ', 'internal ', ''])}alias void (), void ()* @{target}\n"
    return text


def _call_site_attributes(text, rng):
    return _sometimes(rng, r"call void @f\d\(\)", [r"\g<0> noinline", r"\g<0> alwaysinline"], text)


def _constructors(text, rng):
    entry = "{ i32, void ()*, i8* }"
    for kind in rng.sample(["ctors", "dtors"], rng.randint(1, 2)):
        value = f"{{ i32 1, void ()* @{rng.choice(_helpers(text))}, i8* null }}"
        text += f"@llvm.global_{kind} = appending global [1 x {entry}] [{entry} {value}]\n"
    return text


def _held_addresses(text, rng):
    names = re.findall(r"(?m)^(@\S+) = .*addrspace\(3\) global .* undef", text)
    for number, name in enumerate(rng.sample(names, min(len(names), 2))):
        space, kind = rng.choice([(4, "constant"), (1, "global")])
        text += f"@holder{number} = addrspace({space}) {kind} ptr addrspace(3) {name}\n"
        use = (
            f"  %held{number} = load ptr addrspace(3), ptr addrspace({space}) @holder{number}\n"
            f"  store volatile i8 1, ptr addrspace(3) %held{number}\n"
        )
        text = _sometimes(rng, "  ret void", [use + r"\g<0>"], text)
    return text


def _numbered_names(text, rng):
    """Only one variable is unnamed, as LLVM leaves the order of several open. Its namesakes are quoted."""
    names = re.findall(r"(?m)^(@[\w.]+) = .*addrspace\(3\) global", text)
    rng.shuffle(names)
    renamed = dict(zip(names, ["@0", '@"0"', '@"1"'], strict=False)) | {"@f0": "@1"}
    return re.sub(r"@[\w.]+", lambda name: renamed.get(name[0], name[0]), text)


def _target_types(text, rng):
    barrier = 'target("amdgcn.named.barrier", 0)'
    type = rng.choice([f"{{ i8, {barrier} }}", f"{{ i32, [2 x {barrier}], i8 }}", f"[3 x {{ i64, {barrier} }}]"])
    text += f"@guarded = internal addrspace(3) global {type} poison\n"
    return _sometimes(rng, "  ret void", [r"  store volatile i8 1, ptr addrspace(3) @guarded\n\g<0>"], text)


ODDITIES = {
    "aliases": _aliases,
    "call-site attributes": _call_site_attributes,
    "constructors": _constructors,
    "held addresses": _held_addresses,
    "numbered names": _numbered_names,
    "target types": _target_types,
}


def odd_module(seed, oddities):
    rng = random.Random(seed)
    text = module(seed, {"indirect", "external", "dynamic", "alwaysinline", "inlining"})
    for name, add in ODDITIES.items():
        if name in oddities:
            text = add(text, rng)
    return text
