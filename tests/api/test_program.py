"""Graphs, labels and the accounting of bytes."""

import gc
import weakref

import generator
import pytest
from conftest import function, kernel, lds, sizes

import ldsviz
from ldsviz.support.labels import labels

PARTS = ["needed_bytes", "unreached_bytes", "padding_bytes", "overhead_bytes", "promoted_bytes"]


def test_graphs():
    program = ldsviz.example("reachability")
    unknown = ldsviz.INDIRECT
    assert set(program.call_graph.edges) == {
        ("search", "walk"),
        ("walk", "walk"),
        ("dispatch", unknown),
        ("asserts", unknown),
        (unknown, "smooth"),
    }
    assert set(program.use_graph.edges) == {
        ("plain", "own"),
        ("search", "own"),
        ("walk", "stack"),
        ("smooth", "filter"),
    }


def test_a_shared_expression_counts_for_both_kernels():
    assert set(ldsviz.example("shared-constant").use_graph.pred["cells"]) == {"left", "right"}


def test_strings_and_debug_records_are_no_uses():
    steps = [' call void asm sideeffect "; @v call void @f()", ""()', ' %"@v" = add i32 1, 2']
    program = ldsviz.parse(lds("v", "i32") + function("f", "v") + kernel("k", *steps))
    assert (list(program.use_graph["k"]), list(program.call_graph["k"])) == ([], [])


def test_gds_is_listed_and_never_lowered():
    program = ldsviz.example("inlining")
    assert program.variables.loc["ticket", ["kind", "address_space"]].tolist() == ["gds", 2]
    assert "ticket" not in set(program.lower().slots["variable"])


def test_quoted_names():
    program = ldsviz.parse(lds("a \\22b\\22 \\C3\\A9\\5C", "i32") + kernel("k\\0A(1)", "a \\22b\\22 \\C3\\A9\\5C"))
    assert list(program.variables.index) == ['a "b" é\\']
    assert program.kernels["label"].to_dict() == {"k\n(1)": "k\\n(1)"}
    assert program.lower().check().ok


def test_labels_are_short_and_distinct():
    filler = "".join(f"Li{n}E" for n in range(150))
    names = [f"_ZZN7library6detail4scanI{type}Li{size}E{filler}EEvvE7storage" for type in "ifd" for size in range(30)]
    found = labels([*names, "_Z1fi", "_Z1ff", "f", "_Zjunk"])
    assert len(set(found.values())) == len(found)
    assert max(map(len, found.values())) < 40
    assert found[names[31]] == "scan[float, 1]::storage"
    assert [found[name] for name in ("f", "_Z1fi", "_Zjunk")] == ["f", "f[int]", "_Zjunk"]


def test_a_label_works_as_a_name():
    lowering = ldsviz.example("tiles").lower()
    assert str(lowering.why("flip")) == str(lowering.why("_Z4flipPf"))
    assert str(lowering.why("fli")) == str(lowering.why("flip"))
    with pytest.raises(ldsviz.Error, match="did you mean flip, slope, peaks and pick"):
        lowering.why("p")


def test_accounting_by_hand():
    summary = ldsviz.example("shared-helper").lower("module").summary
    # k2 pays for tile (64) and sums (20); bins (48) starts at 96.
    assert summary.loc["k2", ["lds_bytes", *PARTS]].tolist() == [144, 20 + 48, 64, 96 - 84, 0, 0]


@pytest.mark.parametrize("seed", range(20))
def test_every_byte_is_accounted_for(seed):
    program = ldsviz.parse(generator.module(seed, generator.EVERYTHING - {"indirect", "cast", "external"} | {"gds"}))
    for choice in [
        {},
        {"llvm": 13},
        {"llvm": 15},
        {"llvm": 19},
        {"strategy": "module"},
        {"strategy": "pointer"},
        {"strategy": "inline", "order": "optimal"},
    ]:
        lowering = program.lower(**choice)
        summary = lowering.summary
        assert (summary[PARTS].sum(axis=1) == summary["lds_bytes"]).all()
        assert (summary[PARTS] >= 0).all(axis=None)
        for name, row in summary.iterrows():
            slots = lowering.slots[lowering.slots["kernel"] == name]
            assert slots["size"].sum() == row.lds_bytes - row.padding_bytes
            assert all((slots["offset"] + slots["size"]).values[:-1] <= slots["offset"].values[1:])
            why = lowering.why(name).table
            assert why["bytes"].tolist() == sorted(why["bytes"], reverse=True)
            for part in PARTS:
                assert why.loc[why["kind"] == part.removesuffix("_bytes"), "bytes"].sum() == row[part]
            for variable, path in why.loc[why["kind"] == "needed", ["variable", "path"]].values:
                assert path[0] == name
                assert all(program.call_graph.has_edge(*call) for call in zip(path, path[1:], strict=False))
                assert variable in program.module.functions[path[-1]].uses


def test_a_deep_chain_and_a_large_cycle():
    depth = 3000
    chain = "".join(function(f"f{n}", f"f{n + 1}()") for n in range(depth))
    for last, strategy in [(["v"], "inline"), (["v", "f0()"], "hybrid")]:
        program = ldsviz.parse(lds("v", "i64") + chain + function(f"f{depth}", *last) + kernel("k", "f0()"))
        assert sizes(program.lower(strategy)) == {"k": 8}
        assert len(program.lower().why("k").table["path"][0]) == depth + 2


@pytest.mark.parametrize(
    "choice",
    [
        {"strategy": "best"},
        {"order": "random"},
        {"llvm": 11},
        {"on_hazard": "pray"},
        {"time_limit": -1},
        {"target": "sm_90"},
    ],
    ids=str,
)
def test_bad_choices(choice):
    with pytest.raises(ldsviz.Error):
        ldsviz.example("tables").lower(**choice)


def test_editing_a_result_changes_no_later_one():
    program = ldsviz.example("tables")
    lowering = program.lower()
    summary, slots = lowering.summary, lowering.slots
    summary["lds_bytes"] = slots["size"] = 0
    lowering.warnings.append("mine")
    program.call_graph.clear()
    program.use_graph.clear()
    assert sizes(lowering)["watch"] == lowering.slots.query("kernel == 'watch'")["size"].sum() == 16 + 32
    assert "mine" not in lowering.warnings
    assert "watch" in program.call_graph
    assert "status" in program.use_graph


@pytest.mark.parametrize("name", ["inlining", "pointer-hazard"])
def test_nothing_keeps_a_program_that_its_user_has_dropped(name):
    program = ldsviz.example(name)
    program.lower().to_html()
    module = weakref.ref(program.module)
    del program
    gc.collect()
    assert module() is None


def test_statics_of_c_kernels_are_told_apart_by_their_kernel():
    assert labels(["_ZZ7dressesE1s", "_ZZ6gatherE1s"]) == {"_ZZ7dressesE1s": "s[dresses]", "_ZZ6gatherE1s": "s[gather]"}


@pytest.mark.parametrize("name", ["call_graph", "use_graph"])
def test_a_user_may_mark_one_edge(name):
    program = ldsviz.example("reachability")
    graph = getattr(program, name)
    first, *others = graph.edges
    graph.edges[first]["colour"] = "red"
    assert others
    assert [edge for edge in graph.edges if graph.edges[edge]] == [first]
    assert not getattr(program, name).edges[first]
