"""Local search: it moves tiles about until no rule is broken. It proves nothing."""
