"""The run of the lanes, judged by the same code compiled for the host and run there."""

import random
import subprocess
from collections import defaultdict

import oracle
import pytest
from conftest import sweep

import ldsviz
from ldsviz.core.launch import Launch
from ldsviz.tools.accesses import lanes
from ldsviz.tools.accesses.banks import kernel_banks
from ldsviz.tools.accesses.events import INACTIVE, Scenario
from ldsviz.tools.accesses.runs import MOST_WORK


def compiled(folder, text, *flags):
    path = folder / "kernels.hip"
    path.write_text(text)
    return ldsviz.load(path, clang=oracle.program("clang-22"), flags=list(flags), rocm="none", target="gfx942")


def on_host(folder, text):
    """The lines that a C++ program prints."""
    command = [oracle.program("clang-22"), "-x", "c++", "-std=c++17", "-O1", "-w", "-", "-o", folder / "host"]
    subprocess.run(command, input=text, text=True, check=True)
    return subprocess.run([folder / "host"], capture_output=True, text=True, check=True).stdout.splitlines()


# Addresses, where all is known


def expression(rng, names, depth=3):
    if not depth or rng.random() < 0.15:
        return rng.choice([*names, *names, f"{rng.randrange(1, 70)}u"])
    a, b, c = (expression(rng, names, depth - 1) for _ in range(3))
    small = rng.randrange(1, 12)
    forms = [f"({a} {operator} {b})" for operator in "+-*&|^"]
    forms += [f"({a} {operator} {small}u)" for operator in ("<<", ">>", "/", "%")]
    forms += [f"unsigned(int({a} - 40) {operator} {small})" for operator in (">>", "/", "%")]
    forms += [f"({a} < {b} ? {c} : {a})", f"(int({a} - 9) > int({b}) ? {b} : {c})", f"({a} / ({b} % 5 + 1))"]
    forms += [f"unsigned((signed char){a})", f"unsigned(({a} * 0x9e3779b97f4a7c15ull) >> 50)", f"mix({a}, {b})"]
    forms += [f"unsigned(__builtin_popcount({a}))", f"unsigned(__builtin_clz({a} | 1))", f"own[{a} % 4]"]
    forms += [f"unsigned(float({a} % 999) * 0.37f)", f"__builtin_rotateleft32({a}, {b})"]
    return rng.choice(forms)


def statements(rng, names, depth=2):
    lines = []
    for _ in range(rng.randrange(2, 4)):
        value = expression(rng, names)
        form = rng.randrange(8 if depth else 4)
        inner = statements(rng, [*names, f"i{depth}"] if form > 5 else names, depth - 1) if form > 3 else ""
        lines.append(
            [
                f"TOUCH({value} % 1024);",
                f"t = {value}; TOUCH(t % 1024);",
                f"own[{expression(rng, names, 1)} % 4] = {value};",
                f"TOUCH((t + {value}) % 1024);",
                f"if ({value} % 3) {{ {inner} }} else {{ t += x; }}",
                f"switch ({value} % 5) {{ case 0: t ^= y; case 3: {{ {inner} }} break; case 1: t = 7; }}",
                f"for (unsigned i{depth} = x % 3; i{depth} < 3; i{depth}++) {{ {inner} if ({value} % 7 == 0) break; }}",
                f"for (unsigned i{depth} = 4; i{depth} > y; i{depth} /= 2) {{ if ({value} % 4 == 1) continue; {inner} }}",
            ][form]
        )
    return " ".join(lines)


MIX = "__attribute__((noinline)) unsigned mix(unsigned a, unsigned b) { return a & 1 ? a * 3 + b : a / 2; }\n"
SHAPE = (12, 4, 2)


@pytest.mark.parametrize("case", sweep([(seed, level) for seed in range(8) for level in ("-O2", "-O0")], quick=2))
def test_random_addresses_are_those_of_the_host(tmp_path, case):
    seed, level = case
    rng = random.Random(seed)
    start = "unsigned t = x + size, own[4] = {x, y, z, 5};"
    bodies = [f"{start} {statements(rng, ['x', 'y', 'z', 't', 'n'])} TOUCH(t % 1024);" for _ in range(8)]
    host = '#define TOUCH(i) __builtin_printf("%u ", 4 * (i))\n' + MIX + "int main() { unsigned size = 12, n = 37;"
    for body in bodies:
        host += "for (unsigned z = 0; z < 2; z++) for (unsigned y = 0; y < 4; y++) for (unsigned x = 0; x < 12; x++)"
        host += f'{{ {body} __builtin_printf("\\n"); }}\n'
    printed = on_host(tmp_path, host + "}")

    device = "#define TOUCH(i) ((volatile int *)s)[i] = 1\n__shared__ int s[1024];\n__device__ " + MIX
    ids = "unsigned x = threadIdx.x, y = threadIdx.y, z = threadIdx.z, size = blockDim.x;"
    device += "".join(
        f'extern "C" __global__ void k{n}(unsigned n) {{ {ids} {body} }}\n' for n, body in enumerate(bodies)
    )
    module = compiled(tmp_path, device, level).module
    for n in range(len(bodies)):
        trace = lanes.trace(module, f"k{n}", Scenario(SHAPE, 64, {"s": 0}, {0: 37}, loop_work=MOST_WORK), MOST_WORK)
        assert trace.complete
        executions = [execution.addresses.tolist() for execution in trace.executions]
        ours = [sorted(a for a in lane if a != INACTIVE) for lane in zip(*executions, strict=True)]
        assert ours == [sorted(map(int, line.split())) for line in printed[96 * n : 96 * (n + 1)]], bodies[n]


# Across the lanes of a wave

OWN = "unsigned own[4] = {x, n, 3, x / 2};"
# For each operation, its form on the GPU, and its definition over the arrays `value` and `on` of a wave's lanes.
ACROSS = {
    "__builtin_amdgcn_readfirstlane(V)": "int l = 0; while (!on[l]) l++; r = value[l];",
    "__builtin_amdgcn_readlane(V, 21)": "r = value[21];",
    "__builtin_amdgcn_ds_bpermute(4 * (x ^ 5), V)": "r = value[(x ^ 5) % 64];",
    "__builtin_amdgcn_ds_bpermute(4 * (x + 3), V)": "r = value[(x + 3) % 64];",
    "__builtin_popcountll(__builtin_amdgcn_ballot_w64(V & 1) << 9)": "for (int l = 0; l < 55; l++) r += on[l] & value[l];",
    "__builtin_amdgcn_mbcnt_lo(V, 2)": "r = 2; for (int l = 0; l < 32 && l < x % 64; l++) r += value[x % 64] >> l & 1;",
}


@pytest.mark.parametrize("case", sweep([(seed, level) for seed in range(3) for level in ("-O2", "-O0")], quick=1))
def test_cross_lane_operations_are_those_of_the_host(tmp_path, case):
    seed, level = case
    rng = random.Random(seed)
    host = MIX + "int main() { unsigned n = 11, values[128], ons[128];"
    device = "__shared__ int s[1024];\n__device__ " + MIX
    for number, (operation, definition) in enumerate(ACROSS.items()):
        value = f"(x * 7 + {expression(rng, ['x', 'n'], 2)})"
        reads_inactive_lanes = "readlane" in operation or "bpermute" in operation
        condition = "1" if reads_inactive_lanes else f"(x * 11 + n) % {rng.randrange(5, 9)} > 2"
        host += f"for (unsigned x = 0; x < 128; x++) {{ {OWN} values[x] = {value}; ons[x] = {condition}; }}"
        host += "for (unsigned x = 0; x < 128; x++) { unsigned r = 0, *value = values + x / 64 * 64, *on = ons + x / 64 * 64;"
        host += f'{definition} __builtin_printf("%d ", ons[x] ? 4 * ((r + x) % 1024) : {INACTIVE}); }} __builtin_printf("\\n");'
        device += f'extern "C" __global__ void k{number}(unsigned n) {{ unsigned x = threadIdx.x; {OWN}'
        device += f"if ({condition}) ((volatile int *)s)[({operation.replace('V', value)} + x) % 1024] = 1; }}\n"
    module = compiled(tmp_path, device, level).module
    for number, line in enumerate(on_host(tmp_path, host + "}")):
        [execution] = lanes.trace(
            module, f"k{number}", Scenario((128, 1, 1), 64, {"s": 0}, {0: 11}), MOST_WORK
        ).executions
        assert execution.is_exact
        assert execution.addresses.tolist() == list(map(int, line.split())), list(ACROSS)[number]


# Figures, where an argument and the workgroup's number are not known

PAIRS = ",".join(f"{{{n}, {group}}}" for n in (0, 1, 2, 3, 5, 8, 32, 33, 64, 100, 300) for group in (0, 1, 6))


def index(rng, names, depth=3):
    """Mostly what indices are made of, so that many have a figure although `n` and `g` are unknown."""
    if not depth:
        return rng.choice(["x", "x", *names])
    a, b = index(rng, names, depth - 1), index(rng, names, rng.randrange(depth))
    other, power = rng.choice(names), 2 ** rng.randrange(7)
    forms = [f"({a} + {b})", f"({a} + {other} * {power})", f"({a} * {rng.choice([power, power + 1])})", f"({a} + x)"]
    forms += [f"({a} {operator} {power})" for operator in "/%^|"]
    forms += [f"({a} & ~{power - 1}u)", f"({a} ^ {b})", f"({other} > 2 ? {a} : {b})", f"(x / 64 * {other} + {a})"]
    return rng.choice(forms)


def open_kernel(rng):
    guard = rng.choice(["1", "1", "n > 2", "x < n", "g * 128 + x < 200", "x % 4 == 0"])
    names = ["n", "g", "i", "t"]
    loop = rng.choice(["i < 1", "i < 3", "i < n", "i < n", "i < 900"])
    step = rng.choice(["t += 32", "t += n", "t = t * 2 % 64 + 1", "t += i == 60 ? x : 0", "t += x"])
    return f"unsigned t = 0; for (unsigned i = 0; {loop}; i++, {step}) if ({guard}) TOUCH({index(rng, names)});"


@pytest.mark.parametrize("case", sweep([(seed, level) for seed in range(2) for level in ("-O2", "-O0")], quick=1))
def test_a_figure_holds_for_every_argument_and_workgroup(tmp_path, case):
    rng = random.Random(case[0])
    bodies = [open_kernel(rng) for _ in range(24)]
    device = "#define TOUCH(at) *(volatile int *)(s + (at))\nextern __shared__ int s[];\n"
    # The host notes each lane's word in each trip, and counts the distinct words of 32 lanes in each of 32 banks.
    host = "#define TOUCH(at) words[i][x] = (at) + 1\nunsigned words[900][128];\n"
    host += f"struct {{ unsigned n, g; }} pairs[] = {{{PAIRS}}}; int main() {{"
    for number, body in enumerate(bodies):
        device += (
            f'extern "C" __global__ void k{number}(unsigned n) {{ unsigned x = threadIdx.x, g = blockIdx.x; {body} }}\n'
        )
        host += "for (auto [n, g] : pairs) {"
        host += f"__builtin_memset(words, 0, sizeof words); for (unsigned x = 0; x < 128; x++) {{ {body} }}"
        host += f'__builtin_printf("{number} %u %u\\n", n, worst()); }}\n'
    worst = """unsigned worst() { unsigned most = 0; extern unsigned words[900][128];
      for (unsigned *group = words[0]; group < words[900]; group += 32) { unsigned load[32] = {};
        for (int l = 0; l < 32; l++) { bool first = group[l]; for (int m = 0; first && m < l; m++) first = group[m] != group[l];
          if (first && ++load[group[l] % 32] > most) most++; } }
      return most; }
    """
    real = defaultdict(lambda: defaultdict(int))  # by kernel and argument: the worst of any workgroup
    for number, n, ways in (map(int, line.split()) for line in on_host(tmp_path, worst + host + "}")):
        real[number][n] = max(real[number][n], ways)
    plan = compiled(tmp_path, device, case[1], "-fno-unroll-loops").lower(confirm=False).plan
    figures = 0
    for number, body in enumerate(bodies):
        accesses = [each for each in kernel_banks(plan, f"k{number}", Launch(workgroup_size=128)).accesses if each.runs]
        seen = set(real[number].values()) - {0}
        if all(access.most_ways for access in accesses):
            assert max(seen) <= max(access.most_ways for access in accesses), body
        if len(accesses) == 1 and (access := accesses[0]).ways:
            figures += 1
            assert seen == {access.ways} if access.most_ways == access.ways else min(seen) >= access.ways > 1, body
    assert figures >= 4
