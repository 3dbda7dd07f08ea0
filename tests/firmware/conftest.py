from types import SimpleNamespace

import pytest

from firmware.app import devices
from firmware.app.table import Table
from firmware.cli import doctor
from firmware.doctor import devices as examined
from firmware.referee.actors import Role
from hardware.errors import HardwareError
from hardware.sim.bus import SimulatedBus
from hardware.sim.camera import SimulatedCamera
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Wiring


@pytest.fixture
def plug_in(monkeypatch):
    """Gives the machine just the named devices. It is a Pi, unless told otherwise."""

    def plug(*names, pi=True):
        pins = SimulatedPins(Wiring())
        bus = SimulatedBus(Wiring())
        camera = SimulatedCamera()
        camera.scene = camera.scene if "camera" in names else None
        monkeypatch.setattr(camera, "close", lambda: None)

        opened = []

        def opener(name, device):
            opened.append(name)
            if name not in names:
                raise HardwareError(f"no {name}")
            return device

        for module in (devices, examined):
            monkeypatch.setattr(module, "is_raspberry_pi", lambda: pi)
            monkeypatch.setattr(module, "open_pins", lambda: opener("pins", pins.factory))
            monkeypatch.setattr(module, "open_bus", lambda _: opener("bus", bus))
        for module in (devices, doctor):
            monkeypatch.setattr(module, "CameraProcess", lambda _: camera)
        return SimpleNamespace(pins=pins, bus=bus, camera=camera, opened=opened)

    return plug


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Starts the table, and stops it at once. Adds what it had become to the result."""

    def run(*flags, config=None, meanwhile=lambda table: None):
        tables = []

        def run_briefly(table):
            tables.append(table)
            meanwhile(table)

        monkeypatch.setattr(Table, "run", run_briefly)
        if config is not None:
            (tmp_path / "table.toml").write_text(config)
            flags = (*flags, "--config", tmp_path / "table.toml")
        result = cli("play", "--port", 0, "--data", tmp_path / "data", *flags)
        result.table = tables[-1] if tables else None
        result.view = tables[-1].referee.view(Role.ONLOOKER) if tables else None
        return result

    return run
