"""Triton sizes all of its LDS at launch, and keeps the figure in a JSON file beside the IR and the binary."""

import json
from pathlib import Path
from typing import Any

from ..errors import Error, whole


def launch_beside(path: Path) -> tuple[str, dict[str, Any]] | None:
    """The kernel's name and fields for its `KernelInfo`, if Triton's JSON is there."""
    beside = path.with_suffix(".json")
    if not beside.is_file():
        return None
    try:
        record = json.loads(beside.read_bytes())
        if not isinstance(record, dict) or not {"name", "shared", "num_warps"} <= set(record):
            return None
        wave_size = record.get("warp_size", 64)
        for name, value in [("shared", record["shared"]), ("num_warps", record["num_warps"]), ("warp_size", wave_size)]:
            whole(name, value, 0)
    except (OSError, ValueError, RecursionError, Error) as error:
        raise Error(f"{beside.name} beside it could not be read ({error}), so no launch size comes from it.") from None
    fields = {
        "dynamic_lds": record["shared"],
        "required_shape": (record["num_warps"] * wave_size, 1, 1),
        "wave_size": wave_size,
    }
    return str(record["name"]), fields | ({"target": str(record["arch"])} if record.get("arch") else {})
