"""The objects that users hold. They pass questions down to the analyses, and dress the answers."""
