"""The parts list: what to buy at each step of the build, with estimated prices in US dollars."""

from dataclasses import dataclass

from hardware.wiring import MOST_SEATS

STEPS = ("Step 1: phones", "Step 2: two seats", "Step 3: eight seats")
_IN_STEP_1 = (1, 0, 0)
_IN_STEP_2 = (0, 1, 0)


@dataclass(frozen=True)
class Part:
    """One line of the parts list.

    `low` and `high` are the range of prices for one. `counts` are how many each step adds.
    """

    name: str
    low: float
    high: float
    counts: tuple[int, ...]


def _per_seat(count: int) -> tuple[int, ...]:
    """Return the counts for a part of which each seat needs `count`."""
    return 0, 2 * count, (MOST_SEATS - 2) * count


PARTS = (
    Part("Raspberry Pi 5, or a Pi 4", 70, 110, _IN_STEP_1),
    Part("Cooler, 27 W supply (15 W for a Pi 4) and 32 GB microSD card", 27, 33, _IN_STEP_1),
    Part("Camera Module 3, standard lens, not Wide or NoIR", 25, 28, _IN_STEP_1),
    Part("50 cm camera ribbon: 22-to-15-pin for a Pi 5, 15-pin for a Pi 4", 3, 5, _IN_STEP_1),
    Part("Mast: 80 and 40 cm of 20 mm square extrusion, bracket, table clamp", 20, 30, _IN_STEP_1),
    Part("Printed camera mount, four M2 x 6 screws, one M4 x 10", 1, 3, _IN_STEP_1),
    Part("Backboard for the Pi and hub, with spacers and T-nuts", 3, 6, _IN_STEP_1),
    Part("Diffused lamp", 10, 15, _IN_STEP_1),
    Part("Plain matt mat, 95 by 53 cm", 10, 15, _IN_STEP_1),
    Part("TCA9548A I2C multiplexer (mux) board", 2, 7, _IN_STEP_2),
    Part("3.3 V regulator board for 5 V in, 500 mA or more", 1, 3, _IN_STEP_2),
    Part("500 mA resettable fuse", 1, 1, _IN_STEP_2),
    Part("Perfboard, header jumpers, wire and labels", 7, 12, _IN_STEP_2),
    Part("3.3 V active buzzer module, active low (optional)", 1, 2, _IN_STEP_2),
    Part('128x64 four-pin I2C OLED panel: 0.96" SSD1306 or 1.3" SH1106', 4, 6, _per_seat(1)),
    Part("12 mm panel button, momentary, normally open", 0.5, 1, _per_seat(3)),
    Part("RJ45 breakout: a plain jack, with no magnetics", 1.25, 2, _per_seat(2)),
    Part("Straight Cat5e patch lead, 3 m at most", 2, 2.5, _per_seat(1)),
    Part("Set of three 1 kΩ, two 10 kΩ and three 10 nF", 0.5, 1, _per_seat(1)),
    Part("Printed seat box and lid, four M3 x 10 screws, rubber feet", 2, 3, _per_seat(1)),
)


def cost(steps: range) -> tuple[float, float]:
    """Return the lowest and the highest estimate for what these steps add, counting from 0."""
    low = 0.0
    high = 0.0
    for part in PARTS:
        count = sum(part.counts[step] for step in steps)
        low += part.low * count
        high += part.high * count
    return low, high
