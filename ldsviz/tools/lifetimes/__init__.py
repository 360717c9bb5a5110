"""When each LDS variable is live between barriers, and which variables can share their bytes."""
