import random
import re

import oracle
import pytest
from conftest import kernel, lds

import ldsviz


def one(size, attributes="", **launch):
    program = ldsviz.parse(lds("v", f"[{size} x i8]") + kernel("k", "v", attributes=attributes))
    return program.lower().occupancy(**launch).loc["k"]


@pytest.mark.parametrize("target", ldsviz.GPUS)
def test_llvm_waves_equal_what_llc_prints(target):
    rng, limit, text = random.Random(target), ldsviz.GPUS[target].limit, ""
    modes = (
        ["", "+cumode", "+wavefrontsize64", "+cumode,+wavefrontsize64"]
        if re.fullmatch(r"gfx1(?!25)...", target)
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
        real = oracle.llc(text, f"-mattr={mode}", release=22, cpu=target)
        assert real.returncode == 0, real.stderr
        printed = re.findall(r"TotalNumSgprs: (\d+)\n; NumVgprs: (\d+).*?; Occupancy: (\d+)", real.stdout, re.DOTALL)
        lowering = ldsviz.parse(text).lower()
        ours = [
            lowering.occupancy(target, vgprs=int(vgprs), sgprs=int(sgprs)).at[f"k{index}", "llvm_waves_per_simd"]
            for index, (sgprs, vgprs, _) in enumerate(printed)
        ]
        assert len(ours) == 40
        assert ours == [int(waves) for *_, waves in printed], mode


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
    assert one(4, sgprs=102)[["waves_per_simd", "limited_by"]].tolist() == [7, "sgprs"]
    assert one(4, target="gfx900", workgroup_size=128)[["waves_per_simd", "limited_by"]].tolist() == [
        16 * 2 // 4,
        "workgroups",
    ]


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
    assert one(4)[["target", "workgroup_size", "assumed"]].tolist() == ["gfx90a", 256, "target, workgroup_size, vgprs"]
    told = one(4, '"target-cpu"="gfx942" "amdgpu-flat-work-group-size"="1,128"', vgprs=8)
    assert told[["target", "workgroup_size", "assumed"]].tolist() == ["gfx942", 128, ""]


@pytest.mark.parametrize(
    "launch",
    [
        {"target": "sm_90"},
        {"workgroup_size": 0},
        {"dynamic_lds": -1},
        {"vgprs": "many"},
        {"target": "gfx90a", "wave_size": 32},
    ],
)
def test_bad_arguments(launch):
    with pytest.raises(ldsviz.Error):
        one(4, **launch)
