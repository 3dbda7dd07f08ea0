"""What the scout and the court and close-up nets share: each gives a second opinion on a crop."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.geometry import Array
from vision.render.paint import pick
from vision.training.checkpoints import load_checkpoint, save_checkpoint
from vision.training.export import export_classifier
from vision.training.load_onnx import load_exported_weights
from vision.training.nets import Detector, Residual
from vision.training.optimiser import Optimiser

_CROPS_PER_STEP = 96
_PLACES_KEPT = 25_000
_HARD_KEPT = 1500
_HARD_LOSS = 0.5
_WARM_UP_STEPS = 100
_CALIBRATION_CROPS = 512

Place = TypeVar("Place")


class SmallNet(nn.Module):
    """A net that gives a few numbers for one crop.

    Its first layers are a detector's, so that it starts out knowing what the pieces look like.
    """

    def __init__(
        self,
        detector: Detector,
        crop_shape: tuple[int, int],
        answers: int,
        further_layers: int = 0,
        features: int = 64,
    ) -> None:
        super().__init__()
        cells = math.prod(math.ceil(side / 16) for side in crop_shape)
        self.layers = nn.Sequential(
            *list(detector.layers)[:-2],
            *(Residual(48) for _ in range(further_layers)),
            nn.Conv2d(48, 48, 3, 2, 1, bias=False),
            nn.BatchNorm2d(48),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(48 * cells, features, bias=False),
            nn.BatchNorm1d(features),
            nn.ReLU(),
        )
        self.answers = nn.Linear(features, answers)

    def raw_answers(self, crops: Tensor) -> Tensor:
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        contrast = centred.abs().mean((1, 2, 3), keepdim=True)
        answers: Tensor = self.answers(self.layers(centred / (contrast + 4)))
        return answers


def _net_input(crops: Array) -> Tensor:
    return torch.from_numpy(crops).permute(0, 3, 1, 2).float()


class SmallNetTrainer(ABC, Generic[Place]):
    """One training run of a small net. `any_places` gives the places of a new scene each time.

    Attributes:
        name: The name of its files, such as "dice-scout".
        kind: The kind of piece whose detector it may start from.
        hard_share: The share of each batch that repeats past mistakes.
    """

    name: str
    kind: str
    hard_share: float

    def __init__(self, rng: Generator, any_places: Callable[[], list[Place]]) -> None:
        self._rng = rng
        self._any_places = any_places
        self._places: deque[Place] = deque(maxlen=_PLACES_KEPT)
        self._hard_places: deque[Place] = deque(maxlen=_HARD_KEPT)
        self._detector = Detector()
        self._net = self._new_net(self._detector)
        self._net.to(memory_format=torch.channels_last)
        self._optimiser = Optimiser(self._net)
        self.step = 0

    @abstractmethod
    def _new_net(self, detector: Detector) -> SmallNet: ...

    @abstractmethod
    def _any_crop(self, place: Place) -> Array:
        """The place as the reader might cut it out."""

    @abstractmethod
    def _losses(self, crops: Tensor, places: list[Place]) -> tuple[Tensor, ...]:
        """Each of the net's losses for each place. The first says which places are hard."""

    def add_scenes(self, count: int) -> None:
        """Keep the places of so many new scenes."""
        for _ in range(count):
            self._places.extend(self._any_places())

    def start_from(self, folder: Path) -> None:
        """Load the exported net, or else a detector's first layers. Add scenes first."""
        samples = _net_input(self._crops(self._batch(_CALIBRATION_CROPS)))
        if (folder / f"{self.name}.onnx").exists():
            load_exported_weights(self._net, folder / f"{self.name}.onnx", samples)
        else:
            load_exported_weights(self._detector, folder / f"{self.kind}-finder.onnx", samples)

    def train_step(self, total_steps: int, peak_rate: float) -> tuple[float, ...]:
        """Learn from one batch. Returns the mean of each loss."""
        self.add_scenes(1)
        places = self._batch(_CROPS_PER_STEP)
        self._net.train()
        losses = self._losses(_net_input(self._crops(places)), places)
        torch.stack(losses).sum(0).mean().backward()
        self.step += 1
        decay = (1 - self.step / total_steps) / 0.8
        self._optimiser.step(peak_rate * min(self.step / _WARM_UP_STEPS, 1, decay))
        for place, loss in zip(places, losses[0].tolist(), strict=True):
            if loss > _HARD_LOSS and self._rng.random() < 0.5:
                self._hard_places.append(place)
        return tuple(loss.mean().item() for loss in losses)

    def save(self, folder: Path) -> None:
        """Write a checkpoint."""
        state = {
            "net": self._net.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
        }
        save_checkpoint(state, folder, self.name)

    def resume(self, folder: Path) -> None:
        """Load the folder's checkpoint, if it has one."""
        if state := load_checkpoint(folder, self.name):
            self._net.load_state_dict(state["net"])
            self._optimiser.restore(state["optimiser"])
            self.step = state["step"]

    def export(self, folder: Path) -> None:
        """Write the net as the file that the reader loads."""
        crops = self._crops(self._batch(_CALIBRATION_CROPS))
        export_classifier(self._net, crops, folder / f"{self.name}.onnx")

    def _batch(self, count: int) -> list[Place]:
        hard = int(count * self.hard_share) if len(self._hard_places) > _HARD_KEPT / 5 else 0
        sources = [self._hard_places] * hard + [self._places] * (count - hard)
        return [pick(self._rng, source) for source in sources]

    def _crops(self, places: list[Place]) -> Array:
        return np.stack([self._any_crop(place) for place in places])


def yes_no_losses(logits: Tensor, answers: list[bool]) -> Tensor:
    """The loss of each logit, given whether its answer should have been yes."""
    targets = torch.tensor(answers, dtype=torch.float32)
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
