"""The one exception for bad input."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


def quoted(value: object) -> str:
    """A user's value, made short and printable for a one-line message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
