"""The side of llvm24.py that imports Triton: one job on standard input, and its result on standard output."""

import json
import sys

import triton
import triton.language as tl
from triton._C.libtriton import llvm
from triton.backends.amd import compiler
from triton.backends.compiler import GPUTarget


def assembly(text, gpu, features, dump_ir=False):
    off = dict.fromkeys(["enable_fp_fusion", "disable_optimization", "canonicalize_gep", "enable_timing"], False)
    triple = compiler.get_amd_codegen_target_triple(gpu)
    return compiler.compile_amdgpu(text, triple, gpu, features, flags=[], disabled_passes="", dump_ir=dump_ir, **off)


@triton.jit
def scores(queries, keys, out, steps, SIDE: tl.constexpr):
    line = tl.arange(0, SIDE)
    tile = line[:, None] * SIDE + line[None, :]
    total = tl.zeros((SIDE, SIDE), tl.float32)
    for step in range(steps):
        total += tl.dot(tl.load(queries + tile + step * SIDE * SIDE), tl.load(keys + tile + step * SIDE * SIDE))
    highest = tl.max(tl.where(tile < steps, total * 0.1, float("-inf")), axis=1)
    tl.store(out + tile, tl.exp(total - highest[:, None]).to(tl.float16) * 0.3)


def attention(gpu, wave_size):
    signature = {"queries": "*fp16", "keys": "*fp16", "out": "*fp16", "steps": "i32", "SIDE": "constexpr"}
    small_buffers = {(index,): [["tt.divisibility", 16], ["tt.pointer_range", 32]] for index in range(3)}
    source = triton.compiler.ASTSource(scores, signature, {"SIDE": 32}, small_buffers)
    kernel = triton.compile(source, target=GPUTarget("hip", gpu, wave_size))
    return kernel.metadata.shared, kernel.metadata_group


JOBS = {
    "assemblies": lambda jobs: [assembly(*job) for job in jobs],
    "objects": lambda jobs: [compiler.assemble_amdgcn(assembly(*job), *job[1:]).hex() for job in jobs],
    "bitcode": lambda text: llvm.to_bitcode(text, False).hex(),
    "dump": lambda text: assembly(text, "gfx90a", "", dump_ir=True),
    "attention": lambda targets: [attention(*target) for target in targets],
}

if __name__ == "__main__":
    job, argument = json.load(sys.stdin)
    json.dump(JOBS[job](argument), sys.stdout)
