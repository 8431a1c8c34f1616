"""Games as users hold them: `Game`, its notation and its file, and `Batch`."""
