"""The files that real builds leave, made from the project's own sources with clang 22."""

import json
import re
import struct
import subprocess
from pathlib import Path

import oracle
from conftest import DATA, ROOT, kernel, lds

HIP = ["-x", "hip", "-nogpuinc", "-nogpulib", "-idirafter", ROOT / "ldsviz/inputs/include", "-O2"]
ONE, TWO = ["--offload-arch=gfx942"], ["--offload-arch=gfx1100", "--offload-arch=gfx942"]
DEVICE = "--cuda-device-only"
KINDS = {
    "bitcode": [*ONE, DEVICE, "-c", "-emit-llvm"],
    "unoptimised": [*ONE, DEVICE, "-O0", "-S", "-emit-llvm"],
    "code object": [*ONE, DEVICE, "--no-gpu-bundle-output", "-c"],
    "bundle": [*TWO, DEVICE, "-c"],
    "compressed bundle": [*TWO, DEVICE, "--offload-compress", "-c"],
    "host object": [*TWO, "-c", "-fPIC"],
    "rdc object": [*TWO, "-fgpu-rdc", "-c"],
    "new driver rdc object": [*TWO, "-fgpu-rdc", "--offload-new-driver", "-c"],
    "bitcode bundle": [*TWO, "-c", "-emit-llvm"],
    "text bundle": [*TWO, "-S", "-emit-llvm"],
    "new driver host IR": [*ONE, "--offload-new-driver", "-S", "-emit-llvm"],
    "assembly": [*ONE, DEVICE, "--no-gpu-bundle-output", "-S"],
    "assembly bundle": [*TWO, "-S"],
    "new driver host assembly": [*ONE, "--offload-new-driver", "-S"],
    "host bitcode": [*ONE, "-flto", "-c"],
    "new driver rdc host bitcode": [*ONE, "-flto", "-fgpu-rdc", "--offload-new-driver", "-c"],
}
# tiles.hip: 64 x 65 floats; 256 floats; those and an int. `pick` has only what the back end promotes.
TILES = {"flip": 64 * 65 * 4, "slope": 256 * 4, "peaks": 256 * 4 + 4}


def clang(*arguments):
    """Run clang 22, and give its messages."""
    command = [oracle.program("clang-22"), *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        for tool in _missing_tools(command):
            oracle.absent(f"clang 22's {tool} is not installed")
    assert run.returncode == 0, run.stderr
    return run.stderr


def _missing_tools(command):
    """The programs that clang would run and does not have beside it. Distributions package them apart."""
    plan = subprocess.run([*command, "-###"], capture_output=True, text=True).stderr
    tools = [Path(path).name for path in re.findall(r'(?m)^ "([^"]+)"', plan)]
    if "clang-linker-wrapper" in tools or "-fuse-ld=lld" in command:
        tools.append("ld.lld")
    folder = Path(command[0]).resolve().parent
    return [tool for tool in tools if tool != "ld" and not (folder / tool).exists()]


def llc(text, path, target, *flags):
    """Compile IR to assembly, or to an object if `path` ends in .o, and give llc's messages."""
    kind = "obj" if path.suffix == ".o" else "asm"
    run = oracle.llc(text, f"-filetype={kind}", "-o", str(path), *flags, release=22, cpu=target)
    assert run.returncode == 0, run.stderr
    return run.stderr


def archive(path, *members, how="rc"):
    subprocess.run([oracle.program("llvm-ar-22"), how, path, *members], check=True)
    return path


def bundle(entries):
    """A plain offload bundle of code objects, by target."""
    names = [f"hipv4-amdgcn-amd-amdhsa--{target}".encode() for target in entries]
    offset = 32 + sum(24 + len(name) for name in names)
    head = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(entries))
    for name, content in zip(names, entries.values(), strict=True):
        head += struct.pack("<QQQ", offset, len(content), len(name)) + name
        offset += len(content)
    return head + b"".join(entries.values())


def code_object(tmp_path, target, name="k", size=4):
    """The bytes of an object with one kernel."""
    cpu, *features = target.split(":")
    attributes = ",".join(feature[-1] + feature[:-1] for feature in features)
    llc(lds("v", f"[{size} x i8]") + kernel(name, "v"), tmp_path / ".scratch.o", cpu, f"-mattr={attributes}")
    return (tmp_path / ".scratch.o").read_bytes()


def database(folder, sources):
    """A compile_commands.json for {file name: (flags, code)}."""
    entries = []
    for name, (flags, code) in sources.items():
        (folder / name).write_text("#include <hip/hip_runtime.h>\n" + code)
        entries.append({"directory": str(folder), "file": name, "command": f"hipcc {flags} -c {name} -o {name}.o"})
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return folder / "compile_commands.json"


def build(kind, path, source=DATA / "tiles.hip", *flags):
    clang(*HIP, *KINDS[kind], *flags, source, "-o", path)
    return path


def by_label(program, **choice):
    summary = program.lower(**choice).summary
    return {label: size for label, size in summary[["label", "lds_bytes"]].values if label != "pick"}
