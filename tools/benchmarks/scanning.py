"""Benchmark of the scan command's time and peak memory on 12-megapixel JPEGs. Linux only."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from tools.accuracy.pictures import from_a_distance, full_reveal

# A child's rusage starts from its parent's size, so the child reports its own peak.
_SCAN_AND_PRINT_PEAK = """
import re, sys
from firmware.cli.main import main
main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def report() -> Iterator[str]:
    """The lines of the report."""
    picture, faces = full_reveal("cards", 0, harshness=0.3, players=8, clutter=4)
    with tempfile.TemporaryDirectory() as folder:
        near = Path(folder) / "reveal.jpg"
        cv2.imwrite(str(near), picture)
        for copies in (1, 10, 100):
            yield _scan(near, faces, copies, expect=len(faces))

        # Too high a count sets off a further search.
        yield _scan(near, faces, copies=10, expect=len(faces) + 1)

        # That takes the most memory when the pieces are so small that it is done at full size.
        distant = Path(folder) / "distant reveal.jpg"
        cv2.imwrite(str(distant), from_a_distance(picture, 1100))
        yield _scan(distant, faces, copies=10, expect=len(faces) + 1)


def _scan(photo: Path, faces: tuple[str, ...], copies: int, expect: int) -> str:
    """Scan so many copies of the photo in one process, check the faces, and give a report line."""
    arguments = ["scan", "cards", *[str(photo)] * copies, "--expect", str(expect), "--json"]
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", _SCAN_AND_PRINT_PEAK, *arguments])
    seconds = time.perf_counter() - start

    *readings, peak_kb = [json.loads(line) for line in output.splitlines()]
    assert len(readings) == copies
    for reading in readings:
        assert {piece["face"] for piece in reading["pieces"]} >= set(faces)
    peak_mb = peak_kb * 1024 / 1e6
    return f"scan of {copies} x {photo.stem}, {expect=}: {seconds:.1f} s, {peak_mb:.0f} MB"
