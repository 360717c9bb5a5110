"""When each variable is live, and which variables can share their bytes. Read it in this order:

1. `timeline.py`: a kernel with its calls inlined, as one graph of instructions.
2. `pointers.py`: which instructions access each variable, and which addresses escape.
3. `divergence.py`: where lanes may go different ways, and so which barriers all of them reach together.
4. `pairs.py`: whether a barrier separates two variables.
5. `lifetimes.py`: phases and lifetimes, which `tables.py` and `pictures.py` show.
"""
