"""The course's long exercises. Each judges the reader's answer by lowering a program, and none keeps an answer."""

from .course.grade import Grade
from .course.mend import reach_waves
from .course.puzzles import Solution, Unseen, beat_llvm

__all__ = ["Grade", "Solution", "Unseen", "beat_llvm", "reach_waves"]
