"""What a file says about running a kernel. None always means that it does not say."""

from typing import NamedTuple

Shape = tuple[int, int, int]  # threads along x, y and z


class Launch(NamedTuple):
    """One place in host code that starts a kernel. A value that is not a constant there is None."""

    workgroup: Shape | None
    dynamic_lds: int | None
    line: int | None
    file: str | None = None


class KernelInfo(NamedTuple):
    target: str | None = None
    flat_size: tuple[int, int] | None = None
    required_shape: Shape | None = None
    launches: tuple[Launch, ...] = ()
    wave_size: int | None = None
    cu_mode: bool = False
    waves_per_eu: tuple[int, int] | None = None
    lds_size: int | None = None  # recorded by an earlier lowering, or read from a binary
    dynamic_lds: int | None = None
    lds_arguments: int = 0  # OpenCL `local` pointers
    num_warps: int | None = None  # Triton's
    num_stages: int | None = None
    vgprs: int | None = None
    sgprs: int | None = None
    agprs: int | None = None
    vgpr_spills: int | None = None
    scratch_bytes: int | None = None
    rough_registers: bool = False  # counted without the real headers or device libraries
