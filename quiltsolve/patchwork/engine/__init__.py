"""The searches and their evaluation. `best_move` is the way in."""
