"""Each kind of file that a build leaves."""

import json
import struct
import subprocess
import zlib

import oracle
import pytest
from builds import DEVICE, HIP, KINDS, ONE, TILES, build, by_label, clang
from conftest import DATA, function, kernel, lds, sizes

import ldsviz

SHARED_HELPER = {"k0": 64 + 4, "k1": 32 + 64, "k2": 32 + 48}  # sums is 20, padded to 32; flag is 1, padded to 4


def said(subject):
    return " ".join(subject.warnings)


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_are_told_by_content(kind, tmp_path):
    program = ldsviz.load(build(kind, tmp_path / "no suffix"), target="gfx942")
    assert by_label(program) == TILES
    assert set(program.lower().occupancy()["target"]) == {"gfx942"}


def test_the_first_gpu_is_taken_and_the_others_named(tmp_path):
    path = build("compressed bundle", tmp_path / "b")
    program = ldsviz.load(path)
    assert set(program.kernels["target"]) == {"gfx1100"}
    assert "also has gfx942" in said(program)
    with pytest.raises(ldsviz.Error, match="no code for gfx900, only for gfx1100 and gfx942"):
        ldsviz.load(path, target="gfx900")


@pytest.mark.parametrize("version", [1, 2])
def test_older_compressed_bundles_with_zlib(version, tmp_path):
    inner = build("bundle", tmp_path / "b").read_bytes()
    packed = zlib.compress(inner)
    total = struct.pack("<I", 24 + len(packed)) * (version == 2)
    data = b"CCOB" + struct.pack("<HH", version, 0) + total + struct.pack("<IQ", len(inner), 0) + packed
    assert by_label(ldsviz.parse(data)) == TILES


def test_a_library_holds_a_bundle_for_each_source(tmp_path):
    (tmp_path / "small.hip").write_text(
        "#include <hip/hip_runtime.h>\n__global__ void lone(int *p) { __shared__ volatile int s[3]; s[*p] = 1; }"
    )
    objects = [
        build("host object", tmp_path / "a.o"),
        build("host object", tmp_path / "b.o", tmp_path / "small.hip", "--offload-compress"),
    ]
    clang("-shared", "-nostdlib", *objects, "-o", tmp_path / "lib.so", "-fuse-ld=lld")
    assert by_label(ldsviz.load(tmp_path / "lib.so")) == TILES | {"lone": 3 * 4}


def test_a_binary_gives_totals_and_registers_from_every_note(tmp_path):
    path = build(
        "code object", tmp_path / "k", DATA / "tiles.hip", "-foffload-lto", "-Xoffload-linker", "--lto-partitions=4"
    )
    notes = subprocess.run([oracle.program("llvm-readelf-22"), "--notes", path], capture_output=True, text=True).stdout
    assert notes.count("amdhsa.kernels") > 1
    lowering = ldsviz.load(path).lower()
    report = json.loads(lowering.to_json())
    assert [entry["vgprs"] for entry in report["kernels"]] == [
        int(line.split()[-1]) for line in notes.splitlines() if ".vgpr_count" in line
    ]
    assert all(entry["needed_bytes"] is None and entry["variables"] is None for entry in report["kernels"])
    assert "-emit-llvm" in said(lowering)
    for ask in (lambda: lowering.ir, lowering.check, lambda: ldsviz.load(path).lower("table")):
        with pytest.raises(ldsviz.Error, match="needs IR"):
            ask()


def test_linking(tmp_path):
    app, library = tmp_path / "app.ll", tmp_path / "lib.ll"
    app.write_text(lds("mine", "[16 x i8]") + "declare void @work()\n" + kernel("k", "mine", "work()"))
    library.write_text(lds("theirs", "[64 x i8]") + function("work", "theirs"))
    alone, linked = ldsviz.load(app).lower(), ldsviz.load([app, library]).lower()
    assert (sizes(alone), sizes(linked)) == ({"k": 16}, {"k": 80})
    assert "may be low" in said(alone)
    assert not linked.warnings
    with pytest.raises(ldsviz.Error, match="cannot be linked.*multiply defined"):
        ldsviz.load(app, app)


def test_an_already_lowered_module():
    text = (DATA / "shared-helper.ll").read_text()
    flags = "-passes=amdgpu-lower-module-lds", "-amdgpu-lower-module-lds-strategy=module", "-S"
    program = ldsviz.parse(
        subprocess.run([oracle.program("opt-22"), *flags], input=text, capture_output=True, text=True).stdout
    )
    lowering = program.lower()
    assert sizes(lowering) == {"k0": 85, "k1": 84, "k2": 144}
    assert lowering.slots.query("kernel == 'k2'")[["offset", "size", "reached"]].values.tolist() == [
        [0, 64, False],
        [64, 20, True],
        [96, 48, True],
    ]
    with pytest.raises(ldsviz.Error, match="earlier file"):
        program.lower("table")


def test_ir_from_before_optimisation(tmp_path):
    (tmp_path / "s.hip").write_text(
        "#include <hip/hip_runtime.h>\n__global__ void k(int i) { __shared__ int unread[100]; unread[i] = 1; }"
    )
    clang(
        *HIP,
        *ONE,
        DEVICE,
        "-Xclang",
        "-disable-llvm-passes",
        "-c",
        "-emit-llvm",
        tmp_path / "s.hip",
        "-o",
        tmp_path / "s.bc",
    )
    raw = ldsviz.load(tmp_path / "s.bc")
    assert (by_label(raw), by_label(ldsviz.load(tmp_path / "s.bc", optimize=True))) == ({"k": 400}, {"k": 0})
    assert "--optimize" in said(raw)


def test_triton(tmp_path):
    text = 'target triple = "amdgpu9.42-amd-amdhsa"\n@smem = external addrspace(3) global [0 x i8]\n' + kernel(
        "mm", "smem"
    )
    (tmp_path / "mm.llir").write_text(text + '!nvvm.annotations = !{!0}\n!0 = !{ptr @mm, !"kernel", i32 1}\n')
    assert ldsviz.load(tmp_path / "mm.llir").lower().occupancy().at["mm", "target"] == "gfx942"
    (tmp_path / "mm.json").write_text('{"name": "mm", "shared": 32768, "num_warps": 8}', encoding="utf-8-sig")
    lowering = ldsviz.load(tmp_path / "mm.llir").lower(measure=True)
    assert lowering.occupancy().loc[
        "mm", ["lds_bytes", "dynamic_lds", "workgroup_size", "waves_per_simd"]
    ].tolist() == [0, 32768, 512, 2 * 8 // 4]
    (tmp_path / "mm.json").write_text("{")
    assert "mm.json" in said(ldsviz.load(tmp_path / "mm.llir"))


def test_wave32_ir_without_a_triple():
    program = ldsviz.parse(
        lds("v", "i64") + kernel("k", "v", attributes='"target-features"="+wavefrontsize32,+cumode"')
    )
    assert program.lower(measure=True).occupancy().loc["k", ["target", "wave_size"]].tolist() == ["gfx1030", 32]
    assert "dropped" in said(program.lower(measure=True, target="gfx90a"))
    assert not program.lower().check("gfx90a").ok


def test_a_gpu_that_is_not_in_the_table_costs_only_the_occupancy():
    lowering = ldsviz.parse(lds("v", "i64") + kernel("k", "v", attributes='"target-cpu"="gfx700"')).lower()
    report = json.loads(lowering.to_json())
    assert (report["kernels"][0]["lds_bytes"], report["kernels"][0]["occupancy"]) == (8, None)
    assert "gfx700" in report["warnings"][0]


def as_windows_saves(original, tmp_path):
    path = tmp_path / "mes données é" / "noyau 1.txt"
    path.parent.mkdir(exist_ok=True)
    path.write_text(original.read_text(), encoding="utf-8-sig", newline="\r\n")
    return path


def test_ir_with_a_byte_order_mark_crlf_and_accents(tmp_path):
    assert sizes(ldsviz.load(as_windows_saves(DATA / "shared-helper.ll", tmp_path)).lower()) == SHARED_HELPER


def test_source_and_bundles_with_a_byte_order_mark_crlf_and_accents(tmp_path):
    for original in (build("text bundle", tmp_path / "b"), DATA / "tiles.hip"):
        assert by_label(ldsviz.load(as_windows_saves(original, tmp_path))) == TILES
