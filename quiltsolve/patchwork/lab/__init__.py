"""Playing many games: matches and training."""
