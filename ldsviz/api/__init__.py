"""The objects that users hold: a program, and a lowering of it."""
