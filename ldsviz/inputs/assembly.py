"""What the back end writes about the kernels that it compiled: its metadata, and its assembly."""

import codecs
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..gpus import GPU, GPUS, Family, gpu, processor
from ..model import KernelInfo, up
from ..support.errors import Error
from .bundles import target_in

_TARGET = re.compile(r'^[ \t]*\.amdgcn_target[ \t]+"(.*)"', re.MULTILINE)
_METADATA_START = re.compile(r"^[ \t]*\.amdgpu_metadata\b", re.MULTILINE)
_ARGUMENT = re.compile(r"\n      - \..*(?:\n        \..*)*")
_DIRECTIVE = re.compile(r"\.amdhsa_(kernel|next_free_\w+|reserve_\w+|workgroup_processor_mode)[ \t]+([^\r\n]*)")
_BUNDLE_STRING = re.compile(r'\.asci[iz][ \t]+"((?:__CLANG_OFFLOAD_BUNDLE__|CCOB|\\020\\377\\020\\255).*)"')


class Descriptor(NamedTuple):
    """What a kernel asks the hardware for. The counts are in whole blocks."""

    vgprs: int | None = None
    sgprs: int | None = None
    cu_mode: bool | None = None


SGPR_BLOCK = 8


def vgpr_block(row: GPU) -> int:
    """The unit in which a kernel descriptor counts vector registers."""
    if row.family is Family.GFX1250:
        return 16
    return 8 if row.wave_size == 32 or shares_registers(row) else 4


def shares_registers(row: GPU) -> bool:
    """Whether AGPRs come out of the same file as VGPRs."""
    return row.family in (Family.CDNA2, Family.CDNA3, Family.CDNA4)


def gpu_of(entry: Mapping[str, Any], target: str | None) -> GPU | None:
    """The GPU that an entry of the metadata was compiled for, in its wave size."""
    return gpu(target, entry[".wavefront_size"]) if target and processor(target) in GPUS else None


def from_metadata(entry: Mapping[str, Any], target: str | None, descriptor: Descriptor) -> KernelInfo:
    """One entry of `amdhsa.kernels`, which code objects hold as MessagePack and assembly as YAML."""

    def number(key: str) -> int:
        value = int(entry[key])
        if not 0 <= value < 2**32:
            raise ValueError(key)
        return value

    def optional(key: str) -> int | None:
        return number(key) if key in entry else None

    required = entry.get(".reqd_workgroup_size")
    kinds = [argument.get(".value_kind", "") for argument in entry.get(".args", ())]
    info = KernelInfo(
        target=target,
        flat_size=(1, number(".max_flat_workgroup_size")),
        required_shape=(int(required[0]), int(required[1]), int(required[2])) if required else None,
        wave_size=number(".wavefront_size"),
        cu_mode=bool(descriptor.cu_mode),
        lds_size=number(".group_segment_fixed_size"),
        built_with_lds=number(".group_segment_fixed_size"),
        lds_arguments=sum("dynamic_" in kind for kind in kinds),
        vgprs=number(".vgpr_count"),
        sgprs=number(".sgpr_count"),
        agprs=optional(".agpr_count"),
        vgpr_spills=optional(".vgpr_spill_count"),
        scratch_bytes=optional(".private_segment_fixed_size"),
    )
    row = gpu_of(entry, target)
    if row and descriptor.vgprs and descriptor.vgprs > up(info.vgprs or 1, vgpr_block(row)):
        info = info._replace(padded_vgprs=descriptor.vgprs)
    if row and row.sgpr_bound and descriptor.sgprs and descriptor.sgprs > up(info.sgprs or 1, SGPR_BLOCK):
        info = info._replace(padded_sgprs=descriptor.sgprs)
    return info


def language(compiled: str | bytes) -> str:
    """The language of a code object, assembly or a log, where it tells.

    The metadata's own `.language` does not: it says OpenCL of whatever is linked with the device libraries.
    """
    data = compiled.encode() if isinstance(compiled, str) else compiled
    if b"__hip_cuid_" in data or b"__global__ " in data:
        return "hip"
    return "opencl" if b".type_name" in data else ""


# Assembly


def is_assembly(text: str) -> bool:
    return (".amdgcn_target" in text and bool(_TARGET.search(text))) or bool(_metadata_start(text))


def _metadata_start(text: str) -> re.Match[str] | None:
    first = text.find(".amdgpu_metadata")
    return _METADATA_START.search(text, text.rfind("\n", 0, first) + 1) if first >= 0 else None


def target_of(text: str) -> str | None:
    directive = _TARGET.search(text)
    return target_in(directive[1]) if directive else None


def embedded_bundles(text: str) -> list[bytes]:
    """The offload bundles that host assembly carries as strings, with the last zero that `.asciz` leaves out."""
    try:
        strings = [codecs.decode(string, "unicode_escape") for string in _BUNDLE_STRING.findall(text)]
        return [string.encode("latin-1") + b"\0" for string in strings]
    except UnicodeError:
        raise Error("the offload bundle in this host assembly is cut off or corrupt. Build it again.") from None


def kernels(text: str) -> dict[str, KernelInfo]:
    """Each kernel of an assembly file, with the figures that its code object would give."""
    import yaml

    start = _metadata_start(text)
    end = text.find(".end_amdgpu_metadata", start.end()) if start else -1
    if not start or end < 0:
        raise Error("the assembly has no kernel metadata: it is cut off, or older than version 3. Build it again.")
    target = target_of(text)
    directives = _directives(text)
    result = {}
    try:
        document = _ARGUMENT.sub(_if_it_matters, text[start.end() : end].rstrip())
        _check_shape(document)
        for entry in yaml.load(document, yaml.CBaseLoader)["amdhsa.kernels"]:  # this loader makes only strings
            entry[".wavefront_size"] = int(entry[".wavefront_size"])
            own = directives.get(entry[".symbol"].removesuffix(".kd"), {})
            descriptor = _descriptor(own, gpu_of(entry, target), target or "")
            result[str(entry[".name"])] = from_metadata(entry, target, descriptor)
    except (yaml.YAMLError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise Error(f"the assembly's kernel metadata is corrupt ({type(error).__name__}). Build it again.") from None
    return result


def _if_it_matters(argument: re.Match[str]) -> str:
    """Arguments are most of the metadata, and YAML is slow to load. Only those for dynamic LDS are needed."""
    is_plain = ".value_kind" in argument[0] and "dynamic_" not in argument[0]
    return "" if is_plain else argument[0]


def _check_shape(document: str) -> None:
    """The loader recurses in C, where a deep document would end Python, and aliases can multiply one without bound."""
    import yaml

    depth = 0
    for event in yaml.parse(document, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > 20 or isinstance(event, yaml.AliasEvent):
            raise ValueError("no compiler writes this")


def _directives(text: str) -> dict[str, dict[str, str]]:
    """For each kernel, the `.amdhsa_` directives from which the assembler makes its descriptor."""
    by_kernel: dict[str, dict[str, str]] = {}
    current: dict[str, str] = {}
    for name, value in _DIRECTIVE.findall(text):
        if name == "kernel":
            current = by_kernel.setdefault(value.strip().strip('"'), {})
        else:
            current[name] = value.strip()
    return by_kernel


def _descriptor(directives: dict[str, str], row: GPU | None, target: str) -> Descriptor:
    if not row or not directives:
        return Descriptor()
    vgprs = _at_least(directives.get("next_free_vgpr", ""))
    sgprs = _at_least(directives.get("next_free_sgpr", ""))
    if directives.get("next_free_sgpr", "").isdecimal():  # a plain number leaves out the reserved registers
        sgprs += _reserved_sgprs(directives, row, target)
    cu_mode = directives.get("workgroup_processor_mode") == "0"
    return Descriptor(up(vgprs, vgpr_block(row)), up(sgprs, SGPR_BLOCK), cu_mode)


def _at_least(count: str) -> int:
    """A register count. With calls it is `max(a sum of symbols, 1, padding)`, and the metadata has the sum."""
    if count.isdecimal():
        return int(count)
    padding = re.search(r", 1, (\d+)\)", count[count.rfind(", 1, ") :])
    return int(padding[1]) if padding else 0


def _reserved_sgprs(directives: dict[str, str], row: GPU, target: str) -> int:
    """`IsaInfo::getNumExtraSGPRs`."""
    always_has_scratch = row.family in (Family.CDNA3, Family.CDNA4)
    if always_has_scratch or directives.get("reserve_flat_scratch") != "0":
        return 6
    lacks_xnack = "xnack-" in target or target in ("gfx802", "gfx803", "gfx805")
    if not lacks_xnack:
        return 4
    return 0 if directives.get("reserve_vcc") == "0" else 2
