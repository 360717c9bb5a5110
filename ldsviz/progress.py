"""A progress bar that appears only on a terminal or in a notebook, and only once work has taken a while."""

import sys
import threading
from typing import Any

from tqdm import tqdm


def progress(description: str, total: int | None = None) -> tqdm:
    watched = (sys.stderr and sys.stderr.isatty()) or "ipykernel" in sys.modules
    hidden = not watched or threading.current_thread() is not threading.main_thread()
    options: dict[str, Any] = {"disable": True} if hidden else {}  # otherwise tqdm's own TQDM_DISABLE decides
    layout = None if total else "{desc}: {elapsed}"
    return tqdm(desc=description, total=total, delay=2, leave=False, bar_format=layout, **options)
