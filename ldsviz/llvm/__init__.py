"""The real LLVM. It runs only in a child process: its options are global, and it answers bad input by exiting."""
