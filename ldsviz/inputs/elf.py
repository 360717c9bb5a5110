"""ELF files: AMDGPU code objects, and host objects and libraries that carry bundles."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..gpus import GPU
from ..model import KernelInfo
from ..support.errors import Error
from . import assembly
from .assembly import Descriptor
from .bundles import PLAIN, Image, NoGpuCode, Unbundler, image_of, target_in

MAGIC = b"\x7fELF"
_METADATA_NOTE = ("AMDGPU", 32)
_DESCRIPTOR_SIZE = 64
_RSRC1_OFFSET = 48  # of COMPUTE_PGM_RSRC1 in a kernel descriptor

# The low byte of `e_flags`.
_PROCESSORS = {
    0x20: "gfx600", 0x21: "gfx601", 0x3A: "gfx602",
    0x22: "gfx700", 0x23: "gfx701", 0x24: "gfx702", 0x25: "gfx703", 0x26: "gfx704", 0x3B: "gfx705",
    0x28: "gfx801", 0x29: "gfx802", 0x2A: "gfx803", 0x3C: "gfx805", 0x2B: "gfx810",
    0x2C: "gfx900", 0x2D: "gfx902", 0x2E: "gfx904", 0x2F: "gfx906", 0x30: "gfx908", 0x31: "gfx909",
    0x3F: "gfx90a", 0x32: "gfx90c", 0x40: "gfx940", 0x4B: "gfx941", 0x4C: "gfx942", 0x4F: "gfx950",
    0x33: "gfx1010", 0x34: "gfx1011", 0x35: "gfx1012", 0x42: "gfx1013",
    0x36: "gfx1030", 0x37: "gfx1031", 0x38: "gfx1032", 0x39: "gfx1033", 0x3E: "gfx1034", 0x3D: "gfx1035",
    0x45: "gfx1036", 0x41: "gfx1100", 0x46: "gfx1101", 0x47: "gfx1102", 0x44: "gfx1103",
    0x43: "gfx1150", 0x4A: "gfx1151", 0x55: "gfx1152", 0x58: "gfx1153", 0x57: "gfx1154",
    0x5D: "gfx1170", 0x5E: "gfx1171", 0x5C: "gfx1172",
    0x48: "gfx1200", 0x4E: "gfx1201", 0x49: "gfx1250", 0xEB: "gfx1250-strict", 0x5A: "gfx1251", 0x50: "gfx1310",
    0x51: "gfx9-generic", 0x5F: "gfx9-4-generic", 0x52: "gfx10-1-generic", 0x53: "gfx10-3-generic",
    0x54: "gfx11-generic", 0x62: "gfx11-7-generic", 0x59: "gfx12-generic", 0x5B: "gfx12-5-generic",
    0x63: "gfx13-generic",
}  # fmt: skip
_FEATURE_SHIFTS = {"sramecc": 10, "xnack": 8}  # two bits each, from code object version 4
_FEATURE_SIGNS = {2: "-", 3: "+"}  # 0 is "unsupported" and 1 is "either"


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
            return [Image(_target(elf), data)]
        carried = []
        for section in elf.iter_sections():
            if section.name == ".rocm_kpack_ref":
                raise Error(
                    "its GPU code is kept elsewhere, in a .kpack archive, which ldsviz cannot read. Open the objects "
                    "that it was linked from, or a build that is not split."
                )
            if section["sh_type"] == "SHT_NOBITS":
                continue
            where = slice(section["sh_offset"], section["sh_offset"] + section["sh_size"])
            if section.name in (".hip_fatbin", ".llvm.offloading"):
                carried += unbundler.images(data[where])
            elif section.name.startswith(PLAIN.decode()) and target_in(section.name):
                carried.append(image_of(section.name.removeprefix(PLAIN.decode()), data[where]))
        if carried:
            return carried
        machine = str(elf["e_machine"]).removeprefix("EM_")
        raise NoGpuCode(
            f"this is an ELF file for {machine} with no AMDGPU code in it. Build with --offload-arch=gfx..."
        )


def _target(elf: Any) -> str | None:
    flags = elf["e_flags"]
    name = _PROCESSORS.get(flags & 0xFF)
    if not name:  # a GPU that is newer than this table
        return target_in(_metadata(elf)[0].get("amdhsa.target", ""))
    is_version_3 = elf["e_ident"]["EI_ABIVERSION"] < 2
    if is_version_3:
        return name
    for feature, shift in _FEATURE_SHIFTS.items():
        sign = _FEATURE_SIGNS.get(flags >> shift & 3)
        if sign:
            name += f":{feature}{sign}"
    return name


def _metadata(elf: Any) -> list[dict[str, Any]]:
    """Every metadata note. LTO writes one for each partition."""
    import msgpack

    notes = [note for section in elf.iter_sections("SHT_NOTE") for note in section.iter_notes()]
    records = [
        msgpack.unpackb(note["n_descdata"]) for note in notes if (note["n_name"], note["n_type"]) == _METADATA_NOTE
    ]
    if not records:
        raise Error("the code object has no kernel metadata: it is damaged, or older than version 3. Build it again.")
    return records


def kernels(data: bytes) -> list[tuple[str, KernelInfo]]:
    with _opened(data) as elf:
        target = _target(elf)
        entries = [entry for record in _metadata(elf) for entry in record["amdhsa.kernels"]]
        offsets = _descriptor_offsets(elf)
        result = []
        for entry in entries:
            row = assembly.gpu_of(entry, target)
            offset = offsets.get(entry[".symbol"])
            descriptor = _descriptor(data, offset, row) if row and offset else Descriptor()
            result.append((str(entry[".name"]), assembly.from_metadata(entry, target, descriptor)))
        return result


def _descriptor_offsets(elf: Any) -> dict[str, int]:
    """Where in the file each kernel descriptor lies, by its symbol."""
    sections = list(elf.iter_sections())
    tables = {section["sh_type"]: section for section in sections}
    table = tables.get("SHT_DYNSYM", tables.get("SHT_SYMTAB"))  # the first is far shorter, but only a link makes it
    offsets = {}
    for symbol in table.iter_symbols() if table else []:
        if symbol["st_size"] == _DESCRIPTOR_SIZE and isinstance(symbol["st_shndx"], int):
            section = sections[symbol["st_shndx"]]
            offsets[symbol.name] = section["sh_offset"] + symbol["st_value"] - section["sh_addr"]
    return offsets


def _descriptor(data: bytes, offset: int, row: GPU) -> Descriptor:
    (word,) = struct.unpack_from("<I", data, offset + _RSRC1_OFFSET)
    vgpr_blocks = (word & 0x3F) + 1
    sgpr_blocks = (word >> 6 & 0xF) + 1
    wgp_mode = word >> 29 & 1
    return Descriptor(
        vgprs=vgpr_blocks * assembly.vgpr_block(row),
        sgprs=sgpr_blocks * assembly.SGPR_BLOCK,
        cu_mode=row.has_wgps and not wgp_mode,
    )
