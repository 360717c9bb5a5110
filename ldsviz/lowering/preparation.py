"""The passes that run ahead of the lowering. Where a module has something that they change, real LLVM runs them."""

from dataclasses import replace

from ..gpus import GPUS
from ..ir.edit import Editor
from ..llvm import backend
from ..llvm.process import Failure
from ..model import Module, per_module
from ..occupancy import target_of
from .releases import Release


def prepared(module: Module, release: Release) -> Module:
    """The module as the release's lowering meets it."""
    if module.is_prepared or module.early_features.isdisjoint(release.early_features):
        return module
    return _run_early_passes(module)


@per_module
def _run_early_passes(module: Module) -> Module:
    first = next(iter(module.kernels.values()), None)
    target = target_of(first.info) if first else ""
    try:
        after = backend.stop(
            Editor(module.text), module, target if target in GPUS else "gfx90a", backend.BEFORE_LOWERING
        )
    except Failure as failure:
        return _unprepared(module, str(failure).partition("\n")[0])
    if dropped := [name for name in module.kernels if name not in after.kernels]:
        return _unprepared(module, f"it drops {module.listing(dropped)}")
    return replace(module.rescanned(after), is_prepared=True, as_read=module.as_read)


def _unprepared(module: Module, cause: str) -> Module:
    warning = (
        f"LLVM could not run its passes ahead of the lowering ({cause}). They would change this module's "
        f"{' and '.join(sorted(module.early_features))}, so the sizes may be wrong."
    )
    return replace(module, warnings=(*module.warnings, warning), early_features=frozenset())
