"""All that the lessons teach: the two graphs, the orders, the strategies with their steps, and occupancy.

It starts from a scanned module, which is plain data (`ldsviz/model.py`). Read it in this order:

1. `graphs.py`: the call graph and the LDS-use graph.
2. `lowering/reach.py`: which variables each kernel reaches.
3. `layout/__init__.py` and `layout/policies.py`: variables in, offsets out, under each order.
4. `lowering/plan.py`: what a lowering decides, as placements, structs and frames.
5. `lowering/strategy.py`, then `lowering/strategies/table.py` and `hybrid.py`: how functions find each variable.
6. `lowering/frames.py`: from those choices to each kernel's frame.
7. `lowering/steps.py`: the same lowering, told step by step.
8. `launch.py` and `occupancy.py`: from a frame and a launch to waves.

The other files hold LLVM's special cases, and can wait: its releases, inlining, late placement and the rewrite of IR.

`plan.py`, `strategy.py` and `steps.py` import one another: a plan names its strategy, which makes plans and tells their
steps. That circle is the price of keeping each strategy whole in one file.
"""
