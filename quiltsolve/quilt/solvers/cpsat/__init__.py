"""Search with OR-Tools CP-SAT."""
