"""What the nets saw in a picture, kept so that the fit can read it again with other numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.pieces import Piece
from tools.accuracy.pictures import Sample
from vision.classifier import Sighting
from vision.dice.photo_search import PhotoSearch
from vision.dice.scout import Scout, after_vote
from vision.geometry import Array, Spot
from vision.kinds import CARDS, DICE, Kind
from vision.nets import load_nets, with_low_view
from vision.search import Search, candidate_pieces, in_context, standard_scales


@dataclass(frozen=True)
class Example:
    """The sightings in a picture of that `shape`, and the faces that it really shows.

    For dice it also keeps what the reader measures only when it needs to, by each sighting's spot.
    """

    kind: Kind
    sightings: list[Sighting]
    shape: tuple[int, ...]
    faces: tuple[str, ...]
    lookalike_logits: dict[Spot, float] = field(default_factory=dict)
    leans: dict[Spot, Array] = field(default_factory=dict)

    def candidates(self) -> list[Piece]:
        """What the reader would make of the picture, with the numbers as they now stand."""
        sightings = [self._calibrated(sighting) for sighting in self.sightings]
        if self.lookalike_logits:
            sightings = after_vote(sightings, self._lookalike_logits_of)
        sightings = in_context(self.kind, sightings, self.shape, lambda die: self.leans[die.spot])
        return candidate_pieces(self.kind, sightings, 1, self.shape)

    def _calibrated(self, sighting: Sighting) -> Sighting:
        assert sighting.outputs is not None
        logit, chances = sighting.outputs.calibrated(self.kind.calibration)
        return replace(sighting, logit=logit, chances=chances)

    def _lookalike_logits_of(self, dice: list[Sighting]) -> list[float]:
        return [self.lookalike_logits[die.spot] for die in dice]


def examples_from(kind: str, samples: Iterable[Sample]) -> list[Example]:
    """An example for each picture of "cards" or "dice", as the shipped nets see it."""
    return _card_examples(samples) if kind == "cards" else _dice_examples(samples)


def _card_examples(samples: Iterable[Sample]) -> list[Example]:
    nets = load_nets("cards", threads=1)
    examples = []
    for sample in samples:
        search = Search(CARDS, nets, sample.picture)
        search.look(standard_scales(sample.picture))
        examples.append(Example(CARDS, search.classified, sample.picture.shape, sample.faces))
    return examples


def _dice_examples(samples: Iterable[Sample]) -> list[Example]:
    nets = load_nets("dice", threads=1)
    low_nets = with_low_view(nets, threads=1)
    examples = []
    for sample in samples:
        search = PhotoSearch(DICE, nets, low_nets, sample.picture)
        search.look(standard_scales(sample.picture))
        dice = search.classified
        logits = Scout(nets, search.picture).lookalike_logits(dice)
        example = Example(
            search.kind,
            dice,
            sample.picture.shape,
            sample.faces,
            lookalike_logits={die.spot: logit for die, logit in zip(dice, logits, strict=True)},
            leans={die.spot: search.measure_leans(die) for die in dice},
        )
        examples.append(example)
    return examples
