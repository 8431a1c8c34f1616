"""The highest score there can be: `relaxation` bounds it, `staging` plays it, and `highest` is the front."""
