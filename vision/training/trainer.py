"""Trains one kind's detector and classifier side by side, on the same scenes."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from vision.geometry import Array
from vision.kinds import Kind
from vision.render.scene import Scene
from vision.training.crops import Crop, Crops
from vision.training.export import export_classifier, export_detector
from vision.training.nets import Classifier, Detector
from vision.training.optimiser import Optimiser
from vision.training.pool import Pool
from vision.training.revive import revive
from vision.training.tiles import Tile, Tiles

# Enough new scenes that a piece is cut about once. With fewer, the hard ones are learnt by heart.
_SCENES_A_STEP = 3
_TILES_A_STEP, _SCOUTED_A_STEP = 18, 12
_CROPS_A_STEP = 96
_PEAK_RATE = 1.6e-3
_COOLING_SHARE = 0.8
_WARM_UP_STEPS = 200
_RANGE_SAMPLES = 256
# bfloat16 halves the time where the processor has it, and is very slow where it does not.
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()


def _pixels(samples: Sequence[Tile | Crop]) -> Array:
    return np.stack([sample.pixels for sample in samples])


def _tensor(pictures: Array) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2).float()


def _detector_loss(maps: Tensor, wanted: Tensor, turns: bool) -> Tensor:
    """CenterNet's focal loss on the heat map, and L1 on the rest near each centre."""
    logit, heat, scored = maps[:, 0], wanted[:, 0], wanted[:, 6]
    centre, chance = heat == 1, logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * centre
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * scored
    near = heat * (heat > 0.3)
    weights = torch.tensor([0.5, 0.5, 2, turns, turns]).view(1, 5, 1, 1)
    error = ((maps[:, 1:] - wanted[:, 1:6]).abs() * weights).sum(1)
    return (missed + invented).sum() / (centre.sum() + 4) + (error * near).sum() / (near.sum() + 4)


def _classifier_loss(faces: Tensor, placing: Tensor, wanted: Tensor, turns: bool) -> Tensor:
    known, target = ~wanted.isnan(), wanted.nan_to_num()
    named, either = known[:, 0], functional.binary_cross_entropy_with_logits
    errors = functional.smooth_l1_loss(placing[:, 1:], target[:, 2:], beta=0.03, reduction="none")
    if turns:  # A card's last answer is a logit, not a length.
        side = 0.25 * either(placing[:, 5:], target[:, 6:], reduction="none")
        errors = torch.cat([errors[:, :4], side], 1)
    return (
        functional.cross_entropy(faces[named], target[named, 0].long(), label_smoothing=0.001)
        + either(placing[known[:, 1], 0], target[known[:, 1], 1])
        + 0.75 * (errors * known[:, 2:]).sum() / named.sum()
    )


class Trainer:
    """With `classifier_only` the detector is held as it is, and only supplies decoys."""

    def __init__(
        self,
        rng: Generator,
        kind: Kind,
        any_scene: Callable[[], Scene],
        classifier_only: bool = False,
    ) -> None:
        self._kind, self._any_scene, self._pool = kind, any_scene, Pool(rng)
        self._tiles, self._crops = Tiles(rng, kind, self._pool), Crops(rng, kind, self._pool)
        self._detector, self._classifier = Detector(), Classifier(kind)
        self._nets = nn.ModuleList([self._detector, self._classifier])
        self._nets.to(memory_format=torch.channels_last)
        self._optimiser, self._classifier_only = Optimiser(self._nets), classifier_only
        self._detector.requires_grad_(not classifier_only)
        # What ships is a running average of the weights: steadier than any one step's.
        self._average = AveragedModel(
            self._nets, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True
        )
        self.step = 0

    def draw_scenes(self, count: int) -> None:
        for _ in range(count):
            self._pool.add(self._any_scene())

    def advance(self, total_steps: int) -> tuple[float, float]:
        """Take one step, and give the detector's and the classifier's loss."""
        self.draw_scenes(_SCENES_A_STEP)
        self._scout()
        tiles = [self._tiles.any() for _ in range(_TILES_A_STEP)]
        crops = self._crops.batch(_CROPS_A_STEP)
        self._detector.train(not self._classifier_only)
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
            maps = self._detector(_tensor(_pixels(tiles)))
            faces, placing = self._classifier(_tensor(_pixels(crops)))
        turns = self._kind.turns
        finding = _detector_loss(maps, torch.from_numpy(np.stack([t.wanted for t in tiles])), turns)
        wanted = torch.from_numpy(np.array([crop.wanted for crop in crops], np.float32))
        naming = _classifier_loss(faces, placing, wanted, turns)

        self.step += 1
        cooling = min(1.0, (1 - self.step / total_steps) / _COOLING_SHARE)
        torch.autograd.backward([naming] if self._classifier_only else [finding, naming])
        self._optimiser.step(_PEAK_RATE * min(self.step / _WARM_UP_STEPS, cooling))
        if self.step % 10 == 0:
            self._average.update_parameters(self._nets)

        for tile, found in zip(tiles, maps.detach().numpy(), strict=True):
            self._tiles.remember_misses(tile, found)
            self._remember_false_find(tile, found)
        answers = faces.detach().softmax(1).numpy(), placing[:, 0].tolist()
        for crop, chances, logit in zip(crops, *answers, strict=True):
            self._crops.remember_if_hard(crop, chances, logit)
        return finding.item(), naming.item()

    def _scout(self) -> None:
        """Few empty tiles fool the detector, and trying one costs a third of learning from it."""
        tiles = [self._tiles.empty() for _ in range(_SCOUTED_A_STEP)]
        with torch.no_grad():
            maps = self._detector.eval()(_tensor(_pixels(tiles)))
        for tile, found in zip(tiles, maps.numpy(), strict=True):
            self._remember_false_find(tile, found)

    def _remember_false_find(self, tile: Tile, maps: Array) -> None:
        if spot := self._tiles.false_find(tile, maps):
            self._crops.remember_false_find(tile.scene, spot)

    def save(self, folder: Path) -> None:
        name, partial = self._kind.name, folder / f"{self._kind.name}.partial"
        state = {"nets": self._nets.state_dict(), "optimiser": self._optimiser.state()}
        torch.save(state | {"step": self.step, "average": self._average.state_dict()}, partial)
        partial.replace(folder / f"{name}.pt")

    def export(self, folder: Path) -> None:
        detector, classifier = self._average.module.children()
        assert isinstance(detector, Detector)
        assert isinstance(classifier, Classifier)
        if not self._classifier_only:
            tiles = _pixels([self._tiles.any() for _ in range(_RANGE_SAMPLES)])
            export_detector(detector, tiles, folder / f"{self._kind.name}-finder.onnx")
        crops = _pixels(self._crops.batch(_RANGE_SAMPLES * 4))
        export_classifier(classifier, crops, folder / f"{self._kind.name}-namer.onnx")

    def start_from(self, folder: Path) -> None:
        """Take up exported weights. It needs scenes to have been drawn."""
        tiles = _pixels([self._tiles.any() for _ in range(_RANGE_SAMPLES)])
        revive(self._detector, folder / f"{self._kind.name}-finder.onnx", _tensor(tiles))
        crops = _pixels(self._crops.batch(_RANGE_SAMPLES * 4))
        revive(self._classifier, folder / f"{self._kind.name}-namer.onnx", _tensor(crops))

    def resume(self, folder: Path) -> None:
        checkpoint = folder / f"{self._kind.name}.pt"
        if checkpoint.exists():
            state = torch.load(checkpoint)
            self._nets.load_state_dict(state["nets"])
            self._optimiser.restore(state["optimiser"])
            self._average.load_state_dict(state["average"])
            self.step = state["step"]
