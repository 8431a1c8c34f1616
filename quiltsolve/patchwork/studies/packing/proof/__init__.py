"""Proofs about packings. `rules` and `encoding` are plain: they become part of `check.py`."""
