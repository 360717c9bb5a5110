"""Valid modules, mutated at random: each step's IR verifies, or the error is an `ldsviz.Error`."""

import random
import re

import generator
import oracle
import pytest
from conftest import ROOT, sweep

import ldsviz

BATCH = 8
PROGRAMS = ["awkward.ll", "exchange.ll", "rewrites/shared.ll"]
# Names that look like syntax, or like those that a rewrite makes up.
NAMES = [
    "0", "a b", "x = y", "}", "{", "; c", "@a", "%b", "#0", "!1", "q\\22", "\\5C", "\\0A", ", align 8", "call void @f(",
    " alias ", " = phi ", "define", "addrspace(3)", "lds.kernel", "lds.ready", "lds.base", "a.lds", "a.ptr", "k0.a",
    "llvm.amdgcn.module.lds.t", "noinline", "memory(none)",
]  # fmt: skip
# A pattern, and what may stand in its place. Whatever LLVM then refuses is dropped.
EDITS = [
    (r"(?m)(?<= = )internal ", ["", "private ", "weak_odr hidden ", "internal unnamed_addr ", "dso_local ", "internal thread_local "]),
    (r"(?m)^@.*addrspace\(3\) global.*", [r'\g<0> "key"="a, align 2"', r'\g<0>, section "s, align 1"', r"\g<0>, !note !{i32 1}", r"\g<0>, no_sanitize_address"]),
    (r"(?<=addrspace\(3\) )global", ["constant", "externally_initialized global"]),
    (r"(?m)^(define .*) \{$", [r'\1 section "a {" {', r"\1 align 8 {", r'\1 gc "g" {', r"\1 prefix { i8, i8 } { i8 1, i8 2 } {", r"\1 !note !{} {"]),
    (r"(?m)^(define [^(]*\([^()]*\))", [r"\1 unnamed_addr", r"\1 convergent", r"\1 memory(readwrite, argmem: none)", r'\1 "x"="noinline }"']),
    (r"\bnoinline\b", ["alwaysinline", "noinline optnone", ""]),
    (r"(?m)^  call ", ["  tail call ", "  notail call ", "  musttail call ", "  call fastcc "]),
    (r"(?m)^  call .*\)$", [r"\g<0> noinline", r"\g<0> alwaysinline", r'\g<0> [ "tag"(i32 1) ]', r"\g<0>, !note !{}", ""]),
    (r"(?m)^  store .*", [r"\g<0>, !nontemporal !{i32 1}", r"\g<0>\n\g<0>", r"\g<0>\n  unreachable\n", ""]),
    (r"(?m)^  store (?:volatile )?(.*), (align \d+)$", [r'  store atomic \1 syncscope("workgroup") release, \2']),
    (r"(?m)^  store .*(ptr addrspace\(3\) @[\w.]+), .*", [r"  store volatile \1, \1", r"  cmpxchg \1, i32 0, i32 1 monotonic monotonic", r'  call void asm "; $0", "v"(\1)']),
    (r"(?m)^  ret void", ["  unreachable", r'  br label %"the end"\n"the end":\n  ret void', r"  alloca i8, addrspace(5)\n  ret void"]),
    (r"\bamdgpu_kernel ", ["", "spir_kernel "]),
]  # fmt: skip


def rename(text, rng):
    """Give a global or a local a strange name."""
    old = rng.choice([name for name in re.findall(r"[@%][a-zA-Z][\w.]*", text) if not name.startswith("@llvm.")])
    new = f'{old[0]}"{rng.choice(NAMES)}"'
    text = re.sub(re.escape(old) + r"(?![\w.])", lambda _: new, text)
    return text.replace(f"\n{old[1:]}:", f"\n{new[1:]}:") if old.startswith("%") else text


def edit(text, rng):
    pattern, replacements = rng.choice(EDITS)
    matches = list(re.finditer(pattern, text))
    if not matches:
        return text
    match = rng.choice(matches)
    return text[: match.start()] + match.expand(rng.choice(replacements)) + text[match.end() :]


def mutant(seed):
    rng = random.Random(seed)
    if seed % 2:
        text = generator.module(seed, generator.EVERYTHING | {"branches", "allocas", "gds"})
    else:
        text = (ROOT / "tests/programs" / rng.choice(PROGRAMS)).read_text()
    original = oracle.verified(text)
    text = original
    for _ in range(12):
        mutate = rng.choice([rename, edit, edit])
        try:
            text = oracle.verified(mutate(text, rng))
        except RuntimeError:
            continue
    assert text != original
    return text


@pytest.mark.parametrize("first", sweep(range(0, 10 * BATCH, BATCH), quick=1))
def test_every_step_of_a_mutant_verifies_or_it_is_refused(first):
    lowered = 0
    for seed in range(first, first + BATCH):
        text = mutant(seed)
        for steps in rewrites(text):
            lowered += 1
            for ir in steps:
                oracle.verified(ir)
    assert lowered >= BATCH * len(ldsviz.STRATEGIES) // 2  # refusing everything is no way to pass


def rewrites(text):
    """The distinct texts of the steps, for each strategy that accepts the module."""
    try:
        program = ldsviz.parse(text)
    except ldsviz.Error:
        return
    for strategy in ldsviz.STRATEGIES:
        try:
            yield {step.ir for step in program.lower(strategy, llvm=22, on_hazard="split-first").steps}
        except ldsviz.Error:
            continue
