"""The detector and the classifier, as PyTorch modules."""

import math

import torch
from torch import Tensor, nn

from engine.pieces import JOKER, RANKS, SUITS
from vision.cards.alphabets import LETTERS, UNKNOWN
from vision.kinds import CARDS, Kind


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    """A convolution, a batch norm and a ReLU."""
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    """A layer whose output is added to its input."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        refined: Tensor = self.layer(features)
        return features + refined


class Detector(nn.Module):
    """The net that finds pieces in a picture of any size.

    It gives six maps: a logit for being a piece's centre, the x and y offsets to that centre, the
    log of the size, and the cosine and sine of the angle.
    """

    def __init__(self) -> None:
        super().__init__()
        head = nn.Conv2d(48, 6 * 4, 1)
        with torch.no_grad():
            head.weight *= 0.1
            bias = head.get_parameter("bias")
            bias.zero_()
            bias[:4] = -4.0  # It starts by finding next to nothing.
        self.layers = nn.Sequential(
            _layer(3, 16, 2),
            _layer(16, 32, 2),
            Residual(32),
            _layer(32, 48, 2),
            Residual(48),
            Residual(48),
            Residual(48),
            head,
            # Four answers a cell, so that the indices of a tight fan each get their own.
            nn.PixelShuffle(2),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        maps: Tensor = self.layers(pixels / 64 - 2)
        return maps.float()


class Classifier(nn.Module):
    """The net that reads one crop. It gives a logit for each face, and a placing.

    The placing is a logit for being a piece; how far right, down and larger it lies; and then a
    card's turn and a logit for being a right corner, or a die's lean in x and y.
    """

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        height, width = (math.ceil(side / 16) for side in kind.crop_shape)
        # Telling a pip from a gleam, or a top face from a side, takes more depth than print does.
        depth = 1 if kind is CARDS else 2
        self.layers = nn.Sequential(
            _layer(3, 32, 2, kernel=5),
            Residual(32),
            _layer(32, 64, 2),
            *(Residual(64) for _ in range(depth)),
            _layer(64, 96, 2),
            Residual(96),
            Residual(96),
            _layer(96, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * height * width, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        parts = _face_parts(kind)
        self.register_buffer("parts", parts, persistent=False)
        self.naming = nn.Linear(160, len(parts))
        self.placing = nn.Linear(160, 6)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        contrast = centred.abs().mean((1, 2, 3), keepdim=True)
        features = self.layers(centred / (contrast + 2))
        with torch.autocast("cpu", enabled=False):
            features = features.float()
            return self.naming(features) @ self.get_buffer("parts"), self.placing(features)


def _face_parts(kind: Kind) -> Tensor:
    """The matrix that sums the logits of letters and suits into those of labels.

    A card's logit is its letter's plus its suit's, so every king teaches the other three.
    """
    if kind is not CARDS:
        return torch.eye(len(kind.faces))
    # The English parts come first, so that training can start from a net that has only those.
    parts = [("letter", rank) for rank in RANKS] + [("sign", suit) for suit in SUITS]
    parts += [("joker", JOKER), ("sign", UNKNOWN)]
    parts += [("letter", letter) for letter in LETTERS[len(RANKS) :]]
    matrix = torch.zeros(len(parts), len(kind.faces))
    for column, label in enumerate(kind.faces):
        if label == JOKER:
            matrix[parts.index(("joker", JOKER)), column] = 2
        else:
            matrix[parts.index(("letter", label[:-1])), column] = 1
            matrix[parts.index(("sign", label[-1])), column] = 1
    return matrix
