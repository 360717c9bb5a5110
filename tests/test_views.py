"""Plots by their geometry and labels, and the explorer without a browser."""

import html
from itertools import cycle

import matplotlib.pyplot as plt
import pytest
from builds import build
from conftest import DATA, HOSTILE, HOSTILE_IR, function, kernel, lds

import ldsviz


def texts(ax):
    ax.figure.canvas.draw()  # fails on a name that is taken for mathematics
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    return [text.get_text() for text in [*ax.texts, *ax.get_yticklabels(), *legend, ax._left_title]]


def blocks(ax):
    """Each rectangle's offset, size, use and colour."""
    drawn = []
    for collection in ax.collections:
        colours = cycle(collection.get_facecolors().tolist() or [()])
        for path, colour in zip(collection.get_paths(), colours, strict=False):
            box = path.get_extents()
            drawn.append((box.x0, box.width, collection.get_label(), tuple(colour)))
    return sorted(drawn)


def python_of(explorer):
    return html.unescape(explorer.code.value.split("<code>")[1].split("</code>")[0])


def many(count):
    return ldsviz.parse(
        "".join(
            lds(f"v{n}", f"[{40 * n + 4} x i8]") + function(f"f{n}", f"v{n}") + kernel(f"k{n}", f"f{n}()")
            for n in range(count)
        )
    )


def test_the_map_tells_the_kinds_of_byte_apart_and_marks_the_limit():
    ax = ldsviz.plot.frames(ldsviz.example("shared-helper").lower("module"), kernels="k2")
    assert [block[:3] for block in blocks(ax)] == [
        (0, 64, "unreached"),
        (64, 20, "needed"),
        (84, 12, "padding"),
        (96, 48, "needed"),
    ]
    assert len({collection.get_hatch() for collection in ax.collections}) == 3
    assert any(line.get_xdata()[0] == 65536 for line in ax.lines)


def test_a_variable_keeps_its_colour_and_a_tiny_one_is_pointed_at():
    program = ldsviz.example("shared-helper")
    views = [program.lower(), program.lower("module"), program.drop("flag").lower("table")]
    colours = {
        next(colour for _, size, _, colour in blocks(ldsviz.plot.frames(low, kernels="k1")) if size == 64)
        for low in views
    }
    assert len(colours) == 1
    ax = ldsviz.plot.frames(ldsviz.example("staircase"), kernels="just_over")
    assert [line.get_xdata()[0] for line in ax.lines if line.get_marker() == "v"] == [16384 + 2]


def test_the_staircase():
    ax = ldsviz.plot.occupancy(ldsviz.example("staircase"), kernels="just_over")
    assert {(8192, 8), (16384, 4), (32768, 2), (65536, 1)} < set(map(tuple, ax.lines[0].get_xydata()))
    assert ax.lines[-1].get_xydata().tolist() == [[16388, 3]]


@pytest.mark.parametrize("plot", ["frames", "occupancy", "call_graph", "use_graph", "compare"])
def test_plots_take_axes_keep_names_as_text_and_say_what_they_leave_out(plot):
    draw, ax = getattr(ldsviz.plot, plot), plt.subplots(figsize=(12, 4))[1]
    assert draw(ldsviz.parse(HOSTILE_IR).lower(), ax=ax) is ax
    assert any(HOSTILE in text for text in texts(ax))
    ax = draw(many(40).lower())
    assert "not shown" in " ".join([*texts(ax), ax.get_xlabel()]).lower()
    without_kernels = draw(ldsviz.parse(function("f")).lower())
    assert not any("not shown" in text.lower() for text in texts(without_kernels))


def test_compare_takes_lowerings():
    program = ldsviz.example("tables")
    ax = ldsviz.plot.compare([program.lower(llvm=21), program.lower()])
    assert [label.get_text() for label in ax.get_xticklabels()] == ["LLVM 21", "LLVM 22"]
    assert texts(ax)[4:6] == ["144 B · 8w", "48 B · 8w"]


def test_the_explorer_s_line_of_python_reproduces_its_view():
    explorer = ldsviz.explore(ldsviz.example("tables"), kernel="watch")
    explorer.llvm.value, explorer.order.value, explorer.workgroup_size.value = 15, "name", 64
    assert explorer.strategy.value == "module"  # the release brought its own
    line = python_of(explorer)
    assert str(eval(line)) == str(explorer.lowering.why("watch", workgroup_size=64))
    assert set(explorer._repr_mimebundle_()) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}


def test_every_choice_at_every_step_draws_or_gives_its_reason():
    explorer = ldsviz.explore(ldsviz.example("pointer-hazard"))
    explorer.on_hazard.value, explorer.variable.value, explorer.show_advice.value = "ignore", "buffer", True
    for strategy in ldsviz.STRATEGIES:
        explorer.strategy.value = strategy
        assert ("multiple kernels" in explorer.message.value) == (strategy == "kernel") == (explorer.map.value == "")
        for number, step in enumerate(explorer.lowering.steps if explorer.lowering else (), 1):
            explorer.step.value = number
            assert step.title in explorer.story.value
            assert not explorer.message.value


def test_a_thousand_kernels_come_worst_first_and_can_be_searched():
    explorer = ldsviz.explore(many(1000))
    assert explorer.kernel.value == "k999"
    explorer.search.value = "k12"
    assert [name for _, name in explorer.kernel.options][1:] == [*(f"k{n}" for n in range(129, 119, -1)), "k12"]


@pytest.mark.parametrize("kind", ["binary", "lowered"])
def test_views_of_files_with_a_fixed_layout(kind, tmp_path):
    lowered = ldsviz.example("tiles").lower().ir
    program = ldsviz.parse(lowered) if kind == "lowered" else ldsviz.load(build("code object", tmp_path / "k"))
    explorer = ldsviz.explore(program)
    explorer.show_advice.value = True
    assert not explorer.message.value
    assert all(f"{64 * 65 * 4} B" in page for page in (explorer.map.value, program.lower().to_html()))
    explorer.strategy.value = "table"
    assert {"binary": "needs IR", "lowered": "earlier file"}[kind] in explorer.message.value


def test_opening_a_file_from_the_explorer():
    explorer = ldsviz.explore(ldsviz.example("tables"))
    explorer.path.value = "absent.ll"
    assert "absent.ll: cannot read" in explorer.message.value
    assert "watch" in explorer.map.value
    explorer.path.value = str(DATA / "staircase.ll")
    assert explorer.kernel.value == "just_over"
