"""The LLVM code that stands for `native.bits` and `native.lanes` inside a kernel."""
