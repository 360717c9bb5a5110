"""ELF files: AMDGPU code objects, and host objects and libraries that carry bundles."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import Error
from ..kernels import KernelInfo
from ..model import Function, Role
from .bundles import PLAIN, Image, Unbundler, target_in

MAGIC = b"\x7fELF"
_METADATA_NOTE = 32


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    from elftools.elf.elffile import ELFFile

    try:
        yield ELFFile(io.BytesIO(data))
    except Error:
        raise
    except Exception as error:  # on damaged input, pyelftools and msgpack raise almost anything
        raise Error(f"the ELF file is cut off or corrupt ({type(error).__name__}). Build it again.") from None


def images(data: bytes, unbundler: Unbundler) -> list[Image]:
    with _opened(data) as elf:
        if elf["e_machine"] == "EM_AMDGPU":
            return [Image(next(filter(None, (kernel.info.target for kernel in kernels(data))), None), data)]
        found = []
        for section in elf.iter_sections():
            where = slice(section["sh_offset"], section["sh_offset"] + section["sh_size"])
            if section.name in (".hip_fatbin", ".llvm.offloading") and section["sh_type"] != "SHT_NOBITS":
                found += unbundler.images(data[where])
            elif section.name.startswith(PLAIN.decode()) and target_in(section.name):
                found.append(Image(target_in(section.name), data[where]))
        if not found:
            machine = str(elf["e_machine"]).removeprefix("EM_")
            raise Error(
                f"this is an ELF file for {machine} with no AMDGPU code in it. Build with --offload-arch=gfx..."
            )
        return found


def kernels(data: bytes) -> list[Function]:
    """The kernels of every metadata note. LTO writes one note for each partition."""
    import msgpack

    with _opened(data) as elf:
        notes = [note for section in elf.iter_sections("SHT_NOTE") for note in section.iter_notes()]
        records = [
            msgpack.unpackb(n["n_descdata"]) for n in notes if (n["n_name"], n["n_type"]) == ("AMDGPU", _METADATA_NOTE)
        ]
        if not records:
            raise Error(
                "the code object has no kernel metadata: it is damaged, or older than version 3. Build it again."
            )
        return [_kernel(entry, record) for record in records for entry in record["amdhsa.kernels"]]


def _kernel(entry: dict[str, Any], record: dict[str, Any]) -> Function:
    def number(key: str) -> int:
        if not 0 <= (value := int(entry[key])) < 2**32:
            raise ValueError(key)
        return value

    most, required = number(".max_flat_workgroup_size"), entry.get(".reqd_workgroup_size")
    info = KernelInfo(
        target=target_in(record.get("amdhsa.target", "")),
        flat_size=(1, most),
        required_shape=(int(required[0]), int(required[1]), int(required[2])) if required else None,
        wave_size=number(".wavefront_size"),
        cu_mode=entry.get(".workgroup_processor_mode") in (0, False),
        lds_size=number(".group_segment_fixed_size"),
        lds_arguments=sum("dynamic_" in argument.get(".value_kind", "") for argument in entry.get(".args", ())),
        vgprs=number(".vgpr_count"),
        sgprs=number(".sgpr_count"),
    )
    return Function(str(entry[".name"]), Role.KERNEL, info=info)
