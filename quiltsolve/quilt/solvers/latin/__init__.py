"""Latin squares of pips: a local search that finds one, and a counter of them all."""
