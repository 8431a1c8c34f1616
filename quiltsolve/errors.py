"""The one exception for bad input."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause.

    A program that words its own messages can read `kind`, such as "range" or "unknown-name", and `field`,
    the thing at fault, such as "buttons". Either may be None.
    """

    def __init__(self, *args: object, kind: str | None = None, field: str | None = None) -> None:
        super().__init__(*args)
        self.kind, self.field = kind, field


def quoted(value: object) -> str:
    """A user's value, made short and printable for a one-line message."""
    try:
        text = repr(value)
    except ValueError:  # Python prints no number of thousands of digits
        return "a number that is too long"
    return text if len(text) <= 60 else text[:57] + "..."
