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
    vgprs: int | None = None  # AGPRs included
    sgprs: int | None = None
    padded_vgprs: int | None = None  # what the kernel descriptor asks the hardware for, where that is more
    padded_sgprs: int | None = None
    printed_waves: int | None = None  # the occupancy in a compiler's log
    agprs: int | None = None
    vgpr_spills: int | None = None
    scratch_bytes: int | None = None
    built_with_lds: int | None = None  # the static size when the registers were counted
    rough_registers: bool = False  # counted without the real headers or device libraries

    def with_registers_of(self, built: "KernelInfo") -> "KernelInfo":
        """This kernel, with what only code generation knows taken from `built`."""
        return self._replace(
            vgprs=built.vgprs,
            sgprs=built.sgprs,
            padded_vgprs=built.padded_vgprs,
            padded_sgprs=built.padded_sgprs,
            printed_waves=built.printed_waves,
            agprs=built.agprs,
            vgpr_spills=built.vgpr_spills,
            scratch_bytes=built.scratch_bytes,
            built_with_lds=built.built_with_lds,
        )
