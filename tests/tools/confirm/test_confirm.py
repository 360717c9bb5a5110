"""Real LLVM beside the model: where people read figures, and with an llc of the user's."""

import json
from dataclasses import replace

import generator
import oracle
import pytest
from conftest import DATA, function, kernel, lds, sizes, sweep
from llvmlite.binding import llvm_version_info

import ldsviz
from ldsviz.core.lowering import variables
from ldsviz.llvm import backend


@pytest.fixture
def runs(monkeypatch):
    """The flags of each run of the back end."""
    seen, real = [], backend.run
    monkeypatch.setattr(backend, "run", lambda *arguments: seen.append(arguments[3]) or real(*arguments))
    return seen


def test_the_built_in_release_is_the_wheel_s():
    assert llvm_version_info[0] == backend.BUILT_IN


def test_one_compile_for_each_program_and_gpu_and_only_for_occupancy(runs):
    program = ldsviz.example("tables")
    assert len(program.lower().summary) + len(program.lower("module").slots) > 0
    assert "confirmed" not in str(program.lower(confirm=False).why("watch"))
    assert runs == []
    for text in (program.lower().why("watch"), program.lower().overview(), program.lower().to_json()):
        assert "confirmed by LLVM 22" in str(text)
    program.lower(order="size").occupancy()
    program.resize("pairs", 8).lower("table").occupancy()
    assert len(runs) == 1
    program.lower().occupancy("gfx942")
    assert len(runs) == 2


def test_a_wrong_model_is_caught_and_llvm_s_figure_comes_first(monkeypatch):
    monkeypatch.setattr(variables, "super_aligned", lambda variable: variable.align)  # the planted fault
    lowering = ldsviz.parse(lds("a", "[9 x i8]") + lds("b", "[9 x i8]") + kernel("k", "a", "b")).lower()
    assert sizes(lowering) == {"k": 9 + 9}
    overview = lowering.overview()
    assert overview.headline.startswith("LLVM 22 differs")
    assert overview.table.loc["k", ["lds_bytes", "model_bytes"]].tolist() == [16 + 9, 9 + 9]
    assert json.loads(lowering.to_json())["kernels"][0]["needed_bytes"] is None
    assert not lowering.check().ok


def test_a_slow_pass_is_skipped_and_says_so():
    lowering = ldsviz.load(DATA / "tables.ll", limits=ldsviz.Limits(confirm_seconds=0.005)).lower()
    overview = lowering.overview()
    assert "skipped: it took more than" in str(overview)
    assert overview.table.at["watch", "lds_bytes"] == 16 + 32


def test_one_lowering_has_one_size_and_orders_share_a_compile(runs):
    program = ldsviz.example("tiles")
    real = oracle.sizes_in(oracle.llc(program.ir, cpu="gfx90a"))
    lowering = program.lower()
    assert sizes(lowering) == lowering.overview().table["lds_bytes"].to_dict() == real
    assert lowering.slots.groupby("kernel")["size"].sum()["_Z4pickPfii"] == 3 * 8 * 256
    assert program.compare(strategy=["hybrid"], costs=False).set_index("kernel")["lds_bytes"].to_dict() == real
    assert lowering.check().table["llvm_bytes"].to_dict() == real
    assert sizes(program.lower(confirm=False))["_Z4pickPfii"] == 0
    assert program.lower(order="name").summary["promoted_bytes"].sum() == 3 * 8 * 256
    compiles = len(runs)
    assert program.lower(order="size").summary["promoted_bytes"].sum() == 3 * 8 * 256
    assert len(runs) == compiles


@pytest.mark.parametrize("strategy", ["hybrid", "module", "table"])
def test_whether_an_array_moves_depends_on_the_lowering(strategy):
    """Under `module`, k pays for `large` too, and the back end then finds no room for its array."""
    array = [" %a = alloca [3 x {float, i8}], addrspace(5)", " %i = load volatile i32, ptr addrspace(1) null"]
    array += [
        " %p = getelementptr inbounds [3 x {float, i8}], ptr addrspace(5) %a, i32 0, i32 %i",
        " store i8 1, ptr addrspace(5) %p",
    ]
    text = lds("large", "[28000 x i8]") + lds("small", "[1024 x i8]") + function("f", "large") + function("g", "small")
    text += kernel("j", "f()") + kernel("k", *array, "g()", attributes='"amdgpu-flat-work-group-size"="1,256"')
    real = oracle.sizes_in(oracle.llc(text, f"-amdgpu-lower-module-lds-strategy={strategy}", cpu="gfx90a"))
    assert real["k"] == (28000 + 1024 if strategy == "module" else 1024 + 3 * 8 * 256)
    program = ldsviz.parse(text)
    program.lower(order="name").overview()  # a compile that another lowering must not take over
    for lowering in (
        program.lower(strategy),
        program.lower(strategy, "size"),
        program.lower(measure=True).switched(strategy=strategy),
    ):
        assert sizes(lowering) == lowering.occupancy()["lds_bytes"].to_dict() == real


def test_the_page_compares_other_orders_with_llvms_figure(monkeypatch):
    """The model gives 9 + 9 under every order, and LLVM 16 + 9."""
    monkeypatch.setattr(variables, "super_aligned", lambda variable: variable.align)
    page = ldsviz.parse(lds("a", "[9 x i8]") + lds("b", "[9 x i8]") + kernel("k", "a", "b")).lower().to_html()
    assert "(-7)" in page


def test_the_page_compiles_again_only_where_inlining_may_promote(runs):
    helper = function("f", "v", " %a = alloca i32, addrspace(5)")
    ldsviz.parse(lds("v", "i32") + helper + kernel("k", "f()")).lower().to_html()
    assert len(runs) == 1 + 2  # the registers; then the pass and the kernel, for all orders of `inline`


def test_an_alloca_that_escapes_into_a_call_is_no_cause_for_a_warning():
    text = "define void @fill(ptr addrspace(5) %p) { ret void }\n"
    alloca = " %a = alloca [9 x i32], addrspace(5)"
    text += kernel("k", alloca, " call void @fill(ptr addrspace(5) %a)") + kernel("j", alloca)
    assert "private arrays of j into" in " ".join(ldsviz.parse(text).lower(confirm=False).warnings)


def test_a_volatile_alloca_is_no_cause_for_a_warning():
    alloca = " %a = alloca {i32, float}, addrspace(5)"
    text = kernel("k", alloca, " store volatile i32 1, ptr addrspace(5) %a")
    text += kernel("j", alloca, " store i32 1, ptr addrspace(5) %a")
    lowering = ldsviz.parse(text).lower(confirm=False)
    assert oracle.sizes_in(oracle.llc(text, cpu="gfx90a")) == {"k": 0, "j": 8 * 1024}
    assert "private arrays of j into" in " ".join(lowering.warnings)


def test_a_measured_kernel_has_its_scratch_and_spills():
    text = kernel("k", " %a = alloca [4000 x i32], addrspace(5)", " store volatile i32 1, ptr addrspace(5) %a")
    summary = ldsviz.parse(text).lower(measure=True).summary
    assert 4 * 4000 <= summary.at["k", "scratch_bytes"] <= 4 * 4000 + 16
    assert summary.loc["k", ["agprs", "vgpr_spills"]].tolist() == [0, 0]


def test_registers_around_an_undefined_function_are_never_the_limit():
    clobber = ' call void asm sideeffect "", "~{v200}"()'
    lowering = ldsviz.parse("declare void @exp()\n" + kernel("k", clobber, "exp()") + kernel("j", clobber)).lower(
        measure=True
    )
    assert lowering.occupancy()["limited_by"].tolist() == ["waves", "vgprs"]


def made_by(release, text):
    return ldsviz.parse(text + f'!llvm.ident = !{{!0}}\n!0 = !{{!"Debian clang version {release}.0.6"}}\n')


def test_a_file_from_an_older_clang_says_when_that_release_differs():
    text = lds("a", "[40000 x i8]") + lds("b", "[40000 x i8]") + function("f", "a") + function("g", "b")
    text += kernel("k", "f()") + kernel("j", "g()")
    (warning,) = made_by(15, text).lower().warnings
    assert "clang 15" in warning
    assert f"2 of them over the limit: k takes {40000 + 40000} bytes" in warning
    assert made_by(19, text).lower().warnings == made_by(15, text).lower(llvm=15).warnings == []


def test_traps_are_warned_of_only_where_a_kernel_can_run_them():
    text = "@c = addrspace(3) constant i32 poison\n" + function("f", "c")
    assert ldsviz.parse(text + kernel("k")).lower().warnings == []
    assert "become traps" in ldsviz.parse(text + kernel("k", "f()")).lower().warnings[0]


@pytest.mark.parametrize(
    "flag",
    [
        "-amdgpu-super-align-lds-globals=false",
        "--amdgpu-super-align-lds-globals=0",
        "-amdgpu-lower-module-lds-strategy=module",
        "-amdgpu-enable-lower-module-lds=false",
    ],
)
def test_the_build_s_back_end_flags_are_the_default(flag):
    plain = ldsviz.example("shared-helper")
    lowering = ldsviz.Program(replace(plain.module, backend_flags=(flag,))).lower()
    assert sizes(lowering) == oracle.sizes(plain.ir, flag) != sizes(plain.lower())
    assert "confirmed by LLVM 22" in lowering.confirmed().confirmation


@pytest.mark.parametrize("release", sweep([19, 14, 15, 16, 17, 18, 20, 21, 22], quick=2))
@pytest.mark.parametrize("name", ["tables", "tiles"])
def test_any_llc_beside_the_model(name, release):
    check = ldsviz.example(name).lower(llvm=release).check(llc=oracle.program(f"llc-{release}"))
    assert check.ok, check
    assert (len(check.offsets) > 0) == (release >= 17)


def test_an_llc_gets_the_flags_that_its_release_needs_and_can_disagree():
    program = ldsviz.example("tables")
    assert program.lower("hybrid", llvm=16).check(llc=oracle.program("llc-16")).ok  # there it is not the default
    check = program.lower().check(llc=oracle.program("llc-19"))
    assert (check.ok, check.table.loc["watch", ["model_bytes", "llvm_bytes"]].tolist()) == (False, [48, 48 + 96])


def test_an_installed_release_is_found_and_a_wrong_path_is_named(cli):
    oracle.program("llc-19")
    status, out, _ = cli("check", DATA / "tables.ll", "--llvm", 19)
    assert (status, "llc-19 (LLVM 19) for gfx90a agrees" in out) == (0, True)
    status, _, err = cli("check", DATA / "tables.ll", "--llc", "absent-llc")
    assert (status, "absent-llc" in err) == (2, True)


def test_an_llc_from_before_opaque_pointers_gets_the_file_as_it_is():
    llc = oracle.program("llc-13")
    assert ldsviz.parse(generator.module(3, {"recursion"})).lower(llvm=13).check(llc=llc).ok
    with pytest.raises(ldsviz.Error, match="typed pointers"):
        ldsviz.example("tables").lower(llvm=13).check(llc=llc)


def test_an_llc_is_still_compared_where_a_kernel_is_over_the_limit():
    text = 'target triple = "amdgcn-amd-amdhsa"\n' + lds("big", "[70000 x i8]") + lds("v", "i32")
    check = (
        ldsviz.parse(text + kernel("a", "big") + kernel("b", "v")).lower(llvm=19).check(llc=oracle.program("llc-19"))
    )
    assert (check.ok, check.table["llvm_bytes"].tolist()) == (True, [70000, 4])


def test_a_deep_call_graph_is_skipped_without_a_wait(runs):
    chain = "".join(function(f"f{n}", f"f{n + 1}()") for n in range(1500))  # 1500 * 1500 / 2 pairs, over 20 * 50,000
    why = ldsviz.parse(lds("v", "i8") + chain + function("f1500", "v") + kernel("k", "f0()")).lower().why("k")
    assert ("call graph this deep" in str(why), runs) == (True, [])
    assert "k → f0 → f1 → f2 → f3 → (1493 more calls) → f1497" in why.table.at[0, "calls"]
