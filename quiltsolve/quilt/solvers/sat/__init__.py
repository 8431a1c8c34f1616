"""The SAT solver CaDiCaL, on the pips alone."""
