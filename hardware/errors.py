"""What the hardware package raises. Each message is one line, fit to show as it is."""


class ConfigError(ValueError):
    """The configuration file cannot be used."""


class HardwareError(RuntimeError):
    """A device is missing or does not answer. The message names the cure."""
