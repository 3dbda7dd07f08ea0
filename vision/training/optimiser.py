"""The optimiser: Muon for the large weights, which it trains faster, and AdamW for the rest.

PyTorch's own Muon works in bfloat16, which doubles the time of a step on a CPU that lacks it.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn

_WEIGHT_DECAY = 0.04
_MOMENTUM = 0.95
_FEWEST_WEIGHTS_FOR_MUON = 4000
# Keller Jordan's coefficients for the Newton-Schulz iteration.
_LINEAR = 3.4445
_CUBIC = -4.7750
_QUINTIC = 2.0315
# The root mean square of an AdamW step, so that both can share one rate.
_STEP_SIZE = 0.2


def _orthogonalised(change: Tensor) -> Tensor:
    """The same change with all of its singular values near 1, as one row a filter."""
    rows = change.flatten(1) / (change.norm() + 1e-7)
    for _ in range(4):
        gram = rows @ rows.T
        rows = _LINEAR * rows + (_CUBIC * gram + _QUINTIC * gram @ gram) @ rows
    return rows.view(change.shape) * _STEP_SIZE * math.sqrt(max(rows.shape))


class Optimiser:
    """Muon and AdamW behind one learning rate."""

    def __init__(self, nets: nn.Module) -> None:
        self._nets = nets
        self._large = []
        small = []
        for name, weights in nets.named_parameters():
            is_hidden = "layers" in name
            if is_hidden and weights.numel() >= _FEWEST_WEIGHTS_FOR_MUON:
                self._large.append(weights)
            else:
                small.append(weights)
        self._momenta = [torch.zeros_like(weights) for weights in self._large]
        self._adam = torch.optim.AdamW(small, weight_decay=_WEIGHT_DECAY, fused=True)

    def step(self, rate: float) -> None:
        """Move the weights along their gradients, and then clear the gradients."""
        for weights, momentum in zip(self._large, self._momenta, strict=True):
            if weights.grad is None:
                continue
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            change = _orthogonalised(weights.grad.lerp(momentum, _MOMENTUM))
            weights.data.mul_(1 - rate * _WEIGHT_DECAY)
            weights.data.sub_(change, alpha=rate)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._nets.zero_grad()

    def state(self) -> dict[str, Any]:
        """What a checkpoint must hold for `restore`."""
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])
