"""For those who train their own agents: batches of games, and data sets from self-play."""
