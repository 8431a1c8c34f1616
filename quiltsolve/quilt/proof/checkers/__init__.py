"""The plain checkers. They share no logic with the solvers."""
