"""Compilation databases."""

import json
import shlex

import oracle
import pytest

import ldsviz
from ldsviz.inputs import source
from ldsviz.inputs.database import commands
from ldsviz.llvm import jobs


def database(folder, *entries):
    text = json.dumps([{"directory": "build", **entry} for entry in entries])
    return commands(text, folder / "compile_commands.json")


def test_a_database_gives_each_hip_file_its_flags_and_gpus(tmp_path):
    build = tmp_path / "build"
    build.mkdir()
    (build / "more.rsp").write_text("'-I../my headers' --offload-arch=gfx1100")
    first, second = database(
        tmp_path,
        {"file": "../a.cu", "command": "ccache /opt/rocm/bin/hipcc -D N=4 --offload-arch=gfx90a:xnack- @more.rsp -c ../a.cu"},
        {"file": "plain.cpp", "command": "g++ @absent.rsp -c plain.cpp"},
        {"file": "plain.c", "command": "hipcc -c plain.c"},
        {"file": "b.cpp", "arguments": ["clang++", "-O2", "-x", "hip", "-mllvm", "-amdgpu-sroa=0", "-c", "b.cpp"]},
    )  # fmt: skip
    assert first == (build / "../a.cu", build, ["-D", "N=4", "-I../my headers"], ["gfx90a:xnack-", "gfx1100"])
    assert second == (build / "b.cpp", build, ["-O0", "--hipcc-func-supp", "-O2", "-mllvm", "-amdgpu-sroa=0"], [])
    assert commands("__global__ void k() {}", tmp_path / "a.hip") is None


def test_a_database_neither_writes_files_nor_runs_its_programs(tmp_path):
    oracle.program("clang-22")
    build = tmp_path / "build"
    (build / "headers").mkdir(parents=True)
    (build / "headers/size.h").write_text("#define N 6")
    (build / "a.hip").write_text('#include "size.h"\n' + "__global__ void k() {}".replace("6", "N"))
    compiler = build / "hipcc"
    compiler.write_text(f"#!/bin/sh\ntouch {shlex.quote(str(build / 'ran'))}")
    compiler.chmod(0o755)
    unwanted = (
        "-o a.o -MD -MF a.d -Wp,-MD,b.d -save-temps -ftime-trace=t.json -fplugin=./p.so -fpass-plugin=./p.so -B. "
        "-Xclang -load -Xclang ./p.so -mllvm -info-output-file=i.txt --config=./c.cfg --rocm-path=. -Xarch_host -O0"
    )
    before = sorted(tmp_path.rglob("*"))
    [command] = database(tmp_path, {"file": "a.hip", "command": f"./hipcc {unwanted} -Iheaders -c a.hip"})
    assert command.flags == ["-Iheaders"]
    unit = source.compile(command.file, "hip", "gfx90a", flags=command.flags, directory=command.directory)
    assert oracle.sizes(jobs.read([unit.content], ldsviz.Limits()), release=22, cpu="gfx90a") == {"k": 24}
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "entry, said",
    [
        ({"file": "a.hip"}, "entry 1 .* needs a file, a directory, and a command"),
        ({"file": "a.hip", "command": "hipcc 'a.hip"}, "entry 1 .* quotation"),
        ({"file": "a.hip", "command": "hipcc @absent"}, "absent is missing"),
        ({"file": "a.hip", "command": "hipcc @loop"}, "loop includes itself"),
        ({"file": "a.c", "command": "cc a.c"}, "compiles no HIP"),
    ],
)
def test_a_bad_database(entry, said, tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "build/loop").write_text("@loop @loop")
    with pytest.raises(ldsviz.Error, match=said):
        database(tmp_path, entry)
