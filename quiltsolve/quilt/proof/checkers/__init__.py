"""The plain checkers. They share no logic with the solvers, and all but `measures` become `check.py`."""
