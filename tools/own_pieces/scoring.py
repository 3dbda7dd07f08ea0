"""Counts the pieces that are read right, asked about and read wrong."""

from collections import Counter
from dataclasses import dataclass

from engine.pieces import Reading
from tools.own_pieces.trials import Photo

HEADING = (
    "| Pieces | Taught by | Right | Asked | Wrong | Photos with no doubt |\n" + "|---" * 6 + "|"
)


@dataclass
class Score:
    """A piece is right or wrong only if it is beyond doubt. One that is missed is asked about."""

    right: int = 0
    asked: int = 0
    wrong: int = 0
    photos: int = 0
    sure_and_right: int = 0

    def add_odd_pieces(self, reading: Reading, photo: Photo, odd: frozenset[str]) -> None:
        """Score the pieces with `odd` faces, each in its place. Any other counts if it is wrong."""
        pairs = [(piece.face, photo.truth_of(piece)) for piece in reading.pieces if piece.clear]
        right = sum(face == truth and truth in odd for face, truth in pairs)
        misread = [truth for face, truth in pairs if face != truth]
        settled = right + sum(truth in odd for truth in misread)
        self._add(reading, right, sum(face in odd for face in photo.faces) - settled, len(misread))

    def add_all_pieces(self, reading: Reading, faces: tuple[str, ...]) -> None:
        """Score a photo whose labels give faces, and no places."""
        clear = Counter(piece.face for piece in reading.pieces if piece.clear)
        right = (clear & Counter(faces)).total()
        self._add(reading, right, max(0, len(faces) - clear.total()), clear.total() - right)

    def _add(self, reading: Reading, right: int, asked: int, wrong: int) -> None:
        self.right += right
        self.asked += asked
        self.wrong += wrong
        self.photos += 1
        self.sure_and_right += reading.sure and not wrong

    def row(self, pieces: str, taught_by: str) -> str:
        photos = f"{self.sure_and_right} of {self.photos}"
        return f"| {pieces} | {taught_by} | {self.right} | {self.asked} | {self.wrong} | {photos} |"
