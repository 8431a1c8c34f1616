"""The engine as people use it: `best_move`, its result, its reasons and the levels."""
