"""The generated tables of docs/build.md."""

import re
from collections.abc import Iterable, Sequence

from hardware.kit.header import BUTTONS, header_pin, pin_names, pin_uses
from hardware.kit.parts import PARTS, STEPS, cost
from hardware.wiring import Wiring


def fill(page: str, wiring: Wiring) -> str:
    """Return the page with a fresh table between each <!-- name --> and <!-- /name -->."""
    tables = {"parts": _parts(), "seats": _seats(wiring), "header": _header(wiring)}
    for name, table in tables.items():
        start = f"<!-- {name} -->"
        end = f"<!-- /{name} -->"
        found = re.search(f"{start}.*{end}", page, re.DOTALL)
        if not found:
            raise ValueError(f"the page has no {start} and {end} to put a table between")
        page = page.replace(found[0], f"{start}\n\n{table}\n\n{end}")
    return page


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table in Markdown."""
    lines = [_row(headings), "|---" * len(headings) + "|"]
    lines += [_row(row) for row in rows]
    return "\n".join(lines)


def _row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(str(cell) for cell in cells) + " |"


def _dollars(low: float, high: float) -> str:
    has_cents = low % 1 or high % 1
    digits = 2 if has_cents else 0
    if low == high:
        return f"{low:.{digits}f}"
    return f"{low:.{digits}f} to {high:.{digits}f}"


def _parts() -> str:
    rows: list[Sequence[object]] = []
    for part in PARTS:
        counts = [count or "" for count in part.counts]
        rows.append([part.name, _dollars(part.low, part.high), *counts])
    steps = range(len(STEPS))
    added = [_dollars(*cost(range(step, step + 1))) for step in steps]
    so_far = [_dollars(*cost(range(step + 1))) for step in steps]
    rows.append(["**This step, estimated**", "", *added])
    rows.append(["**In all, estimated**", "", *so_far])
    return _table(["Part", "Each, estimated", *STEPS], rows)


def _seats(wiring: Wiring) -> str:
    rows = [
        [
            f"[Seat {number}](kit/jack-{number}.png)",
            *(f"pin {header_pin(gpio)} (GPIO{gpio})" for gpio in seat.buttons),
            f"SD{seat.channel}, SC{seat.channel}",
        ]
        for number, seat in wiring.seats.items()
    ]
    return _table(["Diagram", *BUTTONS, "Mux channel"], rows)


def _header(wiring: Wiring) -> str:
    """Return the header as it lies on the board: odd pins on the left, even on the right."""
    uses = pin_uses(wiring)
    cells = [(uses.get(pin, ""), name, f"**{pin}**") for pin, name in pin_names().items()]
    rows = [(*odd, *reversed(even)) for odd, even in zip(cells[::2], cells[1::2], strict=True)]
    return _table(["Goes to", "Name", "Pin", "Pin", "Name", "Goes to"], rows)
