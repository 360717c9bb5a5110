"""Budgets on bytes and waves, and what a build leaves unknown about them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..support.errors import count
from .build import Build, Kernel, full_name
from .unknowns import Unknown, Unknowns, about_bytes, collected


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
                yield f"{name} {verb} {count(kernel.budget_bytes or 0, 'byte')}, over --max-lds {self.max_lds}"
            if self.min_waves is None:
                continue
            if kernel.budget_waves is None:
                yield f"{name} runs an unknown number of waves, under --min-waves {self.min_waves}"
            elif kernel.budget_waves < self.min_waves:
                verb = "runs" if kernel.budget_waves == kernel.waves_per_simd else "may run"
                if verb == "runs" and kernel.budget_waves and kernel.assumes("vgprs"):
                    verb = "runs at most"
                yield f"{name} {verb} {count(kernel.budget_waves, 'wave')}, under --min-waves {self.min_waves}"

    def unknowns(self, build: Build) -> Unknowns:
        """What the build does not say, and could break the budget."""
        return collected(build, ((name, self._unknowns_of(kernel)) for name, kernel in _named(build)))

    def _unknowns_of(self, kernel: Kernel) -> Iterator[Unknown]:
        yield from about_bytes(kernel)
        if not self.min_waves or (kernel.budget_waves or 0) < self.min_waves:
            return
        if kernel.assumes("target"):
            yield Unknown.GPU
        if kernel.assumes("vgprs"):
            yield Unknown.REGISTERS
        if kernel.waves_min is not None and kernel.waves_min < self.min_waves:
            yield Unknown.TOO_FEW_WAVES


def _named(build: Build) -> Iterator[tuple[str, Kernel]]:
    names_gpu = build.has_several_gpus
    for kernel in build.kernels:
        name = full_name(kernel.file, kernel.label, kernel.target if names_gpu else None)
        yield (f"{name} under {kernel.lowering}" if kernel.lowering else name), kernel
