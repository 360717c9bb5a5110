"""The explorer: a list of kernels beside the account of one.

`controls` makes the widgets and lays them out. In `widget`, each control turns the `View` into another, by a function
of `moves`; `readings` then sets every control from the view, and `drawing` every panel. `files` opens a file,
`counting` counts registers on a thread, and `saved` keeps the picture that a saved notebook shows.
"""
