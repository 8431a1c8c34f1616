"""Greedy growth with restarts, for conditions that a sprawling quilt meets easily. It proves nothing."""
