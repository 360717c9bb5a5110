"""Code that has been through the back end, of which only totals are left: a code object, assembly or a build log."""

from ..gpus import DEFAULT_TARGET
from ..model import KernelInfo
from ..support.errors import listing
from ..support.notes import Caveat, Note
from . import assembly, elf, logs
from .bundles import Image


def is_compiled(image: Image) -> bool:
    if isinstance(image.content, bytes):
        return image.content.startswith(elf.MAGIC)
    return assembly.is_assembly(image.content) or logs.is_log(image.content)


def compiled_kernels(image: Image, target: str | None) -> tuple[list[tuple[str, KernelInfo]], list[Note]]:
    """Each kernel's name and figures, and what is in doubt about them."""
    if isinstance(image.content, bytes):
        return list(elf.kernels(image.content)), []
    if assembly.is_assembly(image.content):
        return list(assembly.kernels(image.content).items()), []
    kernels = logs.kernels(image.content, image.target or target or DEFAULT_TARGET)
    named = logs.targets(image.content)
    notes = []
    if len(named) > 1:
        notes.append(
            Note(Caveat.GPU, f"The log is of {listing(named, 99)}, and its remarks do not say which is which.")
        )
    elif len(set(kernels)) > len(dict(kernels)):
        notes.append(
            Note(Caveat.GPU, "Some kernels come twice with different figures, as from a build for several GPUs.")
        )
    if not logs.has_remarks(image.content):
        text = "The log names only the kernels that are over the limit. Open the source to see what fills them."
        notes.append(Note(Caveat.REMARK, text))
    return kernels, notes
