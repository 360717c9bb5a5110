"""The child process: one request on standard input, one reply on standard output. It imports only llvmlite."""

import os
import pickle
import re
import sys
from typing import Any

import llvmlite.binding as llvm

TRIPLE, LAYOUT = sys.argv[1:]
BULK = re.compile(rb"\n\t(?:[a-z]+_\w+|\.(?:byte|short|long|quad|asci[iz]|loc|[su]leb128))\b[^\n]*")


def machine(cpu: str = "gfx90a") -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(TRIPLE).create_target_machine(cpu=cpu, codemodel="default", reloc="pic")


def parse(source: str | bytes) -> Any:
    if isinstance(source, bytes):
        module = llvm.parse_bitcode(source)
    else:
        # Default alignments are fixed while parsing, so the layout comes first, on line 1 to keep line numbers.
        module = llvm.parse_assembly(f'target datalayout = "{LAYOUT}" {source}')
    if module.triple and not module.triple.startswith(("amdgcn", "amdgpu", "unknown-unknown")):
        raise RuntimeError(f"foreign target {module.triple}")
    module.verify()
    module.data_layout = LAYOUT
    if not module.triple.startswith("amdgcn"):
        module.triple = TRIPLE
    return module


def show(module: Any) -> str:
    text = str(module)
    if "ptx_kernel" in text:  # the reader renames kernels that !nvvm.annotations lists
        text = re.sub(r'(?m)^(define [^"@]*)ptx_kernel', r"\1amdgpu_kernel", text)
    return text


def read(sources: list[str | bytes], optimize_for: str | None, as_linker: bool) -> str:
    """The linked and printed module."""
    module = parse(sources[0])
    for source in sources[1:]:
        module.link_in(parse(source))
    if optimize_for:
        module = parse(show(module))
        target = machine(optimize_for)
        if as_linker:  # which knows that nothing outside calls these functions
            llvm.set_option("ldsviz", "-amdgpu-internalize-symbols")
        builder = llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options(3 if as_linker else 2))
        builder.getModulePassManager().run(module, builder)
    KEEP.append(module)
    return show(module)


def disassemble(bitcode: bytes) -> str:
    """Bitcode for any target, as text. It need not pass the verifier."""
    llvm.set_option("ldsviz", "-disable-auto-upgrade-debug-info")  # which would verify it
    return str(llvm.parse_bitcode(bitcode))


def inline(text: str) -> str:
    module = parse(text)
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.run(module, llvm.create_pass_builder(machine(), llvm.create_pipeline_tuning_options(0)))
    return show(module)


def flatten(text: str) -> str:
    """The module with its calls inlined and its local variables in registers. No other access is moved or merged."""
    module = parse(re.sub(r"(?m)^attributes #.*", lambda group: re.sub(" (noinline|optnone)", "", group[0]), text))
    for function in module.functions:
        if not function.is_declaration:
            function.add_function_attribute("alwaysinline")
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_sroa_pass()
    passes.add_sccp_pass()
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


JOBS: dict[str, Any] = {job.__name__: job for job in (read, disassemble, inline, flatten, emit)}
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
