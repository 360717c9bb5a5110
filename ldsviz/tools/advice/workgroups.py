"""Another number of threads in a workgroup, where the lanes of such a one are known to keep to their arrays."""

from collections.abc import Iterator

from ...core.launch import USUAL_WORKGROUPS, Run
from ...ir.debug import Place
from ...support.errors import listing
from ..accesses.lint import findings
from ..accesses.runs import kernel_runs
from .change import Baseline, Change, Remedy
from .extents import stays_in_bounds


def workgroups(baseline: Baseline, kernel: str) -> Iterator[Change]:
    run = baseline.before[kernel].run
    now = run.workgroup_size
    sizes = sorted(USUAL_WORKGROUPS, key=lambda size: abs(size - now))
    size = next((size for size in sizes if baseline.waves_won(kernel, baseline.plan, workgroup_size=size) > 0), None)
    if size is None:
        return
    if baseline.module.language == "triton":
        warps = size // run.gpu.wave_size
        words = f"use num_warps={warps}, not {run.info.num_warps or now // run.gpu.wave_size}"
        how = "Triton then works out its shared memory afresh, and may ask for more"
    elif not _keeps_to_its_arrays(baseline, kernel, size):
        return
    elif baseline.module.language == "opencl":
        words = f"use a work-group size of {size}, not {now}"
        how = "change the local work size that the host passes, and any reqd_work_group_size with it"
    else:
        words = f"launch workgroups of {size}, not {now}"
        how = _how_to_launch(run, size)
    launch = {"workgroup_size": size}
    yield Change(kernel, Remedy.WORKGROUP, words, how, launch, baseline.plan, launch=launch)


def _keeps_to_its_arrays(baseline: Baseline, kernel: str, size: int) -> bool:
    """Promoted arrays grow with the workgroup, and one with several sides has no obvious new shape."""
    run = baseline.before[kernel].run
    if baseline.module.binary or baseline.has_promoted(kernel) or run.shape[0] != run.workgroup_size:
        return False
    launch = baseline.launch_of(kernel, workgroup_size=size)
    runs = kernel_runs(baseline.plan, kernel, launch, baseline.most_work)
    return all(map(stays_in_bounds, runs)) and not findings(baseline.plan, launch, kernel)


def _how_to_launch(run: Run, size: int) -> str:
    places = dict.fromkeys(str(Place(site.file, site.line)) for site in run.sites if site.file and site.line)
    how = f"change the launch at {listing(places)}" if places else "change each launch, which is not in these files"
    if size > run.llvm_sizes[1] or run.info.has_own_bound:
        how += ", and __launch_bounds__ with it"
    return how + "; the code must then share its work among that many threads"
