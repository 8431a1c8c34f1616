"""The game in play: deals, moves and the rule of the stitch."""
