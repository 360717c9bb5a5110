"""Changes that win waves: what-ifs, edits and their checks."""
