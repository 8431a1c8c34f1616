"""Running searches: their `Limit`, threads, CP-SAT, worker processes and confidence intervals."""
