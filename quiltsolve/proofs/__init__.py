"""What the proofs of both games share: formulas, the SAT solver, DRAT checkers and the proof folder."""
