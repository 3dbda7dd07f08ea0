"""python -m tools.benchmarks.reveals: how well and how cheaply whole reveals are watched."""

import argparse
from pathlib import Path

from tools.benchmarks.reveals.report import PARTS, Settings, report
from vision.render.reveals.kinds import KINDS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.reveals", description=__doc__)
    parser.add_argument("--count", type=int, default=len(Settings.seeds), help="rendered reveals")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--kind", choices=KINDS, metavar="KIND", help="only these rendered reveals")
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run")
    parser.add_argument("--jobs", type=int, default=1, help="processes for the rendered reveals")
    parser.add_argument("--save", type=Path, metavar="DIR", help="for videos of those that fail")
    parser.add_argument("--yolo", type=Path, metavar="ONNX", help="YOLO11n at 1280x736, to compare")
    options = parser.parse_args()
    if options.count < 1 or options.jobs < 1 or options.first_seed < 0:
        parser.error("--count and --jobs must be at least 1, and --first-seed at least 0")
    if options.yolo and not options.yolo.is_file():
        parser.error(f"there is no file {options.yolo}")
    usual_parts = ["rendered"] if options.kind else PARTS
    settings = Settings(
        seeds=range(options.first_seed, options.first_seed + options.count),
        kind=options.kind,
        parts=options.only or usual_parts,
        jobs=options.jobs,
        save=options.save,
        yolo=options.yolo,
    )
    for line in report(settings):
        print(line, flush=True)


if __name__ == "__main__":
    main()
