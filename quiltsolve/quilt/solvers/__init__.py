"""The ways to settle a question: presolve, the DFS, beam search and CP-SAT, under one `portfolio`."""
