"""The build page's pictures, drawn by running WireViz and OpenSCAD as programs."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, PngImagePlugin

_DIGEST_KEY = "source-sha256"
_MODEL_SIZE = (900, 560)
_OVERSAMPLE = 2  # A model is drawn larger and then shrunk, to smooth its edges.


@dataclass(frozen=True)
class Picture:
    """A PNG file at `path` that is drawn from `source`.

    `source` is a WireViz file, or an OpenSCAD one to be drawn with `options`.
    """

    path: Path
    source: Path
    options: tuple[str, ...] = ()

    def is_current(self) -> bool:
        """Whether the picture was drawn from the source as it is now.

        Pixels change with fonts and tool versions, so the file records a digest of its source.
        """
        if not self.path.exists():
            return False
        with Image.open(self.path) as image:
            return image.info.get(_DIGEST_KEY) == self._digest()

    def draw(self) -> None:
        """Draw the picture and save it, or raise ChildProcessError."""
        with tempfile.TemporaryDirectory() as folder:
            raw = Path(folder) / f"{self.source.stem}.png"
            if self.source.suffix == ".scad":
                _run(self._openscad_command(raw))
                shrink = _OVERSAMPLE
            else:
                _run(self._wireviz_command(raw))
                shrink = 1
            with Image.open(raw) as drawn:
                image = drawn.convert("RGB").reduce(shrink)
        metadata = PngImagePlugin.PngInfo()
        metadata.add_text(_DIGEST_KEY, self._digest())
        small = image.quantize(method=Image.Quantize.MAXCOVERAGE)
        small.save(self.path, optimize=True, pnginfo=metadata)

    def _digest(self) -> str:
        text = " ".join([self.source.read_text("utf-8"), *self.options])
        return hashlib.sha256(text.encode()).hexdigest()

    def _wireviz_command(self, raw: Path) -> list[str]:
        _find_program("dot", "sudo apt install graphviz")
        program = _find_program("wireviz", "pip install '.[kit]'")
        return [program, "--format", "p", "--output-dir", str(raw.parent), str(self.source)]

    def _openscad_command(self, raw: Path) -> list[str]:
        virtual_screen: list[str] = []
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            virtual_screen = [_find_program("xvfb-run", "sudo apt install xvfb xauth"), "-a"]
        size = ",".join(str(side * _OVERSAMPLE) for side in _MODEL_SIZE)
        options = [f"--imgsize={size}", "--colorscheme=Tomorrow", *self.options]
        program = _find_program("openscad", "sudo apt install openscad")
        return [*virtual_screen, program, *options, "-o", str(raw), str(self.source)]


def _find_program(program: str, cure: str) -> str:
    """Return a program's path, looking first in this Python's own environment."""
    found = shutil.which(program, path=Path(sys.executable).parent) or shutil.which(program)
    if not found:
        raise ChildProcessError(f"{program} is needed to draw the pictures ({cure})")
    return found


def _run(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ChildProcessError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
