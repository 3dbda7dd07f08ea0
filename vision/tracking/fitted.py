"""The tracker's numbers that are fitted to rendered videos, as `vision.fitted` describes."""

from dataclasses import dataclass

from vision.fitted import Correlation, load_fitted


@dataclass(eq=False)
class ChangeLimits:
    """When a thumbnail's pixel has changed. Levels and contrasts are in grey levels.

    Attributes:
        changed_level: The least difference that is a change.
        noise_factor, max_noise_level: In a noisy picture it takes this many times the usual
            difference, up to this level.
        edge_allowance, edge_allowance_if_held: A sharp edge flickers with the least shake, so this
            share of its contrast is allowed as well.
        max_gain: Beyond this ratio of brightness it is no drift of exposure, but another scene.
        bare_contrast: A cell with less holds no part of a piece.
    """

    changed_level: float
    noise_factor: float
    max_noise_level: float
    edge_allowance: float
    edge_allowance_if_held: float
    max_gain: float
    bare_contrast: float


@dataclass(eq=False)
class CameraLimits:
    """When the camera has moved, and not only things under it. Pixels are a thumbnail's.

    Attributes:
        corner_spacing: Between the corners that are followed, as a share of the long side. It
            keeps one busy object from outvoting the rest of the table.
        min_corner_contrast: With fewer grey levels round it, a corner is only noise.
        max_error: How many pixels a corner may be from where the camera's movement puts it.
        min_share_agreeing: On a plain mat, most corners belong to arms and to pieces on the move.
        min_span: Those that agree must span this share of the picture, or they may be one arm.
        stayed: A corner that moved fewer pixels has stayed where it was.
        weight_of_staying: One that stayed outweighs this many that moved together.
        max_unexplained, max_unexplained_if_held: The most of the change that may be left once the
            movement is allowed for.
    """

    corner_spacing: float
    min_corner_contrast: float
    max_error: float
    min_share_agreeing: float
    min_span: float
    stayed: float
    weight_of_staying: float
    max_unexplained: float
    max_unexplained_if_held: float


@dataclass(eq=False)
class TrackLimits:
    """How a place is read, and when a track is as it was. Distances are in its sizes.

    Attributes:
        identical: A clear track that matches its patch this well is not even read again.
        unchanged: Light, shadow and a little shake leave the match above this. A finger or another
            face does not.
        still_there: Below this, what was read has gone. Noise leaves even a faint piece above it.
        same_place: Two sightings this near are in the same place.
        detected_size: Pieces of a known size are scaled to so many pixels for the detector.
        margin: What is added round a region that is to be read.
        assumed_size: The size for that margin until one is known, as a share of the long side.
    """

    identical: Correlation
    unchanged: Correlation
    still_there: Correlation
    same_place: float
    detected_size: float
    margin: float
    assumed_size: float


@dataclass(eq=False)
class AgeLimits:
    """When a piece is one that lay there earlier. Distances are in its sizes.

    Attributes:
        unlike: Patches that correlate less have nothing in common.
        alike: Those that correlate so well match.
        same_place: How far a piece that has not moved may seem to have.
        min_presence: The earlier picture had a piece there if it reaches this.
        min_agreement: The least probability that the two readings are of one face.
        in_place, nudged: Within the first an old piece is in its place, and within the second it
            has been nudged.
        alone: A piece with no other this near lies alone.
    """

    unlike: float
    alike: Correlation
    same_place: float
    min_presence: float
    min_agreement: float
    in_place: float
    nudged: float
    alone: float


@dataclass(eq=False)
class FleckLimits:
    """When a die's marks are of two colours.

    Attributes:
        least_contrast: A mark that is fewer levels from the body has no colour to speak of.
        least_likeness: The cosine between the ways in which two like pips differ from the body.
        faintest_pip: A pip that is half in glare keeps this share of the contrast.
    """

    least_contrast: float
    least_likeness: Correlation
    faintest_pip: float


CHANGES = load_fitted(ChangeLimits, "changes")
CAMERA = load_fitted(CameraLimits, "camera movement")
TRACKS = load_fitted(TrackLimits, "tracks")
AGES = load_fitted(AgeLimits, "ages")
FLECKS = load_fitted(FleckLimits, "flecks")
