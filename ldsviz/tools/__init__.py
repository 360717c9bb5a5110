"""One folder for each tool that is built on the core."""
