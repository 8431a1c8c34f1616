"""Games as users hold them: `Game`, its notation, its file, and its encoding for learners."""
