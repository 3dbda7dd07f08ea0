"""Saves the state of a training run, so that one that is stopped can go on."""

from pathlib import Path
from typing import Any

import torch


def save_checkpoint(state: dict[str, Any], folder: Path, name: str) -> None:
    """Write a checkpoint. The one before it stays whole until this one is."""
    partial = folder / f"{name}.partial"
    torch.save(state, partial)
    partial.replace(folder / f"{name}.pt")


def load_checkpoint(folder: Path, name: str) -> dict[str, Any] | None:
    """The state that was last saved, if any was."""
    checkpoint = folder / f"{name}.pt"
    return torch.load(checkpoint) if checkpoint.exists() else None
