"""The child process: one request on standard input, one reply on standard output. It imports only llvmlite."""

import os
import pickle
import re
import sys
from typing import Any

import llvmlite.binding as llvm

TRIPLE = "amdgcn-amd-amdhsa"
LAYOUT = (  # what the target machine would say; reading is quicker without making one
    "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
    "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048"
    "-n32:64-S32-A5-G1-ni:7:8:9"
)
BULK = re.compile(rb"\n\t(?:[a-z]+_\w+|\.(?:byte|short|long|quad|asci[iz]|loc|[su]leb128))\b[^\n]*")


def machine(cpu: str = "gfx90a") -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(TRIPLE).create_target_machine(cpu=cpu, codemodel="default", reloc="pic")


def unverified(source: str | bytes) -> Any:
    if isinstance(source, bytes):
        module = llvm.parse_bitcode(source)
    else:
        # Default alignments are fixed while parsing, so the layout comes first, on line 1 to keep line numbers.
        module = llvm.parse_assembly(f'target datalayout = "{LAYOUT}" {source}')
    if module.triple and not module.triple.startswith(("amdgcn", "amdgpu", "unknown-unknown")):
        raise RuntimeError(f"foreign target {module.triple}")
    return module


def parse(source: str | bytes) -> Any:
    module = unverified(source)
    module.verify()
    return retarget(module)


def retarget(module: Any) -> Any:
    module.data_layout = LAYOUT
    if not module.triple.startswith("amdgcn"):
        module.triple = TRIPLE
    return module


def show(module: Any) -> str:
    text = str(module)
    if "ptx_kernel" in text:  # the reader renames kernels that !nvvm.annotations lists
        text = re.sub(r'(?m)^(define [^"@]*)ptx_kernel', r"\1amdgpu_kernel", text)
    return text


def read_on_two_cores(source: str | bytes) -> str:
    """A twin of this process verifies the module while this one prints it. Threads would share llvmlite's lock."""
    module = unverified(source)
    KEEP.append(module)
    twin = os.fork()
    if twin == 0:
        try:
            module.verify()
            os._exit(0)
        finally:
            os._exit(1)
    text = show(retarget(module))
    if os.waitpid(twin, 0)[1]:
        parse(source)  # fails as the twin did, and says why
    return text


def read(sources: list[str | bytes], optimize: bool = False, cpu: str = "gfx90a") -> str:
    """The linked and printed module."""
    if len(sources) == 1 and not optimize and sys.platform == "linux":
        return read_on_two_cores(sources[0])
    module = parse(sources[0])
    for source in sources[1:]:
        module.link_in(parse(source))
    if optimize:
        module = parse(show(module))
        builder = llvm.create_pass_builder(machine(cpu), llvm.create_pipeline_tuning_options(2))
        builder.getModulePassManager().run(module, builder)
    KEEP.append(module)
    return show(module)


def disassemble(bitcode: bytes) -> str:
    """Bitcode for any target, as text."""
    return str(llvm.parse_bitcode(bitcode))


def inline(text: str) -> str:
    module = parse(text)
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.run(module, llvm.create_pass_builder(machine(), llvm.create_pipeline_tuning_options(0)))
    return show(module)


def emit(text: str, cpu: str, flags: list[str]) -> tuple[str, str]:
    """The module as the back end left it, and its assembly without the instructions and the debug info."""
    target = machine(cpu)
    for flag in flags:
        llvm.set_option("ldsviz", flag)
    module = parse(text)
    triple, module.triple = module.triple, TRIPLE  # only this one gets kernel descriptors
    # Assembly with debug info need not be UTF-8, which emit_assembly assumes.
    assembly = target._emit_to_memory(module, use_object=False)
    module.triple = triple
    KEEP.append(module)
    if any(flag.startswith("-stop-") for flag in flags):
        return show(module), ""
    return show(module), BULK.sub(b"", assembly).decode(errors="replace")


JOBS: dict[str, Any] = {job.__name__: job for job in (read, disassemble, inline, emit)}
KEEP: list[Any] = []  # freeing a large module takes longer than exiting does


def main() -> None:
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    job, arguments, memory = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (memory if soft < 0 else min(soft, memory), hard))
    try:
        pickle.dump(JOBS[job](*arguments), reply)
    except (RuntimeError, UnicodeError, MemoryError) as error:
        sys.exit(str(error) or "out of memory")
    reply.close()
    os._exit(0)


if __name__ == "__main__":
    main()
