"""Bad input ends in `ldsviz.Error`, and the next call works."""

import _thread
import random
import signal
import struct
import subprocess
import sys
import threading
from pathlib import Path

import llvmlite.binding as llvm
import psutil
import pytest
import zstandard
from artifacts import build
from conftest import DATA, function, kernel, lds, sizes, sweep

import ldsviz
from ldsviz.llvm import process

GOOD = (DATA / "shared-helper.ll").read_text()
BITCODE = llvm.parse_assembly(GOOD).as_bitcode()
INVALID = "define void @f() {\n %a = add i32 %b, 1\n %b = add i32 1, 1\n ret void\n}\n"
DEBUG_FLAG = '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}\n'
BAD = {
    "empty": (b" \n", "empty"),
    "prose": (b"Dear reader,", "not LLVM IR"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0", "known binary format"),
    "utf-16": (GOOD.encode("utf-16"), "UTF-8"),
    "cut text": (GOOD[:500].encode(), f"line {len(GOOD[:500].splitlines())}.*cut off"),
    "cut bitcode": (BITCODE[:400], "cut off"),
    "x86": (b'target triple = "x86_64-pc-linux-gnu"\n', "x86_64.*not for an AMD GPU"),
    "nvidia": (b'target triple = "nvptx64-nvidia-cuda"\n', "nvptx64"),
    "host program": (b"\x7fELF\x02\x01\x01" + bytes(9) + struct.pack("<HHI", 2, 62, 1) + bytes(40), "X86_64 with no AMDGPU code"),
    "cut elf": (b"\x7fELF\x02\x01", "corrupt"),
    "empty archive": (b"!<arch>\n", "static library with no AMDGPU code"),
    "archive that loops": (b"!<arch>\n" + b"/".ljust(48) + b"-60".ljust(10) + b"`\n", "library is cut off or corrupt"),
    "later offload binary": (b"\x10\xff\x10\xad" + struct.pack("<I", 3) + bytes(64), "offload binary of version 3 is too new"),
    "later compressed bundle": (b"CCOB" + struct.pack("<HH", 4, 1) + bytes(64), "compressed offload bundle of version 4"),
    "cut assembly": (b'\t.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n', "assembly has no kernel metadata"),
    "deep metadata": (b".amdgpu_metadata\n" + b"[" * 200_000 + b"\n.end_amdgpu_metadata", "metadata is corrupt"),
    "invalid": (INVALID.encode(), "verifier.*does not dominate"),
    "invalid with debug info": ((INVALID + DEBUG_FLAG).encode(), "verifier.*does not dominate"),
    "too old": (b"@g = global i1 icmp eq (ptr @g, ptr null)\n", "too old"),
    "too new": (b"define void @f() {\n  teleport i32 1\n}\n", "too new"),
    "corrupt bundle": (b"__CLANG_OFFLOAD_BUNDLE__" + b"\xff" * 40, "bundle is cut off or corrupt"),
    "stack overflow": (b"@g = global " + b"[1 x " * 200_000 + b"i8" + b"]" * 200_000 + b" undef", "nested"),
    "deep type": (lds("v", "[1 x " * 2000 + "i8" + "]" * 2000).encode(), "nested"),
    "initialiser": (b"@bins = addrspace(3) global i32 0\n", "bins has an initialiser"),
    "flat address": ((lds("v", "i32") + "@g = global ptr addrspacecast (ptr addrspace(3) @v to ptr)\n").encode(), "address of v"),
    "mixed": (
        (lds("old", "i32", ", !absolute_symbol !0") + lds("new", "i32") + kernel("k", "old", "new") + "!0 = !{i32 0, i32 1}").encode(),
        "old already has an absolute address and new has none",
    ),
    "anonymous": ((lds("v", "i32") + kernel("k", "v").replace('@"k"', "@0")).encode(), "anonymous"),
}  # fmt: skip


@pytest.mark.parametrize("name", BAD)
def test_the_error_names_the_file_and_the_cause(name, tmp_path, cli):
    content, cause = BAD[name]
    (path := tmp_path / "input.ll").write_bytes(content)
    with pytest.raises(ldsviz.Error, match=f"(?s)input.ll.*{cause}") as caught:
        ldsviz.load(path).lower()
    assert len(str(caught.value).splitlines()) <= 5
    (output := tmp_path / "kept.json").write_text("earlier")
    assert cli("report", path, "-o", output)[:2] == (2, "")
    assert output.read_text() == "earlier"


def test_missing_files_and_folders(tmp_path):
    (tmp_path / "loop.ll").symlink_to("loop.ll")
    for path in (tmp_path / "absent.ll", tmp_path, tmp_path / "loop.ll", Path("~no such user/a.ll")):
        with pytest.raises(ldsviz.Error, match=f"{path.name}: cannot read"):
            ldsviz.load(path)


def test_among_several_files_the_bad_one_is_named(tmp_path):
    (tmp_path / "bad.ll").write_text(INVALID)
    with pytest.raises(ldsviz.Error, match=r"^\S*bad.ll: the module fails"):
        ldsviz.load(DATA / "tables.ll", tmp_path / "bad.ll")


def test_an_impossible_strategy():
    with pytest.raises(ldsviz.Error, match=r"v: it is reachable from multiple kernels \(a and b\)"):
        ldsviz.parse(lds("v", "i8") + function("f", "v") + kernel("a", "f()") + kernel("b", "f()")).lower("kernel")


@pytest.mark.parametrize("how", ["timeout", "interrupt"])
def test_a_stuck_child_is_cleaned_up(how):
    before = set(psutil.Process().children(recursive=True))
    if how == "interrupt":
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
        threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(ldsviz.Error if how == "timeout" else KeyboardInterrupt):
        limits = ldsviz.Limits(seconds=0.5 if how == "timeout" else 60)
        process.run([sys.executable, "-c", "import time; time.sleep(120)"], b"", limits, "waiting")
    assert set(psutil.Process().children(recursive=True)) <= before
    assert sizes(ldsviz.parse(GOOD).lower())["k1"] == 96


def test_the_time_limit_can_be_set():
    with pytest.raises(ldsviz.Error, match="the text: reading took more than.*--timeout"):
        ldsviz.parse(GOOD, limits=ldsviz.Limits(seconds=0.001))


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize("kind", ["huge file", "honest bomb", "lying bomb"])
def test_limits_refuse_within_a_memory_cap(kind, tmp_path):
    path = tmp_path / "input"
    with path.open("wb") as stream:
        if kind == "huge file":
            stream.truncate(8 * 2**30)
        else:
            packer = zstandard.ZstdCompressor(level=1).compressobj()
            packed = b"".join([*(packer.compress(bytes(2**24)) for _ in range(256)), packer.flush()])
            stream.write(
                b"CCOB"
                + struct.pack("<HHQQQ", 3, 1, 32 + len(packed), 2**32 if kind == "honest bomb" else 99, 0)
                + packed
            )
    code = (
        "import resource, sys, psutil; from ldsviz.cli import main; cap = psutil.Process().memory_info().vms + 2**28; "
        "resource.setrlimit(resource.RLIMIT_AS, (cap, cap)); sys.exit(main(['report', sys.argv[1]]))"
    )
    run = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert run.returncode == 2
    assert {"huge file": "--max-file-size", "honest bomb": "--max-unpacked-size", "lying bomb": "stated size"}[
        kind
    ] in run.stderr


READ_IN_PYTHON = ["code object", "compressed bundle", "host object", "assembly"]
READ_BY_LLVM = ["wheel bitcode", "text", "new driver rdc object", "bitcode bundle", "text bundle", "host bitcode"]


@pytest.mark.parametrize("kind", [*READ_IN_PYTHON, *sweep(READ_BY_LLVM, quick=1)])
def test_damage_ends_in_a_result_or_an_error(kind, tmp_path):
    own = {"text": (DATA / "reachability.ll").read_bytes(), "wheel bitcode": BITCODE}
    original = own.get(kind) or build(kind, tmp_path / "file").read_bytes()
    rng, refused = random.Random(kind), 0
    for _ in range(50):
        data = bytearray(original)
        for _ in range(rng.choice([1, 1, 3, 30])):
            data[rng.randrange(len(data) if rng.random() < 0.7 else 200)] = rng.choice([0, 255, 49, rng.randrange(256)])
        try:
            report = (
                ldsviz.parse(bytes(data[: rng.randrange(len(data))] if rng.random() < 0.3 else data), name="damaged")
                .lower()
                .to_json()
            )
            assert '"schema": 1' in report
        except ldsviz.Error as error:
            refused += 1
            assert str(error).startswith("damaged: ")
    assert refused
