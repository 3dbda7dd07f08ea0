"""Which camera a table uses, as `--camera` and the front page name it."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum

from hardware.camera.address import checked_address, stream_name
from hardware.errors import ConfigError
from hardware.wiring import CAMERA_INDEXES, CameraWiring

_CHOICES = "auto, pi, usb, usb:N, phone, none, virtual, or a stream's http:// or rtsp:// address"


class Source(Enum):
    """Where a table's pictures come from. AUTO is the configured camera, or whatever is found."""

    AUTO = "auto"
    PI = "pi"
    USB = "usb"
    STREAM = "stream"
    PHONE = "phone"
    NONE = "none"
    VIRTUAL = "virtual"


_DRIVERS = {Source.PI: "picamera2", Source.USB: "usb", Source.STREAM: "stream"}


@dataclass(frozen=True)
class CameraChoice:
    """A source, with a camera's `index` or a stream's `url`. It prints without any password."""

    source: Source = Source.AUTO
    index: int | None = None
    url: str = field(default="", repr=False)

    @classmethod
    def parse(cls, typed: str) -> "CameraChoice":
        """Return the choice that a word or an address names, or raise ConfigError."""
        word = typed.strip().lower()
        if word.startswith("usb:"):
            number = word.removeprefix("usb:")
            if number not in map(str, CAMERA_INDEXES):
                raise ConfigError(f"in usb:N, N is a number from 0 to {CAMERA_INDEXES[-1]}")
            return cls(Source.USB, int(number))
        if not re.fullmatch(r"[\w-]{0,20}", word):
            return cls.of_stream(typed)
        for source in Source:
            if source.value == word and source is not Source.STREAM:
                return cls(source)
        raise ConfigError(f"unknown camera {word!r}: choose {_CHOICES}")

    @classmethod
    def of_stream(cls, address: str) -> "CameraChoice":
        """Return the choice of the stream at an address, or raise ConfigError."""
        return cls(Source.STREAM, url=checked_address(address))

    @classmethod
    def of(cls, wiring: CameraWiring) -> "CameraChoice":
        """Return the choice that names this very camera."""
        source = next(source for source, driver in _DRIVERS.items() if driver == wiring.driver)
        return cls(source, wiring.index, wiring.url)

    @property
    def is_device(self) -> bool:
        """Whether it names a real camera that the table reads for itself."""
        return self.source in _DRIVERS

    def applied(self, configured: CameraWiring) -> CameraWiring | None:
        """Return the camera to open, if any. It is `configured` itself, where that is meant."""
        if self.source is Source.AUTO:
            return configured
        if not self.is_device:
            return None
        driver = _DRIVERS[self.source]
        if driver == configured.driver and self.index in (None, configured.index):
            return configured
        # Another camera has its own size and optics, but hangs in the same room.
        room = CameraWiring(height_cm=configured.height_cm, mains_hz=configured.mains_hz)
        return replace(room, driver=driver, index=self.index or 0, url=self.url)

    def __str__(self) -> str:
        match self.source:
            case Source.STREAM:
                return stream_name(self.url)
            case Source.USB:
                return f"USB camera {self.index or 0}"
            case Source.PI:
                return "the Pi's camera"
        return str(self.source.value)
