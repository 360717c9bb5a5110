"""The kinds of file that a build leaves, told apart by their content."""
