"""Advice against the Automa: expectimax over the unseen cards, its evaluation, and the exact ending."""
