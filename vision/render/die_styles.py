"""What sets of dice are made of, and ways to invent one."""

import math
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.render.paint import Colour, hsv, pick

_RED: Colour = (35, 30, 200)


@dataclass(frozen=True)
class DieStyle:
    """Lengths are in half sides."""

    body: Colour
    ink: Colour
    sphere: float = 1.5
    bevel: float = 0.15
    pip: float = 0.19
    spread: float = 0.5
    six_squeeze: float = 1.0
    one_pip: float = 0.19
    two_pip: float = 0.19
    two_level: bool = False
    red_faces: tuple[int, ...] = ()
    dimple: float = 0.5
    gloss: float = 0.4
    marbling: float = 0.0
    translucency: float = 0.0
    dirt: float = 0.0
    serial: bool = False
    gleaming: float = 0.0  # The chance that a lamp shows in the top face as a spot.
    flaking: float = 0.0
    ringed: bool = False
    clarity: float = 0.0  # The share of its colour that is light from behind it, refracted.

    def ink_of(self, value: int) -> Colour:
        return _RED if value in self.red_faces else self.ink


def _colours(rng: Generator) -> tuple[Colour, Colour]:
    white = hsv(rng.uniform(0.08, 0.17), rng.random() ** 2 * 0.35, rng.uniform(0.8, 1))
    black = hsv(rng.random(), rng.random() * 0.4, rng.uniform(0.02, 0.25))
    bright = hsv(pick(rng, (0.0, 0.0, 0.6, rng.random(), rng.random())), rng.uniform(0.6, 1),
                 rng.uniform(0.3, 0.9))  # fmt: skip
    pale = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.8, 1))
    gold = hsv(0.12, rng.uniform(0.4, 0.8), rng.uniform(0.75, 0.95))
    plain = [(white, black)] * 7 + [(bright, white)] * 4 + [(black, white)] * 2
    fancy = [(white, bright), (pale, black), (pale, black), (black, pale), (bright, gold)]
    fancy += [(black, _RED), (hsv(rng.uniform(0.3, 0.7), rng.random(), 0.45), _RED)]
    return pick(rng, plain + fancy)


def any_die_style(rng: Generator) -> DieStyle:
    body, ink = _colours(rng)
    pip, spread = rng.uniform(0.13, 0.27), rng.uniform(0.4, 0.6)
    one_pip = pip * (rng.uniform(1, 1.7) if rng.random() < 0.2 else 1)
    red_faces: tuple[int, ...] = ()
    coloured = min(body) < 140
    if not coloured and rng.random() < 0.25:
        ink = pick(rng, (ink, hsv(0.62, rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))))
        one_pip, spread = rng.uniform(0.3, 0.5), rng.uniform(0.3, 0.48)
        red_faces = pick(rng, ((1, 4), (1, 4), (1,)))
    # On Asian dice the 2 is often a close pair of fat pips, side by side.
    pip, two_level = min(pip, spread * 0.52), rng.random() < (0.55 if red_faces else 0.02)
    two_pip = pip * (rng.uniform(1, 1.45) if two_level else 1)
    sphere = pick(rng, (rng.uniform(1.33, 1.5), rng.uniform(1.38, 1.72)))
    return DieStyle(
        body=body,
        ink=ink,
        sphere=sphere,
        bevel=rng.uniform(0.02, 0.28),
        pip=pip,
        spread=min(spread, (math.sqrt(sphere**2 - 1) - pip * 0.8) / 1.414),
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


def awkward_die_style(rng: Generator) -> DieStyle:
    """For training, where a plain white die soon has nothing left to teach."""
    style = any_die_style(rng)
    if min(style.body) > 140 and not style.red_faces:
        style = any_die_style(rng)
    clear = min(style.body) < 140 and rng.random() < 0.2
    return replace(
        style,
        gloss=max(style.gloss, rng.random()),
        translucency=rng.uniform(0.15, 0.4) if clear else style.translucency,
        marbling=style.marbling or pick(rng, (0, 0, 0, rng.uniform(0.03, 0.2))),
        serial=style.serial or rng.random() < 0.07,
        gleaming=pick(rng, (0, 0.25, 0.6)),
        flaking=rng.uniform(0.3, 0.8) if rng.random() < 0.12 else 0,
        ringed=rng.random() < 0.03,
    )


def clear_die_style(rng: Generator) -> DieStyle:
    """Tinted acrylic, or a casino's razor-edged die with its large flush pips."""
    hue = pick(rng, (rng.normal(0, 0.015), rng.normal(0, 0.015), 0.6, 0.36, rng.random()))
    style = replace(
        any_die_style(rng),
        body=hsv(hue, rng.uniform(0.65, 1), rng.uniform(0.45, 1)),
        ink=hsv(0.13, rng.random() ** 2 * 0.35, rng.uniform(0.8, 1)),
        red_faces=(),
        marbling=0,
        translucency=0,
        clarity=rng.uniform(0.45, 0.95),
    )
    if rng.random() < 0.6:
        return style
    pip = rng.uniform(0.18, 0.26)
    return DieStyle(
        style.body, style.ink, sphere=1.72, bevel=0.02, pip=pip, spread=rng.uniform(0.52, 0.65),
        one_pip=pip, two_pip=pip, dimple=0, gloss=style.gloss, serial=rng.random() < 0.6,
        ringed=rng.random() < 0.1, clarity=style.clarity,
    )  # fmt: skip


def faded_die_style(rng: Generator) -> DieStyle:
    """Small pips, most of whose paint has gone."""
    style, left, shrink = any_die_style(rng), rng.uniform(0.3, 0.7), rng.uniform(0.7, 1)
    blue, green, red = (b + (i - b) * left for b, i in zip(style.body, style.ink, strict=True))
    pip = style.pip * shrink
    return replace(
        style, ink=(blue, green, red), pip=pip, two_pip=pip, one_pip=style.one_pip * shrink,
        dimple=rng.uniform(0.4, 1), marbling=0, translucency=0,
    )  # fmt: skip
