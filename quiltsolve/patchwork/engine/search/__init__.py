"""The searches that the learned evaluation guides: alpha-beta and MCTS."""
