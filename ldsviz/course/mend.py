import pandas as pd

from ..api.load import parse
from ..support.errors import Error, count
from .grade import Grade

_TILE_BYTES = 64 * 64 * 4
_WORKGROUP = 256


def reach_waves(source: str, waves: int = 4) -> Grade:
    """Compile one kernel for gfx90a. It must run `waves` at 256 threads, keep a 64 x 64 tile and have no conflict.

    Whether it still computes the same thing is not checked.
    """
    program = parse(source, name="your kernel", target="gfx90a", rocm="none")
    if len(program.kernels) != 1:
        raise Error(f"your source must have one kernel, and it has {len(program.kernels)}")
    lowering = program.lower()
    occupancy = lowering.occupancy(workgroup_size=_WORKGROUP).iloc[0]
    ways = lowering.banks(workgroup_size=_WORKGROUP)["ways"]
    are_known = len(ways) > 0 and ways.notna().all()
    size = occupancy["lds_bytes"]
    rows = [
        (f"at least {count(waves, 'wave')}", str(occupancy["waves_per_simd"]), occupancy["waves_per_simd"] >= waves),
        ("room for the tile", f"{size} bytes", size >= _TILE_BYTES),
        ("no bank conflict", count(ways.max(), "way") if are_known else "unknown", are_known and ways.max() == 1),
    ]
    table = pd.DataFrame(rows, columns=["goal", "yours", "met"])
    is_done = bool(table["met"].all())
    return Grade("Done: every goal is met." if is_done else "Not yet.", table, ok=is_done)
