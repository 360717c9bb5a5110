"""Run one workgroup's lanes through a kernel, and judge each LDS access."""
