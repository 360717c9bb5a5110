"""Build logs: the remarks of -Rpass-analysis=kernel-resource-usage, and errors about kernels with too much LDS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..gpus import DEFAULT_TARGET, GPUS, processor
from ..model import KernelInfo, up
from ..support.errors import Error
from ..support.labels import demangle
from .assembly import shares_registers
from .bundles import Image

_REMARK = re.compile(r":\d+:\d+: +(?:remark: +)?([A-Za-z][A-Za-z ]*?)(?: \[[\w/]+\])?: (.*)")
_OVER_LIMIT = re.compile(r"local memory \((\d{1,10})\) exceeds limit(?: \((\d{1,10})\))? in (?:function )?'(.+)'")
_FAILED_GPU = re.compile(r"generated when compiling for (gfx[\w-]*\w)")
_GPU = re.compile(r"(?:--offload-arch=|--amdgpu-target=|-mcpu=|when compiling for )(gfx[\w,-]*\w)")
_BLOCK_COMMENT = re.compile(r"^[ \t]*/\*", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")


def is_log(text: str) -> bool:
    """Whether there are remarks or such errors, other than those that IR or source quotes in its comments."""
    first = text.find("Function Name: ")
    if first < 0:
        first = text.find(") exceeds limit")
    if first < 0:
        return False
    opening = _BLOCK_COMMENT.search(text, max(0, text.rfind("*/", 0, first)), first)
    is_quoted = opening is not None and text.find("*/", first) >= 0
    return not is_quoted and (has_remarks(text) or any(map(_OVER_LIMIT.search, _lines(text))))


def has_remarks(text: str) -> bool:
    return any(remark and remark[1] == "Function Name" for remark in map(_REMARK.search, _lines(text)))


def _lines(text: str) -> Iterator[str]:
    return (line for line in _COLOUR.sub("", text).split("\n") if not line.lstrip().startswith((";", "//")))


def targets(text: str) -> list[str]:
    """Remarks name no GPU, but the commands and warnings around them may."""
    return list(dict.fromkeys(name for names in _GPU.findall(text) for name in names.split(",")))


def images(text: str) -> list[Image]:
    """Remarks are all of one image. Errors alone go by GPU, which clang names after each batch of them."""
    named = targets(text)
    only_target = named[0] if len(named) == 1 else None
    if has_remarks(text):
        return [Image(only_target, text)]
    by_target: dict[str | None, list[str]] = {}
    pending = []
    for line in _lines(text):
        if error := _OVER_LIMIT.search(line):
            pending.append(error)
        elif pending and (failed := _FAILED_GPU.search(line)):
            by_target.setdefault(failed[1], []).extend(error[0] for error in pending)
            pending = []
    for error in pending:
        by_target.setdefault(only_target or _with_limit(error[2]), []).append(error[0])
    return [Image(target, "\n".join(errors)) for target, errors in by_target.items()]


def _with_limit(limit: str | None) -> str | None:
    """The first GPU with a limit of LDS, unless that is the common one."""
    if not limit or int(limit) == GPUS[DEFAULT_TARGET].limit:
        return None
    return next((name for name, row in GPUS.items() if row.limit == int(limit)), None)


@dataclass
class _Remarks:
    """Those on one function."""

    name: str
    figures: dict[str, str] = field(default_factory=dict)
    is_repeated: bool = False  # two compilers are reporting on it at once

    @property
    def is_of_device_function(self) -> bool:
        return "LDS Size" not in self.figures and self.figures.get("Occupancy") == "0"

    @property
    def is_whole(self) -> bool:
        return "LDS Size" in self.figures or self.is_of_device_function


def _remarks(text: str) -> list[_Remarks]:
    """A parallel build mixes its lines, so they are told apart by their location in the source."""
    latest: dict[str, _Remarks] = {}
    functions = []
    for line in _lines(text):
        remark = _REMARK.search(line)
        if not remark:
            continue
        location = line[: remark.start(1)].replace("remark:", "").split()[-1]
        key, value = remark[1], remark[2].partition(" [-Rpass")[0].strip()
        current = latest.get(location)
        if key != "Function Name":
            if current and current.figures.setdefault(key, value) != value and current.is_repeated:
                raise _mixed(current.name)
        elif not current or current.is_whole:
            latest[location] = _Remarks(value)
            functions.append(latest[location])
        elif current.name == value:
            current.is_repeated = True
        else:
            raise _mixed(current.name)
    return functions


def _mixed(name: str) -> Error:
    return Error(
        f"the lines of this log are mixed: the remarks on {demangle(name)} cannot be told from others on the same "
        "source line. Build with make --output-sync, with Ninja, or with one job."
    )


def kernels(text: str, target: str) -> list[tuple[str, KernelInfo]]:
    """The kernels of a log, with repeats. `target` says how AGPRs add to VGPRs."""
    remarked = [remarks for remarks in _remarks(text) if not remarks.is_of_device_function]
    result = [(remarks.name, _from_remarks(remarks, target)) for remarks in remarked]
    known = {spelling for name, _ in result for spelling in (name, demangle(name))}
    for error in filter(None, map(_OVER_LIMIT.search, _lines(text))):
        if error[3] not in known:
            result.append((_without_signature(error[3]), KernelInfo(lds_size=int(error[1]))))
    return result


def _without_signature(name: str) -> str:
    """`pick<8>` from `void pick<8>(int*)`, as clang's errors spell a kernel."""
    depth = 0
    for position in reversed(range(len(name)) if name.endswith(")") else ()):
        depth += (name[position] == ")") - (name[position] == "(")
        if not depth:
            return name[:position].removeprefix("void ") or name
    return name


def _from_remarks(remarks: _Remarks, target: str) -> KernelInfo:
    numbers = {key: int(value) for key, value in remarks.figures.items() if re.fullmatch(r"[0-9]{1,10}", value)}
    if "LDS Size" not in numbers:
        cause = f"the remarks on {remarks.name} end before its LDS size"
        raise Error(f"the log is cut off: {cause}. Save all of the output.")
    return KernelInfo(
        lds_size=numbers["LDS Size"],
        built_with_lds=numbers["LDS Size"],
        vgprs=_all_vgprs(numbers.get("VGPRs"), numbers.get("AGPRs"), target),
        sgprs=numbers.get("TotalSGPRs", numbers.get("SGPRs")),
        printed_waves=numbers.get("Occupancy"),
        agprs=numbers.get("AGPRs"),
        vgpr_spills=numbers.get("VGPRs Spill"),
        scratch_bytes=numbers.get("ScratchSize"),
    )


def _all_vgprs(vgprs: int | None, agprs: int | None, target: str) -> int | None:
    """`getTotalNumVGPRs`."""
    if vgprs is None or not agprs:
        return vgprs
    row = GPUS.get(processor(target))
    return up(vgprs, 4) + agprs if row and shares_registers(row) else max(vgprs, agprs)
