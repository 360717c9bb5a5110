"""The only code that knows IR text. It reads what LLVM prints, which has one spelling for everything."""
