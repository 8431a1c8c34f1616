"""The exact solver, over every legal placement."""
