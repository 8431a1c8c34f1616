"""Reviews: what each move of a game lost."""
