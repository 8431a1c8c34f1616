"""Questions about a game or a quilt that take many searches."""
