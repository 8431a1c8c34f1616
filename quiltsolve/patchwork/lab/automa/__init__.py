"""Training the evaluation that advises against the Automa."""
