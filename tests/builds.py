"""The files that real builds leave, made from the project's own sources with clang 22."""

import subprocess

import oracle
from conftest import DATA, ROOT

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
}
# tiles.hip: 64 x 65 floats; 256 floats; those and an int. `pick` has only what the back end promotes.
TILES = {"flip": 64 * 65 * 4, "slope": 256 * 4, "peaks": 256 * 4 + 4}


def clang(*arguments):
    subprocess.run([oracle.program("clang-22"), *map(str, arguments)], check=True, capture_output=True)


def build(kind, path, source=DATA / "tiles.hip", *flags):
    clang(*HIP, *KINDS[kind], *flags, source, "-o", path)
    return path


def by_label(program, **choice):
    summary = program.lower(**choice).summary
    return {label: size for label, size in summary[["label", "lds_bytes"]].values if label != "pick"}
