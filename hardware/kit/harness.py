"""A builder of source files for WireViz, the program that draws the wiring diagrams."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

End = tuple[str, int | str]  # A part's name, and one of its pins.

_HIGHLIGHT = "#FFF3C4"


class Wire(NamedTuple):
    """One wire, drawn from `left` to `right`. `colour` is a WireViz code, such as "RD"."""

    left: End
    colour: str
    right: End


class Harness:
    """One wiring diagram: its parts, and the bundles of wires between them."""

    def __init__(self) -> None:
        self._parts: dict[str, object] = {}
        self._bundles: dict[str, object] = {}
        self._connections: list[object] = []

    def add_part(
        self, name: str, kind: str, pins: Mapping[int, str] | list[str], note: str = ""
    ) -> None:
        """Add a part. `pins` maps numbers to labels, or lists the names printed on its board."""
        part = {"type": kind, "pins": list(pins), "show_pincount": False}
        if isinstance(pins, Mapping):
            part["pinlabels"] = list(pins.values())
        if note:
            part["notes"] = note
        self._parts[name] = part

    def add_wires(self, wires: Sequence[Wire], note: str = "") -> None:
        """Add a bundle of wires. A `note` names the parts that go in them, and is highlighted."""
        name = f"W{len(self._bundles) + 1}"
        bundle = {
            "category": "bundle",
            "colors": [wire.colour for wire in wires],
            "show_name": False,
            "show_wirecount": False,
        }
        if note:
            bundle["notes"] = note
            bundle["bgcolor"] = _HIGHLIGHT
        self._bundles[name] = bundle
        for number, wire in enumerate(wires, 1):
            left_part, left_pin = wire.left
            right_part, right_pin = wire.right
            connection = [{left_part: left_pin}, {name: number}, {right_part: right_pin}]
            self._connections.append(connection)

    def source(self) -> str:
        """Return the WireViz file. It is written as JSON, which is YAML and needs no library."""
        sections: dict[str, Mapping[str, object]] = {
            "options": {"fontname": "DejaVu Sans", "color_mode": "full"},
            "tweak": {"override": {"graph": {"ranksep": "0.7", "nodesep": "0.25"}}},
            "connectors": self._parts,
            "cables": self._bundles,
        }
        # One entry a line, so that a change of wiring gives a small diff.
        lines = ["# Written by python -m hardware.kit. Change diagrams.py, not this.", "{"]
        for name, section in sections.items():
            entries = [f'  "{key}": {json.dumps(value)}' for key, value in section.items()]
            lines += [f'"{name}": {{', ",\n".join(entries), "},"]
        connections = [f"  {json.dumps(connection)}" for connection in self._connections]
        lines += ['"connections": [', ",\n".join(connections), "]", "}"]
        return "\n".join(lines) + "\n"
