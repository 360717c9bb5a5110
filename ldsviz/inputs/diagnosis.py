"""Why clang could not compile a source file, and what may cure it."""

import difflib
import re
from dataclasses import replace

from ..llvm.process import Failure
from ..support.errors import Error
from .command import WAVE_MACRO, Recipe
from .toolchain import STAND_IN

_CLASH = re.compile(
    r"redefinition|redeclar|conflicting types|cannot (be )?overload|ambiguous|declaration of .* follows"
)
_UNKNOWN_NAME = re.compile(r"(?:identifier|type name|member named|template named|function for call to) '([^']*)'")
_MISSING_FILE = re.compile(r"'([^']*)' file not found")
_CUDA_FILE = re.compile(
    r"cuda[_./]|cu(?:blas|rand|fft|sparse|solver|dnn|Complex)|cub/|nvrtc|helper_cuda|device_launch_parameters"
    r"|(?:cooperative_groups|mma)\.h"
)
_CUDA_NAME = re.compile(r"cuda[A-Z]|__nv_|nvcuda")
_HIP_NAME = re.compile(r"hip|HIP_|__|atomic|make_|tex|surf")
_KEYWORDS = (
    "__shared__", "__global__", "__device__", "__host__", "__constant__", "__restrict__", "__forceinline__",
    "__launch_bounds__", "__syncthreads",
)  # fmt: skip


def first_error(failure: Failure) -> str:
    """What clang said, without its count of errors."""
    lines = str(failure).split("\n")
    return "\n".join(line for line in lines if not re.search(r"too many errors|\d errors? generated", line))


def is_only_over_limit(failure: Failure) -> bool:
    """Whether each of clang's errors is about a kernel with too much LDS."""
    errors = re.findall(r"error: (.*)", failure.raw)
    return bool(errors) and all(error.startswith("local memory (") for error in errors)


def mended(recipe: Recipe, failure: Failure) -> Recipe | None:
    """Another recipe to try, where the failure comes from a choice that ldsviz made."""
    if not recipe.adds_wave_macro and f"undeclared identifier '{WAVE_MACRO}'" in failure.raw:
        return replace(recipe, adds_wave_macro=True)
    if recipe.unasked_header() and _clashes_with_header(recipe, failure):
        return replace(recipe, adds_header=False)
    return None


def _clashes_with_header(recipe: Recipe, failure: Failure) -> bool:
    if recipe.language == "opencl":
        return str(STAND_IN) in failure.raw
    in_header = "include/hip/" in str(failure).partition("error:")[0].replace("\\", "/")
    return in_header or bool(_CLASH.search(failure.raw.partition("\n")[0]) and "include/hip/" in failure.raw)


def explain(recipe: Recipe, failure: Failure) -> Error:
    said = first_error(failure)
    advice = _advice(recipe, said.partition("\n")[0])
    return Error(f"clang could not compile it: {said}\n{advice}".rstrip())


def _advice(recipe: Recipe, error: str) -> str:
    tools = recipe.tools
    place = error.partition("error:")[0]
    missing_file = "".join(_MISSING_FILE.findall(error)[:1])
    unknown = "".join(_UNKNOWN_NAME.findall(error)[:1])
    if _CUDA_FILE.match(missing_file) or _CUDA_NAME.match(unknown):
        return "This is CUDA source, and ldsviz compiles HIP. Convert it with hipify-perl or hipify-clang first."
    if "did you mean '__" in error:
        return ""
    if meant := difflib.get_close_matches(unknown, _KEYWORDS, n=1, cutoff=0.8):
        return f"Did you mean {meant[0]}?"
    if tools.rocm and ("/include/hip/" in place or "__clang_hip" in place or "device librar" in error):
        return (
            f"The ROCm in {tools.rocm.root} may not suit clang {tools.clang.version}. Name its own compiler with "
            "--clang, or use the stand-in headers with --rocm none."
        )
    if tools.rocm and missing_file.startswith("hip/"):
        return f"The ROCm in {tools.rocm.root} lacks this header. Name another with --rocm, or none for the stand-in."
    is_of_rocm = missing_file.startswith(("hip", "roc", "thrust")) or _HIP_NAME.match(unknown) or str(STAND_IN) in place
    if not tools.rocm and recipe.language == "hip" and is_of_rocm:
        return f"ldsviz's stand-in for ROCm's headers was used, and may lack this. {tools.how_to_get_rocm()}"
    if missing_file or unknown.isupper():
        return "Give include paths and macros with flags= or --clang-flags."
    return ""
