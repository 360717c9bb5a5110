"""Triton sizes all of its LDS at launch, and keeps the figure in a JSON file beside the IR and the binary."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..gpus import GPUS
from ..model import KernelInfo
from ..support.errors import Error, whole

STAGES = (".hsaco", ".amdgcn", ".llir")  # the files of one kernel in a cache; the first has the truest registers
_LARGEST_RECORD = 2**20


class Record(NamedTuple):
    kernel: str
    target: str | None
    shared: int
    num_warps: int
    num_stages: int | None
    warp_size: int | None

    def added_to(self, info: KernelInfo) -> KernelInfo:
        row = GPUS.get(info.target or "")
        wave_size = self.warp_size or info.wave_size or (row.wave_size if row else 64)
        return info._replace(
            dynamic_lds=self.shared,
            required_shape=(self.num_warps * wave_size, 1, 1),
            wave_size=wave_size,
            num_warps=self.num_warps,
            num_stages=self.num_stages,
        )


def record_beside(path: Path) -> Record | None:
    beside = path.with_suffix(".json")
    try:
        if beside == path or not beside.is_file() or beside.stat().st_size > _LARGEST_RECORD:
            return None
        return _record(json.loads(beside.read_bytes()))
    except (OSError, ValueError, RecursionError, Error) as error:
        raise Error(f"{beside.name} beside it could not be read ({error}), so no launch size comes from it.") from None


def _record(fields: Any) -> Record | None:
    if not isinstance(fields, dict) or not {"name", "shared", "num_warps"} <= set(fields):
        return None
    # Releases keep the GPU in "arch" or "target": as a string, in a list, or in an object.
    where = json.dumps([fields.get("arch"), fields.get("target")])
    target = re.search(r'"(gfx\d[\w-]*)', where)
    nested = fields["target"] if isinstance(fields.get("target"), dict) else {}
    record = Record(
        kernel=str(fields["name"]),
        target=target[1] if target else None,
        shared=fields["shared"],
        num_warps=fields["num_warps"],
        num_stages=fields.get("num_stages"),
        warp_size=fields.get("warp_size", nested.get("warp_size")),
    )
    whole("shared", record.shared, 0)
    whole("num_warps", record.num_warps, 0)
    for name, value in {"num_stages": record.num_stages, "warp_size": record.warp_size}.items():
        if value is not None:
            whole(name, value, 0)
    return record
