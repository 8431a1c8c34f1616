"""The rules of Patchwork on bitboards. `Game` and the compiled searches run this same code."""
