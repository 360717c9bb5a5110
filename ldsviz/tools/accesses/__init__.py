"""Run one workgroup's lanes through a kernel, and judge each LDS access.

1. `transfers.py`: which instructions access LDS. `assembly.py` and `merging.py` help it.
2. `values.py` and `taints.py`: a value in every lane at once, and what it depends on.
3. `lanes.py`: the run itself, which follows control flow. `evaluator.py` gives it the value of each instruction.
4. `events.py` and `runs.py`: what a run yields, for each launch of a kernel.
5. `counting.py` and `banks.py`: bank conflicts. `lint.py`: bounds and races.
"""
