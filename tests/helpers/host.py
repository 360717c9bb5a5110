"""Runs one workgroup of a HIP kernel on the host, to show what its source means. It shares no code with the package.

Each thread is a coroutine that runs until `__syncthreads()`, and `__shared__` is `static`. Clang's instrumentation for
ThreadSanitizer reports every load and store to the hooks below, which keep the books that a GPU does not. The source
is not optimised, so its accesses stand as they were written.

The lanes of a wave do not run in step here, so a kernel that relies on that, or on shuffles, cannot be run.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import oracle

ROOM = 2**18  # around each variable, so that a stray access lands in no other

HIP_RUNTIME = r"""
#pragma once
#include <math.h>
#include <stdint.h>
#include <string.h>
#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static __attribute__((section("lds"), aligned(ROOM)))
struct dim3 { unsigned x, y, z; dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {} };
extern dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = WAVE_SIZE;
#define VECTORS(T, name) \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
  struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; }; \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
VECTORS(float, float) VECTORS(int, int) VECTORS(unsigned, uint) VECTORS(double, double)
template <class A, class B> auto min(A a, B b) { return a < b ? a : b; }
template <class A, class B> auto max(A a, B b) { return a > b ? a : b; }
void __syncthreads();
void host_atomic(void *address, unsigned long size);
#define ATOMIC(name, result) template <class T, class U> \
  __attribute__((no_sanitize("thread"), noinline)) T host_##name(T *address, U operand) { \
    T old = *address, value = operand; *address = result; return old; } \
  template <class T, class U> __attribute__((always_inline, nodebug)) T name(T *address, U operand) { \
    host_atomic((void *)address, sizeof(T)); return host_##name(address, operand); }
ATOMIC(atomicAdd, old + value) ATOMIC(atomicMax, max(old, value)) ATOMIC(atomicMin, min(old, value))
ATOMIC(atomicOr, old | value) ATOMIC(atomicExch, value)
struct Buffer { void *bytes; template <class T> operator T *() { return (T *)bytes; } };
extern Buffer host_buffers[];
"""

# It prints "touched ADDRESS SIZE CODE" for each distinct access, and "race ADDRESS CODE CODE" for each racing pair.
RUNNER = r"""
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include "hip/hip_runtime.h"
dim3 threadIdx, blockIdx(0, 0, 0), blockDim, gridDim;
Buffer host_buffers[64];
void host_kernel(int number);
extern char __start_lds[], __stop_lds[];

enum Kind { READ, WRITE, UPDATE };
struct Touch { void *code; Kind kind; unsigned waves; int interval; Touch *next; };
static Touch **touches;  // for each byte, each instruction that has touched it
static ucontext_t scheduler, contexts[1024];
static bool ended[1024];
static int thread, interval, kernel;

static void touch(const void *address, unsigned long size, Kind kind, void *code) {
  char *first = (char *)address;
  if (first < __start_lds || first + size > __stop_lds) return;
  unsigned wave = 1u << thread / warpSize;
  for (char *byte = first; byte < first + size; byte++) {
    Touch *&list = touches[byte - __start_lds], *own = nullptr;
    for (Touch *other = list; other; other = other->next) {
      if (other->code == code && other->kind == kind) own = other;
      bool clash = other->kind != kind || kind == WRITE;
      if (clash && other->interval == interval && other->waves & ~wave) printf("race %p %p %p\n", byte, other->code, code);
    }
    if (!own) own = list = new Touch{code, kind, 0, -1, list};
    if (own->interval < 0 && byte == first) printf("touched %p %lx %p\n", first, size, code);
    own->waves = (own->interval == interval ? own->waves : 0) | wave;
    own->interval = interval;
  }
}

#define CALLER ((char *)__builtin_return_address(0) - 1)
#define HOOK(name, size, kind) extern "C" void __tsan_##name##size(void *address) { touch(address, size, kind, CALLER); }
#define HOOKS(size) HOOK(read, size, READ) HOOK(write, size, WRITE) \
  HOOK(unaligned_read, size, READ) HOOK(unaligned_write, size, WRITE)
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)
#define COPY(name) extern "C" void *__tsan_##name(void *to, void *from, size_t size) { \
  touch(from, size, READ, CALLER); touch(to, size, WRITE, CALLER); return memmove(to, from, size); }
COPY(memcpy) COPY(memmove)
extern "C" void *__tsan_memset(void *to, int byte, size_t size) { touch(to, size, WRITE, CALLER); return memset(to, byte, size); }
extern "C" void __tsan_init() {}
void host_atomic(void *address, unsigned long size) { touch(address, size, UPDATE, CALLER); }
void __syncthreads() { swapcontext(&contexts[thread], &scheduler); }
static void work_item() { host_kernel(kernel); ended[thread] = true; }

int main(int count, char **words) {  // kernel, x, y, z, whether the last wave goes first, and a file for each buffer
  kernel = atoi(words[1]);
  blockDim = dim3(atoi(words[2]), atoi(words[3]), atoi(words[4]));
  int threads = blockDim.x * blockDim.y * blockDim.z, waves = (threads + warpSize - 1) / warpSize;
  for (int word = 6; word < count; word++) {
    int file = open(words[word], O_RDWR);
    host_buffers[word - 6].bytes = mmap(0, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  touches = (Touch **)calloc(__stop_lds - __start_lds, sizeof *touches);
  for (thread = 0; thread < threads; thread++) {
    getcontext(&contexts[thread]);
    contexts[thread].uc_stack = {malloc(1 << 17), 0, 1 << 17};
    contexts[thread].uc_link = &scheduler;
    makecontext(&contexts[thread], work_item, 0);
  }
  for (bool running = true; running; interval++) {
    running = false;
    for (int turn = 0; turn < waves * warpSize; turn++) {
      int wave = atoi(words[5]) ? waves - 1 - turn / warpSize : turn / warpSize;
      thread = wave * warpSize + turn % warpSize;
      if (thread >= threads || ended[thread]) continue;
      threadIdx = dim3(thread % blockDim.x, thread / blockDim.x % blockDim.y, thread / blockDim.x / blockDim.y);
      swapcontext(&scheduler, &contexts[thread]);
      running = true;
    }
  }
}
"""


class Outcome(NamedTuple):
    outputs: list  # each array among the arguments, as the kernel left it
    out_of_bounds: set  # of (variable, line)
    races: set  # of (variable, line, line), the lower line first: two waves touch one byte between two barriers


def run(source, kernel, arguments, threads=256, **options):
    """Run `kernel`, such as "k" or "k<4>". Each argument is a numpy array, which is copied, or a number."""
    return run_each(source, [kernel], arguments, threads, **options)[0]


def run_each(source, kernels, arguments, threads=256, *, wave_size=64, dynamic_lds=0, last_wave_first=False, flags=()):
    """Compile once, and run each of several kernels afresh. `threads` is a number or a shape."""
    arrays = [argument for argument in arguments if isinstance(argument, np.ndarray)]
    shape = (*np.atleast_1d(threads), 1, 1)[:3]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        text = _for_the_host(source, dynamic_lds) + _dispatcher(kernels, arguments)
        program = _build(folder, text, [f"-DROOM={ROOM}", f"-DWAVE_SIZE={wave_size}", *flags])
        variables = _variables(program)
        files = [folder / f"buffer{number}" for number in range(len(arrays))]
        results = []
        for number in range(len(kernels)):
            for array, file in zip(arrays, files, strict=True):
                array.tofile(file)
            log = _output(program, number, *shape, int(last_wave_first), *files)
            outputs = [np.fromfile(f, array.dtype).reshape(array.shape) for array, f in zip(arrays, files, strict=True)]
            results.append((outputs, *_findings(log, variables)))
        codes = {code for _, strays, races in results for _, *listed in strays | races for code in listed}
        lines = _lines(program, sorted(codes))

    def with_lines(findings):
        return {(variable, *sorted(lines[code] for code in listed)) for variable, *listed in findings}

    return [Outcome(outputs, with_lines(strays), with_lines(races)) for outputs, strays, races in results]


def _output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, timeout=120)
    assert done.returncode == 0, f"{command[0]} gave {done.returncode}\n{done.stderr}"
    return done.stdout


def _for_the_host(source, dynamic_lds):
    """The same lines, without launches, and with dynamic LDS as an array of the size that the launch gives."""
    source = re.sub(r"<<<.*>>>", "", source)
    source = re.sub(r"extern __shared__ (.*?)(\w+)\[\]", rf"__shared__ \1\2[{dynamic_lds} / sizeof(\1)]", source)
    return f'#include "hip/hip_runtime.h"\n#define main unused_main\n#line 1\n{source}\n'


def _dispatcher(kernels, arguments):
    buffers = iter(range(len(arguments)))
    spelled = (f"host_buffers[{next(buffers)}]" if isinstance(each, np.ndarray) else str(each) for each in arguments)
    listed = ", ".join(spelled)
    calls = "".join(f"if (number == {number}) {kernel}({listed});\n" for number, kernel in enumerate(kernels))
    return f"void host_kernel(int number) {{\n{calls}}}\n"


def _build(folder, text, flags):
    (folder / "hip").mkdir()
    (folder / "hip" / "hip_runtime.h").write_text(HIP_RUNTIME)
    (folder / "kernel.cpp").write_text(text)
    (folder / "runner.cpp").write_text(RUNNER)
    for end in ("before", "after"):  # room at both ends of the section
        (folder / f"{end}.cpp").write_text(f'__attribute__((section("lds"), aligned(ROOM))) char host_{end}[1];')
    clang = [oracle.program("clang++-22"), "-w", "-fno-pic", f"-I{folder}", *flags]
    hooks = [
        "-fsanitize=thread",
        "-mllvm=-tsan-instrument-read-before-write",
        "-mllvm=-tsan-instrument-func-entry-exit=0",
    ]
    _output(*clang, *hooks, "-gline-tables-only", "-c", folder / "kernel.cpp", "-o", folder / "kernel.o")
    sources = [folder / name for name in ("before.cpp", "kernel.o", "after.cpp", "runner.cpp")]
    _output(*clang, "-no-pie", *sources, "-o", folder / "program")
    return folder / "program"


def _variables(program):
    """The address, size and plain name of each `__shared__` variable."""
    table = _output(oracle.program("llvm-objdump-22"), "--syms", "--demangle", program)
    rows = re.findall(r"(?m)^(\w+) .* O lds\t(\w+) .*?(\w+)$", table)
    return {int(address, 16) // ROOM: (int(address, 16), int(size, 16), name) for address, size, name in rows}


def _findings(log, variables):
    """The strays as (variable, code), and the races as (variable, code, code)."""
    strays, races = set(), set()
    for line in set(log.splitlines()):
        what, *numbers = line.split()
        address, size_or_code, code = (int(number, 16) for number in numbers)
        start, size, name = variables[(address + ROOM // 2) // ROOM]  # the nearest
        if what == "race":
            races.add((name, size_or_code, code))
        elif address < start or address + size_or_code > start + size:
            strays.add((name, code))
    return strays, races


def _lines(program, codes):
    if not codes:
        return {}
    places = _output(oracle.program("llvm-addr2line-22"), "-e", program, *map(hex, codes))
    return dict(zip(codes, map(int, re.findall(r"(?m)^.*:(\d+)", places)), strict=True))
