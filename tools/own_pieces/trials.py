"""Teaches a reader one set of pieces, in each way that a table can be taught."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from numpy.random import Generator

from engine.pieces import DECK, DIE_FACES, SUITS, Piece, Reading
from tools.own_pieces.artwork import Artwork
from tools.own_pieces.scenes import dealt, thrown
from vision import Reader
from vision.geometry import Spot
from vision.learning.answers import answered
from vision.learning.sets import OwnPieces, PieceSet
from vision.learning.teaching import Group, Specimen, examples_from, grouped, specimens_in
from vision.render.deck import Deck
from vision.render.die_styles import DieStyle
from vision.render.scene import Materials, Scene

_TEACHING_LIGHT = 0.3
# The harshness of the light, and for dice the slant in radians, of each photo that is scored.
_CONDITIONS = ((0.4, 0.0), (0.9, 0.0), (0.4, 0.6))
_CARDS_A_PHOTO = 10


@dataclass(frozen=True)
class Photo:
    """A picture with the places of its pieces, and each piece's face once."""

    scene: Scene
    faces: tuple[str, ...]

    def truth_of(self, piece: Piece) -> str | None:
        """The face of the piece that lies where this one was seen, if any does."""
        assert piece.focus
        spot = Spot(*piece.focus)
        near = [mark for mark in self.scene.marks if mark.spot.distance(spot) < spot.size * 0.45]
        return near[0].face if near else None


@dataclass(frozen=True)
class Trial:
    """One set of pieces: the host's two photos, a first reveal, and the reveals that are scored.

    `odd` are the faces that the nets were not trained on.
    """

    kind: str
    odd: frozenset[str]
    shown: list[Photo]
    first: Photo
    scored: list[Photo]


def dice_trial(design: Callable[[Generator], DieStyle], rng: Generator) -> Trial:
    style = design(rng)
    odd = "".join(str(sign.value) for sign in style.signs)

    def photo(faces: str, harshness: float, slant: float = 0.0) -> Photo:
        return Photo(thrown(rng, style, faces, harshness, slant), tuple(faces))

    def throw() -> str:
        signs = odd * 7 if len(odd) == 1 else ""
        return signs + "".join(rng.choice(DIE_FACES, 12 - len(signs)))

    shown = [photo("123456", _TEACHING_LIGHT) for _ in range(2)]
    scored = [photo(throw(), *conditions) for conditions in _CONDITIONS]
    return Trial("dice", frozenset(odd), shown, photo(throw(), 0.4), scored)


def letters_trial(design: Callable[[Generator], Materials], rng: Generator) -> Trial:
    odd = [rank + suit for rank in "JQKA" for suit in SUITS]
    return _cards_trial(Deck(rng, design(rng)), odd, rng)


def suits_trial(design: Callable[[Generator], Materials], rng: Generator) -> Trial:
    return _cards_trial(Deck(rng, design(rng)), list(DECK), rng)


def _cards_trial(deck: Deck, odd: list[str], rng: Generator) -> Trial:
    """The host shows every rank twice, each time in one suit of the four."""

    def photo(faces: list[str], harshness: float) -> Photo:
        return Photo(dealt(rng, deck, faces, harshness), tuple(faces))

    def deal() -> list[str]:
        faces = rng.choice(odd, 6, replace=False).tolist()
        others = [face for face in DECK if face not in faces]
        faces += rng.choice(others, _CARDS_A_PHOTO - len(faces), replace=False).tolist()
        return list(map(str, rng.permutation(faces)))

    runs = [[DECK[4 * rank + (rank + first) % 4] for rank in range(13)] for first in (0, 2)]
    shown = [photo(run, _TEACHING_LIGHT) for run in runs]
    scored = [photo(deal(), harshness) for harshness, _ in _CONDITIONS]
    return Trial("cards", frozenset(odd), shown, photo(deal(), 0.4), scored)


def designs(artwork: Artwork) -> dict[str, Callable[[Generator], Trial]]:
    return {
        "logo dice": partial(dice_trial, artwork.logo_dice),
        "lettered poker dice": partial(dice_trial, artwork.lettered_poker_dice),
        "pictured poker dice": partial(dice_trial, artwork.pictured_poker_dice),
        "odd letters": partial(letters_trial, artwork.odd_lettering),
        "odd suits": partial(suits_trial, artwork.odd_suits),
    }


def taught_in_each_way(reader: Reader, trial: Trial) -> tuple[dict[str, OwnPieces], int]:
    """What the table knows, by how it was taught, and how many answers the players gave."""
    ways = {"nothing": OwnPieces()}
    if len(trial.odd) == 1:
        ways["`--sign`"] = OwnPieces(sign=min(trial.odd))
    ways["answers"], answers = taught_by_answers(reader, trial)
    ways["the host"] = taught_by_the_host(reader, trial)
    return ways, answers


def taught_by_the_host(reader: Reader, trial: Trial) -> OwnPieces:
    """The set of a host who names each group for most of its members, and leaves clutter out."""
    groups: list[Group] = []
    truths: dict[Specimen, str | None] = {}
    for photo in trial.shown:
        specimens = specimens_in(reader, trial.kind, photo.scene.picture)
        truths |= {specimen: photo.truth_of(specimen.piece) for specimen in specimens}
        groups = grouped(groups, specimens)
    named = {}
    for group in groups:
        faces = [truths[member] for member in group.members]
        meanings = Counter(group.part.of(face) if face else "" for face in faces)
        if meaning := meanings.most_common(1)[0][0]:
            named[group] = meaning
    return OwnPieces((PieceSet("trial", examples_from(named, overruling=named)),))


def taught_by_answers(reader: Reader, trial: Trial) -> tuple[OwnPieces, int]:
    """What players teach by naming odd pieces of a reveal until all are right, and in how many."""
    photo = trial.first
    own = OwnPieces()
    reading = read(reader, photo)
    for count in range(len(photo.faces) + 1):
        wanting = [
            (index, face)
            for index, piece in enumerate(reading.pieces)
            if (face := photo.truth_of(piece)) in trial.odd
            and not (piece.clear and piece.face == face)
        ]
        if not wanting:
            return own, count
        index, face = max(wanting, key=lambda pair: reading.pieces[pair[0]].confidence)
        assert face
        own, reading = answered(own, trial.kind, reading, index, face, photo.scene.picture)
    raise AssertionError("an answer did not settle its own piece")


def read(reader: Reader, photo: Photo) -> Reading:
    return reader.read(photo.scene.picture, len(photo.faces))
