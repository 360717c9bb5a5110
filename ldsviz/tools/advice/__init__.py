"""Changes that win waves or LDS cycles. Where there is source, each edit is made in a copy, compiled and checked.

1. `change.py`: a change, and the baseline that it is compared with. `whatif.py` changes a module without a compiler.
2. One file for each kind: `flags`, `unions`, `pads`, `swizzles`, `sizes`, `tiles`, `workgroups` and `cuts`.
   `conflicts.py` ranks pads and swizzles, and `source/` finds and edits the text.
3. `checks.py`: what makes an edit safe. `trials.py` compiles and checks many side by side.
4. `search.py`: the three best changes for each kernel. `tables.py` and `reading.py` set them out.
"""
