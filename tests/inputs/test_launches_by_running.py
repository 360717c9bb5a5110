"""Launches as they are read, against those that the program makes when it runs on a runtime that only records them."""

import random
import subprocess
from typing import NamedTuple

import oracle
import pytest
from artifacts import HIP, clang
from conftest import sweep

from ldsviz.inputs import source

RUNTIME = r"""
#include <stdio.h>
typedef struct { unsigned x, y, z; } dim3;
static struct { dim3 grid, group; size_t lds; } stack[64];
static struct { const void *handle; const char *name; } kernels[256];
static int depth, count;
void *__hipRegisterFatBinary(void *binary) { return binary; }
void __hipUnregisterFatBinary(void *binary) {}
int __hipRegisterFunction(void *binary, const void *handle, const char *name) {
  kernels[count].handle = handle; kernels[count++].name = name; return 0;
}
int __hipPushCallConfiguration(dim3 grid, dim3 group, size_t lds, void *stream) {
  stack[depth].grid = grid; stack[depth].group = group; stack[depth++].lds = lds; return 0;
}
int __hipPopCallConfiguration(dim3 *grid, dim3 *group, size_t *lds, void **stream) {
  *grid = stack[--depth].grid; *group = stack[depth].group; *lds = stack[depth].lds; *stream = 0; return 0;
}
int hipLaunchKernel(const void *handle, dim3 grid, dim3 group, void **arguments, size_t lds, void *stream) {
  for (int i = 0; i < count; i++)
    if (kernels[i].handle == handle)
      printf("%s %u %u %u %zu %d\n", kernels[i].name, group.x, group.y, group.z, lds, *(int *)arguments[0]);
  return 0;
}
int opaque(int n) { return n; }
void library(const void *handle, size_t lds) {
  int argument = 5; void *arguments[] = {&argument};
  hipLaunchKernel(handle, (dim3){1, 1, 1}, (dim3){32, 1, 1}, arguments, lds, 0);
}
"""
PRELUDE = """#include <hip/hip_runtime.h>
#define OUTLINED __attribute__((noinline))
typedef void (*Kernel)(int);
extern "C" { int opaque(int); void library(Kernel, size_t); }
"""


class Made(NamedTuple):
    kernel: str
    workgroup: tuple[int, int, int]
    dynamic_lds: int
    argument: int


def kernels(names):
    return "".join(f'extern "C" __global__ void {name}(int) {{}}\n' for name in names)


def made_and_read(code, folder, runs=1):
    """The launches of runs with 0, 1, ... words on the command line, and the launch sites of each kernel."""
    (path := folder / "program.hip").write_text(PRELUDE + code)
    (folder / "runtime.c").write_text(RUNTIME)
    clang(
        *HIP,
        "-O0",
        "-fno-exceptions",
        "--cuda-host-only",
        "-fhip-new-launch-api",
        "-cuid=a",
        "-c",
        path,
        "-o",
        folder / "host.o",
    )
    no_gpu_code = ["-no-pie", "-Wl,--unresolved-symbols=ignore-in-object-files"]
    clang(folder / "host.o", folder / "runtime.c", *no_gpu_code, "-o", folder / "program")
    made = set()
    for words in range(runs):
        run = subprocess.run([folder / "program", *"x" * words], capture_output=True, text=True, check=True)
        for name, *numbers in map(str.split, run.stdout.splitlines()):
            x, y, z, lds, argument = map(int, numbers)
            made.add(Made(name, (x, y, z), lds, argument))
    return made, source.compile(path, "hip", "gfx90a", clang=oracle.program("clang-22"), rocm="none").launches


def as_read(kernel, site):
    return Made(kernel, site.workgroup, site.dynamic_lds, *site.arguments or [None])


def test_every_operator_gives_what_the_host_computes(tmp_path):
    """Each wrapper stays a call and has two callers, so that it is ldsviz that does the arithmetic and not clang."""
    sizes = ["a + b", "a - b", "a * b", "a & b", "a | b", "a ^ b", "a << b", "a >> b", "a / b", "a % b"]
    sizes += ["a < b ? a : b", "a > b ? a : b", "(unsigned char)(a * 7)", "(long)(int)(b - a) + 9000"]
    sizes += ["(int)(b - a) < (int)b ? 9000 + (b - a) : 9000 + b"]
    names = [f"k{number}" for number in range(len(sizes))]
    code = kernels(names)
    for name, size in zip(names, sizes, strict=True):
        code += f"OUTLINED void run_{name}(unsigned a, unsigned b) {{ {name}<<<1, 64, ({size})>>>(b - a); }}\n"
    calls = " ".join(f"run_{name}(1003, 6); run_{name}(77, 5);" for name in names)
    made, read = made_and_read(f"{code}int main() {{ {calls} }}", tmp_path)
    assert len(made) == 2 * len(sizes)
    assert {as_read(kernel, site) for kernel, sites in read.items() for site in sites} == made


class RandomProgram:
    """Host code that reaches its kernels and its sizes in every way that we could think of."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = []
        self.definitions = []

    def text(self):
        body = "\n".join(self.statement(2) for _ in range(12))
        return kernels(self.names) + "\n".join(self.definitions) + f"\nint main(int n, char **) {{\n{body}\n}}"

    def define(self, definition):
        name = f"d{len(self.definitions)}"
        self.definitions.append(definition.replace("NAME", name))
        return name

    def pick(self, *makers):
        return self.random.choice(makers)()

    def condition(self):
        return self.random.choice(["n > 2", "n & 1", "opaque(n) == 2", "n < 2"])

    def name(self):
        """Mostly a fresh kernel, so that one unknown launch cannot cover for many."""
        if not self.names or self.random.random() < 0.8:
            self.names.append(f"k{len(self.names)}")
            return self.names[-1]
        return self.random.choice(self.names)

    def number(self, most):
        def constant():
            return str(self.random.randint(2, most))

        return self.pick(
            constant,
            constant,
            constant,
            lambda: f"({self.condition()} ? {constant()} : {constant()})",
            lambda: f"({self.condition()} ? {constant()} : opaque(n) + 1)",
            lambda: "(n * 3 > 7 ? 7 : n * 3)",
        )

    def kernel(self):
        return self.pick(
            self.name,
            self.name,
            self.name,
            lambda: f"({self.condition()} ? {self.name()} : {self.name()})",
            lambda: self.define(f"Kernel NAME[] = {{{self.name()}, {self.name()}}};") + "[n & 1]",
            lambda: (
                self.define(f"OUTLINED Kernel NAME(int n) {{ return n > 1 ? {self.name()} : {self.name()}; }}") + "(n)"
            ),
        )

    def argument(self, depth):
        if not depth or self.random.random() < 0.6:
            return self.number(99)
        inner = self.statement(depth - 1)
        return self.pick(
            lambda: self.define(f"static inline int NAME(int n) {{ {inner} return 4; }}") + "(n)",
            lambda: f"({self.define(f'void NAME_f(int n) {{ {inner} }} void (*NAME)(int) = NAME_f;')}(n), 3)",
        )

    def launch(self, depth):
        kernel, lds = self.kernel(), self.number(60000)
        group = self.pick(lambda: self.number(1024), lambda: f"dim3({self.number(32)}, {self.number(32)})")
        argument = self.argument(depth)
        wrapper = "void NAME(Kernel k, dim3 group, int lds, int a) { k<<<1, group, lds>>>(a); }"
        manner = self.random.choice(["", "static ", "OUTLINED ", "static OUTLINED "])
        direct = f"{kernel}<<<1, {group}, {lds}>>>({argument});"
        return self.pick(
            lambda: direct,
            lambda: direct,
            lambda: direct,
            lambda: f"{self.define(manner + wrapper)}({kernel}, {group}, {lds}, {argument});",
            lambda: (
                f"{{ int a = {argument}; void *all[] = {{&a}}; "
                f"hipLaunchKernel((void *){kernel}, 1, {group}, all, {lds}); }}"
            ),
            lambda: (
                f"{self.define('Kernel NAME;')} = {kernel}; opaque(0); d{len(self.definitions) - 1}<<<1, 8, {lds}>>>(1);"
            ),
            lambda: f"library({kernel}, {lds});",
        )

    def statement(self, depth):
        if not depth or self.random.random() < 0.6:
            return self.launch(depth)
        first = self.statement(depth - 1)
        return self.pick(
            lambda: f"if ({self.condition()}) {{ {first} }} else {{ {self.statement(depth - 1)} }}",
            lambda: f"for (int i = 64; i <= 64 * n; i *= 2) {{ {first} {self.name()}<<<1, i, i * 4>>>(i); }}",
            lambda: f"{{ {self.define('struct NAME { ~NAME() { opaque(1); } };')} guard; {first} }}",
            lambda: f"[=] {{ {first} }}();",
        )


@pytest.mark.parametrize("seed", sweep(range(5), 1))
def test_each_launch_that_happens_is_reported_or_covered_by_an_unknown(seed, tmp_path):
    made, read = made_and_read(RandomProgram(seed).text(), tmp_path, runs=4)
    exact = 0
    for launch in made:
        sites = [as_read(launch.kernel, site) for site in read.get(launch.kernel, ())]
        assert any(all(told in (None, real) for told, real in zip(site, launch, strict=True)) for site in sites), launch
        exact += any(site.dynamic_lds == launch.dynamic_lds for site in sites)
    assert exact, "calling everything unknown is no answer"
