"""The user's source, as far as an edit needs it: its text, a variable's declaration and uses, and an edited compile."""
