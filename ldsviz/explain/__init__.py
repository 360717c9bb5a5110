"""A plan's bytes and waves set out for people: accounts, tables, notes and formats."""
