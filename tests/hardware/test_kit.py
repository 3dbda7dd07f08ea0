"""The build kit must describe the table that the code drives."""

import json
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from hardware.config import load_wiring
from hardware.kit.files import stale
from hardware.wiring import BusWiring, CameraWiring, Wiring, standard_seats
from tests.support.shared import ROOT, skip_unless

KIT = ROOT / "hardware" / "kit"
PAGE = ROOT / "docs" / "build.md"


def with_seat_3(**changes):
    seats = standard_seats()
    return Wiring(seats | {3: replace(seats[3], **changes)})


def wires(diagram):
    """Return the two ends of each wire in a committed diagram. An end is a part and its pin."""
    _comment, source = (KIT / "wireviz" / f"{diagram}.yml").read_text("utf-8").split("\n", 1)
    connections = json.loads(source)["connections"]
    return [(left.popitem(), right.popitem()) for left, _wire, right in connections]


def table(name):
    """Return the cells of each row of one of the page's generated tables, below its headings."""
    _, from_table = PAGE.read_text("utf-8").split(f"<!-- {name} -->")
    text, _ = from_table.split("<!--", 1)
    rows = text.strip().splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def gpio_at(pin):
    """Return the name of a header pin, such as "GPIO4" or "5V"."""
    ((_, info),) = MockFactory(revision="c03111").board_info.find_pin(f"BOARD{pin}")
    return info.name


def test_the_committed_files_are_current():
    assert stale(ROOT, Wiring()) == [], "run python -m hardware.kit"


@pytest.mark.parametrize(
    ("wiring", "files"),
    [
        (with_seat_3(buttons=standard_seats()[3].buttons[::-1]), {"jack-3.yml", "build.md"}),
        (with_seat_3(channel=7), {"jack-3.yml", "build.md"}),
        (Wiring(bus=BusWiring(mux_address=0x71)), {"hub.yml"}),
        (Wiring(bus=BusWiring(panel_address=0x3D)), {"box.yml"}),
        (Wiring(camera=CameraWiring(height_cm=60)), {"rig.png"}),
    ],
)
def test_a_change_of_wiring_makes_them_stale(wiring, files):
    assert {path.name for path in stale(ROOT, wiring)} == files


def test_a_picture_is_stale_once_its_source_changes(tmp_path):
    for folder in ("hardware/kit", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "hardware/kit/models/seat-box.scad").open("a") as model:
        model.write("cube(1);")
    assert stale(tmp_path, Wiring()) == [tmp_path / "docs/kit/seat-box.png"]


def test_a_button_on_the_mux_reset_pin_is_refused():
    with pytest.raises(ValueError, match=r"GPIO0 is used twice: Mux RST .* Seat 3 Left"):
        stale(ROOT, with_seat_3(buttons=(0, 6, 13)))


@pytest.mark.parametrize(("number", "seat"), standard_seats().items())
def test_each_wire_runs_from_the_box_to_where_the_code_expects_it(number, seat):
    hub = {pin: source for source, (_, pin) in wires(f"jack-{number}")}
    reaches = {end: hub[pin] for (_, pin), end in wires("box")}
    buttons = [reaches.pop(("Buttons", name)) for name in ("Left", "Right", "OK")]
    assert [(part, gpio_at(pin)) for part, pin in buttons] == [
        ("Pi", f"GPIO{gpio}") for gpio in seat.buttons
    ]
    assert reaches == {
        ("Buttons", "Common"): ("Rails", "GND"),
        ("Panel", "GND"): ("Rails", "GND"),
        ("Panel", "VCC"): ("Rails", "3V3"),
        ("Panel", "SDA"): ("Mux", f"SD{seat.channel}"),
        ("Panel", "SCL"): ("Mux", f"SC{seat.channel}"),
    }
    printed = table("seats")[number - 1][1:4]
    assert printed == [f"pin {pin} ({gpio_at(pin)})" for _, pin in buttons]


def test_only_the_regulator_is_given_five_volts():
    fed = {end: gpio_at(pin) for (part, pin), end in wires("hub") + wires("power") if part == "Pi"}
    assert fed == {
        ("Regulator", "IN"): "5V",
        ("Regulator", "GND"): "GND",
        ("Mux", "VIN"): "3V3",
        ("Mux", "GND"): "GND",
        ("Mux", "SDA"): "GPIO2",
        ("Mux", "SCL"): "GPIO3",
        ("Mux", "RST"): "GPIO0",
        ("Buzzer", "VCC"): "3V3",
        ("Buzzer", "GND"): "GND",
        ("Buzzer", "I/O"): "GPIO1",
    }


def test_the_pages_settings_name_the_optional_pins_as_drawn(tmp_path):
    (settings,) = re.findall(r"```toml(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "table.toml").write_text(settings)
    wiring = load_wiring(tmp_path / "table.toml")
    drawn = {end: gpio_at(pin) for (_, pin), end in wires("hub")}
    assert drawn["Mux", "RST"] == f"GPIO{wiring.bus.reset_pin}"
    assert drawn["Buzzer", "I/O"] == f"GPIO{wiring.buzzer_pin}"


def test_the_printed_prices_add_up():
    def price(cell):
        """Return the low and the high price in "1 to 2", or in "1"."""
        return np.array([float(cell.split()[0]), float(cell.split()[-1])])

    *parts, added, in_all = table("parts")
    running = 0
    for step in (2, 3, 4):  # The columns of the three steps.
        total = sum(price(part[1]) * int(part[step] or 0) for part in parts)
        running += total
        assert price(added[step]) == pytest.approx(total)
        assert price(in_all[step]) == pytest.approx(running)


def test_the_page_shows_or_links_every_picture_and_no_other():
    linked = set(re.findall(r"\(kit/(.+?)\)", PAGE.read_text("utf-8")))
    assert linked == {path.name for path in (ROOT / "docs" / "kit").iterdir()}


@pytest.fixture
def openscad(tmp_path):
    """Return a function that builds a model and returns its triangles, or None if it is empty."""
    skip_unless(shutil.which("openscad"), "needs OpenSCAD (apt install openscad)")

    def build(model, **settings):
        stl = tmp_path / "part.stl"
        options = [f"-D{name}={json.dumps(value)}" for name, value in settings.items()]
        done = subprocess.run(
            ["openscad", *options, "-o", stl, KIT / "models" / f"{model}.scad"],
            capture_output=True,
            text=True,
            check=False,
        )
        assert not re.search("WARNING|ERROR", done.stderr), done.stderr
        if "top level object is empty" in done.stderr:
            return None
        assert done.returncode == 0, done.stderr
        corners = re.findall(r"vertex (\S+) (\S+) (\S+)", stl.read_text())
        return np.array(corners, float).reshape(-1, 3, 3)

    return build


def count_pieces(edges):
    """Return how many separate pieces the edges join their corners into."""
    piece = {start: {start} for start, _ in edges}
    for start, end in edges:
        if piece[start] is not piece[end]:
            joined = piece[start] | piece[end]
            piece |= dict.fromkeys(joined, joined)
    return len({id(corners) for corners in piece.values()})


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("seat-box", {"part": "base"}),
        ("seat-box", {"part": "lid", "panel": 1.3}),
        ("seat-box", {"part": "lid", "panel": 0.96}),
        ("camera-mount", {"part": "mount"}),
    ],
)
def test_a_printed_part_is_one_closed_solid_on_the_bed(openscad, model, settings):
    triangles = openscad(model, **settings)
    edges = Counter()
    for triangle in triangles:
        a, b, c = (tuple(corner) for corner in triangle)
        edges.update([(a, b), (b, c), (c, a)])
    # In a closed solid, each edge is used once in each direction.
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    assert count_pieces(edges) == 1
    assert triangles[..., 2].min() == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(
    ("model", "misfit"), [("seat-box", {"button_depth": 30}), ("camera-mount", {"gap": -1})]
)
def test_the_bought_parts_fit_and_a_misfit_is_found(openscad, model, misfit):
    assert openscad(model, part="clash") is None
    assert openscad(model, part="clash", **misfit) is not None
