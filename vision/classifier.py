"""Step two: the classifier cuts each detection out of the picture and says what it shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vision.cards.alphabets import from_english
from vision.detector import Detection
from vision.fitted import WIDENING, Calibration
from vision.geometry import Array, Pyramid, Spot, same_place
from vision.kinds import Kind, View
from vision.nets import Net, logistic

_BATCH_SIZE = 64
# The views are taken in two rounds. This many make the first.
_FIRST_VIEWS = 2
_CONFIDENT_LOGIT = 6.0
# Paper that reaches this level in every colour is pure white.
_CLIPPED_LEVEL = 250


class NetOutputs(NamedTuple):
    """What the two nets said of one spot, before calibration. The classifier's is a mean."""

    detector_logit: float
    classifier_logit: float
    chances: Array

    def weighted_logit(self, calibration: Calibration) -> float:
        return (
            calibration.classifier * self.classifier_logit
            + calibration.detector * self.detector_logit
        )

    def calibrated(self, calibration: Calibration) -> tuple[float, Array]:
        """The log odds that the spot is a piece, and the chance of each face."""
        odds = self.chances**calibration.sharpening
        chances = odds / odds.sum()
        logit = (
            self.weighted_logit(calibration)
            - calibration.threshold
            + calibration.vagueness_cost * math.log(chances.max())
            - calibration.last_face_cost * float(chances[-1])
        )
        return logit, chances


@dataclass(frozen=True)
class Sighting:
    """What the classifier read at one spot: a card's corner index, or a die's top face.

    Attributes:
        logit: The log odds that this is a piece at all.
        chances: The probability of each face, in the order of `Kind.faces`.
        colours: The log blue, green and red of its darkest, middle and lightest parts.
        on_right: For an index, the probability that it is in a right-hand corner of its card.
        court_logit: For an index, the log odds that its card bears a picture, going by all but
            the index. It is 0 if the court net was not asked.
        odd_letter_logit, odd_suit_logit: For an index, the log odds that its letter, or its sign,
            is an unknown one. They are 0 if the close-up net was not asked.
        paleness: If some of it is pure white, how pale its darkest ink is, from 0 to 1.
        lean: For a die, the direction in the picture in which its top face points. Its length is
            the sine of the tilt.
        cocked: Whether a die lies so that no face is surely its top.
        too_low: Whether a die is seen from so low down that its reading cannot be trusted.
        lookalike: Whether the scout takes a die for a domino or a chip, whatever lies round it.
        outputs: What `logit` and `chances` were first made from, which the fit needs.
    """

    spot: Spot
    logit: float
    chances: Array
    colours: Array
    on_right: float = 0.5
    paleness: float = 0.0
    lean: tuple[float, float] = (0.0, 0.0)
    cocked: bool = False
    too_low: bool = False
    outputs: NetOutputs | None = None
    court_logit: float = 0.0
    odd_suit_logit: float = 0.0
    lookalike: bool = False
    odd_letter_logit: float = 0.0

    @cached_property
    def presence(self) -> float:
        """The probability that this is a piece at all."""
        return logistic(self.logit)

    @property
    def confident(self) -> bool:
        """Whether it is so clearly a piece that others can be judged by it. The rest are faint."""
        return self.logit > _CONFIDENT_LOGIT

    @cached_property
    def likeliest(self) -> int:
        """The position in `Kind.faces` of the likeliest face."""
        return int(self.chances.argmax())

    @cached_property
    def top_chance(self) -> float:
        """The probability of the likeliest face."""
        return float(self.chances[self.likeliest])


class _Shot(NamedTuple):
    """A spot to cut out, whether to mirror the crop, and how many times as wide to make it."""

    spot: Spot
    mirrored: bool = False
    stretch: float = 1

    @classmethod
    def of(cls, spot: Spot, view: View) -> "_Shot":
        return cls(view.applied_to(spot), view.mirrored)


class _Answer(NamedTuple):
    """What the net said of one crop, and what was measured in it."""

    placement: list[float]
    chances: Array
    colours: Array
    paleness: float


class _Evidence:
    """One detection, and what the classifier read in each look at it so far.

    `outputs` are those looks as one, with the geometric mean of their chances.
    """

    def __init__(self, detection: Detection, first_look: Sighting) -> None:
        self.looks = [first_look]
        self.outputs = NetOutputs(detection.logit, first_look.logit, first_look.chances)

    @property
    def summed_logit(self) -> float:
        return self.outputs.classifier_logit + self.outputs.detector_logit

    def add(self, looks: list[Sighting]) -> None:
        self.looks += looks
        detector_logit = self.outputs.detector_logit
        self.outputs = NetOutputs(
            detector_logit, _mean_logit(self.looks), _mean_chances(self.looks)
        )


class Classifier:
    """Reads spots of one picture with the classifier net."""

    def __init__(self, net: Net, kind: Kind, picture: Pyramid) -> None:
        self._net = net
        self._kind = kind
        self._limits = kind.limits
        self._picture = picture

    def classify(self, detections: list[Detection], known: Sequence[Spot] = ()) -> list[Sighting]:
        """A sighting for each detection that may be a piece. An unclear one gets several looks.

        `known` are the spots of pieces that have been read already.
        """
        first_looks = self._first_looks(detections, known)
        pending = [
            _Evidence(detection, look)
            for detection, look in zip(detections, first_looks, strict=True)
        ]
        everything = pending
        for views in (self._kind.views[:_FIRST_VIEWS], self._kind.views[_FIRST_VIEWS:]):
            pending = [each for each in pending if each.summed_logit > self._limits.hopeless_logit]
            unclear = [evidence for evidence in pending if self._needs_more_looks(evidence)]
            self._add_looks(unclear, views)
        if self._kind.turns:
            for evidence in unclear:
                self._widen_if_narrow(evidence)
        kept = everything if self._kind.keeps_hopeless else pending
        return [self._combine(evidence) for evidence in kept]

    def measure_leans(self, die: Sighting) -> Array:
        """The die's lean as measured from each view, one to a row."""
        looks = self._look([_Shot.of(die.spot, view) for view in self._kind.views])
        return np.array([look.lean for look in looks])

    def _first_looks(self, detections: list[Detection], known: Sequence[Spot]) -> list[Sighting]:
        """One look at each detection. If it gets a second try, the better of the two."""
        looks = self._look([_Shot(detection.spot) for detection in detections])
        missed = [
            i for i, look in enumerate(looks) if self._may_have_missed(detections[i], look, known)
        ]
        retries = self._look([_Shot(looks[i].spot) for i in missed])
        for i, retry in zip(missed, retries, strict=True):
            if retry.logit > looks[i].logit:
                looks[i] = retry
        return looks

    def _may_have_missed(self, detection: Detection, look: Sighting, known: Sequence[Spot]) -> bool:
        """Whether a neighbour or a side face may have pulled the first look off a further piece."""
        if look.logit >= self._limits.one_look_logit:
            return False
        if self._kind.turns and detection.logit < self._limits.retry_logit:
            return False
        least_move = self._limits.off_centre
        if known and not self._kind.keeps_hopeless:
            # At a scale that suits the pieces, only a wide miss can explain a firm rejection.
            rejection = -(detection.logit + look.logit)
            least_move = max(least_move, self._limits.off_centre_per_logit * rejection)
        moved = detection.spot.distance(look.spot) / detection.spot.size
        return moved > least_move and not self._is_among(look.spot, known)

    def _is_among(self, spot: Spot, known: Sequence[Spot]) -> bool:
        return any(same_place(other, spot, self._limits.known_distance) for other in known)

    def _needs_more_looks(self, evidence: _Evidence) -> bool:
        if len(evidence.looks) == 1:
            look = evidence.looks[0]
            is_faint = look.logit < self._limits.one_look_logit
            return is_faint or 1 - look.top_chance > self._limits.one_look_doubt
        outputs = evidence.outputs
        if outputs.weighted_logit(self._kind.calibration) < 0:
            return False  # More looks would only confirm that it is clutter.
        return bool(1 - outputs.chances.max() > self._limits.settled_doubt)

    def _add_looks(self, unclear: list[_Evidence], views: Sequence[View]) -> None:
        shots = [_Shot.of(evidence.looks[0].spot, view) for evidence in unclear for view in views]
        new_looks = iter(self._look(shots))
        for evidence in unclear:
            evidence.add([next(new_looks) for _ in views])

    def _widen_if_narrow(self, evidence: _Evidence) -> None:
        """Read an unclear index wider, as a steep view narrows it. Only its label can change.

        The new reading stands if the index then looks much more like one, whatever it reads as.
        """
        outputs = evidence.outputs
        first_look = evidence.looks[0]
        is_clutter = outputs.weighted_logit(self._kind.calibration) < 0
        is_pale = first_look.paleness > WIDENING.max_paleness
        if is_clutter or is_pale or 1 - outputs.chances.max() < WIDENING.min_doubt:
            return
        spots = [view.applied_to(first_look.spot) for view in self._kind.views[:_FIRST_VIEWS]]
        looks = self._look([_Shot(spot, stretch=WIDENING.stretch) for spot in spots])
        if _mean_logit(looks) - outputs.classifier_logit > WIDENING.min_gain:
            evidence.outputs = outputs._replace(chances=_mean_chances(looks))

    def _combine(self, evidence: _Evidence) -> Sighting:
        """One sighting from the detection and all the looks at it."""
        outputs = evidence.outputs
        logit, chances = outputs.calibrated(self._kind.calibration)
        on_right = fmean([look.on_right for look in evidence.looks])
        return replace(
            evidence.looks[0], logit=logit, chances=chances, on_right=on_right, outputs=outputs
        )

    def _look(self, shots: list[_Shot]) -> list[Sighting]:
        """What the net reads in each shot."""
        looks = []
        for start in range(0, len(shots), _BATCH_SIZE):
            looks += self._look_at_batch(shots[start : start + _BATCH_SIZE])
        return looks

    def _look_at_batch(self, shots: list[_Shot]) -> list[Sighting]:
        crops = np.array([self._crop(shot) for shot in shots])
        face_logits, placements = self._net(crops)
        chances = _softmax(face_logits)
        if chances.shape[1] < len(self._kind.faces):  # Someone's own weights, from an older recipe.
            chances = from_english(chances)
        levels = _levels(crops)
        colours = np.log(levels.reshape(len(crops), -1) + 20.0)
        answers = map(_Answer, placements.tolist(), chances, colours, _paleness(levels).tolist())
        return [self._decode(shot, answer) for shot, answer in zip(shots, answers, strict=True)]

    def _crop(self, shot: _Shot) -> Array:
        spot, mirrored, stretch = shot
        crop = self._picture.cut_out(spot, self._kind.crop_shape, self._kind.crop_size, stretch)
        return crop[:, ::-1] if mirrored else crop

    def _decode(self, shot: _Shot, answer: _Answer) -> Sighting:
        """The answer for one crop as a sighting, centred and in the picture's own axes."""
        spot, mirrored, _ = shot
        placement, chances, colours, paleness = answer
        logit, right, down, log_zoom, *pose = placement
        if self._kind.turns:
            turn, on_right_logit = pose
            centred = spot.moved(right, down, log_zoom, turn)
            on_right = logistic(on_right_logit)
            return Sighting(centred, logit, chances, colours, on_right, paleness)
        lean_right, lean_down = pose
        if mirrored:
            right = -right
            lean_right = -lean_right
        centred = spot.moved(right, down, log_zoom, -spot.angle)
        lean = Spot(0, 0, 1, spot.angle).point(lean_right, lean_down)
        return Sighting(centred, logit, chances, colours, paleness=paleness, lean=lean)


def _mean_logit(looks: list[Sighting]) -> float:
    return fmean([look.logit for look in looks])


def _mean_chances(looks: list[Sighting]) -> Array:
    """The geometric mean of the looks' chances."""
    product = reduce(np.multiply, [look.chances + 1e-12 for look in looks])
    odds = product ** (1 / len(looks))
    return np.asarray(odds / odds.sum())


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _levels(crops: Array) -> Array:
    """For each crop, the blue, green and red of the darkest, middle and lightest of its centre."""
    height, width = crops.shape[1:3]
    centres = crops[:, height // 4 : -height // 4 : 2, width // 4 : -width // 4 : 2]
    ranked = np.sort(centres.reshape(len(crops), -1, 3), axis=1, kind="stable")
    return ranked[:, [2, ranked.shape[1] // 2, -3]]


def _paleness(levels: Array) -> Array:
    """`Sighting.paleness` for each crop, from their `_levels`."""
    ink, _, paper = levels.min(axis=2).T
    return np.where(paper >= _CLIPPED_LEVEL, ink / 255, 0.0)
