"""A video of one reveal, with its truth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from vision.geometry import Array
from vision.render.paint import pick
from vision.render.reveals import props
from vision.render.reveals.actors import Actor
from vision.render.reveals.camera import FRAMES_A_SECOND, NOISE_LEVELS, Camera
from vision.render.reveals.cards import CardStage
from vision.render.reveals.dice import DiceStage
from vision.render.reveals.kinds import KINDS, Mess, choose_messes, pieces_of
from vision.render.reveals.sprites import Placement
from vision.render.reveals.stage import Stage
from vision.render.reveals.visibility import Visibility, visibility


@dataclass(frozen=True)
class DealtPiece:
    """A piece of this deal, and how well it shows in each frame until any is changed or cleared.

    One that is `awkward` was meant to be late, hidden or faint.
    """

    face: str
    awkward: bool
    visibility: tuple[Visibility, ...]

    @property
    def settled_at(self) -> float | None:
        """When it is finally still and uncovered, or None if it never is."""
        frame = len(self.visibility)
        while frame and self.visibility[frame - 1] is Visibility.CLEAR:
            frame -= 1
        return frame / FRAMES_A_SECOND if frame < len(self.visibility) else None


class Reveal:
    """A video of one reveal, which is drawn as it is watched, and what truly happens in it.

    `hands` are the faces dealt to each judged seat, clockwise. `strays` are the other faces that
    show from the first frame. `change` is any cheating long after all is still.
    """

    def __init__(self, seed: int, kind: str, stage: Stage, camera: Camera) -> None:
        self.seed = seed
        self.kind = kind
        self.messes = stage.messes
        self.hands = tuple(tuple(seat.faces) for seat in stage.seats)
        self.strays = tuple(stage.strays)
        self.change = stage.change
        self.frame_count = math.ceil(stage.seconds * FRAMES_A_SECOND)
        self._stage = stage
        self._camera = camera

    def frames(self) -> Iterator[tuple[float, Array]]:
        """The time and picture of each frame."""
        moments = (list(self._placements(frame).values()) for frame in range(self.frame_count))
        return self._camera.film(moments)

    @cached_property
    def before(self) -> Array | None:
        """The last verdict's picture, if there is one."""
        if self._stage.before is None:
            return None
        camera = replace(self._camera, seed=self._camera.seed + 1)
        _, picture = next(camera.film([self._stage.before]))
        return picture

    @cached_property
    def pieces(self) -> tuple[DealtPiece, ...]:
        """The pieces of `hands`, in the same order."""
        staged = self._stage.pieces
        histories: dict[Actor, list[Visibility]] = {piece.actor: [] for piece in staged}
        remembered = cache(visibility)
        for frame in range(self.frame_count):
            if frame / FRAMES_A_SECOND >= self._stage.aftermath_at:
                break
            placements = self._placements(frame)
            drawn = list(placements.values())
            shown = {}
            for depth, (actor, piece) in enumerate(placements.items(), 1):
                if actor in histories:
                    covers = tuple(over for over in drawn[depth:] if over.box.overlaps(piece.box))
                    shown[actor] = remembered(piece, covers)
            for actor, history in histories.items():
                history.append(shown.get(actor, Visibility.HIDDEN))
        return tuple(
            DealtPiece(piece.face, piece.awkward, tuple(histories[piece.actor])) for piece in staged
        )

    def _placements(self, frame: int) -> dict[Actor, Placement]:
        """What shows in a frame, from the bottom up."""
        placements = {}
        for actor in self._stage.actors:
            placement = actor.placement(frame / FRAMES_A_SECOND)
            if placement is not None:
                placements[actor] = placement
        return placements


def make_reveal(seed: int, kind: str | None = None, linger: float = 0.0) -> Reveal:
    """The reveal of a seed. Without a `kind`, a key of `KINDS`, seeds take the kinds in turn.

    The video goes on for `linger` seconds more than it needs, with an arm passing now and then.
    """
    kind = kind or list(KINDS)[seed % len(KINDS)]
    rng = np.random.default_rng([seed, *kind.encode()])
    messes = choose_messes(rng, kind)
    stage = CardStage(rng, messes) if pieces_of(kind) == "cards" else DiceStage(rng, messes)
    camera = Camera(seed, int(rng.integers(props.MATS)), pick(rng, NOISE_LEVELS))
    if Mess.DRIFT in messes:
        camera = replace(camera, drift=rng.uniform(0.08, 0.25))
    if Mess.SHAKE in messes:
        camera = replace(camera, shake=int(rng.integers(1, props.MAT_MARGIN)))
    stage.plan(linger)
    return Reveal(seed, kind, stage, camera)
