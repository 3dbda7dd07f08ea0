"""Where the table listens, and the address that people should open."""

import errno
import ipaddress
import os
import socket
from dataclasses import dataclass

import ifaddr

from engine.errors import InputError

_LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
_CONTAINER_LINKS = ("docker", "br-", "veth", "virbr")


def listen(port: int, *, lan: bool) -> socket.socket:
    """A listening socket. Raises InputError."""
    try:
        listener = socket.create_server((_EVERY_INTERFACE if lan else _LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            cause = "it is in use, perhaps by another table"
        raise InputError(f"cannot listen on port {port}: {cause}; try --port N") from error
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@dataclass(frozen=True)
class Address:
    """Where the pages are served: on this computer alone, or on the `lan` too."""

    port: int
    lan: bool

    @classmethod
    def of(cls, listener: socket.socket) -> "Address":
        interface, port = listener.getsockname()
        return cls(port, interface != _LOOPBACK)

    @property
    def host(self) -> str:
        """The address and port. It is looked up each time, as a Pi starts before its network."""
        return f"{_network_address() if self.lan else _LOOPBACK}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.host}/"


def _network_address() -> str:
    adapters = sorted(ifaddr.get_adapters(), key=lambda a: a.name.startswith(_CONTAINER_LINKS))
    for adapter in adapters:
        for given in adapter.ips:
            if isinstance(given.ip, str):  # IPv6 addresses come as tuples.
                address = ipaddress.ip_address(given.ip)
                if not (address.is_loopback or address.is_link_local):
                    return given.ip
    return _LOOPBACK
