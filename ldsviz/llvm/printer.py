"""A quick child for the commonest job: one valid module for AMDGPU on standard input, printed on standard output.

It calls llvmlite's library directly, as importing llvmlite takes as long as reading a large file does. It explains
nothing: where it fails, `child.py` reads the module again and says why. Linux only.
"""

import os
import resource
import sys
from ctypes import CDLL, byref, c_char_p, c_size_t, c_void_p

TRIPLE, LAYOUT, LIBRARY, MEMORY, FORM = map(os.fsencode, sys.argv[1:])


def parse(llvm: CDLL, source: bytes) -> c_void_p:
    llvm.LLVMPY_GetGlobalContext.restype = c_void_p
    llvm.LLVMPY_ParseBitcode.restype = c_void_p
    llvm.LLVMPY_ParseAssembly.restype = c_void_p
    context = c_void_p(llvm.LLVMPY_GetGlobalContext())
    error = c_char_p()
    if FORM == b"bitcode":
        module = llvm.LLVMPY_ParseBitcode(context, source, c_size_t(len(source)), byref(error))
    else:
        module = llvm.LLVMPY_ParseAssembly(context, b'target datalayout = "%s" %s' % (LAYOUT, source), byref(error))
    if error:
        os._exit(1)
    return c_void_p(module)


def text_from(llvm: CDLL, function: str, module: c_void_p) -> bytes:
    text = c_char_p()
    llvm[function](module, byref(text))
    return text.value or b""


def main() -> None:
    llvm = CDLL(os.fsdecode(LIBRARY))
    source = sys.stdin.buffer.read()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (int(MEMORY) if soft < 0 else min(soft, int(MEMORY)), hard))
    module = parse(llvm, source)
    triple = text_from(llvm, "LLVMPY_GetTarget", module) or TRIPLE
    if not triple.startswith(b"amdgcn"):
        os._exit(1)

    twin = os.fork()  # it verifies the module while this process prints it
    if twin == 0:
        os._exit(llvm.LLVMPY_VerifyModule(module, byref(c_char_p())))
    llvm.LLVMPY_SetTarget(module, triple)
    llvm.LLVMPY_SetDataLayout(module, LAYOUT)
    sys.stdout.buffer.write(text_from(llvm, "LLVMPY_PrintModuleToString", module))
    sys.stdout.flush()
    _, status = os.waitpid(twin, 0)
    os._exit(1 if status else 0)  # freeing a large module takes longer than exiting does


if __name__ == "__main__":
    main()
