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
from vision.training.checkpoints import load_checkpoint, save_checkpoint
from vision.training.crops import Crop, CropSampler
from vision.training.export import export_classifier, export_detector
from vision.training.load_onnx import load_exported_weights
from vision.training.nets import Classifier, Detector
from vision.training.optimiser import Optimiser
from vision.training.pool import ScenePool
from vision.training.tiles import HEAT, SCORED, Tile, TileSampler

# Enough new scenes that a piece is cut about once. With fewer, the hard ones are learnt by heart.
_SCENES_PER_STEP = 3
_TILES_PER_STEP = 18
_EMPTY_TILES_TRIED_PER_STEP = 12
_CROPS_PER_STEP = 96
# When the classifier learns alone, the detector's share of a step's time goes to it.
_TILES_PER_CLASSIFIER_STEP = 8
_CROPS_PER_CLASSIFIER_STEP = 176
_WARM_UP_STEPS = 200
# The learning rate falls to nothing over this last share of the steps.
_DECAY_SHARE = 0.8
# How many samples measure the range of each layer's values, when weights are exported or loaded.
_CALIBRATION_TILES = 256
_CALIBRATION_CROPS = 1024
# bfloat16 halves the time where the processor has it, and is very slow where it does not.
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()


def _pixels(samples: Sequence[Tile | Crop]) -> Array:
    return np.stack([sample.pixels for sample in samples])


def _net_input(samples: Sequence[Tile | Crop]) -> Tensor:
    return torch.from_numpy(_pixels(samples)).permute(0, 3, 1, 2).float()


def _targets(samples: Sequence[Tile | Crop]) -> Tensor:
    return torch.from_numpy(np.array([sample.target for sample in samples], np.float32))


def _detector_loss(maps: Tensor, targets: Tensor, turns: bool) -> Tensor:
    """CenterNet's focal loss on the heat map, plus L1 on the other maps near each centre."""
    logit = maps[:, HEAT]
    chance = logit.sigmoid()
    heat = targets[:, HEAT]
    centres = heat == 1
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * centres
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * targets[:, SCORED]
    heat_loss = (missed + invented).sum() / (centres.sum() + 4)

    angle_weight = 1 if turns else 0
    map_weights = torch.tensor([0.5, 0.5, 2, angle_weight, angle_weight]).view(1, 5, 1, 1)
    cell_weights = heat * (heat > 0.3)
    error = ((maps[:, 1:] - targets[:, 1:SCORED]).abs() * map_weights).sum(1)
    return heat_loss + (error * cell_weights).sum() / (cell_weights.sum() + 4)


def _classifier_loss(faces: Tensor, placing: Tensor, targets: Tensor, turns: bool) -> Tensor:
    """The losses of the face, the presence and the position. `targets` has rows of `Target`."""
    scored = ~targets.isnan()
    targets = targets.nan_to_num()
    binary_loss = functional.binary_cross_entropy_with_logits

    has_face = scored[:, 0]
    true_faces = targets[has_face, 0].long()
    face_loss = functional.cross_entropy(faces[has_face], true_faces, label_smoothing=0.001)

    has_presence = scored[:, 1]
    presence_loss = binary_loss(placing[has_presence, 0], targets[has_presence, 1])

    errors = functional.smooth_l1_loss(placing[:, 1:], targets[:, 2:], beta=0.03, reduction="none")
    if turns:  # A card's last answer is a logit, not a length.
        on_right = 0.25 * binary_loss(placing[:, 5:], targets[:, 6:], reduction="none")
        errors = torch.cat([errors[:, :4], on_right], 1)
    position_loss = 0.75 * (errors * scored[:, 2:]).sum() / has_face.sum()
    return face_loss + presence_loss + position_loss


class Trainer:
    """One training run: the two nets, their optimiser and their samples.

    With `classifier_only` the detector is held as it is, and only supplies decoys.
    """

    def __init__(
        self,
        rng: Generator,
        kind: Kind,
        any_scene: Callable[[], Scene],
        classifier_only: bool = False,
    ) -> None:
        self._kind = kind
        self._any_scene = any_scene
        self._classifier_only = classifier_only
        self._pool = ScenePool(rng)
        self._tiles = TileSampler(rng, kind, self._pool)
        self._crops = CropSampler(rng, kind, self._pool)
        self._detector = Detector()
        self._classifier = Classifier(kind)
        self._nets = nn.ModuleList([self._detector, self._classifier])
        self._nets.to(memory_format=torch.channels_last)
        self._optimiser = Optimiser(self._nets)
        self._detector.requires_grad_(not classifier_only)
        # What ships is a running average of the weights: steadier than any one step's.
        self._average = AveragedModel(
            self._nets, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True
        )
        self.step = 0

    def add_scenes(self, count: int) -> None:
        """Put new scenes in the pool that samples are cut from."""
        for _ in range(count):
            self._pool.add(self._any_scene())

    def train_step(self, total_steps: int, peak_rate: float) -> tuple[float, float]:
        """Learn from one batch. Returns the detector's loss and the classifier's."""
        self.add_scenes(_SCENES_PER_STEP)
        self._search_for_false_finds()
        alone = self._classifier_only
        tiles = self._any_tiles(_TILES_PER_CLASSIFIER_STEP if alone else _TILES_PER_STEP)
        crops = self._crops.batch(_CROPS_PER_CLASSIFIER_STEP if alone else _CROPS_PER_STEP)
        self._detector.train(not self._classifier_only)
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
            maps = self._detector(_net_input(tiles))
            faces, placing = self._classifier(_net_input(crops))
        detector_loss = _detector_loss(maps, _targets(tiles), self._kind.turns)
        classifier_loss = _classifier_loss(faces, placing, _targets(crops), self._kind.turns)

        self.step += 1
        if not self._classifier_only:
            detector_loss.backward()
        classifier_loss.backward()
        self._optimiser.step(peak_rate * self._share_of_peak_rate(total_steps))
        if self.step % 10 == 0:
            self._average.update_parameters(self._nets)

        for tile, tile_maps in zip(tiles, maps.detach().numpy(), strict=True):
            self._tiles.remember_misses(tile, tile_maps)
            self._remember_false_find(tile, tile_maps)
        face_chances = faces.detach().softmax(1).numpy()
        presence_logits = placing[:, 0].tolist()
        for crop, chances, logit in zip(crops, face_chances, presence_logits, strict=True):
            self._crops.remember_if_hard(crop, chances, logit)
        return detector_loss.item(), classifier_loss.item()

    def _share_of_peak_rate(self, total_steps: int) -> float:
        warm_up = self.step / _WARM_UP_STEPS
        decay = (1 - self.step / total_steps) / _DECAY_SHARE
        return min(warm_up, 1.0, decay)

    def _any_tiles(self, count: int) -> list[Tile]:
        return [self._tiles.any_tile() for _ in range(count)]

    def _search_for_false_finds(self) -> None:
        """Try the detector on empty tiles. Few fool it, and trying costs a third of learning."""
        tiles = [self._tiles.empty_tile() for _ in range(_EMPTY_TILES_TRIED_PER_STEP)]
        self._detector.eval()
        with torch.no_grad():
            maps = self._detector(_net_input(tiles))
        for tile, tile_maps in zip(tiles, maps.numpy(), strict=True):
            self._remember_false_find(tile, tile_maps)

    def _remember_false_find(self, tile: Tile, maps: Array) -> None:
        spot = self._tiles.worst_false_find(tile, maps)
        if spot:
            self._crops.remember_false_find(tile.scene, spot)

    def save(self, folder: Path) -> None:
        """Write a checkpoint."""
        state = {
            "nets": self._nets.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
            "average": self._average.state_dict(),
        }
        save_checkpoint(state, folder, self._kind.nets)

    def resume(self, folder: Path) -> None:
        """Load the folder's checkpoint, if it has one."""
        if state := load_checkpoint(folder, self._kind.nets):
            self._nets.load_state_dict(state["nets"])
            self._optimiser.restore(state["optimiser"])
            self._average.load_state_dict(state["average"])
            self.step = state["step"]

    def export(self, folder: Path) -> None:
        """Write the averaged nets as the files that the reader loads."""
        detector, classifier = self._average.module.children()
        assert isinstance(detector, Detector)
        assert isinstance(classifier, Classifier)
        if not self._classifier_only:
            tiles = _pixels(self._any_tiles(_CALIBRATION_TILES))
            export_detector(detector, tiles, folder / f"{self._kind.nets}-finder.onnx")
        crops = _pixels(self._crops.batch(_CALIBRATION_CROPS))
        export_classifier(classifier, crops, folder / f"{self._kind.nets}-namer.onnx")

    def start_from(self, folder: Path) -> None:
        """Load exported weights. Scenes must have been added first."""
        tiles = _net_input(self._any_tiles(_CALIBRATION_TILES))
        load_exported_weights(self._detector, folder / f"{self._kind.nets}-finder.onnx", tiles)
        crops = _net_input(self._crops.batch(_CALIBRATION_CROPS))
        load_exported_weights(self._classifier, folder / f"{self._kind.nets}-namer.onnx", crops)
        self._average.update_parameters(self._nets)
