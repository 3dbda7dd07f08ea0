"""Makes a case of a rendered reveal: picks a game and a close claim, and works out the truth."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Any

from engine import Piece, Reading, load_game
from engine.doubt import assess
from engine.game import Claim, Game, Verdict
from engine.pieces import DECK, DIE_FACES
from tools.benchmarks.reveals.case import Case
from vision.render.reveals.camera import FRAMES_A_SECOND
from vision.render.reveals.kinds import Mess, pieces_of
from vision.render.reveals.reveal import DealtPiece, Reveal
from vision.render.reveals.visibility import Visibility

_GAMES: dict[str, list[tuple[str, dict[str, str]]]] = {
    "cards": [
        ("liars-poker", {}),
        ("liars-poker", {}),
        ("liars-poker", {"match": "at-least"}),
        ("liars-poker", {"match": "at-least", "wild": "none"}),
    ],
    "dice": [("perudo", {}), ("chui-niu", {}), ("cup-dice", {}), ("cup-dice", {"wild": "none"})],
}
# How often the claim is one that a stray or a hidden piece would flip, where there is one.
_TRAPPED_SHARE = 0.8
# A piece that is clear for fewer frames than this has not settled.
_SETTLED_FRAMES = 6


def rendered_case(reveal: Reveal) -> Case:
    """The case of a reveal. Its seed always gives the same game and claim."""
    rng = Random(f"{reveal.kind} {reveal.seed}")
    game = load_game("liar-dice")
    if Mess.SINGLE_HAND not in reveal.messes:
        game = load_game(*rng.choice(_GAMES[pieces_of(reveal.kind)]))
    claim = _choose_claim(rng, game, reveal)
    holds = game.judge(claim, [piece.face for piece in reveal.pieces]).holds
    change = reveal.change
    return Case(
        name=f"{reveal.kind}-{reveal.seed}",
        kind=reveal.kind,
        game=game,
        claim=claim,
        hands=tuple(map(len, reveal.hands)),
        before=reveal.before,
        frames=reveal.frames,
        holds=holds,
        knowable_at=first_decided(game, claim, reveal.pieces, has_been_glimpsed),
        settled_at=first_decided(game, claim, reveal.pieces, has_settled),
        changed_at=change.starts_at if change else None,
        change_matters=change is not None and game.judge(claim, change.faces).holds != holds,
    )


def has_been_glimpsed(piece: DealtPiece, frame: int) -> bool:
    """Whether anything of its face has shown by this frame, however briefly."""
    return max(piece.visibility[: frame + 1]) > Visibility.HIDDEN


def has_settled(piece: DealtPiece, frame: int) -> bool:
    """Whether it is still and uncovered in this frame, and stays so for a while."""
    coming = piece.visibility[frame : frame + _SETTLED_FRAMES]
    return coming.count(Visibility.CLEAR) == _SETTLED_FRAMES


def first_decided(
    game: Game[Any],
    claim: Claim,
    pieces: Sequence[DealtPiece],
    is_known: Callable[[DealtPiece, int], bool],
) -> float | None:
    """The first time at which the known pieces decide the claim, whatever the others are."""

    @cache
    def decide(faces: tuple[str, ...]) -> bool:
        reading = Reading(tuple(map(Piece.known, faces)), expected=len(pieces))
        return isinstance(assess(game, claim, reading), Verdict)

    for frame in range(len(pieces[0].visibility)):
        if decide(tuple(piece.face for piece in pieces if is_known(piece, frame))):
            return frame / FRAMES_A_SECOND
    return None


def _choose_claim(rng: Random, game: Game[Any], reveal: Reveal) -> Claim:
    """A claim that one piece would flip: if possible, one that the reveal's mess would flip."""
    faces = [piece.face for piece in reveal.pieces]
    misreadings = _misreadings(reveal, game.hand_size)
    rng.shuffle(misreadings)
    if reveal.change:
        misreadings.insert(0, list(reveal.change.faces))
    elif rng.random() > _TRAPPED_SHARE:
        misreadings = []

    wanted = rng.random() < 0.5
    claims: list[Claim] = list(game.ladder(len(faces)))
    rng.shuffle(claims)
    truths = {claim: game.foresee(claim, faces, 0) for claim in claims}
    claims.sort(key=lambda claim: truths[claim] != wanted)
    for misread in misreadings:
        for claim in claims:
            if game.foresee(claim, misread, 0) != truths[claim] and is_close(game, claim, faces):
                return claim
    return next(claim for claim in claims if is_close(game, claim, faces))


def _misreadings(reveal: Reveal, hand_size: int | None) -> list[list[str]]:
    """The faces that a careless watcher might judge: with strays, or without awkward pieces."""
    dealt = [piece.face for piece in reveal.pieces]
    plain = [piece.face for piece in reveal.pieces if not piece.awkward]
    misreadings = [[*reveal.strays, *plain]]
    if reveal.strays and plain != dealt and not hand_size:
        misreadings.append([*reveal.strays, *dealt])
    if hand_size:
        padding = [DIE_FACES[0] for _ in range(hand_size)]
        misreadings = [[*misread, *padding][:hand_size] for misread in misreadings]
    return [misread for misread in misreadings if misread != dealt]


def is_close(game: Game[Any], claim: Claim, faces: Sequence[str]) -> bool:
    """Whether one piece with another face would flip the claim."""
    holds = game.foresee(claim, faces, 0)
    spare = [card for card in DECK if card not in faces] if game.decks else DIE_FACES
    # One of each sort that the claim can tell apart is enough.
    indexes = {game.counts_as(claim, face): index for index, face in enumerate(faces)}
    others = {game.counts_as(claim, face): face for face in spare}
    for index, other in product(indexes.values(), others.values()):
        if game.foresee(claim, [*faces[:index], other, *faces[index + 1 :]], 0) != holds:
            return True
    return False
