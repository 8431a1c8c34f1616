"""The solitaire's compiled table, and the searches that run on it."""
