"""The device code of files that are built with -fgpu-rdc, whose last optimisation and back end run in the linker."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..gpus import processor
from ..llvm.process import Failure, run, scratch_folder, workers
from ..model import Source
from ..support.limits import Limits
from . import diagnosis, toolchain
from .flags import values_of
from .source import object_of

_FIRST_WITH_CODE_LEVEL = 17  # whose lld has --lto-CGO


def linked_assembly(sources: Sequence[Source], limits: Limits) -> str:
    """The assembly that the sources' own linker gives, even where a kernel has too much LDS."""
    command = _command(sources[0])
    with scratch_folder() as scratch, workers(os.cpu_count()) as pool:
        objects = [Path(scratch, f"{number}.bc") for number in range(len(sources))]
        for file, code in zip(objects, pool.map(lambda source: object_of(source, limits), sources), strict=True):
            file.write_bytes(code)
        try:
            run([*command, "-o", f"{scratch}/linked", *map(str, objects)], b"", limits, "linking")
        except Failure as failure:
            if not diagnosis.is_only_over_limit(failure):
                raise
        written = next(Path(scratch).glob("linked*"), None)  # each release gives it another suffix
        if not written:
            raise Failure("it wrote no assembly")
        return written.read_text(encoding="utf-8", errors="replace")


def _command(source: Source) -> list[str]:
    """As clang's driver calls lld, but for assembly, and letting a function stay undefined."""
    level = [flag for flag in source.command if flag.startswith("-O")][-1].removeprefix("-O")
    level = {"": "1", "g": "1", "s": "2", "z": "2", "4": "3", "fast": "3"}.get(level, level)
    options = ["-amdgpu-internalize-symbols", f"mcpu={processor(source.target)}", f"O{level}"]
    options += values_of(source.command, "-mllvm")
    if features := [feature[-1] + feature[:-1] for feature in source.target.split(":")[1:]]:
        options.append(f"-mattr={','.join(features)}")
    command = [*toolchain.linker_of(source.command[0]), "-m", "elf64_amdgpu", "-shared", "--lto-emit-asm"]
    command += ["--error-limit=0", *(f"-plugin-opt={option}" for option in options)]
    return [*command, f"--lto-CGO{level}"] if source.release >= _FIRST_WITH_CODE_LEVEL else command
