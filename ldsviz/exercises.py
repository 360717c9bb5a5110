"""The course's long exercises, which judge the reader's answer and keep none, and its design review."""

from .course.grade import Grade
from .course.mend import reach_waves
from .course.puzzles import Solution, Unseen, beat_llvm
from .course.review import Review

__all__ = ["Grade", "Review", "Solution", "Unseen", "beat_llvm", "reach_waves"]
