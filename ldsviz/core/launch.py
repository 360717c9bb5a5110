"""How a kernel is launched: what the user says, what the file says, and what is assumed where neither does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import lru_cache
from math import prod
from numbers import Real
from typing import Any, NamedTuple

from ..gpus import DEFAULT_TARGET, DEFAULT_WAVE32_TARGET, GPU, GPUS, check_name, gpu, on_target, processor
from ..model import KernelInfo, LaunchSite, Shape
from ..support.errors import Error, choose, whole

MOST_THREADS = 1024
DEFAULT_WORKGROUP = 256
USUAL_WORKGROUPS = (64, 128, 256, 512, 1024)  # tried where the size is assumed
LLVM_WORKGROUP = (1, MOST_THREADS)  # what LLVM plans for when a kernel has no "amdgpu-flat-work-group-size"

Workgroup = int | Sequence[int]  # a number of threads, or a shape of up to three


@dataclass(frozen=True)
class Launch:
    """What the user says about the launch. None leaves a value to the file."""

    target: str | None = None
    workgroup_size: Workgroup | Mapping[str, Workgroup] | None = None  # for every kernel, or by kernel
    dynamic_lds: int | Mapping[str, int] | None = None
    vgprs: int | None = None
    sgprs: int | None = None
    wave_size: int | None = None
    cu_mode: bool | None = None
    launch_number: int | Mapping[str, int] | None = None  # which of a kernel's launches in host code, from 1
    arguments: Any = None  # values of kernel arguments, by name: a mapping, which is kept as pairs

    def __post_init__(self) -> None:
        for workgroup in _each(self.workgroup_size):
            _check_workgroup(workgroup)
        if isinstance(self.workgroup_size, list):  # a launch for one kernel is a cache key
            object.__setattr__(self, "workgroup_size", tuple(self.workgroup_size))
        for size in _each(self.dynamic_lds):
            whole("dynamic_lds", size, 0)
        for number in _each(self.launch_number):
            whole("launch_number", number, 1)
        if self.vgprs is not None:
            whole("vgprs", self.vgprs, 0, 1024)
        if self.sgprs is not None:
            whole("sgprs", self.sgprs, 0, 128)
        choose("wave_size", self.wave_size, (None, 32, 64))
        choose("cu_mode", self.cu_mode, (None, False, True))
        if self.arguments is not None:
            object.__setattr__(self, "arguments", _checked_arguments(self.arguments))
        if self.target is None:
            return
        check_name(self.target)
        is_known = processor(self.target) in GPUS
        if is_known and self.wave_size not in (None, gpu(self.target, self.wave_size).wave_size):
            raise Error(f"{self.target} cannot run wave{self.wave_size}")

    @classmethod
    def of(cls, arguments: Mapping[str, Any], target: str | None = None) -> "Launch":
        """The record for a public method's `**launch`. `target` is the GPU where the arguments name none."""
        if unknown := [name for name in arguments if name not in LAUNCH_ARGUMENTS]:
            raise Error(f"a launch has no argument called {unknown[0]!r}")
        return cls(**{**arguments, "target": arguments.get("target") or target})

    def given(self) -> dict[str, Any]:
        """The arguments that make this record."""
        given = {**vars(self), "arguments": self.arguments and dict(self.arguments)}
        return {name: value for name, value in given.items() if value is not None}

    def by_kernel(self) -> dict[str, Mapping[str, Any]]:
        """The arguments that were given as mappings."""
        return {name: value for name, value in vars(self).items() if isinstance(value, Mapping)}

    def for_kernel(self, kernel: str) -> "Launch":
        own: dict[str, Any] = {name: mapping.get(kernel) for name, mapping in self.by_kernel().items()}
        return replace(self, **own) if own else self


LAUNCH_ARGUMENTS = tuple(field.name for field in fields(Launch))


def _checked_arguments(arguments: object) -> tuple[tuple[str, float], ...]:
    pairs = tuple(arguments.items()) if isinstance(arguments, Mapping) else arguments
    if not isinstance(pairs, tuple) or not all(isinstance(pair, tuple) for pair in pairs):
        raise Error(f'arguments must map names to numbers, as in {{"n": 4096}}, not {arguments!r}')
    for name, value in pairs:
        if not isinstance(value, Real):
            raise Error(f"the argument {name} must be a number, not {value!r}")
    return tuple((str(name), value) for name, value in pairs)


def _each(argument: object) -> list[Any]:
    """The values of an argument that is absent, given once, or given by kernel."""
    if isinstance(argument, Mapping):
        return list(argument.values())
    return [] if argument is None else [argument]


def _check_workgroup(workgroup: Workgroup) -> None:
    if not isinstance(workgroup, tuple | list):
        whole("workgroup_size", workgroup, 1, MOST_THREADS)
        return
    for side in workgroup:
        whole("each side of workgroup_size", side, 1, MOST_THREADS)
    if not 1 <= len(workgroup) <= 3 or prod(workgroup) > MOST_THREADS:
        raise Error(f"workgroup_size must have 1 to 3 sides and at most {MOST_THREADS} threads, not {workgroup!r}")


class Origin(StrEnum):
    """Where a workgroup size came from. Each wins over those below it."""

    ARGUMENT = "argument"
    LAUNCH = "launch"
    ATTRIBUTE = "attribute"
    ASSUMED = "assumed"


class Run(NamedTuple):
    """One kernel's launch, with every open question settled."""

    target: str
    gpu: GPU
    shape: Shape
    shape_known: bool  # if not, only the number of threads is, and `shape` has them all along x
    workgroup_from: Origin
    llvm_sizes: tuple[int, int]
    dynamic: int
    info: KernelInfo  # what the file says, under the user's register counts
    assumed: tuple[str, ...]  # the values that neither the user nor the file gave
    launches: int  # how many different launches this is the worst of
    sites: tuple[LaunchSite, ...]  # the places in host code that launch it in this way
    open_launch: bool  # some launch has a size that is not a constant, and the user gave none in its place

    @property
    def workgroup_size(self) -> int:
        return prod(self.shape)

    @property
    def vgprs(self) -> int | None:
        return self.info.vgprs

    @property
    def sgprs(self) -> int | None:
        return self.info.sgprs

    @property
    def knows_registers(self) -> bool:
        return "vgprs" not in self.assumed

    @property
    def bound(self) -> int:
        """The most threads that the kernel was compiled for."""
        return _flat_size(self.info)[1]

    @property
    def cannot_launch(self) -> bool:
        """Whether host code asks for more threads than that, which the runtime refuses."""
        return self.workgroup_from is Origin.LAUNCH and self.workgroup_size > self.bound


def target_of(info: KernelInfo, chosen: str | None = None) -> str:
    default = DEFAULT_WAVE32_TARGET if info.wave_size == 32 else DEFAULT_TARGET
    return processor(chosen or info.target or default)


def dynamic_of(info: KernelInfo, chosen: int | None = None) -> int | None:
    """The most dynamic LDS that a kernel is known to get, whatever its GPU."""
    if chosen is not None:
        return chosen
    sizes = [site.dynamic_lds for site in info.launches if site.dynamic_lds is not None]
    return max(sizes, default=info.dynamic_lds)


class _Threads(NamedTuple):
    shape: Shape
    shape_known: bool
    origin: Origin


@lru_cache(maxsize=4096)
def runs_of(info: KernelInfo, launch: Launch, uses_dynamic: bool) -> tuple[Run, ...]:
    """A run for each different launch."""
    info = _with_arguments(on_target(info, launch.target), launch)
    target = target_of(info)
    row = gpu(target, info.wave_size, info.cu_mode)
    sites = [site._replace(workgroup=_possible(site.workgroup, 2**32)) for site in _chosen(info, launch)]

    choices: dict[tuple[_Threads, int | None], list[LaunchSite]] = {}
    for site in sites or [LaunchSite(None, None, None)]:
        for threads in _threads(site, sites, info, launch):
            dynamic = _first_known(launch.dynamic_lds, site.dynamic_lds, info.dynamic_lds)
            choices.setdefault((threads, dynamic), []).append(site)

    may_get_dynamic = uses_dynamic or info.may_get_dynamic or bool(info.lds_arguments) or bool(sites)
    open_dynamic = may_get_dynamic and any(dynamic is None for _, dynamic in choices)
    open_shape = launch.workgroup_size is None and any(site.workgroup is None for site in sites)
    runs = []
    for (threads, dynamic), own_sites in choices.items():
        is_assumed = {
            "target": not info.target,
            "workgroup_size": threads.origin is Origin.ASSUMED,
            "dynamic_lds": open_dynamic,
            "vgprs": info.vgprs is None,
        }
        size = prod(threads.shape)
        run = Run(
            target=target,
            gpu=row,
            shape=threads.shape,
            shape_known=threads.shape_known,
            workgroup_from=threads.origin,
            llvm_sizes=(size, size) if threads.origin is Origin.ARGUMENT else _flat_size(info),
            dynamic=dynamic or 0,
            info=info,
            assumed=tuple(name for name, assumed in is_assumed.items() if assumed),
            launches=len(choices) if sites else 0,
            sites=tuple(own_sites) if sites else (),
            open_launch=open_shape or (bool(sites) and open_dynamic),
        )
        runs.append(run)
    return tuple(runs)


def _chosen(info: KernelInfo, launch: Launch) -> Sequence[LaunchSite]:
    """The launch that the user picked; all of them if none was, or this kernel has fewer."""
    number = launch.launch_number
    if isinstance(number, int) and number <= len(info.launches):
        return [info.launches[number - 1]]
    return info.launches


def _first_known(*values: Any) -> Any:
    return next((value for value in values if value is not None), None)


def _with_arguments(info: KernelInfo, launch: Launch) -> KernelInfo:
    if launch.wave_size not in (None, gpu(target_of(info), info.wave_size).wave_size):
        info = info.with_registers_of(KernelInfo())  # they were counted for the other wave size
    if launch.vgprs is not None:
        info = info._replace(vgprs=launch.vgprs)
    if _first_known(launch.workgroup_size, launch.vgprs, launch.sgprs) is not None:
        info = info._replace(printed_waves=None)  # the compiler's figure was for other values
    return info._replace(
        sgprs=_first_known(launch.sgprs, info.sgprs),
        wave_size=_first_known(launch.wave_size, info.wave_size),
        cu_mode=_first_known(launch.cu_mode, info.cu_mode),
    )


def _possible(shape: Shape | None, most: int = MOST_THREADS) -> Shape | None:
    return shape if shape and min(shape) >= 1 and prod(shape) <= most else None


def _flat_size(info: KernelInfo) -> tuple[int, int]:
    """The range of workgroup sizes that LLVM plans for. It ignores an attribute that makes no sense."""
    low, high = info.flat_size or LLVM_WORKGROUP
    return (low, high) if 1 <= low <= high <= MOST_THREADS else LLVM_WORKGROUP


def _threads(site: LaunchSite, sites: list[LaunchSite], info: KernelInfo, launch: Launch) -> list[_Threads]:
    """The workgroup of one launch. If it is no constant there, those of the other launches stand in."""
    required = _possible(info.required_shape)
    launched = [site.workgroup] if site.workgroup else [other.workgroup for other in sites if other.workgroup]
    argument: Any = launch.workgroup_size
    if isinstance(argument, tuple):
        x, y, z = (*map(int, argument), 1, 1)[:3]
        return [_Threads((x, y, z), True, Origin.ARGUMENT)]
    if argument is not None:
        for shape in [*launched, required]:
            if shape and prod(shape) == argument:
                return [_Threads(shape, True, Origin.ARGUMENT)]
        return [_Threads((int(argument), 1, 1), False, Origin.ARGUMENT)]
    if launched:
        return [_Threads(shape, True, Origin.LAUNCH) for shape in launched]
    if required:
        return [_Threads(required, True, Origin.ATTRIBUTE)]
    low, high = _flat_size(info)
    if (
        high < MOST_THREADS or info.has_own_bound or low > DEFAULT_WORKGROUP
    ):  # clang writes "1,1024" where the source says nothing
        return [_Threads((high, 1, 1), False, Origin.ATTRIBUTE)]
    return [_Threads((DEFAULT_WORKGROUP, 1, 1), False, Origin.ASSUMED)]
