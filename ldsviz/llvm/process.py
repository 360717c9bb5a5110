"""Run a child under a time limit, and leave nothing behind if it or this process crashes, hangs or is stopped."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, TypeVar

from ..support.errors import Error
from ..support.labels import printable
from ..support.limits import Limits
from ..support.progress import progress

T = TypeVar("T")
POLL_SECONDS = 0.1
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}  # LLVM fills a fresh heap; this spares it most page faults
SIGNALS_FROM_OUTSIDE = {-1: "SIGHUP", -2: "SIGINT", -9: "SIGKILL", -15: "SIGTERM"}  # by a child's status


class Failure(Error):
    """A child failed. Callers add the file's name and advice to what it said."""

    def __init__(self, cause: str, raw: str = "", output: bytes = b""):
        super().__init__(cause)
        self.raw = raw  # its output from the first error on, uncut
        self.output = output  # what it wrote all the same


class Crash(Failure):
    """A child died without a message, or ran out of memory."""


class CutShort(Failure):
    """A child was ended by a signal, which says nothing against the file."""


class Timeout(CutShort):
    """A child was ended by the time limit."""


class _Thread(threading.local):
    stops: tuple[threading.Event, ...] = ()  # one for each pool of `workers` that this thread works under


_this_thread = _Thread()


@contextmanager
def workers(count: int | None) -> Iterator[ThreadPoolExecutor]:
    """A pool of threads. Leaving the block, as by Ctrl-C, drops its waiting tasks and ends its running children."""
    stop = threading.Event()
    stops = (*_this_thread.stops, stop)
    pool = ThreadPoolExecutor(count, initializer=setattr, initargs=(_this_thread, "stops", stops))
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def scratch_folder() -> TemporaryDirectory[str]:
    with _needing_temporary_files():
        return TemporaryDirectory()


@contextmanager
def _needing_temporary_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Error(f"cannot write a temporary file: {error}. Set TMPDIR to a writable folder with room.") from None


def run(command: list[str], stdin: bytes, limits: Limits, doing: str) -> bytes:
    """The child's standard output."""
    with ExitStack() as stack:
        with _needing_temporary_files():  # which are quicker than pipes
            source = stack.enter_context(TemporaryFile(buffering=0))
            output = stack.enter_context(TemporaryFile())
            errors = stack.enter_context(TemporaryFile())
            unwritten = memoryview(stdin)
            while unwritten:
                unwritten = unwritten[source.write(unwritten) :]
        source.seek(0)
        with ThreadPoolExecutor(1) as waiter, _child(command, source, output, errors) as child:
            status = watch(waiter.submit(child.wait), limits.seconds, doing)
        output.seek(0)
        errors.seek(0)
        written = output.read()
        said = errors.read().decode(errors="replace") if status else ""
    if status in SIGNALS_FROM_OUTSIDE:
        cause = f"{doing} was ended from outside by {SIGNALS_FROM_OUTSIDE[status]}; the system may be short of memory"
        raise CutShort(cause)
    if status:
        raise _failure(said, status, written)
    return written


@contextmanager
def _child(command: list[str], source: IO[bytes], output: IO[bytes], errors: IO[bytes]) -> Iterator[subprocess.Popen]:
    with _process_group() as group:
        environment = HUGE_PAGES | dict(os.environ)
        child = subprocess.Popen(
            command, stdin=source, stdout=output, stderr=errors, env=environment, process_group=group
        )
        try:
            yield child
        finally:
            child.kill()
            child.wait()


@contextmanager
def _process_group() -> Iterator[int | None]:
    """A group that ends with the block, or with this process however that dies.

    Its leader is a shell that waits on a pipe from here. When the pipe closes, the shell kills its own group.
    """
    if os.name != "posix":
        yield None
        return
    script = "read line; kill -s KILL 0"
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        ["/bin/sh", "-c", script], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0
    ) as leader:
        try:
            yield leader.pid
        finally:
            with suppress(ProcessLookupError, PermissionError):  # the group may be gone already
                os.killpg(leader.pid, signal.SIGKILL)


def watch(finished: Future[T], seconds: float, doing: str) -> T:
    """Its result, waited for with a progress bar, and in a way that leaving a block of `workers` can stop."""
    deadline = time.monotonic() + seconds
    with progress(doing) as bar:
        while wait([finished], timeout=min(POLL_SECONDS, seconds)).not_done:
            bar.update()
            if any(stop.is_set() for stop in _this_thread.stops):
                raise CutShort(f"{doing} was stopped")
            if time.monotonic() > deadline:
                advice = "raise the limit with Limits(seconds=...) or --timeout"
                raise Timeout(f"{doing} took more than {seconds:g} s; {advice}")
    return finished.result()


def _failure(errors: str, status: int, output: bytes) -> Failure:
    """A failure whose cause is the few lines of a child's error output that matter."""
    lines = [line.rstrip() for line in errors.splitlines() if line.strip(" ^~|") and "warning:" not in line]
    if any(word in errors for word in ("out of memory", "bad_alloc", "MemoryError")):
        return Crash(
            "LLVM ran out of memory: the file is corrupt, or needs a higher Limits(memory=...) or --max-memory"
        )
    if not lines:
        return Crash(
            f"LLVM crashed (status {status}): the file is corrupt, or nested deeply enough to overflow its stack"
        )
    first = next((index for index, line in enumerate(lines) if "error:" in line), 0)
    shown = [printable(line if len(line) <= 240 else line[:240] + "…") for line in lines[first : first + 3]]
    return Failure("\n  ".join(shown), errors[max(0, errors.find("error:")) :], output)
