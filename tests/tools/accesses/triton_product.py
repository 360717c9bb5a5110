"""Compile a matrix product with Triton, with no GPU: triton_product.py FOLDER GPU. It writes product.llir and .json."""

import json
import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def product(a, b, c, depth, width, TILE: tl.constexpr, STEP: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)
    inner = tl.arange(0, STEP)
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, depth, STEP):
        left = tl.load(a + rows[:, None] * depth + (start + inner)[None, :])
        right = tl.load(b + (start + inner)[:, None] * width + columns[None, :])
        total = tl.dot(left, right, total)
    tl.store(c + rows[:, None] * width + columns[None, :], total.to(tl.float16))


if __name__ == "__main__":
    folder, gpu = Path(sys.argv[1]), sys.argv[2]
    signature = {"a": "*fp16", "b": "*fp16", "c": "*fp16", "depth": "i32", "width": "i32"}
    signature |= {"TILE": "constexpr", "STEP": "constexpr"}
    aligned = {(position,): [["tt.divisibility", 16]] for position in range(5)}
    source = ASTSource(product, signature, {"TILE": 128, "STEP": 64}, aligned)
    kernel = triton.compile(source, GPUTarget("hip", gpu, 64), {"num_warps": 4, "num_stages": 2})
    (folder / "product.llir").write_text(kernel.asm["llir"])
    (folder / "product.amdgcn.txt").write_text(kernel.asm["amdgcn"])
    record = {"name": "product", "shared": kernel.metadata.shared, "num_warps": 4, "arch": gpu}
    (folder / "product.json").write_text(json.dumps(record))
