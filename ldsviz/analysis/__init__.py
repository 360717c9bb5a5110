"""Questions about a plan, answered as plain data and tables. Nothing here draws."""
