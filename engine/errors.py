"""What the engine raises when it is handed something it cannot accept."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


class UnparsableError(InputError):
    """The text is not a claim or a list of pieces."""


class AmbiguousError(InputError):
    """The text could mean more than one claim. The message gives the choices."""


class NotOnLadderError(InputError):
    """The text names a hand that this game does not rank."""
