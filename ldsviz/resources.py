"""The folders that ship with the package."""

from pathlib import Path


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, and beside it in a checkout."""
    inside = Path(__file__).with_name(name)
    return inside if inside.is_dir() else inside.parent.with_name(name)
