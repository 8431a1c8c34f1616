"""Matches and tournaments.

entrants    a player's description, read and checked
outside     a line-by-line conversation with an outside program
contestants an entrant set up to play; `bot` offers one to users as a function
referee     one game
schedule    all the games of a match or tournament, on workers, kept in a `results` file
match, tournament   the public functions, and their `statistics`
"""
