"""The solitaire as it is played, with one tile of each colour face up.

model   deal, position, moves, gamefile, game
search  the compiled table, the searches with open and with hidden stacks, and CP-SAT
front   winnable (`possible` for a deal or a quilt under way), hinting, chances (`odds`)
"""
