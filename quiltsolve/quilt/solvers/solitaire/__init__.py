"""The searches of the solitaire. numba and OR-Tools load only when they run."""
