"""The ways to settle a question: counting arguments, and search with CP-SAT."""
