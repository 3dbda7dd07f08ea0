"""Trains one kind's finder and namer side by side, on the same scenes."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from vision.finder import spot_at
from vision.geometry import Array
from vision.kinds import Kind
from vision.render.scene import Scene
from vision.training.batches import Batches
from vision.training.export import export_finder, export_namer
from vision.training.nets import Finder, Namer

_TILES_A_STEP = 16
_CROPS_A_STEP = 72
_PEAK_RATE = 2.5e-3
_WARM_UP_STEPS = 200
_RANGE_SAMPLES = 256
# bfloat16 halves the time where the processor has it, and is very slow where it does not.
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()


def _pixels(pictures: Array) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2).float()


def _finder_loss(maps: Tensor, wanted: Tensor, turns: bool) -> Tensor:
    """CenterNet's focal loss on the heat map, and L1 on the rest near each centre."""
    logit, heat, scored = maps[:, 0], wanted[:, 0], wanted[:, 6]
    centre, chance = heat == 1, logit.sigmoid()
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * centre
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * scored
    near = heat * (heat > 0.3)
    weights = torch.tensor([0.5, 0.5, 2, turns, turns]).view(1, 5, 1, 1)
    error = ((maps[:, 1:] - wanted[:, 1:6]).abs() * weights).sum(1)
    return (missed + invented).sum() / (centre.sum() + 4) + (error * near).sum() / (near.sum() + 4)


def _namer_loss(faces: Tensor, placing: Tensor, wanted: Tensor, turns: bool) -> Tensor:
    piece, known, target = wanted[:, 0] >= 0, ~wanted[:, 1:].isnan(), wanted[:, 1:].nan_to_num()
    either = functional.binary_cross_entropy_with_logits
    errors = functional.smooth_l1_loss(placing[:, 1:], target, beta=0.03, reduction="none")
    if turns:  # A card's last answer is a logit, not a length.
        side = 0.25 * either(placing[:, 5:], target[:, 4:], reduction="none")
        errors = torch.cat([errors[:, :4], side], 1)
    return (
        functional.cross_entropy(faces[piece], wanted[piece, 0].long(), label_smoothing=0.002)
        + either(placing[:, 0], piece.float())
        + 0.75 * (errors * known).sum() / piece.sum()
    )


class Trainer:
    def __init__(self, kind: Kind, batches: Batches, any_scene: Callable[[], Scene]) -> None:
        self._kind, self._batches, self._any_scene = kind, batches, any_scene
        self._finder, self._namer = Finder(), Namer(kind)
        self._nets = nn.ModuleList([self._finder, self._namer])
        self._nets.to(memory_format=torch.channels_last)
        self._optimiser = torch.optim.AdamW(self._nets.parameters(), weight_decay=0.04, fused=True)
        # What ships is a running average of the weights: steadier than any one step's.
        self._average = AveragedModel(
            self._nets, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True
        )
        self.step = 0

    def advance(self, total_steps: int) -> tuple[float, float]:
        """Take one step, and give the finder's and the namer's loss."""
        if self.step % 3:
            self._batches.add(self._any_scene())
        tiles = [self._batches.tile() for _ in range(_TILES_A_STEP)]
        crops, crops_wanted = self._batches.crops(_CROPS_A_STEP)
        wanted = torch.from_numpy(np.stack([tile.wanted for tile in tiles]))
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
            maps = self._finder(_pixels(np.stack([tile.pixels for tile in tiles])))
            faces, placing = self._namer(_pixels(crops))
        finding = _finder_loss(maps, wanted, self._kind.turns)
        naming = _namer_loss(faces, placing, torch.from_numpy(crops_wanted), self._kind.turns)

        self.step += 1
        cooling = min(1.0, (1 - self.step / total_steps) / 0.6)
        rate = _PEAK_RATE * min(self.step / _WARM_UP_STEPS, math.sin(cooling * math.pi / 2) ** 2)
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.zero_grad()
        torch.autograd.backward([finding, naming])
        self._optimiser.step()
        if self.step % 10 == 0:
            self._average.update_parameters(self._nets)

        for tile, found in zip(tiles, maps.detach().numpy(), strict=True):
            false_heat = np.where((tile.wanted[0] < 0.02) & (tile.wanted[6] > 0), found[0], -9)
            row, column = divmod(int(false_heat.argmax()), false_heat.shape[1])
            if false_heat[row, column] > -2.6:
                spot = spot_at(found, row, column, self._kind.turns)
                self._batches.remember_false_find(tile, spot)
        for crop in crops[(crops_wanted[:, 0] < 0) & (placing[:, 0].detach().numpy() > -2.5)]:
            self._batches.remember_false_name(crop)
        return finding.item(), naming.item()

    def save(self, folder: Path) -> None:
        name, partial = self._kind.name, folder / f"{self._kind.name}.partial"
        state = {"nets": self._nets.state_dict(), "optimiser": self._optimiser.state_dict()}
        torch.save(state | {"step": self.step, "average": self._average.state_dict()}, partial)
        partial.replace(folder / f"{name}.pt")

    def export(self, folder: Path) -> None:
        finder, namer = self._average.module.children()
        assert isinstance(finder, Finder)
        assert isinstance(namer, Namer)
        tiles = np.stack([self._batches.tile().pixels for _ in range(_RANGE_SAMPLES)])
        export_finder(finder, tiles, folder / f"{self._kind.name}-finder.onnx")
        crops, _ = self._batches.crops(_RANGE_SAMPLES * 4)
        export_namer(namer, crops, folder / f"{self._kind.name}-namer.onnx")

    def resume(self, folder: Path) -> None:
        checkpoint = folder / f"{self._kind.name}.pt"
        if checkpoint.exists():
            state = torch.load(checkpoint)
            self._nets.load_state_dict(state["nets"])
            self._optimiser.load_state_dict(state["optimiser"])
            self._average.load_state_dict(state["average"])
            self.step = state["step"]
