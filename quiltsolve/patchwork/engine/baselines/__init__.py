"""Fixed opponents to measure against."""
