"""The renderers' input and output: borrowed artwork, and a picture with its labels."""

from dataclasses import dataclass, field

from vision.geometry import Array, Spot


@dataclass(frozen=True, slots=True)
class Mark:
    """The label of one card index or one die's top face: where it is, and what it shows.

    `face` is None when too little shows to name it. `on_right` tells a card's right corners from
    its left. `lean` is the picture direction in which a die's top face points, and its length is
    the sine of the tilt.
    """

    spot: Spot
    face: str | None
    on_right: bool | None = None
    lean: tuple[float, float] | None = None


@dataclass(frozen=True)
class Scene:
    """A picture, and the labels of the pieces in it.

    `decoys` are places that look like a piece and are not one, for training to dwell on.
    """

    picture: Array
    marks: list[Mark]
    decoys: list[Spot] = field(default_factory=list)


@dataclass(frozen=True)
class Materials:
    """Other people's artwork for the renderers to use. Without any, they draw it all themselves."""

    share: float = 0.55  # The chance that a deck takes its lettering, or its suit signs, from here.
    reshaping: float = 0.0  # The chance that a deck distorts its suit signs into new ones.
    ornament: float = 0.0  # The chance that a deck has a large engraved ace, or tints its frames.
    foreign: bool = False  # Whether decks have every alphabet's letters, and often four colours.
    textures: list[Array] = field(default_factory=list)  # Pictures to use as table tops.
    letterings: list[dict[str, Array]] = field(default_factory=list)  # A mask for each rank.
    other_letters: list[Array] = field(default_factory=list)  # Masks that are no deck's rank.
    suit_shapes: list[dict[str, Array]] = field(default_factory=list)  # A mask for each suit.
    courts: list[dict[str, Array]] = field(default_factory=list)  # A picture for each J, Q and K.
    emblems: list[Array] = field(default_factory=list)  # Masks for a joker's corner.
    things: list[Array] = field(default_factory=list)  # Cut-out photographs, with alpha.
