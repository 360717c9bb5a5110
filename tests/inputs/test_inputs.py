"""Each kind of file that a build leaves."""

import json
import re
import struct
import subprocess
import zlib

import oracle
import pytest
import zstandard
from artifacts import (
    DEVICE,
    HIP,
    KINDS,
    ONE,
    TILES,
    archive,
    build,
    bundle,
    by_label,
    clang,
    code_object,
    database,
    llc,
)
from conftest import DATA, function, kernel, lds, sizes

import ldsviz
from ldsviz.gpus import GENERICS, in_llvm_22

SHARED_HELPER = {"k0": 64 + 4, "k1": 32 + 64, "k2": 32 + 48}  # sums is 20, padded to 32; flag is 1, padded to 4


def said(subject):
    return " ".join(subject.warnings)


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_are_told_by_content(kind, tmp_path):
    program = ldsviz.load(build(kind, tmp_path / "no suffix"), target="gfx942")
    assert by_label(program) == TILES
    assert set(program.lower().occupancy()["target"]) == {"gfx942"}
    assert program.module.language == "hip"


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


@pytest.mark.parametrize(("method", "compress"), [(0, zlib.compress), (1, zstandard.compress)])
def test_a_version_1_bundle_does_not_swallow_the_next(method, compress, tmp_path):
    data = b""
    for name, size in [("first", 8), ("second", 24)]:
        inner = bundle({"gfx942": code_object(tmp_path, "gfx942", name, size)})
        data += b"CCOB" + struct.pack("<HHIQ", 1, method, len(inner), 0) + compress(inner) + bytes(5)
    assert by_label(ldsviz.parse(data)) == {"first": 8, "second": 24}


def test_features_and_generics_pick_the_entry(tmp_path):
    built = {"gfx942:sramecc+:xnack+": 4, "gfx942:sramecc+:xnack-": 8, "gfx11-generic": 12, "gfx1100": 16}
    data = bundle({target: code_object(tmp_path, target, "k", size) for target, size in built.items()})
    wanted = {"gfx942:xnack-": 8, "gfx942:xnack+": 4, "gfx942": 4, "gfx1151": 12, "gfx1100": 16}
    assert {target: by_label(ldsviz.parse(data, target=target))["k"] for target in wanted} == wanted
    assert ldsviz.parse(data, target="gfx1151").lower().occupancy().at["k", "assumed"] == "workgroup_size, dynamic_lds"
    with pytest.raises(ldsviz.Error, match="no code for gfx942:sramecc-"):
        ldsviz.parse(data, target="gfx942:sramecc-")


def test_a_generic_file_of_a_library_is_kept_beside_the_others(tmp_path):
    data = bundle({"gfx1100": code_object(tmp_path, "gfx1100", "tuned", 4)})
    data += bundle({"gfx11-generic": code_object(tmp_path, "gfx11-generic", "common", 8)})
    assert by_label(ldsviz.parse(data, target="gfx1100")) == {"tuned": 4, "common": 8}


def test_generic_members_are_of_one_generation():
    for generic, members in GENERICS.items():
        assert {ldsviz.GPUS[member].waves for member in members} == {ldsviz.GPUS[generic].waves}


def test_static_libraries(tmp_path):
    (tmp_path / "host.c").write_text("int f(void) { return 1; }")
    (tmp_path / "notes.txt").write_text("odd")
    clang("-c", tmp_path / "host.c", "-o", tmp_path / "host.o")
    members = [
        tmp_path / "notes.txt",
        tmp_path / "host.o",
        build("host object", tmp_path / "a very long member name.o"),
    ]
    assert by_label(ldsviz.load(archive(tmp_path / "lib.a", *members))) == TILES
    with pytest.raises(ldsviz.Error, match="thin archive"):
        ldsviz.load(archive(tmp_path / "thin.a", *members, how="rcT"))


def test_windows_objects_are_refused_by_name(tmp_path):
    (tmp_path / "k.hip").write_text("__attribute__((device)) int flag;")
    path = build("rdc object", tmp_path / "k.obj", tmp_path / "k.hip", "--target=x86_64-pc-windows-msvc")
    with pytest.raises(ldsviz.Error, match="COFF"):
        ldsviz.load(path)


def clobber(*registers):
    return ' call void asm sideeffect "", "' + ",".join(f"~{{{register}}}" for register in registers) + '"()'


BOUND = '"amdgpu-flat-work-group-size"="1,256"'
COMPILED = (
    lds("v", "[20000 x i8]")
    + "declare void @elsewhere()\n"
    + function("helper", clobber("v40"), attributes="noinline")
    + kernel("capped", attributes=BOUND + ' "amdgpu-waves-per-eu"="2,2"')
    + kernel("tiled", "v", "helper()", attributes=BOUND)
    + kernel("unlinked", "v", "elsewhere()", attributes=BOUND)
    + "define amdgpu_kernel void @sized_at_launch(i32 %n, ptr addrspace(3) %p) { ret void }\n"
    + kernel("123", clobber("v99", "s90"), attributes=BOUND)
    + kernel("null", " %a = alloca [99 x i32], addrspace(5)", " store volatile i8 1, ptr addrspace(5) %a")
)


@pytest.mark.parametrize(
    ("target", "features"),
    [
        ("gfx900", ""),
        ("gfx942", ""),
        ("gfx1100", ""),
        ("gfx1100", "+cumode"),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in [("gfx803", ""), ("gfx90a", "-xnack"), ("gfx1030", "+wavefrontsize64"), ("gfx1250", "")]
        ),
    ],
)
def test_assembly_gives_what_its_code_object_gives(target, features, tmp_path):
    llc(COMPILED, tmp_path / "k.s", target, f"-mattr={features}")
    llc(COMPILED, tmp_path / "k.o", target, f"-mattr={features}")
    text, binary = ldsviz.load(tmp_path / "k.s"), ldsviz.load(tmp_path / "k.o")
    assert text.module.kernels == binary.module.kernels
    assert binary.module.kernels["capped"].info.cu_mode == ("cumode" in features)
    printed = re.findall(r"; Occupancy: (\S+)", (tmp_path / "k.s").read_text())
    ours = binary.lower().occupancy()["llvm_waves_per_simd"]
    pairs = [(int(theirs), waves) for theirs, waves in zip(printed, ours, strict=True) if theirs.isdecimal()]
    assert len(pairs) >= 4
    assert all(theirs == waves for theirs, waves in pairs)


def test_padded_registers_are_a_limit_only_below_that_of_lds(tmp_path):
    llc(COMPILED, tmp_path / "k.o", "gfx942")
    table = ldsviz.load(tmp_path / "k.o").lower().occupancy()
    assert table.loc["capped", ["waves_per_simd", "limited_by", "vgprs"]].tolist() == [2, "waves_per_eu", 0]
    assert table.loc["tiled", ["waves_per_simd", "limited_by"]].tolist() == [65536 // 20480, "lds"]
    assert table.at["tiled", "bytes_to_next_wave"] == 20000 - 16384
    assert table.at["null", "workgroup_from"] == "assumed"


@pytest.mark.parametrize("name", ["k.s", "k.o", "k.log"])
def test_agprs_spills_and_scratch(name, tmp_path):
    loads = [f" %v{n} = load volatile <4 x i32>, ptr addrspace(1) null" for n in range(40)]
    stores = [f" store volatile <4 x i32> %v{n}, ptr addrspace(1) null" for n in range(40)]
    text = kernel("both", clobber("v9", "a6"), attributes=BOUND) + kernel("spilling", *loads, *stores)
    log = llc(text, tmp_path / "k.s", "gfx942", "-pass-remarks-analysis=kernel-resource-usage")
    (tmp_path / "k.log").write_text(log)
    llc(text, tmp_path / "k.o", "gfx942")
    kernels = ldsviz.load(tmp_path / name, target="gfx942").module.kernels
    assert (kernels["both"].info.agprs, kernels["both"].info.vgprs) == (7, 12 + 7)
    spills = int(re.findall(r"VGPRs Spill: (\d+)", log)[-1])
    scratch = int(re.findall(r"lane\]: (\d+)", log)[-1])
    assert spills > 0
    assert (kernels["spilling"].info.vgpr_spills, kernels["spilling"].info.scratch_bytes) == (spills, scratch)


@pytest.mark.parametrize(
    "target",
    [
        name if name in ("gfx90a", "gfx11-generic") else pytest.param(name, marks=pytest.mark.thorough)
        for name in ldsviz.GPUS
        if name.startswith("gfx") and in_llvm_22(name) and name not in ("gfx940", "gfx941")
    ],
)
def test_the_gpu_comes_from_the_elf_flags(target, tmp_path):
    data = code_object(tmp_path, target).replace(b"amdhsa.target", b"amdhsa.hidden")
    assert ldsviz.parse(data).kernels.at["k", "target"] == target


def test_a_log_of_clang_amid_other_output(tmp_path):
    flags = "-Rpass-analysis=kernel-resource-usage", "-fcolor-diagnostics"
    remarks = clang(*HIP, *KINDS["code object"], *flags, DATA / "tiles.hip", "-o", tmp_path / "k")
    log = f"[1/2] hipcc --offload-arch=gfx942 -c tiles.hip\n{remarks}[2/2] Linking\n".replace("\n", "\r\n")
    program = ldsviz.parse(log)
    assert by_label(program) == TILES
    columns = ["target", "vgprs", "llvm_waves_per_simd"]
    assert program.lower().occupancy()[columns].equals(ldsviz.load(tmp_path / "k").lower().occupancy()[columns])
    with pytest.raises(ldsviz.Error, match="log is cut off"):
        ldsviz.parse(log[: log.rindex("LDS Size")])


@pytest.mark.parametrize("release", [16, 22])
def test_device_functions_in_a_log_are_not_kernels(release):
    log = oracle.llc(COMPILED, "-pass-remarks-analysis=kernel-resource-usage", release=release, cpu="gfx90a").stderr
    assert ("Function Name: helper" in log) == (release == 16)
    empty = dict.fromkeys(["capped", "sized_at_launch", "123", "null"], 0)
    assert by_label(ldsviz.parse(log)) == empty | {"tiled": 20000, "unlinked": 20000}
    assert ldsviz.parse(log).lower().occupancy().at["capped", "waves_per_simd"] == 2


def test_remarks_in_comments_do_not_make_a_log():
    remarks = ["a.hip:1:1: remark: Function Name: k", "a.hip:1:1: remark:     LDS Size [bytes/block]: 99"]
    ir = "".join(f"; {line}\n" for line in remarks) + lds("v", "i32") + kernel("k", "v")
    code = "/*\n" + "\n".join(remarks) + "\n*/\nkernel void k(int i) { local volatile int s[2]; s[i] = 1; }"
    oracle.program("clang-22")
    assert [by_label(ldsviz.parse(text)) for text in (ir, code)] == [{"k": 4}, {"k": 8}]


def test_the_mixed_lines_of_a_parallel_build():
    lines = ["a.hip:1:1: remark: Function Name: a", "b.hip:1:1: remark: Function Name: b"]
    lines += [f"{name}.hip:1:1: remark:     LDS Size [bytes/block]: {size}" for name, size in [("a", 4), ("b", 8)]]
    assert by_label(ldsviz.parse("\n".join(lines))) == {"a": 4, "b": 8}


def test_files_of_a_compile_database_keep_their_own_flags_and_names(tmp_path):
    code = """
    template <int> __global__ void shared(int *p) { __shared__ volatile int s[N]; s[*p] = 1; }
    __global__ void same(int *p) { __shared__ volatile char s[N]; s[*p] = 1; }
    void go(int *p) { shared<0><<<1, N>>>(p); same<<<1, 2 * N>>>(p); }
    """
    flags = {"a.hip": "-DN=32 --offload-arch=gfx942", "b.hip": "-DN=64 --offload-arch=gfx1100"}
    program = ldsviz.load(database(tmp_path, {name: (own, code) for name, own in flags.items()}), rocm="none")
    table = program.lower().occupancy()
    assert sorted(table[["target", "lds_bytes", "workgroup_size"]].values.tolist()) == [
        ["gfx1100", 64, 128],
        ["gfx1100", 256, 64],
        ["gfx942", 32, 64],
        ["gfx942", 128, 32],
    ]
    assert table["label"].is_unique
    assert "lowered together" not in said(program)


def test_a_compile_database_warns_where_lowering_together_could_matter(tmp_path):
    code = """
    __device__ __attribute__((noinline)) void f(int i) { __shared__ volatile int s[9]; s[i] = 1; }
    __global__ void k(int i) { f(i); }
    """
    path = database(tmp_path, dict.fromkeys(["a.hip", "b.hip"], ("--offload-arch=gfx942", code)))
    program = ldsviz.load(path, rocm="none")
    assert list(by_label(program).values()) == [36, 36]
    assert "a.hip and b.hip are compiled apart and lowered together" in said(program)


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
    assert "lowered again" not in said(lowering)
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


@pytest.mark.parametrize(
    "where",
    [
        {"target": {"gfx_triple": "amdgcn-amd-amdhsa", "gfx_arch": "gfx1100"}},
        {"target": {"backend": "hip", "arch": "gfx1100", "warp_size": 32}},
        {"target": ["hip", "gfx1100", 32]},
    ],
)
def test_triton_s_nested_target(where, tmp_path):
    (tmp_path / "mm.llir").write_text(kernel("mm"))
    (tmp_path / "mm.json").write_text(json.dumps({"name": "mm", "shared": 8, "num_warps": 4, "num_stages": 3} | where))
    program = ldsviz.load(tmp_path / "mm.llir")
    assert program.lower().occupancy().loc["mm", ["target", "workgroup_size"]].tolist() == ["gfx1100", 4 * 32]
    assert program.module.language == "triton"


def test_a_compile_database_names_a_file_that_is_gone(tmp_path):
    path = database(tmp_path, {"a.hip": ("", "")})
    (tmp_path / "a.hip").unlink()
    with pytest.raises(ldsviz.Error, match="a.hip: .*no such file"):
        ldsviz.load(path)


def test_registers_are_unreliable_where_the_device_libraries_are_unlinked():
    text = "declare void @__ocml_slow()\n" + function("f", "__ocml_slow()")
    text += kernel("rough", "f()", clobber("v120")) + kernel("exact", clobber("v120"))
    table = ldsviz.parse(text).lower(measure=True).occupancy()
    assert table["limited_by"].to_dict() == {"rough": "waves", "exact": "vgprs"}


def test_opencl_is_told_from_ir_and_binaries(tmp_path):
    (tmp_path / "k.cl").write_text("kernel void k(global int *p) { *p = 1; }")
    for flags in (["-c"], ["-S", "-emit-llvm"]):
        clang(
            "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-nogpulib", *flags, tmp_path / "k.cl", "-o", tmp_path / "k"
        )
        assert ldsviz.load(tmp_path / "k").module.language == "opencl"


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
