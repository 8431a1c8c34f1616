"""The ways to settle a question: counting arguments, the compiled DFS and CP-SAT, and their `schedule`."""
