"""`cases` says what is timed, `running` times it, and `signature` marks the searches."""
