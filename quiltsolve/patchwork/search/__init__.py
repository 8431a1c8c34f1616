"""The compiled searches, and `Engine`, which runs them against the clock."""
