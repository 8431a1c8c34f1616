"""Questions about all solutions: `count`, `solutions` and `puzzle`."""
