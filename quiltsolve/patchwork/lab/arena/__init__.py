"""Matches and tournaments.

referee   one game
schedule  all the games of a match or tournament, on workers, kept in a `results` file
match, tournament  the public functions, and their `statistics`
tuning    SPSA on a search's parameters, by pairs of games
"""
