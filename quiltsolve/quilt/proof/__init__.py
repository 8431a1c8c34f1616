"""Evidence that needs no search: counting arguments, certificates and the plain checkers."""
