"""The files that the kit generates: finding those that are out of date, and rewriting them."""

from collections.abc import Iterator
from pathlib import Path

from hardware.kit.diagrams import diagrams
from hardware.kit.pictures import Picture
from hardware.kit.tables import fill
from hardware.wiring import Wiring

_PAGE = "docs/build.md"
_PICTURES = "docs/kit"
_DIAGRAMS = "hardware/kit/wireviz"
_MODELS = "hardware/kit/models"


def stale(root: Path, wiring: Wiring) -> list[Path]:
    """Return the generated files that are out of date, in the clone at `root`."""
    texts = [path for path, text in _texts(root, wiring).items() if not _has_text(path, text)]
    pictures = [picture.path for picture in _pictures(root, wiring) if not picture.is_current()]
    return texts + pictures


def update(root: Path, wiring: Wiring) -> Iterator[Path]:
    """Rewrite the files that are out of date, and yield each one when it is done."""
    for path, text in _texts(root, wiring).items():
        if not _has_text(path, text):
            path.write_text(text, "utf-8")
            yield path
    for picture in _pictures(root, wiring):
        if not picture.is_current():
            picture.draw()
            yield picture.path


def _has_text(path: Path, text: str) -> bool:
    return path.exists() and path.read_text("utf-8") == text


def _texts(root: Path, wiring: Wiring) -> dict[Path, str]:
    """Return what each generated text file should hold."""
    texts = {root / _DIAGRAMS / f"{name}.yml": text for name, text in diagrams(wiring).items()}
    page = root / _PAGE
    texts[page] = fill(page.read_text("utf-8"), wiring)
    return texts


def _pictures(root: Path, wiring: Wiring) -> list[Picture]:
    openscad_options = {
        "rig": ("--camera=0,0,250,66,0,28,3100", f"-Dheight={wiring.camera.height_cm * 10}"),
        "seat-box": ("--camera=0,0,16,48,0,10,350",),
        "camera-mount": ("--camera=0,4,18,50,0,160,240",),
    }
    of_diagrams = [
        Picture(root / _PICTURES / f"{name}.png", root / _DIAGRAMS / f"{name}.yml")
        for name in diagrams(wiring)
    ]
    of_models = [
        Picture(root / _PICTURES / f"{name}.png", root / _MODELS / f"{name}.scad", options)
        for name, options in openscad_options.items()
    ]
    return of_diagrams + of_models
