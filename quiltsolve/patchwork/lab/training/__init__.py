"""Fitting the evaluation to self-play."""
