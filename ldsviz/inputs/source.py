"""HIP and OpenCL source through clang."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..ir import sniff
from ..llvm.process import CutShort, Failure, run, scratch_folder, watch, workers
from ..model import LaunchSite, Source
from ..support.errors import Error
from ..support.limits import DEFAULT_LIMITS, Limits, hurried
from ..support.notes import Caveat, Note
from . import diagnosis, head_start, read_log, toolchain
from .command import Recipe
from .flags import values_of, without_gpus
from .kinds import BITCODE
from .launches import launches
from .toolchain import INSTALL_ROCM, PathLike

T = TypeVar("T")


class Unit(NamedTuple):
    """One compiled source file."""

    source: Source
    launches: dict[str, tuple[LaunchSite, ...]]
    notes: tuple[Note, ...]
    backend_flags: tuple[str, ...]  # each value of -mllvm

    @property
    def content(self) -> bytes | str:
        """The device code, as bitcode or as text."""
        code = self.source.bitcode
        return code if code.startswith(BITCODE) else code.decode(errors="replace")


def language(text: str) -> str | None:
    code = re.sub(r"//[^\n]*", "", text)
    if re.search(r"\b__(?:global|device|shared)__\b", code):
        return "hip"
    if re.search(r"\b(?:__)?kernel\s+(?:void|__attribute__)", code):
        return "opencl"
    if "#pragma omp" in code:
        raise Error("this is OpenMP source. Open its device IR: clang -fopenmp --offload-device-only -S -emit-llvm")
    return "hip" if re.search(r"(?m)^\s*#\s*include\b", code) else None


def _rocm_hints(flags: Sequence[str], directory: Path) -> list[Path]:
    """The prefixes that the flags name, or whose headers they include."""
    roots = [directory / root for root in values_of(flags, "--rocm-path", "--hip-path")]
    folders = [*values_of(flags, "-I", "-isystem"), *(flag[2:] for flag in flags if flag.startswith("-I"))]
    return roots + [(directory / folder).parent for folder in folders if Path(folder).name == "include"]


def compile(
    code: Path | str,
    language: str,
    target: str,
    *,
    flags: Sequence[str] = (),
    clang: PathLike | None = None,
    rocm: PathLike | None = None,
    limits: Limits = DEFAULT_LIMITS,
    directory: Path | None = None,
    alone: bool = True,
) -> Unit:
    """A `str` is the code itself. Paths in `flags` count from `directory`, or else from the current one.

    A file that is not `alone` is part of a program whose other files may call its functions.
    """
    text = code if isinstance(code, str) else code.read_text(encoding="utf-8", errors="replace")
    new_recipe = partial(_recipe, code, text, language, target, flags, clang, rocm, directory)

    def assemble() -> str:
        with new_recipe() as recipe:
            return _assembly(recipe, hurried(limits))

    with new_recipe() as first_try:
        assembly = head_start.start(assemble)
        recipe, output = _first_that_compiles(first_try, lambda recipe: _both_sides(recipe, limits, alone))
    if not output.code.startswith(BITCODE) and not sniff.is_printed(output.code[:256]):
        raise Error("clang wrote no bitcode; check the flags")
    caveat = _about_registers(recipe, output.code)
    notes = (Note(Caveat.REGISTERS, caveat), *output.notes) if caveat else output.notes
    source = Source(
        path=None if isinstance(code, str) else code.absolute(),
        text=text,
        language=language,
        target=recipe.target,
        flags=tuple(recipe.flags),
        clang=os.fspath(clang) if clang else None,
        rocm=os.fspath(rocm) if rocm else None,
        directory=directory or Path.cwd(),
        release=recipe.tools.clang.version,
        command=tuple(recipe.device_command()),
        bitcode=output.code,
        made_with=recipe.summary(),
        headers=output.headers,
    )
    if assembly:
        head_start.keep(source, hurried(limits), assembly)
    return Unit(source, output.launches, notes, tuple(values_of(flags, "-mllvm")))


def device_output(source: Source, more_flags: Sequence[str], limits: Limits) -> bytes:
    """What clang writes when it compiles a source's device code again, with `more_flags` last."""
    return _again(source, lambda recipe: _run(recipe.device_command(more_flags), recipe, limits))


def assembly_of(source: Source, limits: Limits) -> str:
    """The device assembly that the user's own build gives, even where a kernel has too much LDS."""
    if started := head_start.find(source, limits):
        return watch(started, limits.seconds, "running clang")
    with _recipe_of(source) as recipe:
        return _assembly(recipe, limits)


def _assembly(first_try: Recipe, limits: Limits) -> str:
    def assemble(recipe: Recipe) -> bytes:
        try:
            return _run(recipe.assembly_command(), recipe, limits)
        except Failure as failure:
            if failure.output and diagnosis.is_only_over_limit(failure):
                return failure.output
            raise

    _, assembly = _first_that_compiles(first_try, assemble)
    if sniff.is_printed(assembly[:256]):
        raise Error("with these flags, clang generates the device code only when it links the program")
    return assembly.decode(errors="replace")


def object_of(source: Source, limits: Limits) -> bytes:
    """The bitcode that the user's own build hands to the linker."""
    return _again(source, lambda recipe: _run(recipe.object_command(), recipe, limits))


def _again(source: Source, job: Callable[[Recipe], T]) -> T:
    with _recipe_of(source) as recipe:
        return _first_that_compiles(recipe, job)[1]


def _recipe_of(source: Source) -> AbstractContextManager[Recipe]:
    code, clang = source.path or source.text, source.command[0]
    rocm = source.rocm
    if rocm and rocm != "none":
        rocm = next(values_of(source.command, "--rocm-path"), rocm)  # as found then, from whichever folder
    return _recipe(code, source.text, source.language, source.target, source.flags, clang, rocm, source.directory)


@contextmanager
def _recipe(
    code: Path | str,
    text: str,
    language: str,
    target: str,
    flags: Sequence[str],
    clang: PathLike | None,
    rocm: PathLike | None,
    directory: Path | None,
) -> Iterator[Recipe]:
    """The recipe lasts as long as the block, for it may name device libraries in a temporary folder."""
    tools = toolchain.find(language, target, clang, rocm, _rocm_hints(flags, directory or Path()))
    target = tools.clang.name_of(target) or target
    with scratch_folder() as scratch:
        libraries = toolchain.libraries_for(tools.rocm, target, Path(scratch))
        yield Recipe(code, text, language, target, without_gpus(flags), tools, directory, libraries)


class _Output(NamedTuple):
    code: bytes  # for the device
    headers: tuple[tuple[Path, int], ...]  # as in `Source`
    launches: dict[str, tuple[LaunchSite, ...]]
    notes: tuple[Note, ...] = ()


def _first_that_compiles(recipe: Recipe, job: Callable[[Recipe], T]) -> tuple[Recipe, T]:
    while True:
        try:
            return recipe, job(recipe)
        except CutShort:
            raise
        except Failure as failure:
            mended = diagnosis.mended(recipe, failure)
            if not mended:
                raise diagnosis.explain(recipe, failure) from None
            recipe = mended


def _both_sides(recipe: Recipe, limits: Limits, alone: bool) -> _Output:
    """Compile the device code, and beside it the host code for its launches."""
    may_list_kernels = not alone and recipe.language == "hip"  # in a table, from which another file launches
    if not (recipe.may_launch() or may_list_kernels):
        return _device_side(recipe, limits)
    with workers(1) as pool:
        host = pool.submit(_output_and_files, recipe.host_command, recipe, limits)
        device = _device_side(recipe, limits)
        try:
            host_code, _ = host.result()
            return device._replace(launches=launches(host_code.decode(errors="replace"), alone))
        except Failure as failure:
            text = f"No launch was read, because clang failed on the host code: {diagnosis.first_error(failure)}"
            return device._replace(notes=(Note(Caveat.LAUNCH, text),))


def _device_side(recipe: Recipe, limits: Limits) -> _Output:
    code, files = _output_and_files(recipe.device_command, recipe, limits)
    headers = [file for file in files if file.is_file() and not _is_same_file(file, recipe.code)]
    return _Output(code, tuple((header, header.stat().st_mtime_ns) for header in headers), {})


def _output_and_files(
    command: Callable[[Sequence[str]], list[str]], recipe: Recipe, limits: Limits
) -> tuple[bytes, list[Path]]:
    """What clang writes, and the user's own files that it read."""
    with scratch_folder() as scratch:
        rule = Path(scratch, "rule")
        asking = ["-Xclang", "-dependency-file", "-Xclang", str(rule), "-Xclang", "-MT", "-Xclang", "code"]
        code = _run(command(asking), recipe, limits)
        named = _prerequisites(os.fsdecode(rule.read_bytes())) if rule.exists() else []
    files = sorted({((recipe.directory or Path()) / name).absolute() for name in named})
    read_log.add(files)
    return code, files


def _prerequisites(rule: str) -> list[str]:
    """The files that a rule for make names."""
    names = re.findall(r"(?:\\ |\S)+", rule.replace("\\\n", " "))[1:]
    return [re.sub(r"\\([ #])", r"\1", name).replace("$$", "$") for name in names]


def _is_same_file(file: Path, code: Path | str) -> bool:
    return isinstance(code, Path) and file.samefile(code)


def _run(command: list[str], recipe: Recipe, limits: Limits) -> bytes:
    try:
        return run(command, recipe.standard_input(), limits, "running clang")
    except OSError as error:
        raise Error(f"cannot run {command[0]}: {error.strerror}") from None


def _about_registers(recipe: Recipe, code: bytes) -> str | None:
    """Why the registers of this code may not be those of a real build."""
    tools, borrowed_gpu = recipe.tools, recipe.libraries.borrowed_gpu
    close = "so registers are close and not exact"
    unknown = "so kernels that call them have no register count"
    if tools.rocm and not tools.rocm.libraries:
        return f"The ROCm in {tools.rocm.root} has no device libraries, {unknown}. To get them: {INSTALL_ROCM}"
    if tools.rocm and borrowed_gpu:
        linked = f"Its libraries for {borrowed_gpu} were linked"
        return f"The ROCm in {tools.rocm.root} predates {recipe.target}. {linked}, {close}."
    if tools.rocm:
        return None
    if recipe.language == "hip":
        why_not_rocm = tools.how_to_get_rocm() if tools.passed_over else ""
        return f"Compiled with stand-in headers, {close}. {why_not_rocm}".rstrip()
    calls_others = re.search(rb"_Z\d+[a-z]", code)  # only built-in functions have mangled names
    lacking = f" Some are missing, {unknown}." if calls_others else ""
    return f"Compiled with stand-ins for OpenCL's built-in functions, {close}.{lacking} {tools.how_to_get_rocm()}"
