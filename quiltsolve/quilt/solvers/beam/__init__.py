"""Beam search, for large quilts with many gaps. It finds quilts, and proves nothing."""
