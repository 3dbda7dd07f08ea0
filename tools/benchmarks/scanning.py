"""The time and peak memory of the scan command on 12-megapixel JPEGs. Linux only."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from tools.accuracy.hardships import far_off
from tools.accuracy.pictures import full_reveal

# A child's rusage starts from its parent's size, so the child reports its own peak.
_SCAN = """
import re, sys
from firmware.cli.main import main
main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def report():
    picture, faces = full_reveal("cards", 0, harshness=0.3, players=8, clutter=4)
    with tempfile.TemporaryDirectory() as folder:
        near, far = Path(folder) / "reveal.jpg", Path(folder) / "distant reveal.jpg"
        cv2.imwrite(near, picture)
        cv2.imwrite(far, far_off(picture, 1100))  # So small that it is searched unshrunk.
        # Too high a count sets off the closer look. For tiny pieces that takes the most memory.
        runs = (near, 1, 24), (near, 10, 24), (near, 100, 24), (near, 10, 25), (far, 10, 25)
        for photo, count, expect in runs:
            arguments = ["scan", "cards", *[photo] * count, "--expect", str(expect), "--json"]
            began = time.perf_counter()
            out = subprocess.check_output([sys.executable, "-c", _SCAN, *arguments])
            seconds = time.perf_counter() - began
            *lines, peak_kb = map(json.loads, out.splitlines())
            assert len(lines) == count
            assert all({piece["face"] for piece in line["pieces"]} >= set(faces) for line in lines)
            peak_mb = peak_kb * 1024 / 1e6
            yield f"scan of {count} x {photo.stem}, {expect=}: {seconds:.1f} s, {peak_mb:.0f} MB"
