"""The look of a set of dice, and functions that choose one at random."""

import math
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import Colour, hsv, mixed_colour, pick

_RED: Colour = (35, 30, 200)
# A body is coloured, not white, if any of its channels is darker than this.
_WHITE_LEVEL = 140


@dataclass(frozen=True, eq=False)
class Sign:
    """What is printed in place of one value's pips: a 64x64 mask of the face, from 0 to 1."""

    value: int
    mask: Array
    ink: Colour | None = None


@dataclass(frozen=True)
class DieStyle:
    """The shape, colours and finish of a set of dice.

    Lengths are in half sides, so a face runs from -1 to 1. Strengths run from 0 to about 1.
    """

    body: Colour
    ink: Colour
    sphere: float = 1.5  # The radius of the sphere that rounds off the corners.
    bevel: float = 0.15  # The width of a rounded edge.
    pip: float = 0.19  # A pip's radius.
    spread: float = 0.5  # How far a corner pip lies from the centre, along each axis.
    six_squeeze: float = 1.0  # Under 1, the two rows of the 6 lie closer together.
    one_pip: float = 0.19  # A pip's radius on the 1,
    two_pip: float = 0.19  # and on the 2.
    two_level: bool = False  # Whether the 2's pips lie side by side, not on a diagonal.
    red_faces: tuple[int, ...] = ()  # The values whose pips are red.
    dimple: float = 0.5  # How deep the pips are drilled.
    gloss: float = 0.4
    marbling: float = 0.0
    translucency: float = 0.0  # How strongly the far pips show through a cloudy body.
    dirt: float = 0.0
    serial: bool = False  # Whether a casino's serial number is stamped on the even faces.
    gleaming: float = 0.0  # The chance that a lamp shows in the top face as a spot.
    flaking: float = 0.0  # How much of the pips' paint has chipped off.
    ringed: bool = False  # Whether each pip is a dot inside a ring.
    clarity: float = 0.0  # The share of its colour that is light from behind it, refracted.
    signs: tuple[Sign, ...] = ()
    sheen: float = 0.0  # How far a window's reflection whitens the whole top face.
    veining: float = 0.0  # How strongly a second plastic, of nearly the pips' colour, swirls in it.

    def ink_of(self, value: int) -> Colour:
        """The colour of the pips on one face."""
        return _RED if value in self.red_faces else self.ink


def _body_and_ink(rng: Generator) -> tuple[Colour, Colour]:
    white = hsv(rng.uniform(0.08, 0.17), rng.random() ** 2 * 0.35, rng.uniform(0.8, 1))
    black = hsv(rng.random(), rng.random() * 0.4, rng.uniform(0.02, 0.25))
    bright_hue = pick(rng, (0.0, 0.0, 0.6, rng.random(), rng.random()))
    bright = hsv(bright_hue, rng.uniform(0.6, 1), rng.uniform(0.3, 0.9))
    pale = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.8, 1))
    gold = hsv(0.12, rng.uniform(0.4, 0.8), rng.uniform(0.75, 0.95))
    green_or_blue = hsv(rng.uniform(0.3, 0.7), rng.random(), 0.45)
    common = [(white, black)] * 7 + [(bright, white)] * 4 + [(black, white)] * 2
    rare = [
        (white, bright),
        (pale, black),
        (pale, black),
        (black, pale),
        (bright, gold),
        (black, _RED),
        (green_or_blue, _RED),
    ]
    return pick(rng, common + rare)


def any_die_style(rng: Generator) -> DieStyle:
    """A random style, such as a bar might own."""
    body, ink = _body_and_ink(rng)
    pip = rng.uniform(0.13, 0.27)
    spread = rng.uniform(0.4, 0.6)
    one_pip = pip
    if rng.random() < 0.2:
        one_pip *= rng.uniform(1, 1.7)

    # Asian dice have a large red 1, often a red 4, and often a 2 of fat pips side by side.
    red_faces: tuple[int, ...] = ()
    coloured = min(body) < _WHITE_LEVEL
    if not coloured and rng.random() < 0.25:
        blue = hsv(0.62, rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))
        ink = pick(rng, (ink, blue))
        one_pip = rng.uniform(0.3, 0.5)
        spread = rng.uniform(0.3, 0.48)
        red_faces = pick(rng, ((1, 4), (1, 4), (1,)))
    pip = min(pip, spread * 0.52)
    two_level = rng.random() < (0.55 if red_faces else 0.02)
    two_pip = pip
    if two_level:
        two_pip *= rng.uniform(1, 1.45)

    sphere = pick(rng, (rng.uniform(1.33, 1.5), rng.uniform(1.38, 1.72)))
    widest_spread_that_fits = (math.sqrt(sphere**2 - 1) - pip * 0.8) / 1.414
    return DieStyle(
        body=body,
        ink=ink,
        sphere=sphere,
        bevel=rng.uniform(0.02, 0.28),
        pip=pip,
        spread=min(spread, widest_spread_that_fits),
        six_squeeze=pick(rng, (1, rng.uniform(0.7, 1))),
        one_pip=one_pip,
        two_pip=two_pip,
        two_level=two_level,
        red_faces=red_faces,
        dimple=max(0, rng.uniform(-0.2, 1)),
        gloss=rng.random() ** 1.5,
        marbling=rng.uniform(0.1, 0.45) if coloured and rng.random() < 0.25 else 0,
        translucency=rng.uniform(0.08, 0.3) if coloured and rng.random() < 0.35 else 0,
        serial=rng.random() < 0.08,
        dirt=rng.uniform(0.1, 0.6) if rng.random() < 0.2 else 0,
    )


def hard_die_style(rng: Generator) -> DieStyle:
    """A random style that is hard to read. In training, a plain white die soon teaches nothing."""
    style = any_die_style(rng)
    if min(style.body) > _WHITE_LEVEL and not style.red_faces:
        style = any_die_style(rng)
    translucent = min(style.body) < _WHITE_LEVEL and rng.random() < 0.2
    return replace(
        style,
        gloss=max(style.gloss, rng.random()),
        translucency=rng.uniform(0.15, 0.4) if translucent else style.translucency,
        marbling=style.marbling or pick(rng, (0, 0, 0, rng.uniform(0.03, 0.2))),
        serial=style.serial or rng.random() < 0.07,
        gleaming=pick(rng, (0, 0.25, 0.6)),
        flaking=rng.uniform(0.3, 0.8) if rng.random() < 0.12 else 0,
        ringed=rng.random() < 0.03,
    )


def marbled_die_style(rng: Generator) -> DieStyle:
    """A random pearly or swirled style, whose blotches can be as bright as its pips."""
    style = any_die_style(rng)
    while min(style.body) > _WHITE_LEVEL:
        style = any_die_style(rng)
    veining = pick(rng, (0, rng.uniform(0.25, 0.75)))
    return replace(style, marbling=rng.uniform(0.1 if veining else 0.3, 0.55), veining=veining)


def clear_die_style(rng: Generator) -> DieStyle:
    """A random clear style: tinted acrylic, or a casino's sharp-edged die with large flush pips."""
    hue = pick(rng, (rng.normal(0, 0.015), rng.normal(0, 0.015), 0.6, 0.36, rng.random()))
    acrylic = replace(
        any_die_style(rng),
        body=hsv(hue, rng.uniform(0.65, 1), rng.uniform(0.45, 1)),
        ink=hsv(0.13, rng.random() ** 2 * 0.35, rng.uniform(0.8, 1)),
        red_faces=(),
        marbling=0,
        translucency=0,
        clarity=rng.uniform(0.45, 0.95),
    )
    if rng.random() < 0.6:
        return acrylic
    pip = rng.uniform(0.18, 0.26)
    return DieStyle(
        body=acrylic.body,
        ink=acrylic.ink,
        sphere=1.72,
        bevel=0.02,
        pip=pip,
        spread=rng.uniform(0.52, 0.65),
        one_pip=pip,
        two_pip=pip,
        dimple=0,
        gloss=acrylic.gloss,
        serial=rng.random() < 0.6,
        ringed=rng.random() < 0.1,
        clarity=acrylic.clarity,
    )


def faded_die_style(rng: Generator) -> DieStyle:
    """A random style with small pips, most of whose paint has gone."""
    style = any_die_style(rng)
    paint_left = rng.uniform(0.3, 0.7)
    shrink = rng.uniform(0.7, 1)
    return replace(
        style,
        ink=mixed_colour(style.body, style.ink, paint_left),
        pip=style.pip * shrink,
        one_pip=style.one_pip * shrink,
        two_pip=style.pip * shrink,
        dimple=rng.uniform(0.4, 1),
        marbling=0,
        translucency=0,
    )
