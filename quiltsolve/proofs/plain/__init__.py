"""The part of every `check.py` that knows no game. It imports only itself and the standard library."""
