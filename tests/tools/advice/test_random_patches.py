"""Random kernels, some of whose uses know an array's layout, compute the same on the host before and after each patch."""

import random
import subprocess

import host
import numpy as np
import oracle
import pytest

import ldsviz

KERNELS = 4  # in one file
DATA = np.random.default_rng(1).integers(0, 4096, 16384).astype(np.int32)
HEAD = """#include <hip/hip_runtime.h>
#define W 64
__device__ int at(const int *m, int i) { return m[i]; }
__device__ void put(int &place, int x) { place = x; }
__device__ void put_two(int &place, int x) { (&place)[0] = x; (&place)[1] = x + 1; }
template <class T> __device__ void copy(int *to, const int *from) { *(T *)to = *(const T *)from; }
"""
# In each, {name} is the array and {element} is its element number i.
PLAIN_FILLS = ["{element} = v[i] + x", "put({element}, v[i] ^ x)", "{{ {element} = x; {element} += v[i]; }}"]
WIDE_FILLS = ["if (i % 4 == 0) copy<int4>(&{element}, v + i)", "if (i % 2 == 0) put_two({element}, v[i])"]
HOSTILE_FILLS = [
    "((int *){name})[i] = v[i]",
    "if (i == 0) __builtin_memcpy({name}, v, 4096 * 4)",
    "if (i % 128 == 0) __builtin_memcpy(&{element}, v + i, 128 * 4)",
    "if (n == 7) *({first} + i) = v[i]; else {element} = x",
]
PLAIN_READS = ["{element}", "max({element}, 5)", "at(&{element}, 0)"]
HOSTILE_READS = ["at({first}, i)", "at(&{element}, i < 4000 ? v[i] % 70 : 0)", "(FLAG ? at({first}, i) : {element})"]
ORDERS = ["j % 64 * 64 + j / 64", "j % 64 * 64 + j / 64", "j * 16 % 4096 + j / 256", "4095 - j"]


def kernel(chance, name):
    """Two or three arrays, each filled and then read. Later code may read an earlier array again."""
    declarations, phases = [], []
    for array in "abc"[: chance.choice([2, 2, 3])]:
        is_flat = chance.random() < 0.5
        declarations.append(
            f"__shared__ __attribute__((aligned(16))) int {array}{'[64 * W]' if is_flat else '[64][W]'};"
        )
        words = {
            "name": array,
            "element": f"{array}[i]" if is_flat else f"{array}[i / W][i % W]",
            "first": f"&{array}[0]" if is_flat else f"&{array}[0][0]",
        }
        fill = chance.choice(chance.choices([PLAIN_FILLS, WIDE_FILLS, HOSTILE_FILLS], [5, 2, 2])[0]).format(**words)
        read = chance.choice(chance.choices([PLAIN_READS, HOSTILE_READS], [4, 1])[0]).format(**words)
        order = chance.choice(ORDERS)
        phases += [
            f"for (int i = t; i < 4096; i += 256) {fill};",
            "__syncthreads();",
            f"for (int j = t; j < 4096; j += 256) {{ int i = {order}; x = x * 3 % 1009 + {read}; }}",
            chance.choice(["__syncthreads();", ""]),
        ]
    again = chance.choice(["", "", "if (FLAG) x += at((int *)a, t);", "if (n == 7) x += at((int *)a, t);"])
    lines = [*declarations, "int t = threadIdx.x, x = t;", *phases, again, "v[8192 + t] = x;"]
    body = "".join(f"  {line}\n" for line in lines if line)
    instances = "".join(f"template __global__ void {name}<{flag}>(int *, int);\n" for flag in ("false", "true"))
    return (
        f"template <bool FLAG> __global__ __launch_bounds__(256) void {name}(int *v, int n) {{\n{body}}}\n{instances}"
    )


def outputs(text, names):
    instances = [f"{name}<{flag}>" for name in names for flag in ("false", "true")]
    outcomes = host.run_each(text, instances, [DATA, 7], last_wave_first=True)
    assert not any(outcome.races or outcome.out_of_bounds for outcome in outcomes)
    return [outcome.outputs[0].tolist() for outcome in outcomes]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [0])
def test_each_patch_computes_the_same(seed, tmp_path):
    chance = random.Random(seed)
    names = [f"kernel{number}" for number in range(KERNELS)]
    text = HEAD + "".join(kernel(chance, name) for name in names)
    program = ldsviz.parse(text, clang=oracle.program("clang-22"), rocm="none", target="gfx942")
    result = program.lower(measure=False).advise()
    patches = [patch.encode() for patch in result.table.query("keeps_meaning")["patch"].unique()]
    assert patches
    expected = outputs(text, names)
    for patch in [*patches, result.patch]:
        (tmp_path / "cell").write_text(text)
        subprocess.run([oracle.program("patch"), "-p1"], input=patch, cwd=tmp_path, check=True, capture_output=True)
        assert outputs((tmp_path / "cell").read_text(), names) == expected, patch.decode()
