"""Who can play: the built-in players, users' functions and outside programs.

entrants     a player's description, read and checked
contestants  an entrant set up to play; `bot` offers one to users as a function
fingerprint  what a resumed run knows a player by
outside      a conversation with a program, in our `protocol` or in `codingame`'s
"""
