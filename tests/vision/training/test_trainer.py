"""A few steps of training from the shipped weights, through to a reading with the result."""

from importlib.util import find_spec
from itertools import cycle

import numpy as np
import pytest

from tests.support.shared import skip_unless
from tests.vision.mats import cards
from vision import Reader
from vision.kinds import CARDS
from vision.nets import WEIGHTS
from vision.render.table import RenderedTable

STEPS = 3
RATE = 1e-3


@pytest.fixture
def new_trainer():
    """Makes a trainer of the card nets, which is shown the same few small scenes over and over."""
    skip_unless(find_spec("torch") and find_spec("onnx"), "needs the `training` extra")
    import torch

    from vision.training.trainer import Trainer

    torch.set_num_threads(1)
    torch.manual_seed(0)
    scenes = []
    for seed, hand in enumerate([[], ["KS", "9D", "4C"], ["AH", "7C", "QD"], ["TS", "2H", "JK"]]):
        table = RenderedTable(np.random.default_rng(seed), width=800)
        table.span_mm = 350
        scenes.append(table.cards([hand]) if hand else table.dice([[]]))

    def make():
        trainer = Trainer(np.random.default_rng(0), CARDS, cycle(scenes).__next__)
        trainer.add_scenes(len(scenes))
        return trainer

    return make


def test_a_run_that_is_stopped_and_resumed_exports_nets_that_read(new_trainer, tmp_path):
    first = new_trainer()
    first.start_from(WEIGHTS)
    losses = [first.train_step(STEPS, RATE) for _ in range(STEPS - 1)]
    first.save(tmp_path)

    resumed = new_trainer()
    resumed.resume(tmp_path)
    assert resumed.step == STEPS - 1
    losses.append(resumed.train_step(STEPS, RATE))
    resumed.export(tmp_path)

    assert np.isfinite(losses).all()
    picture = cards(("6H", 400, 360, 0.2), ("KC", 800, 360, -0.4))
    assert Reader("cards", weights=tmp_path).read(picture, 2).faces == ("6H", "KC")
