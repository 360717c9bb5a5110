"""In random kernels with a barrier removed or an index pushed out, `lint` finds what a run on the host finds."""

import random

import host
import numpy as np
import oracle
import pytest
from conftest import sweep

import ldsviz

THREADS = 128
TYPES = ["int", "short", "float", "long", "unsigned char"]
KERNELS_IN_A_FILE = 8


def permutation(rng):
    """An index that takes each thread to a cell of its own."""
    shift = rng.randrange(THREADS)
    odd = rng.randrange(1, THREADS, 2)
    return rng.choice(
        ["t", f"{THREADS - 1} - t", f"t ^ {shift}", f"(t * {odd} + {shift}) % {THREADS}", "t % 8 * 16 + t / 8"]
    )


def any_index(rng):
    return rng.choice([permutation(rng), f"t / {rng.randrange(1, 9)}", f"t % {rng.randrange(1, 70)}", "5"])


def sound_statements(rng):
    """Each is (code, index), where the code has `@` for the index. A barrier follows each stage."""
    statements = []
    for stage in range(rng.randrange(2, 5)):
        name = "ab"[stage] if stage < 2 else rng.choice("ab")
        guard = rng.choice(["", "", f"if (t < {rng.randrange(1, THREADS)}) ", f"if (t % {rng.randrange(2, 5)}) "])
        write = rng.choice([f"{name}[@] = x + t;", f"{name}[@] += x + t;"]) if stage > 1 else f"{name}[@] = x + t;"
        turn = [(guard * (stage > 1) + write, permutation(rng)), ("__syncthreads();", None)]
        turn += [(f"{guard}x += {name}[@];", any_index(rng)) for _ in range(rng.randrange(1, 3))]
        turn.append(("__syncthreads();", None))
        if rng.random() < 0.4:
            turn = [(f"for (int i = 0; i < {rng.randrange(2, 5)}; i++) {{", None), *turn, ("}", None)]
        statements += turn
    return statements


def kernel_text(seed, qualifier):
    """A third each of the kernels is sound, lacks a barrier, or has an index pushed out."""
    rng = random.Random(seed)
    statements = sound_statements(rng)
    if seed % 3 == 1:
        del statements[rng.choice([n for n, (code, _) in enumerate(statements) if code == "__syncthreads();"])]
    elif seed % 3 == 2:
        chosen = rng.choice([n for n, (_, index) in enumerate(statements) if index and "t" in index])
        code, index = statements[chosen]
        statements[chosen] = code, f"({index}) + {rng.choice([-3, -1, 1, 7, 100])}"
    head = f'extern "C" __global__ __launch_bounds__({THREADS}) void k{seed}(int *v) {{'
    variables = " ".join(f"__shared__ {qualifier} {rng.choice(TYPES)} {name}[{THREADS}];" for name in "ab")
    body = [code.replace("@", index or "") for code, index in statements]
    return "\n".join([head, variables, "int t = threadIdx.x, x = v[t];", *body, "v[t] = x; }\n"])


def both_judges(tmp_path, first_seed, qualifier):
    """For each kernel, what the host finds and the rows of `lint`. Files alternate between waves of 64 and of 32."""
    seeds = range(first_seed, first_seed + KERNELS_IN_A_FILE)
    target, wave_size = [("gfx942", 64), ("gfx1100", 32)][first_seed // KERNELS_IN_A_FILE % 2]
    source = "#include <hip/hip_runtime.h>\n" + "".join(kernel_text(seed, qualifier) for seed in seeds)
    (tmp_path / "random.hip").write_text(source)
    program = ldsviz.load(tmp_path / "random.hip", target=target, clang=oracle.program("clang-22"), rocm="none")
    rows = program.lower(confirm=False).lint(workgroup_size=THREADS)
    names = [f"k{seed}" for seed in seeds]
    outcomes = host.run_each(source, names, [np.arange(THREADS, dtype=np.int32)], THREADS, wave_size=wave_size)
    assert any(outcome.races or outcome.out_of_bounds for outcome in outcomes)
    return [(name, outcome, rows[rows["kernel"] == name]) for name, outcome in zip(names, outcomes, strict=True)]


def as_the_host_gives_them(rows, kind):
    lines = ["line", "other_line"] if kind == "race" else ["line"]
    chosen = rows.loc[rows["kind"] == kind, ["variable", *lines]]
    return {(variable[0], *sorted(numbers)) for variable, *numbers in chosen.values}


@pytest.mark.parametrize("first_seed", sweep(range(0, 64, KERNELS_IN_A_FILE), quick=1))
def test_the_same_lines_are_found_where_every_access_stands(tmp_path, first_seed):
    """`volatile` keeps the optimiser from merging and dropping accesses."""
    for name, outcome, rows in both_judges(tmp_path, first_seed, "volatile"):
        assert rows["certain"].all(), name
        assert as_the_host_gives_them(rows, "out-of-bounds") == outcome.out_of_bounds, name
        assert as_the_host_gives_them(rows, "race") == outcome.races, name


@pytest.mark.parametrize("first_seed", sweep(range(64, 128, KERNELS_IN_A_FILE), quick=1))
def test_each_faulty_variable_is_found_in_optimised_code(tmp_path, first_seed):
    """A load that the optimiser has taken out of a branch may give a possible finding that the host does not have."""
    for name, outcome, rows in both_judges(tmp_path, first_seed, ""):
        for kind, real in [("out-of-bounds", outcome.out_of_bounds), ("race", outcome.races)]:
            assert {each[0] for each in as_the_host_gives_them(rows, kind)} >= {each[0] for each in real}, name
            assert as_the_host_gives_them(rows[rows["certain"]], kind) <= real, name
