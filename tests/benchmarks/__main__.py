"""python -m tests.benchmarks: speed and memory. Each checks its answers before it is timed."""

import argparse
from pathlib import Path

from tests.benchmarks import doubt, reading, scanning

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--yolo", type=Path, metavar="ONNX", help="YOLO11n at 1280x736, to compare")
options = parser.parse_args()
for line in (*doubt.report(), *reading.report(options.yolo), *scanning.report()):
    print(line)
