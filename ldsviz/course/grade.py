"""Reading a reader's answer, and the verdict on it."""

import re
from dataclasses import dataclass

from ..explain.results import Result


@dataclass(repr=False, eq=False)
class Grade(Result):
    ok: bool = False

    def __bool__(self) -> bool:
        return self.ok


def whole_number(answer: object) -> int | None:
    """The number that an answer spells, if any. Python reads 21,496 as the pair (21, 496), and 16,000 as (16, 0)."""
    if isinstance(answer, tuple) and answer and all(isinstance(group, int) for group in answer):
        first, *others = answer
        answer = ",".join([str(first), *(f"{group:03}" for group in others)])
    text = str(answer).strip()
    return int(text.replace(",", "")) if re.fullmatch(r"\d{1,18}|\d{1,3}(,\d{3}){1,5}", text) else None
