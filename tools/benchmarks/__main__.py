"""python -m tools.benchmarks: speed and memory. Each checks its answers before it is timed."""

import argparse
from pathlib import Path

from tools.benchmarks import bots, doubt, odds, pace, reading, scanning, seats, service, web

parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
parser.add_argument("--yolo", type=Path, metavar="ONNX", help="YOLO11n at 1280x736, to compare")
parts = {"bots": bots, "doubt": doubt, "odds": odds, "pace": pace, "reading": reading,
         "scanning": scanning, "seats": seats, "service": service, "web": web}  # fmt: skip
parser.add_argument("--only", choices=parts)
options = parser.parse_args()
for name in [options.only] if options.only else parts:
    for line in reading.report(options.yolo) if name == "reading" else parts[name].report():
        print(line, flush=True)
