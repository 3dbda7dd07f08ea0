"""The errors that the hardware package raises. Each prints as one line for the user."""


class ConfigError(ValueError):
    """A configuration file that cannot be used."""


class HardwareError(RuntimeError):
    """A device that is missing or does not answer.

    `cause` says what is wrong. `cure` says what to do about it, and is empty if that is not known.
    It prints as "cause (cure)".
    """

    def __init__(self, cause: str, cure: str = "") -> None:
        super().__init__(f"{cause} ({cure})" if cure else cause)
        self.cause = cause
        self.cure = cure
