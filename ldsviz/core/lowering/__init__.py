"""Plans: which struct each variable lives in and at which offset, and the steps that lead there."""
