"""Generated modules for the benchmark."""

import random
from math import isqrt

HEAD = 'target triple = "amdgcn-amd-amdhsa"\n'
TYPES = ["i8", "i16", "i32", "float", "double", "<4 x float>"]


def _variable(number: int, rng: random.Random) -> str:
    return f"@v{number} = internal addrspace(3) global [{rng.randint(1, 60)} x {rng.choice(TYPES)}] poison\n"


def _function(name: str, variables: list[int], callees: list[str], work: int, kernel: bool = False) -> str:
    lines = [f"define {'amdgpu_kernel' if kernel else 'internal'} void @{name}(ptr addrspace(1) %out, i32 %x0) #0 {{"]
    for n in range(work):
        lines += [
            f"  %p{n} = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %x{n}",
            f"  %l{n} = load i32, ptr addrspace(1) %p{n}, align 4",
            f"  %x{n + 1} = {'add' if n % 2 else 'xor'} i32 %l{n}, %x{n}",
        ]
    for n, number in enumerate(variables):
        lines += [
            f"  %s{n} = getelementptr i8, ptr addrspace(3) @v{number}, i32 %x{work}",
            f"  store i8 {n}, ptr addrspace(3) %s{n}, align 1",
        ]
    lines += [f"  call void {callee}(ptr addrspace(1) %out, i32 %x{work})" for callee in callees]
    return "\n".join([*lines, "  ret void\n}\n"])


def _finish(parts: list[str]) -> str:
    return "".join([HEAD, *parts, 'attributes #0 = { noinline "amdgpu-flat-work-group-size"="1,256" }\n'])


def library(kernels: int) -> str:
    """For each kernel, two functions and one and a half variables, in 9 KB. Calls go down three layers of helpers."""
    rng = random.Random(kernels)
    parts = [_variable(number, rng) for number in range(kernels * 3 // 2)]
    layers = [range(kernels), range(kernels, kernels * 8 // 5), range(kernels * 8 // 5, kernels * 2)]
    for layer, below in zip(layers, [*layers[1:], range(0)], strict=True):
        for n in layer:
            callees = [f"@f{callee}" for callee in rng.sample(below, rng.randint(0, 2) if below else 0)]
            parts.append(_function(f"f{n}", [n // 2] * (n % 2), callees, 19))
    for n in range(kernels):
        callees = [f"@f{n}", f"@f{rng.choice(layers[0])}"]
        parts.append(_function(f"k{n}", [kernels + n // 2], callees, 19, kernel=True))
    return _finish(parts)


def chain(length: int, closed: bool = False) -> str:
    """Two kernels enter a chain of functions with a variable each. With `closed`, the last calls the first."""
    rng = random.Random(length)
    parts = [_variable(number, rng) for number in range(length)]
    for n in range(length):
        parts.append(_function(f"f{n}", [n], [f"@f{(n + 1) % length}"] * (closed or n + 1 < length), 4))
    return _finish([*parts, *(_function(f"k{n}", [], [f"@f{n}"], 4, kernel=True) for n in range(2))])


def address_taken(count: int) -> str:
    """A table of `count` functions, each with a variable, and a tenth as many kernels that call through it."""
    rng = random.Random(count)
    parts = [_variable(number, rng) for number in range(count)]
    parts.append(f"@table = addrspace(1) global [{count} x ptr] [{', '.join(f'ptr @f{n}' for n in range(count))}]\n")
    parts += [_function(f"f{n}", [n], [], 4) for n in range(count)]
    load = "  %target = load ptr, ptr addrspace(1) %out\n  call"
    return _finish(
        [*parts, *(_function(f"k{n}", [], ["%target"], 4, True).replace("  call", load) for n in range(count // 10))]
    )


def all_reach_all(pairs: int) -> str:
    """The same, with about `pairs` pairs of a kernel and a variable that it reaches."""
    return address_taken(isqrt(10 * pairs))


def phases(accesses: int) -> str:
    """One kernel whose lanes store and load in turn, with a barrier after every tenth access and eight tiles."""
    parts = [f"@t{n} = internal addrspace(3) global [1024 x i32] poison\n" for n in range(8)]
    parts += ["declare i32 @llvm.amdgcn.workitem.id.x()\n", "declare void @llvm.amdgcn.s.barrier()\n"]
    lines = ["define amdgpu_kernel void @k() #0 {", "  %lane = call i32 @llvm.amdgcn.workitem.id.x()"]
    for n in range(accesses):
        is_store = n // 10 % 2 == 0
        lines += [
            f"  %i{n} = mul i32 %lane, {n % 4 + 1}",
            f"  %p{n} = getelementptr i32, ptr addrspace(3) @t{n * 8 // accesses}, i32 %i{n}",
            f"  store volatile i32 {n}, ptr addrspace(3) %p{n}"
            if is_store
            else f"  %v{n} = load volatile i32, ptr addrspace(3) %p{n}",
        ]
        if n % 10 == 9:
            lines.append("  call void @llvm.amdgcn.s.barrier()")
    return _finish([*parts, "\n".join([*lines, "  ret void\n}\n"])])
