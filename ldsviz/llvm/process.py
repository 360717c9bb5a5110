"""Run a child under a time limit, and leave nothing behind if it crashes, hangs or is interrupted."""

import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from ..errors import Error
from ..labels import printable
from ..limits import Limits
from ..progress import progress


class Failure(Error):
    """A child failed. Callers add the file's name and advice to what it said."""

    def __init__(self, cause: str, raw: str = "", timed_out: bool = False):
        super().__init__(cause)
        self.raw, self.timed_out = raw, timed_out  # `raw` is its output from the first error on, uncut


def run(command: list[str], stdin: bytes, limits: Limits, doing: str) -> bytes:
    """The child's standard output."""
    with TemporaryFile() as source, TemporaryFile() as output, TemporaryFile() as errors:  # quicker than pipes
        source.write(stdin)
        source.seek(0)
        child = subprocess.Popen(command, stdin=source, stdout=output, stderr=errors, start_new_session=True)
        with ThreadPoolExecutor(1) as pool:
            try:
                _watch(pool.submit(child.wait), limits.seconds, doing)
            except BaseException:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL) if os.name == "posix" else child.kill()
                raise
        wanted = errors if child.returncode else output
        wanted.seek(0)
        data = wanted.read()
    if child.returncode:
        said = data.decode(errors="replace")
        raise Failure(_cause(said, child.returncode), said[max(0, said.find("error:")) :])
    return data


def _watch(finished: Future[int], seconds: float, doing: str) -> None:
    deadline = time.monotonic() + seconds
    with progress(doing) as bar:
        while wait([finished], timeout=min(0.25, seconds)).not_done:
            bar.update()
            if time.monotonic() > deadline:
                advice = "raise the limit with Limits(seconds=...) or --timeout"
                raise Failure(f"{doing} took more than {seconds:g} s; {advice}", timed_out=True)


def _cause(errors: str, status: int) -> str:
    """The few lines of a child's error output that matter."""
    lines = [line.rstrip() for line in errors.splitlines() if line.strip(" ^~|") and "warning:" not in line]
    if any(word in errors for word in ("out of memory", "bad_alloc", "MemoryError")):
        return "LLVM ran out of memory: the file is corrupt, or needs a higher Limits(memory=...) or --max-memory"
    if not lines:
        return f"LLVM crashed (status {status}): the file is corrupt, or nested deeply enough to overflow its stack"
    first = next((index for index, line in enumerate(lines) if "error:" in line), 0)
    return "\n  ".join(printable(line if len(line) <= 240 else line[:240] + "…") for line in lines[first : first + 3])


def ask(job: str, arguments: tuple[Any, ...], limits: Limits, doing: str) -> Any:
    """Call a function of `child.py` in a new process."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py"))]
    return pickle.loads(run(command, pickle.dumps((job, arguments, limits.memory)), limits, doing))
