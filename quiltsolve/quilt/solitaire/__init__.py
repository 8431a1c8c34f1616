"""The solitaire as it is played, with one tile of each colour face up: the game, its file, hints and odds."""
