"""A head start for the compile that counts a source's registers.

A command knows before it loads its file that it will need the assembly. So that compile can run beside the one for
the IR, on a processor that would otherwise be idle.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

from ..llvm.process import workers
from ..model import Source
from ..support.limits import Limits

_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("where a compile may start early", default=None)
_started: dict[tuple[Source, Limits], Future[str]] = {}  # so an edited copy, or another GPU, finds nothing


@contextmanager
def given() -> Iterator[None]:
    """The first source that this thread loads in the block gets it. A compile that was not needed ends with it."""
    with workers(1) as pool:
        token = _pool.set(pool)
        try:
            yield
        finally:
            _pool.reset(token)
            _started.clear()


def start(assemble: Callable[[], str]) -> Future[str] | None:
    pool = _pool.get()
    return pool.submit(assemble) if pool and not _started else None


def keep(source: Source, limits: Limits, assembly: Future[str]) -> None:
    _started[source, limits] = assembly


def find(source: Source, limits: Limits) -> Future[str] | None:
    return _started.get((source, limits))
