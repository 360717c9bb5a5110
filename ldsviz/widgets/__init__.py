"""Controls wired to the views. Nothing here computes a figure of its own."""
