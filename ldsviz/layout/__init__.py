"""Sorting policies: variables in, offsets out. Nothing here knows IR."""
