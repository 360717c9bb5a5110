"""Sizes and waves against LLVM 24, which knows the newest GPUs, the granule and the blocks of scalar registers."""

import random
import re

import generator
import llvm24
import oracle
import pytest
from conftest import kernel, lds, sizes

import ldsviz
from ldsviz.gpus import Family, gpu, in_llvm_22

pytestmark = pytest.mark.thorough

NEWER = [name for name in ldsviz.GPUS if not in_llvm_22(name)]
ONE_OF_EACH_ROW = list(
    {row: name for name, row in ldsviz.GPUS.items() if name.startswith("gfx") and name not in NEWER}.values()
)
# LLVM 24 hands out LDS in 512 bytes on these, and the hardware in 1024. Multiples of 1024 are the same to both.
COARSER_THAN_LLVM = (Family.RDNA2, Family.RDNA3, Family.RDNA4)


def test_sizes_of_random_modules():
    texts = [generator.module(seed) for seed in range(12)]
    compiled = llvm24.assemblies([(text, "gfx900", "-promote-alloca") for text in texts])
    for text, assembly in zip(texts, compiled, strict=True):
        assert sizes(ldsviz.parse(text).lower(confirm=False)) == oracle.frame_sizes(assembly)


def cases(row, seed):
    """Bytes, threads and the highest registers of some kernels: at random, and on both sides of each stair."""
    rng = random.Random(seed)
    step = 1024 if row.family in COARSER_THAN_LLVM else 1
    result = [(row.limit, 1024, 0, 0)]
    for _ in range(12):
        size = step * rng.randint(1, row.limit // rng.choice([1, 4, 16]) // step)
        result.append((size, rng.choice([64, 128, 256]), rng.choice([0, 50, 100]), rng.choice([0, 70, 85, 95])))
    for groups in (3, 5, 7, 9, 13):
        most = row.pool // groups // row.granule * row.granule
        result += [(size, 4 * row.wave_size, 0, 0) for size in (most, most + step)]
    return result


def module_of(cases):
    text = ""
    for index, (size, threads, vgpr, sgpr) in enumerate(cases):
        clobber = f' call void asm sideeffect "", "~{{v{vgpr}}},~{{s{sgpr}}}"()'
        attributes = f'"amdgpu-flat-work-group-size"="{threads},{threads}"'
        text += lds(f"v{index}", f"[{size} x i8]") + kernel(f"k{index}", f"v{index}", clobber, attributes=attributes)
    return text


def test_waves_of_every_row_and_every_new_gpu():
    jobs = []
    for name in [*ONE_OF_EACH_ROW, *NEWER]:
        for mode in ("", "+cumode", "+wavefrontsize64") if ldsviz.GPUS[name].has_wgps else ("",):
            jobs.append((cases(gpu(name, cu_mode=mode == "+cumode"), name + mode), name, mode))
    assemblies = llvm24.assemblies([(module_of(own), name, mode) for own, name, mode in jobs])
    wrong = []
    for (own, name, mode), assembly in zip(jobs, assemblies, strict=True):
        printed = [int(waves) for waves in re.findall(r"; Occupancy: (\d+)", assembly)]
        threads = {f"k{index}": case[1] for index, case in enumerate(own)}
        table = ldsviz.parse(assembly).lower().occupancy(workgroup_size=threads, dynamic_lds=0)
        assert set(table["target"]) == {name}
        ours = table.loc[list(threads), "waves_per_simd"].tolist()
        wrong += [(name, mode, *both) for both in zip(own, ours, printed, strict=True) if both[1] != both[2]]
    assert wrong == []


def test_new_gpus_are_read_from_the_elf_flags():
    text = lds("v", "i32") + kernel("k", "v")
    for name, data in zip(NEWER, llvm24.objects([(text, name, "") for name in NEWER]), strict=True):
        hidden = data.replace(b"amdhsa.target", b"amdhsa.hidden")
        assert ldsviz.parse(hidden).kernels.at["k", "target"] == name
