"""Compilation databases."""

import json
import shlex
import shutil
import subprocess

import oracle
import outside
import pytest
from artifacts import HIP
from conftest import sweep

import ldsviz
from ldsviz.inputs.database import commands

KERNEL = 'extern "C" __global__ void k(int i) { __shared__ volatile int v[N]; v[i] = 1; }'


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
    assert first[:4] == (build / "../a.cu", build, ["-D", "N=4", "-I", "../my headers"], ["gfx90a:xnack-", "gfx1100"])
    assert second[:4] == (build / "b.cpp", build, ["-O0", "--hipcc-func-supp", "-O2", "-mllvm", "-amdgpu-sroa=0"], [])
    assert commands("__global__ void k() {}", tmp_path / "a.hip") is None


def test_a_database_neither_writes_files_nor_runs_its_programs(tmp_path):
    oracle.program("clang-22")
    build = tmp_path / "build"
    (build / "headers").mkdir(parents=True)
    (build / "headers/size.h").write_text("#define N 6")
    (build / "a.hip").write_text('#include "size.h"\n' + KERNEL)
    (build / "llvm/bin").mkdir(parents=True)
    for compiler in (build / "hipcc", build / "llvm/bin/clang", build / "llvm/bin/clang++"):
        compiler.write_text(f"#!/bin/sh\ntouch {shlex.quote(str(build / 'ran'))}")
        compiler.chmod(0o755)
    unwanted = (
        "-o a.o -MD -MF a.d -Wp,-MD,b.d -save-temps -ftime-trace=t.json -fplugin=./p.so -fpass-plugin=./p.so -B. "
        "-Xclang -load -Xclang ./p.so -mllvm -info-output-file=i.txt --config=./c.cfg --rocm-path=. -Xarch_host -O0 "
        "-Xarch_device -Wp,-MD,c.d,-DUNUSED -Xarch_gfx90a -fplugin=./q.so -Xpreprocessor -MD -Xpreprocessor d.d"
    )
    path = write_database(build, f"./hipcc {unwanted} -Iheaders -c a.hip")
    before = sorted(tmp_path.rglob("*"))
    [row] = ldsviz.survey(path, target="gfx90a", confirm=False).to_dict("records")
    assert row["lds_bytes"] == 6 * 4
    assert all(flag in row["warnings"] for flag in ("-fplugin=./p.so", "-fpass-plugin", "-load", "--config", "q.so"))
    assert sorted(tmp_path.rglob("*")) == before


def write_database(folder, *lines, file="a.hip"):
    (folder / "compile_commands.json").write_text(
        json.dumps([{"directory": ".", "file": file, "command": line} for line in lines])
    )
    return folder / "compile_commands.json"


@pytest.fixture
def project(tmp_path):
    """A kernel whose size every kind of flag can change."""
    (tmp_path / "inc").mkdir()
    (tmp_path / "inc/more.h").write_text("#define N 70")
    (tmp_path / "cfg.h").write_text("#define N 120")
    (tmp_path / "flags.rsp").write_text("-D N=33")
    (tmp_path / "a.hip").write_text(
        """#include <hip/hip_runtime.h>
        #if __has_include(<more.h>)
        #include <more.h>
        #endif
        #ifndef N
        #define N 16
        #endif
        struct Cell { char tag; double value; };
        extern "C" __global__ void k(int i) { __shared__ volatile char s[N * sizeof(Cell)]; s[i] = 1; }"""
    )
    return tmp_path


def sizes_by_clang(folder, flags, gpus):
    """Clang on the command itself, with the stand-in for headers."""
    found = {}
    command = [oracle.program("clang-22"), *map(str, HIP), *flags, "--cuda-device-only", "--no-gpu-bundle-output", "-S"]
    subprocess.run([*command, "a.hip"], cwd=folder, check=True, capture_output=True)
    for gpu in gpus:
        found[gpu] = oracle.frame_sizes(next(folder.glob(f"a-*{gpu}.s")).read_text())["k"]
    return found


def sizes_by_ldsviz(path, **arguments):
    table = ldsviz.survey(path, confirm=False, **{"rocm": "none", **arguments})
    assert not table["left_out"].any(), table["warnings"].tolist() + table["error"].tolist()
    assert not table["target"].duplicated().any()
    return dict(table[["target", "lds_bytes"]].values)


FLAGS = [
    "-Wp,-DN=120 -DN=5 -fpack-struct",
    "--offload-arch=gfx90a -Xarch_gfx942 -DN=120 -Xarch_gfx90a -DN=32",
    "-Xarch_host -DN=9 -Xarch_device -Wp,-DN=7",
    "--include=cfg.h -fpack-struct=2",
    "-Xclang -include -Xclang cfg.h",
    "-iprefix ./ -iwithprefixbefore inc --std c++20",
    "@flags.rsp -Wall -Wextra -g3 -fPIC -fvisibility=hidden -pipe -MD -MT a.o -MF a.d",
]


@pytest.mark.parametrize(
    "spelled, kept",
    [
        ("-include cfg.h -includecfg.h --include cfg.h --include=cfg.h", "-include cfg.h " * 4),
        ("--imacros=cfg.h --define-macro=N=8 --undefine-macro N", "-imacros cfg.h -D N=8 -U N"),
        ("--include-directory=inc -isysteminc", "-I inc -isystem inc"),
        ("-Wp,-include,cfg.h -O1", "-O1 -Xpreprocessor -include -Xpreprocessor cfg.h"),
        ("-Xpreprocessor -D -Xpreprocessor N=3", "-Xpreprocessor -D -Xpreprocessor N=3"),
    ],
)
def test_every_spelling_of_an_option(spelled, kept, tmp_path):
    [command] = database(tmp_path, {"file": "a.hip", "command": f"hipcc {spelled} -c a.hip"})
    assert (command.flags, command.unknown) == (kept.split(), ())


@pytest.mark.parametrize("flags", sweep(FLAGS, 1))
def test_an_entry_compiles_as_its_own_command_would(flags, project):
    flags = f"--offload-arch=gfx942 {flags}"
    found = sizes_by_ldsviz(write_database(project, f"clang++ -x hip -O2 {flags} -c a.hip"))
    assert found == sizes_by_clang(project, shlex.split(flags), found)
    assert len(found) == flags.count("--offload-arch")


@pytest.mark.parametrize(
    "start, flags",
    [
        ("env CCACHE_BASEDIR=/x ccache /opt/rocm/bin/hipcc", []),
        ("cmake -E env A=/usr/bin/clang sccache hipcc.bin", []),
        ("cd . && HIPCC_COMPILE_FLAGS_APPEND='-DN=4 -O1' hipcc", ["-D", "N=4", "-O1"]),
        ("CPATH=a:b hipcc", ["-I", "a", "-I", "b"]),
    ],
)
def test_hipcc_behind_a_launcher(start, flags, tmp_path):
    [command] = database(tmp_path, {"file": "a.cpp", "command": f"{start} --offload-arch=gfx942 -c a.cpp"})
    assert (command.flags, command.targets, command.unknown) == (flags, ["gfx942"], ())


@pytest.mark.thorough
def test_the_rocm_that_an_entry_names_gives_the_headers(tmp_path):
    oracle.program("clang-22")
    (tmp_path / "a.hip").write_text("#include <hip/hip_runtime.h>\n#define N HIP_VERSION_MAJOR\n" + KERNEL)
    path = write_database(tmp_path, f"hipcc --offload-arch=gfx942 --rocm-path={outside.current_rocm()} -c a.hip")
    assert sizes_by_ldsviz(path, rocm=None) == {"gfx942": 7 * 4}


@pytest.mark.parametrize("command", ["report", "survey"])
@pytest.mark.thorough
def test_a_flag_that_is_left_out_is_named_and_is_an_unknown(command, project, cli):
    oracle.program("clang-22")
    path = write_database(project, "hipcc --offload-arch=gfx942 -fno-access-control -c a.hip")
    arguments = command, path, "--no-confirm", "--rocm=none", "--max-lds=256", "--fail-on-unknown"
    status, out, err = cli(*arguments)
    assert (status, "without -fno-access-control" in out + err) == (1, True)
    assert cli(*arguments, "--clang-flags=-fno-access-control")[0] == 0


def test_entries_with_gpu_code_that_cannot_be_compiled_are_not_skipped(tmp_path):
    (build := tmp_path / "build").mkdir()
    (build / "omp.c").write_text("void f() {\n#pragma omp target\n{} }")
    (build / "mpi.cpp").write_text(KERNEL)
    openmp, inner, wrapped = database(
        tmp_path,
        {"file": "omp.c", "command": "clang -fopenmp --offload-arch=gfx942 -c omp.c"},
        {"file": "a.hip", "command": "clang -cc1 -triple amdgcn-amd-amdhsa -x hip a.hip"},
        {"file": "mpi.cpp", "command": "mpicxx --offload-arch=gfx942 -c mpi.cpp"},
    )
    assert ("not HIP" in openmp.refusal, "-cc1" in inner.refusal) == (True, True)
    assert (wrapped.refusal, wrapped.unknown) == ("", ("whatever mpicxx adds",))


@pytest.mark.thorough
def test_a_database_that_bear_wrote(project):
    """Bear also records the -cc1 commands that clang starts, which name no GPU as the driver does."""
    flags = [*map(str, HIP), "--offload-arch=gfx950", "-Wp,-DN=128", "-fno-integrated-cc1"]
    clang, *_ = map(oracle.program, ["clang-22", "lld-22", "clang-offload-bundler-22"])
    shutil.copy(project / "a.hip", project / "a.cpp")  # Bear 3.1 does not know .hip as a source
    subprocess.run([oracle.program("bear"), "--", clang, *flags, "-c", "a.cpp"], cwd=project, check=True)
    assert "-cc1" in (project / "compile_commands.json").read_text()
    assert sizes_by_ldsviz(project / "compile_commands.json") == sizes_by_clang(project, flags, ["gfx950"])


@pytest.mark.thorough
def test_a_database_that_cmake_wrote(project):
    options = "-x hip -nogpuinc -nogpulib --offload-arch=gfx942 --offload-arch=gfx1100 -fpack-struct=4"
    (project / "CMakeLists.txt").write_text(
        f"""cmake_minimum_required(VERSION 3.16)
        project(tiles CXX)
        set_source_files_properties(a.hip PROPERTIES LANGUAGE CXX COMPILE_FLAGS "{options}")
        add_library(tiles SHARED a.hip)
        target_include_directories(tiles SYSTEM PRIVATE inc "{HIP[HIP.index("-idirafter") + 1]}")
        target_compile_definitions(tiles PRIVATE "GREETING=\\"a b\\"")
        set_target_properties(tiles PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)"""
    )
    settings = [f"-DCMAKE_CXX_COMPILER={oracle.program('clang++-22')}", "-DCMAKE_BUILD_TYPE=RelWithDebInfo"]
    settings += ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_COMPILER_WORKS=ON"]
    make, *_ = map(oracle.program, ["make", "lld-22", "clang-offload-bundler-22"])
    subprocess.run([oracle.program("cmake"), "-B", "build", *settings], cwd=project, check=True, capture_output=True)
    subprocess.run([make, "a.hip.o"], cwd=project / "build", check=True, capture_output=True)
    built = ldsviz.survey(project / "build/CMakeFiles/tiles.dir/a.hip.o")
    assert sizes_by_ldsviz(project / "build/compile_commands.json") == dict(built[["target", "lds_bytes"]].values)
    assert built["lds_bytes"].tolist() == [70 * (4 + 8)] * 2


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
