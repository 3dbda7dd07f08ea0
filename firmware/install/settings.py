"""The table's configuration file, which is written at the first install and then left alone."""

import secrets

from firmware.install.layout import CONFIG, USER, template
from firmware.install.machine import Machine

MOST_SEATS = 8


def install(machine: Machine, seats: int | None) -> list[str]:
    """Write the configuration unless there is one, and return notes for the owner."""
    if machine.exists(CONFIG):
        if seats is None:
            return []
        return [f"{CONFIG} is kept as it was, whatever --seats says: set table.seats there."]

    host = machine.read("/etc/hostname").strip() or "raspberrypi"
    notes = [f"The table is at http://{host}.local:8000/ and its settings are in {CONFIG}."]
    if seats is None:
        seats = MOST_SEATS
    pin_line = "# pin = 4821"
    if seats == 0:
        # With no panel to show a new PIN at each start, it must be one that the host can keep.
        pin = 100_000 + secrets.randbelow(900_000)
        pin_line = f"pin = {pin}"
        notes.append(f"The host's PIN is {pin}.")
    text = template("table.toml", seats=seats, pin=pin_line)
    machine.write(CONFIG, text, mode=0o640, group=USER)
    return notes
