"""The race for the 7x7 bonus, under the real rules."""
