"""Strategies and policies of a user's own, and the seams that they share with the built-in ones."""

import pickle
import shutil
import subprocess
import sys

import generator
import oracle
import pytest
from conftest import ROOT, function, kernel, lds, offsets, sizes, sweep
from interpreter import Machine

import ldsviz
from ldsviz.core.layout.policies import POLICIES
from ldsviz.core.lowering.plan import Home, Struct


def my_hybrid(program, reached_by):
    sizes = program.variables["size"]
    rivals = {name: kernels for name, kernels in program.reached_by.items() if len(kernels) > 1}
    root = max(rivals, key=lambda name: (len(rivals[name]), -sizes[name], name), default=None)
    choices = {}
    for name, kernels in reached_by.items():
        if len(kernels) == 1:
            choices[name] = "kernel"
        elif kernels == rivals[root]:
            choices[name] = "module", f"it keeps the root, {root}, company"
        else:
            choices[name] = "table"
    return choices


@pytest.mark.parametrize("seed", sweep(range(40), quick=6))
def test_hybrid_from_a_cell_equals_llvm_s(seed):
    text = generator.module(seed)
    program = ldsviz.parse(text)
    mine = program.lower(my_hybrid)
    assert sizes(mine) == oracle.sizes(text)
    assert mine.slots.equals(program.lower().slots)


def test_a_design_gets_steps_ir_and_its_own_reasons():
    program = ldsviz.example("tables")
    lowering = program.lower(my_hybrid)
    assert "it keeps the root, status, company" in str(lowering.why("watch"))
    assert "my_hybrid" in lowering.steps["homes"].explanation
    assert oracle.sizes(lowering.ir) == sizes(lowering)
    assert not lowering.warnings


def test_a_design_s_rewrite_computes_the_same():
    def by_parity(program, reached_by):
        return {name: ("module", "table")[index % 2] for index, name in enumerate(reached_by)}

    program = ldsviz.parse(generator.module(5, {"branches"}))
    lowering = program.lower(by_parity, ldsviz.Policy("backwards", reversed))
    assert {"module", "table"} <= set(lowering.slots["access"])
    before, after = Machine(oracle.verified(program.ir)), Machine(oracle.verified(lowering.ir))
    assert [after.run(name) for name in sizes(lowering)] == [before.run(name) for name in sizes(lowering)]


SHARED = lds("v", "i32") + lds("own", "i8") + function("f", "v") + kernel("a", "f()", "own") + kernel("b", "f()")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"v": "kernel"}, r"cannot place v: it is reachable from multiple kernels \(a and b\)"),
        ({"v": "tabel"}, "gives v the unknown access 'tabel'"),
        ({"v": ("pointer", "why not")}, "gives v the unknown access 'pointer'"),
        ({}, "leaves out v"),
        ({"v": "table", "w": "table"}, "no variable called 'w'"),
        ({"v": "table", "own": "module"}, "own, which is not in reached_by"),
        (None, "must give a mapping"),
    ],
)
def test_an_impossible_or_misspelt_strategy(answer, cause):
    with pytest.raises(ldsviz.Error, match=cause):
        ldsviz.parse(SHARED).lower(lambda program, reached_by: answer)


@pytest.mark.parametrize(
    ("arrange", "cause"),
    [
        (lambda variables: variables[:1], "leaves out own"),
        (lambda variables: [*variables, variables[0]], "places v more than once"),
        (lambda variables: [v.name for v in variables], "not one of the variables"),
        (lambda variables: [v._replace(size=1) for v in variables], "not one of the variables"),
        (lambda variables: sorted(variables, key=lambda v: v.colour), "colour"),
    ],
)
def test_an_impossible_policy(arrange, cause):
    with pytest.raises(ldsviz.Error, match=cause):
        ldsviz.parse(SHARED).lower("table", ldsviz.Policy("mine", arrange))


def test_a_key_sees_how_many_kernels_and_accesses_use_a_variable():
    atomic = ' %old = atomicrmw add ptr addrspace(3) @"busy", i32 1 monotonic'
    text = lds("rare", "i32") + lds("wide", "i32") + lds("busy", "i32") + function("f", "wide")
    program = ldsviz.parse(text + kernel("k", "rare", "f()", "busy", "busy", atomic) + kernel("j", "f()"))
    seen = {}
    lowering = program.lower("table", lambda v: seen.setdefault(v.name, (-v.accesses, -v.kernels)))
    assert seen == {"rare": (-1, -1), "wide": (-1, -2), "busy": (-3, -1)}
    assert offsets(lowering, "k") == {"busy": 0, "wide": 4, "rare": 8}


def test_two_lambdas_stay_two_results():
    program = ldsviz.parse(lds("byte", "i8") + lds("word", "i64") + kernel("k", "byte", "word"))
    table = program.compare(order=[lambda v: v.size, lambda v: -v.size], costs=False)
    assert table["lds_bytes"].tolist() == [8 + 8, 8 + 1]
    assert table["lowering"].nunique() == 2


def everything(lowering):
    texts = [(step.title, step.explanation, step.ir) for step in lowering.steps]
    whys = [lowering.why(name).table.to_csv() for name in lowering.summary.index]
    return lowering.summary.to_csv(), lowering.slots.to_csv(), lowering.costs.to_dict(), lowering.warnings, texts, whys


@pytest.mark.parametrize("name", list(ldsviz.STRATEGIES))
def test_a_strategy_under_another_name_is_the_same(name, monkeypatch):
    text = lds("v", "[9 x i8]") + lds("w", "i64") + lds("x", "i8") + function("f", "v", "x") + kernel("k", "w", "f()")
    program = ldsviz.parse(text if name == "kernel" else text + kernel("j", "f()"))
    monkeypatch.setitem(ldsviz.STRATEGIES, "twin", ldsviz.STRATEGIES[name])
    for order in ("llvm", "name"):
        original, twin = (program.lower(strategy, order, confirm=False) for strategy in (name, "twin"))
        assert (twin.strategy, everything(twin)) == ("twin", everything(original))


@pytest.mark.parametrize("name", ldsviz.ORDERS)
def test_a_policy_under_another_name_is_the_same(name, monkeypatch):
    program = ldsviz.parse(generator.module(7))
    monkeypatch.setitem(POLICIES, "twin", POLICIES[name])
    assert program.lower(order="twin").slots.equals(program.lower(order=name).slots)


def test_a_new_default_release_is_one_row(tmp_path):
    shutil.copytree(ROOT / "ldsviz", tmp_path / "ldsviz")
    releases = tmp_path / "ldsviz/core/lowering/releases.py"
    row = '    22: {"joins_root": JoinsRoot.EQUAL},\n'
    releases.write_text(releases.read_text().replace(row, row + '    23: {"joins_root": JoinsRoot.SUBSET},\n'))
    code = (
        f"import ldsviz; p = ldsviz.load({str(ROOT / 'data/tables.ll')!r}); new = p.lower('hybrid'); "
        "print(new.llvm, new.summary.at['watch', 'lds_bytes'], new.check().comparable, p.lower(llvm=22).check().ok, "
        "'not confirmed' in repr(new.overview()))"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, env={"PATH": ""})
    assert run.stdout.split() == ["23", str(16 + 96 + 32), "False", "True", "True"], run.stderr


@pytest.mark.parametrize("strategy", ["hybrid", "pointer", "offset-args", my_hybrid])
def test_results_can_be_pickled(strategy):
    lowering = ldsviz.example("tables").lower(strategy, "size")
    before = everything(lowering)
    assert everything(pickle.loads(pickle.dumps(lowering))) == before
    for result in (lowering.why("watch"), lowering.steps[-2], lowering.program):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_the_use_graph_knows_its_variables():
    graph = ldsviz.parse(lds("_ZZ1fvE4tile", "[3 x i64]", ", align 8") + kernel("k", "_ZZ1fvE4tile")).use_graph
    assert graph.nodes["_ZZ1fvE4tile"] == {"kind": "variable", "label": "f::tile", "size": 3 * 8, "align": 8}


@pytest.mark.parametrize(("offset", "size"), [(0, 8), (6, 12), (4, 6)], ids=["overlap", "misaligned", "past the end"])
def test_a_struct_that_could_not_work_is_refused(offset, size):
    a, b = ldsviz.parse(lds("a", "i32") + lds("b", "i32")).module.ordered
    with pytest.raises(ldsviz.Error, match="^b "):
        Struct(Home.KERNEL, [a, b], [0, offset], size, mask=0b11, choices={})
