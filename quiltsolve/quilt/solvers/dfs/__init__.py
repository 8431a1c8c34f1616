"""The compiled depth-first search: `layer` (data), `propagation`, `tree` and `solver` (the Python front)."""
