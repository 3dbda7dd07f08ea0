"""A stream's address: which ones are allowed, and how one is named without giving it away."""

import re
from urllib.parse import urlsplit

from hardware.errors import ConfigError

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_MOST_CHARACTERS = 1000
_EXAMPLE = "as in http://192.168.1.20:8080/video"


def checked_address(typed: str) -> str:
    """Return the address in its standard form, or raise a ConfigError that does not quote it."""
    scheme, separator, rest = typed.strip().partition("://")
    if not separator or scheme.lower() not in _SCHEMES:
        raise ConfigError(f"a stream's address starts with http:// or rtsp://, {_EXAMPLE}")
    address = f"{scheme.lower()}://{rest}"
    if len(address) > _MOST_CHARACTERS:
        raise ConfigError(f"a stream's address may be {_MOST_CHARACTERS} characters at most")
    if " " in address or not address.isprintable():
        raise ConfigError("a stream's address has no spaces: write one as %20")
    try:
        parts = urlsplit(address)
        usable = bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    # Otherwise the start of the password would be taken for a host, and be shown as one.
    if re.search(r"[/?#].*@", rest):
        raise ConfigError("in a stream's password, write / as %2F, ? as %3F and # as %23")
    if not usable:
        raise ConfigError(f"that stream's address has no usable host and port, {_EXAMPLE}")
    return address


def stream_name(address: str) -> str:
    """Return words that name a stream by its host alone. A path or a query can hold a password."""
    host_and_port = urlsplit(address).netloc.rpartition("@")[2]
    return f"the stream at {host_and_port}"
