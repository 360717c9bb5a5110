"""Files from LLVMs before and after the built-in one, and from the libraries of current ROCm."""

import re
import struct
import subprocess
from pathlib import Path

import llvm24
import oracle
import pytest
from artifacts import by_label, code_object
from conftest import DATA, kernel, lds

import ldsviz
from ldsviz.inputs.bundles import NoGpuCode
from ldsviz.ir import sniff

thorough = pytest.mark.thorough
TRIPLE_OF_23 = 'target triple = "amdgpu9.42-amd-amdhsa"\n'


def module(*instructions, attributes=""):
    return lds("v", "[40 x i8]") + kernel("k", "v", *instructions, attributes=attributes)


def stored(text):
    return re.findall(r"store volatile (.*), ptr null", text)


def error_of(content):
    with pytest.raises(ldsviz.Error) as caught:
        ldsviz.parse(content)
    return str(caught.value)


# As LLVM 22 spells them, and as its successors do. 0.1 is 0x3DCCCCCD as a float, and so 0x3DCD as a bfloat.
CONSTANTS = {
    "float 0xFFF0000000000000": "float -inf",
    "float 0x3FB99999A0000000": "float 1.000000e-01",
    "float 0x3FF7154760000000": "float f0x3FB8AA3B",
    "float 0x7FF8000000000000": "float +qnan",
    "double 0x400921FB54442D18": "double f0x400921FB54442D18",
    "half 0xH2E66": "half 9.997550e-02",
    "half 0xH7C00": "half +inf",
    "bfloat 0xR3DCD": "bfloat 1.000980e-01",
    "<2 x half> <half 0xH3C01, half 0xHFC00>": "<2 x half> <half f0x3C01, half -inf>",
}


def storing(constants):
    return module(*(f" store volatile {constant}, ptr null" for constant in constants))


def test_new_spellings_of_floats_keep_their_values():
    program = ldsviz.parse(storing(CONSTANTS.values()))
    assert stored(program.module.text) == list(CONSTANTS)
    assert by_label(program) == {"k": 40}


@thorough
def test_floats_as_llvm_24_prints_them():
    newer = llvm24.printed(storing(CONSTANTS))
    assert "float -inf" in newer
    assert stored(ldsviz.parse(newer).module.text) == list(CONSTANTS)


def test_names_and_strings_that_look_like_new_spellings_stay():
    text = lds("float -inf b32", "[3 x i8]") + "@f0x10 = global float 0.1\n@b32 = global b32 0\n"
    program = ldsviz.parse(text + kernel("k", "float -inf b32"))
    assert (set(program.module.variables), program.module.other_globals) == ({"float -inf b32"}, {"f0x10", "b32"})


def test_new_attributes_types_and_debug_info():
    text = module(" %word = load volatile b64, ptr null", " %at = bitcast b64 %word to ptr", attributes="#0")
    text += "attributes #0 = { noipa denormal_fpenv(float: preservesign) memory(readwrite, target_mem: none) }\n"
    text += '!named = !{!0, !1}\n!0 = !DIBasicType(name: "int", memorySpace: DW_MSPACE_LLVM_group, size: 32)\n'
    text += "!1 = !DIExpression(DIOpArg(0, ptr addrspace(3)), DIOpDeref([4 x i32]))\n"
    program = ldsviz.parse(text)
    assert by_label(program) == {"k": 40}
    assert '"denormal-fp-math-f32"="preserve-sign"' in program.module.text


@thorough
def test_an_example_as_llvm_24_prints_it():
    text = (DATA / "tiles.ll").read_text()
    newer = llvm24.printed(text)
    assert "amdgpu9.0a" in newer
    ours = ldsviz.parse(newer).lower(confirm=False).summary["lds_bytes"].to_dict()
    assert ours == oracle.sizes(text, cpu="gfx90a")


def test_debug_info_survives_static_variables_among_a_functions_nodes():
    text = TRIPLE_OF_23 + BUFFER.replace("i32 %0, i32 0)", "i64 0, i32 0)").replace("i32 -1", "i64 0")
    text = text.replace("i16, i32, i32", "i16, i64, i32").replace("unit: !0,", "unit: !0, retainedNodes: !5,")
    text += "!5 = !{!6}\n!6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())\n"
    text += '!7 = distinct !DIGlobalVariable(name: "v", scope: !2, type: !8)\n!8 = !DIBasicType(name: "char")\n'
    assert "DILocation" not in oracle.opt(text.removeprefix(TRIPLE_OF_23))
    assert "DILocation" in ldsviz.parse(text).module.text


BUFFER = """
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1), i16, i32, i32)
@v = internal addrspace(3) global [40 x i8] poison
define amdgpu_kernel void @k(ptr addrspace(1) %base, i32 %0) !dbg !2 {
  %2 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %base, i16 0, i32 %0, i32 0), !dbg !4
  %3 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %base, i16 0, i32 -1, i32 0), !dbg !4
  store volatile ptr addrspace(8) %2, ptr addrspace(3) @v
  store volatile ptr addrspace(8) %3, ptr addrspace(3) @v
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "k.py", directory: ".")
!2 = distinct !DISubprogram(name: "k", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DILocation(line: 1, scope: !2)
"""


@pytest.mark.parametrize("as_bitcode", [False, True])
def test_a_buffer_of_llvm_19_is_widened(as_bitcode):
    content = BUFFER
    if as_bitcode:
        command = [oracle.program("llvm-as-19"), "-o", "-"]
        content = subprocess.run(command, input=BUFFER.encode(), capture_output=True, check=True).stdout
    program = ldsviz.parse(content)
    assert by_label(program) == oracle.sizes(BUFFER, release=19) == {"k": 40}
    assert sniff.unknown_intrinsics(program.module.text) == set()


def test_an_intrinsic_with_another_signature_is_set_aside():
    text = "declare i32 @llvm.amdgcn.s.sleep(float)\n" + module(" call i32 @llvm.amdgcn.s.sleep(float 1.0)")
    other = lds("w", "i16") + kernel("second", "w")
    program = ldsviz.parse(text + other)
    assert by_label(program) == {"k": 40, "second": 2}
    assert sniff.unknown_intrinsics(program.module.text) == {"llvm.other.amdgcn.s.sleep"}


def test_files_of_different_releases_link(tmp_path):
    (tmp_path / "new.ll").write_text(storing(["float -inf"]))
    (tmp_path / "old.ll").write_text(lds("w", "i16") + kernel("second", "w"))
    assert by_label(ldsviz.load(tmp_path / "new.ll", tmp_path / "old.ll")) == {"k": 40, "second": 2}


def test_what_cannot_be_read_is_called_too_new_at_its_own_line():
    message = error_of(TRIPLE_OF_23 + module(" store volatile float -inf, ptr null", " teleport i32 1"))
    assert re.search("(?s)too new for the built-in LLVM 22.*line 6.*assembly", message)


@thorough
def test_bitcode_of_llvm_24_opens_or_is_called_too_new():
    assert by_label(ldsviz.parse(llvm24.bitcode(storing(CONSTANTS)))) == {"k": 40}
    message = error_of(llvm24.bitcode(module(attributes="denormal_fpenv(preservesign)")))
    assert re.search("(?s)bitcode of LLVM 2[34] is too new.*llvm-dis", message)


@pytest.mark.parametrize(
    "triple, target",
    [("9.0a", "gfx90a"), ("12.50s", "gfx1250-strict"), ("9.4", "gfx9-4-generic"), ("11", "gfx11-generic")],
)
def test_the_triple_names_the_gpu(triple, target):
    program = ldsviz.parse(f'target triple = "amdgpu{triple}-amd-amdhsa"\n' + module())
    assert program.kernels.at["k", "target"] == target


@pytest.mark.parametrize("version", ["clang version 23.0.0git", "AMD clang version 20.0.0git"])
def test_a_later_clang_and_amds_are_asked_for_text(version, tmp_path, monkeypatch):
    real = oracle.program("clang-22")
    (tmp_path / "clang").write_text(f"""#!/bin/sh
        case "$*" in
          *-print-supported-cpus*) echo "{version}"; exec {real} "$@" ;;
          *" -S "*) {real} "$@" | /bin/sed 's/float 0xFFF0000000000000/float -inf/' ;;
          *) echo "bitcode of a later release" ;;
        esac""")
    (tmp_path / "clang").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    code = "__global__ void k(int i) { __shared__ volatile float v[5]; v[i] = -INFINITY; }"
    program = ldsviz.parse(code, rocm="none")
    assert b"float -inf" in program.module.sources[0].bitcode
    assert by_label(program) == {"k": 20}


@thorough
def test_tritons_own_output(tmp_path):
    targets = [("gfx942", 64), ("gfx950", 64), ("gfx1201", 32), ("gfx1250", 32), ("gfx1170", 32)]
    for (target, wave_size), (shared, files) in zip(targets, llvm24.attention(tmp_path, targets), strict=True):
        vgprs = int(re.search(r"vgpr_count: +(\d+)", Path(files["scores.amdgcn"]).read_text())[1])
        assert shared > 0
        for stage in ("llir", "amdgcn", "hsaco"):
            row = ldsviz.load(files[f"scores.{stage}"]).lower().occupancy().loc["scores"]
            assert (row.target, row.total_bytes, row.workgroup_size) == (target, shared, 4 * wave_size)
            assert stage == "llir" or row.vgprs == vgprs


def offload_binary_2(images):
    """The layout of llvm/Object/OffloadBinary.h: a header, the entries, their strings' places, the strings, the images."""
    places_start = 32 + 40 * len(images)
    body_start = places_start + 2 * 24 * len(images)
    entries = places = body = b""
    for target, image in images.items():
        own_places = places_start + len(places)
        for key, value in [(b"triple", b"amdgcn-amd-amdhsa"), (b"arch", target.encode())]:
            at = body_start + len(body)
            places += struct.pack("<QQQ", at, at + len(key) + 1, len(value))
            body += key + b"\0" + value + b"\0"
        entries += struct.pack("<HHIQQQQ", 1, 4, 0, own_places, 2, body_start + len(body), len(image))
        body += image
    return (
        b"\x10\xff\x10\xad" + struct.pack("<IQQQ", 2, body_start + len(body), 32, len(images)) + entries + places + body
    )


def test_an_offload_binary_of_version_2_has_several_images(tmp_path):
    sizes = {"gfx90a": 12, "gfx1100": 20}
    data = offload_binary_2({target: code_object(tmp_path, target, size=size) for target, size in sizes.items()})
    assert {target: by_label(ldsviz.parse(data, target=target))["k"] for target in sizes} == sizes
    assert "cut off" in error_of(data[:-9])


def test_a_library_whose_gpu_code_is_kept_elsewhere_is_not_one_without(tmp_path):
    sections = '.section .hip_fatbin,"a",@nobits\n.zero 64\n.section .rocm_kpack_ref,"a"\n.asciz "../blas.kpack"\n'
    command = [oracle.program("llvm-mc-22"), "-triple=x86_64-linux", "-filetype=obj", "-o", tmp_path / "split.o"]
    subprocess.run(command, input=sections.encode(), check=True)
    with pytest.raises(ldsviz.Error, match="split.o: its GPU code is kept elsewhere") as caught:
        ldsviz.load(tmp_path / "split.o")
    assert not isinstance(caught.value, NoGpuCode)
