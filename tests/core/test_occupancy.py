import random
import re

import oracle
import pytest
from conftest import ROOT, kernel, lds

import ldsviz
from ldsviz.core.launch import Launch
from ldsviz.core.occupancy import occupancy, settle
from ldsviz.explain.answers import conditions, verdict
from ldsviz.gpus import in_llvm_22
from ldsviz.model import KernelInfo, LaunchSite


def bound(threads):
    return f'"amdgpu-flat-work-group-size"="1,{threads}"'


def one(size, attributes="", **launch):
    program = ldsviz.parse(lds("v", f"[{size} x i8]") + kernel("k", "v", attributes=attributes))
    return program.lower().occupancy(**launch).loc["k"]


def launched(size, *launches, attributes="", **launch):
    """The occupancy of a kernel that host code starts with each (shape, dynamic bytes)."""
    program = ldsviz.parse(kernel("k", attributes=attributes))
    info = program.module.kernels["k"].info._replace(launches=tuple(LaunchSite(*pair, line=1) for pair in launches))
    return occupancy(size, settle("k", info, Launch("gfx90a", **launch), False, size))


def test_every_gpu_from_gfx8_on_is_in_the_table():
    listed = re.findall(r"(?m)^  (\S+) +- Select the", oracle.llc("", release=22, cpu="help").stderr)
    older = "generic.*|gfx[67].*|bonaire|hainan|hawaii|kabini|kaveri|mullins|oland|pitcairn|tahiti|verde"
    expected = {name for name in listed if not re.fullmatch(older, name)}
    assert set(filter(in_llvm_22, ldsviz.GPUS)) == expected | {"gfx940", "gfx941"}


QUICK = ("gfx802", "gfx908", "gfx940", "gfx950", "gfx1013", "gfx11-generic", "gfx1251")


@pytest.mark.parametrize(
    "target",
    [
        name if name in QUICK else pytest.param(name, marks=pytest.mark.thorough)
        for name in filter(in_llvm_22, ldsviz.GPUS)
    ],
)
def test_llvm_waves_equal_what_llc_prints(target):
    rng, limit, text = random.Random(target), ldsviz.GPUS[target].limit, ""
    modes = (
        ["", "+cumode", "+wavefrontsize64", "+cumode,+wavefrontsize64"]
        if re.fullmatch(r"gfx1(?!25).*", target)
        else [""]
    )
    for mode in modes:
        text = ""
        for index in range(40):
            size, high = (
                rng.choice([1, limit, rng.randint(1, limit), rng.randint(1, limit // 8)]),
                rng.choice([32, 64, 96, 256, 700, 1024]),
            )
            attributes = f'"target-features"="{mode}" '
            attributes += f'"amdgpu-flat-work-group-size"="{rng.choice([1, high, high // 2])},{high}" ' * (
                index % 5 > 0
            )
            attributes += f'"amdgpu-waves-per-eu"="{rng.randint(1, 3)},{rng.randint(2, 16)}"' * (index % 3 == 1)
            clobber = f' call void asm sideeffect "", "~{{v{rng.choice([0, 0, 30, 70, 120])}}},~{{s{rng.choice([0, 70, 85, 95])}}}"()'
            text += lds(f"v{index}", f"[{size} x i8]") + kernel(
                f"k{index}", f"v{index}", clobber, attributes=attributes
            )
        # LLVM 22 has dropped these two, which the next test shows to equal gfx942.
        cpu = "gfx942" if target in ("gfx940", "gfx941") else target
        real = oracle.llc(text, f"-mattr={mode}", release=22, cpu=cpu)
        assert real.returncode == 0, real.stderr
        printed = re.findall(r"TotalNumSgprs: (\d+)\n; NumVgprs: (\d+).*?; Occupancy: (\d+)", real.stdout, re.DOTALL)
        lowering = ldsviz.parse(text).lower()
        ours = [
            lowering.occupancy(target, vgprs=int(vgprs), sgprs=int(sgprs)).at[f"k{index}", "llvm_waves_per_simd"]
            for index, (sgprs, vgprs, _) in enumerate(printed)
        ]
        assert len(ours) == 40
        assert ours == [int(waves) for *_, waves in printed], mode


def test_gfx940_and_gfx941_equal_gfx942():
    text = ""
    for index, (size, register) in enumerate([(4, 0), (9000, 0), (65536, 0), (4, 70), (4, 200)]):
        clobber = f' call void asm sideeffect "", "~{{v{register}}}"()'
        text += lds(f"v{index}", f"[{size} x i8]") + kernel(f"k{index}", f"v{index}", clobber, attributes=bound(256))
    for target in ("gfx940", "gfx941", "gfx942"):
        printed = re.findall(r"; Occupancy: (\d+)", oracle.llc(text, release=19, cpu=target).stdout)
        assert printed == ["8", "7", "1", "7", "2"]
        assert ldsviz.GPUS[target] == ldsviz.GPUS["gfx942"]


def test_the_manual_has_the_same_table():
    documented = {}
    for line in (ROOT / "docs/occupancy.md").read_text().splitlines():
        if line.startswith("| gfx"):
            names, *cells = [cell.strip() for cell in line.strip("|").split("|")]
            documented |= dict.fromkeys(names.split(", "), cells)
    assert documented == {
        name: [row.family, f"{row.limit // 1024} KiB", f"{row.pool // 1024} KiB", str(row.waves), str(row.wave_size)]
        + [f"{row.vgprs} / {row.vgpr_step}", str(row.granule)]
        for name, row in ldsviz.GPUS.items()
    }


def test_the_granule_costs_a_wave_that_llvm_does_not_see():
    row = one(13100, target="gfx900", workgroup_size=256)  # 65536 // 13100 is 5, but 65536 // 13312 is 4
    assert (row.llvm_waves_per_simd, row.waves_per_simd, row.workgroups_per_cu, row.limited_by) == (5, 4, 4, "lds")
    assert row.bytes_to_next_wave == 13100 - 25 * 512


def test_dynamic_lds_counts_for_the_hardware_only():
    row = one(16, dynamic_lds=32768)
    assert (row.lds_bytes, row.waves_per_simd, row.llvm_waves_per_simd, row.bytes_to_next_wave) == (16, 1, 8, 16)
    over = one(16, dynamic_lds={"k": 65536})
    assert (over.fits, over.waves_per_simd, over.bytes_to_next_wave) == (False, 0, 16)


def test_other_limits():
    assert one(8192, vgprs=128)[["waves_per_simd", "limited_by"]].tolist() == [512 // 128, "vgprs"]
    assert one(16384, vgprs=128).limited_by == "vgprs"  # both allow 4, so less LDS alone wins nothing
    assert one(4, sgprs=102)[["waves_per_simd", "limited_by"]].tolist() == [800 // (112 + 16), "sgprs"]
    assert one(4, target="gfx900", workgroup_size=128)[["waves_per_simd", "limited_by"]].tolist() == [
        16 * 2 // 4,
        "workgroups",
    ]


def test_the_granule_rounds_static_and_dynamic_bytes_together():
    row = one(100, dynamic_lds=13000)  # 13100 becomes 13312
    assert (row.total_bytes, row.allocated_bytes, row.workgroups_per_cu) == (13100, 13312, 65536 // 13312)


@pytest.mark.parametrize(("sgprs", "hardware", "llvm"), [(80, 8, 8), (92, 7, 8), (100, 6, 8), (106, 6, 7)])
def test_scalar_registers_come_in_blocks_that_llvm_does_not_count(sgprs, hardware, llvm):
    row = one(4, target="gfx942", sgprs=sgprs)  # 800 // (80 + 16), 800 // (96 + 16), 800 // (112 + 16)
    assert (row.waves_per_simd, row.llvm_waves_per_simd) == (hardware, llvm)


def test_a_workgroup_whose_registers_cannot_be_resident_does_not_fit():
    assert one(4, workgroup_size=1024, vgprs=128).fits  # 4 waves on each SIMD share its 512
    row = one(4, workgroup_size=1024, vgprs=129)
    assert row[["fits", "waves_per_simd", "workgroups_per_cu", "limited_by"]].tolist() == [False, 0, 0, "vgprs"]
    assert "cannot be resident" in verdict(launched(4, workgroup_size=1024, vgprs=129))


def test_limits_that_bind_at_once():
    assert launched(16384, vgprs=128).limits == ("vgprs", "lds")  # 512 // 128 and 65536 // 16384
    assert launched(16384, vgprs=64).limits == ("lds",)
    assert launched(4, vgprs=64).limits == ("waves",)


def test_unknown_registers_are_never_the_limit():
    info = KernelInfo()
    rough = occupancy(4, settle("k", info, Launch(), False))
    assert (rough.waves_per_simd, rough.limited_by) == (8, "waves")
    assert "at most 8" in verdict(rough)
    assert "registers not counted" in conditions([rough])
    assert occupancy(4, settle("k", info, Launch(vgprs=128), False)).limits == ("vgprs",)


@pytest.mark.parametrize(
    ("attributes", "launches", "argument", "shape", "origin"),
    [
        ("", [], None, (256, 1, 1), "assumed"),
        (bound(1024), [], None, (256, 1, 1), "assumed"),
        ('"amdgpu-flat-work-group-size"="1024,1024"', [], None, (1024, 1, 1), "attribute"),
        (bound(512), [], None, (512, 1, 1), "attribute"),
        (bound(512), [(None, 0)], None, (512, 1, 1), "attribute"),
        (bound(512), [((8, 8, 1), 0)], None, (8, 8, 1), "launch"),
        (bound(512), [((8, 8, 1), 0)], 128, (128, 1, 1), "argument"),
        (bound(512), [((8, 8, 1), 0)], 64, (8, 8, 1), "argument"),
        ("", [], [16, 4], (16, 4, 1), "argument"),
        ("", [], {"k": (2, 3, 4)}, (2, 3, 4), "argument"),
        ("", [((64, 1, 1), 0)], {"other": 128}, (64, 1, 1), "launch"),
    ],
)
def test_where_the_workgroup_comes_from(attributes, launches, argument, shape, origin):
    run = launched(4, *launches, attributes=attributes, workgroup_size=argument).run
    assert (run.shape, run.workgroup_from) == (shape, origin)


def test_the_worst_launch_counts_size_and_dynamic_lds_together():
    small, large = ((64, 1, 1), 0), ((256, 1, 1), 24576)
    worst = launched(8192, large, small, ((1024, 1, 1), 0))  # 2 groups of 4 waves, 8 of 1, 2 of 16
    assert (worst.run.workgroup_size, worst.total_bytes, worst.waves_per_simd) == (256, 32768, 2)
    assert worst.llvm_waves_per_simd == 8
    assert "several launches" in conditions([worst])
    assert "not a constant" not in conditions([worst])
    assert "not a constant" in conditions([launched(8192, small, (None, 0))])
    assert "dynamic_lds" in launched(8192, small, ((64, 1, 1), None)).run.assumed


def test_an_assumed_size_comes_with_its_range():
    row = one(16384, bound(1024))  # 4 groups: of 1 wave at 64 threads, and 8 waves for each SIMD from 512
    assert row[["waves_per_simd", "workgroup_from", "waves_min", "waves_max"]].tolist() == [4, "assumed", 1, 8]
    assert "1 to 8 waves" in verdict(launched(16384))
    assert "64 to 1024 threads would give 1 to 8 waves" in conditions([launched(16384)])
    assert launched(4).waves_range is None
    assert launched(16384, workgroup_size=256).waves_range is None


def test_worst_first_is_fewest_waves_whatever_the_limit():
    capped = bound(256) + ' "amdgpu-waves-per-eu"="2,2"'
    program = ldsviz.parse(lds("v", "[16384 x i8]") + kernel("big", "v") + kernel("capped", attributes=capped))
    assert program.lower().overview().table["waves_per_simd"].to_dict() == {"capped": 2, "big": 4}
    assert list(program.lower().overview().table.index) == ["capped", "big"]


def test_the_headline_counts_dynamic_lds():
    lowering = ldsviz.parse(lds("v", "[16 x i8]") + kernel("k", "v")).lower()
    assert f"its {16 + 65536} bytes are 16 bytes over" in lowering.overview(dynamic_lds=65536).headline


def test_an_unknown_gpu_still_gives_sizes():
    lowering = ldsviz.parse(lds("v", "i64") + kernel("k", "v"), target="gfx1499").lower(target="gfx1499")
    overview = lowering.overview()
    assert overview.table.at["k", "lds_bytes"] == 8
    assert "no figures for gfx1499" in " ".join(overview.notes)


def test_modes():
    assert one(4, '"target-cpu"="gfx90a" "target-features"="+wavefrontsize64"', target="gfx1100").wave_size == 32
    assert one(32768, target="gfx1030").workgroups_per_cu == 131072 // 32768
    assert one(32768, target="gfx1030", cu_mode=True).workgroups_per_cu == 65536 // 32768
    assert one(32768, target="gfx1030", wave_size=64).waves_per_simd == 4 * (256 // 64) // 4


@pytest.mark.parametrize("target", ["gfx90a", "gfx950", "gfx1100", "gfx1250"])
def test_bytes_to_next_wave_is_exactly_enough(target):
    lowering, rng = ldsviz.parse(kernel("k")).lower(), random.Random(target)
    for _ in range(25):
        size, group = rng.randint(1, 70000), rng.choice([64, 192, 256, 1024])
        now = lowering.occupancy(target, group, size).loc["k"]
        less = [0] if now.limited_by != "lds" else [size - now.bytes_to_next_wave + 1, size - now.bytes_to_next_wave]
        gains = [lowering.occupancy(target, group, n).at["k", "waves_per_simd"] > now.waves_per_simd for n in less]
        assert gains == [False, True][: len(less)]


def test_it_says_what_it_used_and_assumed():
    assert one(4)[["target", "workgroup_size", "assumed"]].tolist() == ["gfx90a", 256, "target, workgroup_size"]
    told = one(4, '"target-cpu"="gfx942" "amdgpu-flat-work-group-size"="1,128"', vgprs=8)
    assert told[["target", "workgroup_size", "assumed"]].tolist() == ["gfx942", 128, ""]


@pytest.mark.parametrize(
    "launch",
    [
        {"target": "sm_90"},
        {"workgroup_size": 0},
        {"workgroup_size": (64, 32)},
        {"workgroup_size": (1, 1, 1, 1)},
        {"workgroup_size": "16x16"},
        {"workgroup_size": {"absent": 64}},
        {"dynamic_lds": -1},
        {"vgprs": "many"},
        {"target": "gfx90a", "wave_size": 32},
    ],
)
def test_bad_arguments(launch):
    with pytest.raises(ldsviz.Error):
        one(4, **launch)
