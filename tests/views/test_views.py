"""Plots by their geometry and labels, and the explorer without a browser."""

import html
import json
import re
from itertools import cycle

import matplotlib.pyplot as plt
import nbformat
import oracle
import pandas as pd
import pytest
from artifacts import build
from conftest import DATA, HOSTILE, HOSTILE_IR, function, kernel, lds
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

import ldsviz
from ldsviz.cli import lab
from ldsviz.core.lowering import variables
from ldsviz.explain import formats
from ldsviz.explain.accounting import Ledger
from ldsviz.tools.confirm import judge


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


def bold(ax):
    """The column and the words of each cell that is marked as a winner."""
    columns = [label.get_text() for label in ax.get_xticklabels()]
    return [(columns[int(t.get_position()[0])], t.get_text()) for t in ax.texts if t.get_fontweight() == "bold"]


def page_data(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


@pytest.fixture(scope="module")
def shell():
    shell = InteractiveShell.instance()
    ldsviz.load_ipython_extension(shell)
    yield shell
    InteractiveShell.clear_instance()


def outputs(shell, value):
    with capture_output() as captured:
        display(value)
    return captured.outputs


@pytest.mark.parametrize("kernels", [["k0"], ["k0", "k2"], ["k0", "k1", "k2"]], ids=len)
def test_small_variables_are_named_and_the_legend_is_whole(kernels):
    ax = ldsviz.plot.frames(ldsviz.example("shared-helper").lower("module"), kernels=pd.Index(kernels))
    assert {"flag 1 B", "variable", "unreached"} <= set(texts(ax))
    legend = ax.get_legend().get_window_extent()
    assert ax.figure.bbox.contains(legend.x0, legend.y0)
    assert legend.x1 <= ax.figure.bbox.x1
    assert legend.y1 <= ax.xaxis.label.get_window_extent().y0


def test_a_map_counts_dynamic_bytes_and_gives_the_range_of_an_assumed_workgroup():
    program = ldsviz.parse(lds("v", "[8192 x i8]") + kernel("k", "v"))
    ax = ldsviz.plot.frames(program, dynamic_lds=8192)
    assert [block[:3] for block in blocks(ax)] == [(0, 8192, "needed"), (8192, 8192, "dynamic")]
    # Four workgroups on four SIMDs: each has 1 wave at 64 threads and 4 at 256, and the SIMD has 8 slots.
    assert "16384 B, 4 waves (1–8)\n8192 dynamic" in texts(ax)
    assert "256 (assumed)" in ax.get_xlabel().replace("\n", " ")
    unknown_gpu = ldsviz.plot.frames(program, dynamic_lds=8192, target="gfx1999")
    assert "16384 B\n8192 dynamic" in texts(unknown_gpu)


def test_a_thousand_variables_take_few_shapes():
    names = [f"v{n}" for n in range(1000)]
    program = ldsviz.parse("".join(lds(name, "[16 x i8]") for name in names) + kernel("k", *names))
    ax = ldsviz.plot.frames(program)
    assert len(blocks(ax)) == 1000
    assert len(ax.get_children()) < 60
    widths = re.findall(r"offset \d+, (\d+) bytes", ldsviz.explore(program).map.value)
    assert len(widths) <= 40
    assert sum(map(int, widths)) == 16000


@pytest.mark.parametrize("strategy", ["module", "pointer"])
def test_folding_keeps_every_needed_block_and_leaves_no_gap(strategy):
    plan = many(40).lower(strategy, "declaration").plan
    ledger = Ledger(plan)
    for name, frame in plan.frames.items():
        folded = ledger.blocks(name, fold=True)
        assert len(folded) < 14 < len(ledger.blocks(name))
        assert [block.offset for block in folded] == [0, *(block.offset + block.size for block in folded[:-1])]
        assert folded[-1].offset + folded[-1].size == frame.size
        assert [b.variable for b in folded if b.use == "needed"] == ["v" + name[1:]]


@pytest.mark.thorough
def test_the_page_grows_no_faster_than_the_program():
    small, large = (len(json.dumps(page_data(many(count).lower().to_html()))) for count in (40, 120))
    assert large < 3.6 * small


@pytest.mark.parametrize("as_table", [False, True])
def test_a_saving_of_tail_rounding_wins_nothing_and_a_real_one_does(as_table):
    def winners(program):
        choices = {"order": ["llvm", "size", "optimal"]}
        ax = (
            ldsviz.plot.compare(program.compare(costs=False, **choices))
            if as_table
            else ldsviz.plot.compare(program, **choices)
        )
        return [column for column, _ in bold(ax)]

    assert winners(ldsviz.example("sorting")) == ["llvm"]  # 80, 89 and 76, which rounds to 80
    # Both are aligned to 16. LLVM puts the larger first, and so pads 33 to 48; the other order takes 65.
    assert winners(ldsviz.parse(lds("a", "[33 x i8]") + lds("b", "[32 x i8]") + kernel("k", "a", "b"))) == ["optimal"]


@pytest.mark.parametrize("as_table", [False, True])
def test_a_lowering_with_a_hazard_is_broken_and_never_wins(as_table):
    program = ldsviz.example("pointer-hazard")
    choices = {"strategy": "pointer", "on_hazard": ["ignore", "skip-module"]}
    ax = (
        ldsviz.plot.compare(program.compare(costs=False, **choices))
        if as_table
        else ldsviz.plot.compare(program, **choices)
    )
    assert "80 B · broken" in texts(ax)
    assert {column for column, _ in bold(ax)} == {"skip-module"}
    explorer = ldsviz.explore(program, strategy="pointer", on_hazard="ignore")
    assert ">broken<" in explorer.map.value
    assert all("hasty is broken" in panel.value for panel in (explorer.title, explorer.answer))


def test_two_lambdas_stay_two_columns_of_maps():
    program = ldsviz.parse(lds("a", "i8") + lds("b", "i32") + kernel("k", "a", "b"))
    keys = [lambda v: v.size, lambda v: -v.size]
    for ax in ldsviz.plot.compare(program, order=keys), ldsviz.plot.compare([program.lower(order=key) for key in keys]):
        assert len({label.get_text() for label in ax.get_xticklabels()}) == 2
        assert [text.get_text() for text in ax.texts] == ["8 B · 8w", "5 B · 8w"]
        assert [use for _, _, use, _ in blocks(ax)] == ["needed", "padding", "needed", "needed", "needed"]


def all_in_module(program, reached_by):
    return dict.fromkeys(reached_by, ("module", "it is simplest"))


def backwards(members):
    return members[::-1]


def test_a_user_s_designs_work_in_the_explorer_the_page_and_the_plots():
    program = ldsviz.example("shared-helper")
    policy = ldsviz.Policy("backwards", backwards)
    explorer = ldsviz.explore(program, strategy=all_in_module, order=policy, kernel="k1")
    assert "it is simplest" in explorer.details.value
    assert "all_in_module, backwards order" in str(eval(python_of(explorer)))
    explorer.strategy.value = "table"
    assert "table, backwards order" in explorer.title.value
    explorer.strategy.value = all_in_module
    assert "it is simplest" in explorer.details.value

    data = page_data(explorer.lowering.to_html())
    assert (data["strategies"][-1], data["orders"][-1]) == ("all_in_module", "backwards")
    heads = ["".join(data["lines"][n] for n in by_order[0][0]["head"]) for by_order in data["sheets"]]
    assert "all_in_module, llvm order" in heads[-1]
    assert "all_in_module, backwards order" in " ".join(texts(ldsviz.plot.frames(explorer.lowering)))


def test_designs_over_many_kernels():
    table = ldsviz.example("tables").compare(costs=False, strategy=["hybrid", "module"])
    ax = ldsviz.plot.designs(table)
    assert [patch.get_width() for patch in ax.patches] == [0, 3, 0, 0]  # all three kernels grow, and keep their waves
    assert any("watch (+96" in text for text in texts(ax))


def test_llvm_runs_once_and_a_difference_comes_first(shell, monkeypatch):
    monkeypatch.setattr(variables, "super_aligned", lambda variable: variable.align)  # the model now gives 9 + 9
    runs = []
    compile_all = judge.compile_all
    monkeypatch.setattr(judge, "compile_all", lambda *arguments: runs.append(1) or compile_all(*arguments))
    program = ldsviz.parse(lds("a", "[9 x i8]") + lds("b", "[9 x i8]") + kernel("k", "a", "b"))
    explorer = ldsviz.explore(program).wait()
    explorer.order.value = "size"
    explorer.order.value = "llvm"
    data = page_data(program.lower().to_html())
    head = "".join(data["lines"][number] for number in data["sheets"][0][0][0]["head"])
    difference = f"k takes {16 + 9} bytes, not 18"
    for shown in (explorer.title.value, head):
        assert shown.index(difference) < shown.index("k runs")
    assert difference in outputs(shell, program.lower())[0].data["text/html"]
    assert "25 B" in explorer.map.value
    assert len(runs) == 1


def test_every_picture_is_an_output_of_its_own_with_alt_text(shell):
    lowering = ldsviz.example("tables").lower()
    for value, pictures in [(lowering, 1), (lowering.steps["Rewrite"], 2), (ldsviz.explore(lowering.program), 1)]:
        shown = outputs(shell, value)
        alts = [output.metadata["image/png"]["alt"] for output in shown if "image/png" in output.data]
        assert len(alts) == pictures
        assert "watch: 48 B, 8 waves" in alts[-1]
        assert not any("data:image" in output.data.get("text/html", "") for output in shown)


def test_the_saved_picture_follows_the_controls(shell):
    explorer = ldsviz.explore(ldsviz.example("tables"))
    outputs(shell, explorer)
    with capture_output() as captured:
        explorer.llvm.value = 21
    assert "watch: 144 B" in captured.outputs[0].metadata["image/png"]["alt"]


def test_the_offset_table_is_a_grid():
    declared = lds("a", "[16 x i8]") + lds("b", "[32 x i8]")
    kernels = kernel("both", "f()", "g()") + kernel("one", "f()")
    step = ldsviz.parse(declared + function("f", "a") + function("g", "b") + kernels).lower("table").steps["Rewrite"]
    rows = re.findall("<tr>(.*?)</tr>", step._repr_mimebundle_()["text/html"])
    cells = [re.findall(r">([^<]+)</t", row) for row in rows]
    assert cells == [["id", "kernel", "a", "b"], ["0", "both", "32", "0"], ["1", "one", "0", "–"]]


@pytest.mark.parametrize("most", range(1, 8))
def test_a_diff_never_stops_between_a_line_and_its_replacement(most):
    hunks = [line for n in range(9) for line in (" before", f"-old{n}", " between", f"+new{n}", "…")]
    shown = formats.diff_html(hunks, most)
    assert "the diff goes on" in shown
    assert re.findall(r"-old(\d)", shown) == re.findall(r"\+new(\d)", shown) != []
    one_long_change = formats.diff_html(["-old"] * 500 + ["+new"] * 500 + ["…"], most)
    assert 0 < one_long_change.count("+new") == one_long_change.count("-old") < 50


def test_control_characters_are_spelled_out():
    table = pd.DataFrame(
        {"label": ["a\x1b[2J", "\tb"], "why": ["c\x07", "=d"]}, index=pd.Index(["k\r", "j"], name="kernel")
    )
    for written in (formats.csv(table), formats.text(table, ["why"]), formats.markdown(table)):
        assert written.replace("\n", "").isprintable()
    assert formats.csv(table).splitlines()[1:] == [r"k\r,a\x1b[2J,c\x07", r"j,\tb,'=d"]


CELL = "__global__ void k(int *o) { __shared__ int s[N]; s[threadIdx.x] = *o; __syncthreads(); *o = s[*o]; }"


@pytest.mark.parametrize(
    "line",
    [
        "--target gfx1100 --workgroup-size 64 -D N=4096 --order size",
        pytest.param("-DN=4096 --offload-arch=gfx1100 --workgroup-size=8x8 --order=size", marks=pytest.mark.thorough),
        pytest.param(
            "--offload-arch gfx1100 --clang-flags=-DN=4096 --workgroup-size 64 --order size", marks=pytest.mark.thorough
        ),
    ],
)
def test_a_hip_cell_takes_the_command_line_s_options(shell, line):
    oracle.program("clang-22")
    with capture_output() as captured:
        shell.run_cell_magic("hip", f"mine --rocm none {line}", "#include <hip/hip_runtime.h>\n" + CELL)
    assert shell.user_ns["mine"].kernels["target"].tolist() == ["gfx1100"]
    alt = captured.outputs[0].metadata["image/png"]["alt"]
    assert "size order" in alt
    assert "16384 B, 4 waves" in alt  # 8 workgroups in 128 KiB, of 2 waves each, on 4 SIMDs


def test_a_cell_s_bad_option_is_an_error(shell):
    with pytest.raises(ldsviz.Error, match="--order.*invalid choice"):
        shell.run_cell_magic("llvm", "--order best", kernel("k"))


def test_an_answer_may_be_in_quotes_and_any_wrong_one_gets_the_hint(capsys):
    ldsviz.check_answer(" 112", 112, "Count again.")
    assert "Right" in capsys.readouterr().out
    for wrong in ("113", pd.Series([112, 113]), [112]):
        with pytest.raises(ldsviz.Error, match="Count again"):
            ldsviz.check_answer(wrong, 112, "Count again.")


def test_lab_never_replaces_a_notebook_that_was_edited(tmp_path):
    def notebook(source):
        return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])

    assert [lab._save(notebook("a"), tmp_path, "k.ll") for _ in range(2)] == ["k.ll.ipynb"] * 2
    nbformat.write(notebook("a  # mine"), tmp_path / "k.ll.ipynb")
    (tmp_path / "k.ll-2.ipynb").write_text("not a notebook")
    assert lab._save(notebook("a"), tmp_path, "k.ll") == "k.ll-3.ipynb"
    assert "mine" in (tmp_path / "k.ll.ipynb").read_text()


def test_a_what_if_is_stated_as_it_was_asked_for():
    program = ldsviz.example("gemm")
    assert "file: one union holds gemm::inputs and gemm::result." in program.share("inputs", "result").lower().to_html()
    page = program.drop("inputs").realign("result", 64).lower().to_html()
    assert "file: gemm::inputs takes no bytes; gemm::result is aligned to 64, not 16." in page


def test_compare_takes_a_table_s_index_as_its_kernels():
    program = ldsviz.example("shared-helper")
    ax = ldsviz.plot.compare(program, kernels=program.kernels.index[:2])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["k0", "k1"]
