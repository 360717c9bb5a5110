"""Budgets on bytes and waves, and what a build leaves unknown about them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..support.errors import count, listing
from ..support.notes import Caveat
from .build import Build, Kernel, full_name


@dataclass(frozen=True)
class Budget:
    max_lds: int | None = None
    min_waves: int | None = None

    def __bool__(self) -> bool:
        return self.max_lds is not None or self.min_waves is not None

    def breaches(self, build: Build) -> Iterator[str]:
        for name, kernel in _named(build):
            if self.max_lds is not None and (kernel.budget_bytes or 0) > self.max_lds:
                verb = "takes" if kernel.budget_bytes == kernel.total_bytes else "may take"
                yield f"{name} {verb} {kernel.budget_bytes} bytes, over --max-lds {self.max_lds}"
            if self.min_waves is None:
                continue
            if kernel.budget_waves is None:
                yield f"{name} runs an unknown number of waves, under --min-waves {self.min_waves}"
            elif kernel.budget_waves < self.min_waves:
                verb = "runs" if kernel.budget_waves == kernel.waves_per_simd else "may run"
                yield f"{name} {verb} {count(kernel.budget_waves, 'wave')}, under --min-waves {self.min_waves}"

    def unknowns(self, build: Build) -> Iterator[str]:
        """What the build does not say, and could break the budget."""
        names: dict[str, list[str]] = {}
        for name, kernel in _named(build):
            for unknown in self._unknowns_of(kernel):
                names.setdefault(unknown, []).append(name)
        return (unknown.format(listing(kernels)) for unknown, kernels in names.items())

    def _unknowns_of(self, kernel: Kernel) -> Iterator[str]:
        if kernel.assumes("dynamic_lds"):
            yield "dynamic LDS of unknown size is not counted for {}; give --dynamic-lds"
        if kernel.lacks(Caveat.UNDEFINED_FUNCTIONS):
            yield "any LDS of functions defined elsewhere is not counted for {}; link their files"
        if kernel.lacks(Caveat.PRIVATE_ARRAYS):
            yield "private arrays that move into LDS are not counted for {}; give --measure"
        if kernel.lacks(Caveat.UNCERTAIN_SIZE):
            yield "the size of {} is not certain, for the reason in the warning above"
        if self.min_waves is None or (kernel.budget_waves or 0) < self.min_waves:
            return
        if kernel.assumes("target"):
            yield "the GPU is assumed for {}; give --target"
        if kernel.waves_min is not None and kernel.waves_min < self.min_waves:
            yield "the workgroup size is assumed for {}, and another would give too few waves; give --workgroup-size"


def _named(build: Build) -> Iterator[tuple[str, Kernel]]:
    names_gpu = build.has_several_gpus
    for kernel in build.kernels:
        name = full_name(kernel.file, kernel.label, kernel.target if names_gpu else None)
        yield (f"{name} under {kernel.lowering}" if kernel.lowering else name), kernel
