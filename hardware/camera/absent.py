"""What a table has in place of a camera, when players send photos or give the verdicts."""

from typing import NoReturn

from hardware.errors import HardwareError


class NoCamera:
    """A `Camera` that refuses every use."""

    def _refuse(self) -> NoReturn:
        raise HardwareError("this table has no camera of its own", cure="choose one with --camera")

    wake = _refuse
    preview = _refuse
    still = _refuse
    tune = _refuse

    def close(self) -> None:
        """Do nothing, as nothing is open."""
