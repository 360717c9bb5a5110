"""The findings of `lint` as a table, with how much was judged."""

from collections.abc import Iterator, Sequence

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...explain.results import Digest
from ...explain.tables import table
from ...model import Module
from ...support.errors import count, listing
from ...support.progress import tracked
from .lint import Coverage, Lint, distinct, lint
from .lint_touches import Finding
from .runs import check_arguments

COLUMNS = (
    "kernel", "label", "variable", "kind", "file", "line", "other_file", "other_line", "certain", "thread",
    "other_thread", "offset", "message", "rests_on", "settle_with",
)  # fmt: skip
_NUMBERS = ("line", "other_line", "thread", "other_thread", "offset")


def lint_findings(plan: Plan, launch: Launch, kernel: str | None) -> Digest:
    """A row for each finding in one kernel, or in all. The certain ones come first."""
    module = plan.module
    module.need_ir("lint")
    check_arguments(module, launch)
    names = [module.find("kernel", kernel, plan.frames)] if kernel else list(plan.frames)
    results = [result for name in tracked("following lanes", names) for result in lint(plan, launch, name)]
    runs = {result.run.kernel: result.run for result in results}
    found = distinct(finding for result in results for finding in result.findings)
    found.sort(key=lambda each: (not each.certain, names.index(each.kernel), [place or () for place in each.places]))
    rows = table(
        (_row(module, each, runs[each.kernel].label(each.variable)) for each in found), COLUMNS, optional=_NUMBERS
    )
    rows["certain"] = rows["certain"].astype(bool)
    shown = ((_standing(each), each.kind, module.label(each.kernel), _lines(each), explanation(each)) for each in found)
    coverage = _total(results)
    return Digest(
        headline(results),
        rows,
        list(_notes(module, results)),
        ["finding", "kind", "label", "source"],
        ["message"],
        digest=table(shown, ["finding", "kind", "label", "source", "message"]),
        analysis=results,
        more_keys={"judged": {"fully": coverage.fully, "partly": coverage.partly, "not": len(coverage.unjudged)}},
    )


def _row(module: Module, finding: Finding, variable: str | None) -> tuple[object, ...]:
    place, other_place = (*finding.places, None)[:2]
    lines = *(place or (None, None)), *(other_place or (None, None))
    threads = (*finding.threads, None)[:2]
    names = finding.kernel, module.label(finding.kernel), variable
    return *names, finding.kind, *lines, finding.certain, *threads, finding.offset, finding.message, *_doubts(finding)


def _doubts(finding: Finding) -> tuple[str, str]:
    """What a finding rests on, and the options that would settle that."""
    if finding.certain:
        return "", ""
    options = sorted({doubt.option for doubt in finding.doubts if doubt.option})
    return listing(sorted(doubt.cause for doubt in finding.doubts), most=8), " ".join(options)


def _standing(finding: Finding) -> str:
    return "certain" if finding.certain else "possible"


def _lines(finding: Finding) -> str:
    return ", ".join(dict.fromkeys(str(place) for place in finding.places if place))


def explanation(finding: Finding) -> str:
    """A finding's message, with its doubts and how to settle them."""
    causes, options = _doubts(finding)
    sentences = [finding.message, causes and f"This rests on {causes}.", options and f"Give {options}."]
    return " ".join(filter(None, sentences))


def _total(results: Sequence[Lint]) -> Coverage:
    """The coverage of all kernels, each in the launch that leaves the most unjudged."""
    in_order = sorted(results, key=lambda result: (len(result.coverage.unjudged), result.coverage.partly))
    worst = {result.run.kernel: result.coverage for result in in_order}.values()
    unjudged = tuple(site for each in worst for site in each.unjudged)
    return Coverage(sum(each.fully for each in worst), sum(each.partly for each in worst), unjudged)


def headline(results: Sequence[Lint]) -> str:
    """How much was found, and how much was judged."""
    found = distinct(finding for result in results for finding in result.findings)
    coverage = _total(results)
    total = coverage.fully + coverage.partly + len(coverage.unjudged)
    if not total:
        return "No lane was seen to access LDS."
    certain = sum(finding.certain for finding in found)
    verdict = f"{count(certain, 'certain finding')}, and {len(found) - certain} possible" if found else "Nothing found"
    return (
        f"{verdict}. Of {total} LDS {'access' if total == 1 else 'accesses'}, {coverage.fully} judged fully, "
        f"{coverage.partly} in part and {len(coverage.unjudged)} not at all."
    )


def _notes(module: Module, results: Sequence[Lint]) -> Iterator[str]:
    """Where the judging stops."""
    using = [result for result in results if any(result.coverage)]
    for result in using:
        name = module.label(result.run.kernel)
        if result.coverage.unjudged:
            places = sorted({place for site in result.coverage.unjudged if (place := result.run.place(site))})
            where = f", at {listing(map(str, places))}" if places else ""
            yield f"Not judged in {name}: accesses whose addresses are unknown, or that the run did not reach{where}."
        if result.open_dynamic:
            yield (
                f"{name} touches {count(result.open_dynamic, 'byte')} of dynamic LDS in this run, and what its launch "
                "gives is not known; give --dynamic-lds."
            )
    if assumed := dict.fromkeys(result.run.kernel for result in using if not result.run.scenario.size_known):
        yield f"The workgroup size of {module.listing(assumed)} is assumed; give --workgroup-size."
    if using:
        targets = listing(
            dict.fromkeys(f"{each.run.run.target} with waves of {each.run.scenario.wave_size}" for each in using)
        )
        yield (
            f"The first workgroup of each launch was run, for {targets}. In part means on samples of arguments, in the "
            "first trips of a loop, or on both sides of a branch. What was not found may still be there."
        )
