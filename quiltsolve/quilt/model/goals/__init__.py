"""What a quilt may have to satisfy: achievements are lists of constraints, which lower to primitives."""
