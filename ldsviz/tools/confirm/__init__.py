"""Real LLVM as the judge: it confirms sizes, counts registers and checks offsets."""
