"""Draws tables on which a test says where everything lies. Places are in millimetres."""

import math

import numpy as np

from vision.render.reveals import props
from vision.render.reveals.camera import Camera
from vision.render.reveals.layout import Pose, fanned
from vision.render.reveals.sprites import place

# Clockwise, as the camera sees them.
TOP = (475, 90)
RIGHT = (840, 270)
BOTTOM = (475, 445)
LEFT = (110, 270)
MIDDLE = (475, 270)
CORNER = (880, 40)

_MAT = 0
_DECK = 1
_DICE = 1
_UNDER_A_CUP = ((-22, -20), (20, -22), (0, 2), (-20, 23), (23, 22))


def cards(faces, at):
    """A fan, such as "KS 9D"."""
    faces = faces.split()
    poses = fanned(Pose(np.array(at, float), 0.1), len(faces), gap=28, curve=0.05)
    return [
        place(props.card(_DECK, face, pose.angle), pose.at)
        for face, pose in zip(faces, poses, strict=True)
    ]


def dice(faces, at, contrast=1.0):
    """Up to five dice, such as "335", as a cup leaves them. A space leaves a place free."""
    rng = np.random.default_rng(0)
    placements = []
    for number, face in enumerate(faces):
        spot = np.add(at, _UNDER_A_CUP[number], dtype=float)
        if face != " ":
            sprite = props.die(rng, _DICE, face, spot, yaw=0.3 + number * math.pi / 7)
            placements.append(place(props.faint(sprite, contrast), spot))
    return placements


def cup(at):
    return [place(props.cup(0), np.array(at, float))]


def arm(at):
    """A hand that reaches down from the top, with its palm at that place."""
    return [place(props.arm(0, props.ARM_DIRECTIONS // 4), np.array(at, float))]


def picture(*things):
    """A frame of 2304x1296 with these things on the mat, from the bottom up."""
    placements = [placement for thing in things for placement in thing]
    _, frame = next(Camera(seed=0, mat=_MAT, noise=1.0).film([placements]))
    return frame
