"""Whatever lifetimes call safe is run, in several orders of the waves, before and after sharing."""

import random
from collections import Counter
from functools import cache
from itertools import count

import oracle
import pytest
from conftest import kernel, lds, sweep
from interpreter import Machine

import ldsviz
from ldsviz.tools.lifetimes.lifetimes import lifetimes
from ldsviz.tools.lifetimes.pairs import Verdict

BARRIER = " call void @barrier()"
THREADS = 8
WAVE = 2
ORDERS = [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]]
NAMES = "abcde"
RANDOM_HEAD = """@out = addrspace(1) global i32 0
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
@tickets = addrspace(1) global i32 0
@table = addrspace(1) global [2 x i32] [i32 0, i32 1]
define void @barrier() {
 fence syncscope("workgroup") release
 call void @llvm.amdgcn.s.barrier()
 fence syncscope("workgroup") acquire
 ret void
}
define i32 @half(i32 %id) {
 %low = icmp ult i32 %id, 4
 br i1 %low, label %first, label %second
first:
 ret i32 0
second:
 ret i32 1
}
define void @put(ptr addrspace(3) %s, i32 %i, i32 %v) {
 %at = getelementptr i32, ptr addrspace(3) %s, i32 %i
 store i32 %v, ptr addrspace(3) %at
 ret void
}
""" + "".join(lds(name, f"[{THREADS} x i32]") for name in NAMES)

# Each way in which a value can come to differ between waves. `%half` is 0 in two waves, and 1 in the other two.
SOURCES = {
    "work-item": [" %half = lshr i32 %id, 2"],
    "loaded data": [
        " %row = lshr i32 %id, 2",
        " %cell = getelementptr i32, ptr addrspace(1) @table, i32 %row",
        " %half = load i32, ptr addrspace(1) %cell",
    ],
    "atomic": [" %ticket = atomicrmw add ptr addrspace(1) @tickets, i32 1 monotonic", " %half = lshr i32 %ticket, 2"],
    "private load": [
        " %own = alloca i32, addrspace(5)",
        " store i32 %id, ptr addrspace(5) %own",
        " %kept = load i32, ptr addrspace(5) %own",
        " %half = lshr i32 %kept, 2",
    ],
    "flat load": [
        " %own = alloca i32, addrspace(5)",
        " %flat = addrspacecast ptr addrspace(5) %own to ptr",
        " store i32 %id, ptr %flat",
        " %kept = load i32, ptr %flat",
        " %half = lshr i32 %kept, 2",
    ],
    "phi": [
        " %low = icmp ult i32 %id, 4",
        " br i1 %low, label %first, label %both",
        " first:",
        " br label %both",
        " both:",
        " %half = phi i32 [0, %first], [1, %b0]",
    ],
    "count of trips": [
        " br label %again",
        " again:",
        " %half = phi i32 [0, %b0], [%more, %again]",
        " %more = add i32 %half, 1",
        " %reached = shl i32 %more, 2",
        " %goes_on = icmp ule i32 %reached, %id",
        " br i1 %goes_on, label %again, label %after",
        " after:",
    ],
    "two returns": [" %half = call i32 @half(i32 %id)"],
}


class Writer:
    """A kernel that fills each variable, waits, and later reads it, with the variables' turns mixed at random."""

    def __init__(self, seed, source, names=NAMES):
        self.rng = random.Random(seed)
        self.numbers = count(1)
        self.lines = [" br label %b0", " b0:", " %id = call i32 @llvm.amdgcn.workitem.id.x()"]
        self.lines += SOURCES[source]
        self.block = "b1"
        self.lines += [" br label %b1", " b1:"]
        filled = []
        for name in names[:-2]:
            self.wrapped(self.turn, name, filled)
            filled.append(name)
        if names:
            self.fork(names[-2:], "%half" if self.rng.random() < 0.85 else self.rng.choice([0, 1]))

    def fork(self, names, chooser):
        """Each side of a branch has its turn with a variable of its own. They clash if waves take both sides."""
        self.lines += [f" %side = icmp eq i32 {chooser}, 0", " br i1 %side, label %x, label %y"]
        cell = self.rng.randrange(THREADS)
        for label, name in zip("xy", names, strict=True):
            self.lines.append(f" {label}:")
            self.write(name, index=cell)
            self.lines.append(BARRIER)
            self.read(name, index=cell)
            self.lines.append(" br label %end")
        self.lines.append(" end:")

    def turn(self, name, filled):
        self.write(name)
        self.lines.append(BARRIER)
        self.wrapped(self.read, name)
        if filled and self.rng.random() < 0.2:
            self.wrapped(self.read, self.rng.choice(filled))
        if self.rng.random() < 0.7:
            self.wrapped(self.lines.append, BARRIER, plainly=0.4)

    def write(self, name, index="%id"):
        n = next(self.numbers)
        self.lines.append(f" %v{n} = add i32 %id, {100 * n}")
        self.lines.append(f" call void @put(ptr addrspace(3) @{name}, i32 {index}, i32 %v{n})")

    def read(self, name, index=None):
        n = next(self.numbers)
        self.lines.append(f" %i{n} = xor i32 %id, {self.rng.randrange(THREADS)}")
        self.lines.append(
            f" %p{n} = getelementptr i32, ptr addrspace(3) @{name}, i32 {f'%i{n}' if index is None else index}"
        )
        self.lines.append(f" %v{n} = load i32, ptr addrspace(3) %p{n}")
        self.lines.append(f" store volatile i32 %v{n}, ptr addrspace(1) @out")

    def wrapped(self, action, *arguments, plainly=0.7):
        """Do it plainly, or under a condition, or in a loop. Either may differ from wave to wave."""
        if self.rng.random() < plainly:
            return action(*arguments)
        n = next(self.numbers)
        by_wave = self.rng.random() < 0.6 and action != self.turn
        self.lines.append(f" %w{n} = add i32 {'%half' if by_wave else self.rng.choice([0, 1])}, 0")
        if self.rng.random() < 0.5:
            self.lines += [f" %c{n} = icmp eq i32 %w{n}, 0", f" br i1 %c{n}, label %t{n}, label %e{n}", f" t{n}:"]
            self.block = f"t{n}"
            action(*arguments)
            self.lines += [f" br label %e{n}", f" e{n}:"]
        else:
            self.lines += [f" br label %t{n}", f" t{n}:", f" %k{n} = phi i32 [0, %{self.block}], [%n{n}, %l{n}]"]
            self.block = f"t{n}"
            action(*arguments)
            self.lines += [f" br label %l{n}", f" l{n}:", f" %n{n} = add i32 %k{n}, 1"]
            self.lines += [f" %c{n} = icmp ule i32 %n{n}, %w{n}", f" br i1 %c{n}, label %t{n}, label %e{n}", f" e{n}:"]
        self.block = f"e{n}"
        return None


def with_lines(steps):
    """The kernel, with each step's position as its source line."""
    marked = [step if step.endswith(":") else f"{step}, !dbg !DILocation(line: {n}, scope: !3)" for n, step in enumerate(steps, 1)]  # fmt: skip
    nodes = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
"""
    return RANDOM_HEAD + kernel("k", *marked, attributes="!dbg !3") + nodes


@cache
def printed(*steps):
    return oracle.verified(RANDOM_HEAD + kernel("k", *steps))


def outputs(steps, share=()):
    text = printed(*steps)
    return [Machine(text, share).launch("k", threads=THREADS, wave_size=WAVE, wave_order=order) for order in ORDERS]


def same_where_defined(before, after):
    """A read of what nobody wrote has no value to keep."""
    pairs = (
        pair
        for old_run, new_run in zip(before, after, strict=True)
        for old, new in zip(old_run, new_run, strict=True)
        for pair in zip(old, new, strict=True)
    )
    return all(old is None or old == new for old, new in pairs)


@pytest.mark.parametrize("source", SOURCES)
def test_the_sides_of_a_divergent_branch_do_not_share(source):
    writer = Writer(0, source, names="")
    writer.fork("ab", "%half")
    steps = writer.lines
    assert not same_where_defined(outputs(steps), outputs(steps, ["a", "b"]))
    [pair] = lifetimes(ldsviz.parse(with_lines(steps)).module, "k").pairs
    assert pair.verdict is Verdict.UNPROVEN


@pytest.mark.parametrize("first_seed", sweep(range(0, 48, 8), quick=1))
def test_what_is_said_to_be_safe_computes_the_same_when_shared(first_seed):
    seen = Counter()
    for seed, source in enumerate(SOURCES, first_seed):
        steps = Writer(seed, source).lines
        result = lifetimes(ldsviz.parse(with_lines(steps)).module, "k")
        before = outputs(steps)
        live = {life.variable: set(life.live) for life in result.variables}
        for pair in result.pairs:
            assert pair.verdict is not Verdict.SEPARATED or not live[pair.first] & live[pair.second], (seed, pair)
            unharmed = same_where_defined(before, outputs(steps, pair[:2]))
            seen[pair.verdict, unharmed] += 1
            assert unharmed or pair.verdict is not Verdict.SEPARATED, (seed, pair)
        for pair in (pair for pair in result.pairs if pair.verdict is Verdict.NEEDS_BARRIER):
            mended = list(steps)
            for line in sorted({point.place.line for point in pair.points}, reverse=True):
                mended.insert(line - 1, BARRIER)
            assert same_where_defined(outputs(mended), outputs(mended, pair[:2])), (seed, pair)
    # The runs can tell: sharing does break some of what was not passed.
    assert seen[Verdict.SEPARATED, True]
    assert seen[Verdict.NEEDS_BARRIER, False] + seen[Verdict.UNPROVEN, False]
