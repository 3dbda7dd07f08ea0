"""A few steps of training of each small net, through to their exported files."""

from importlib.util import find_spec

import numpy as np
import pytest

from tests.support.shared import skip_unless
from vision.nets import WEIGHTS, Net
from vision.render.deck import Index
from vision.render.strange_signs import strange_sign
from vision.render.table import RenderedTable

STEPS = 2


def new_trainer(name):
    """A trainer that is shown one small scene over and over."""
    from vision.training.close_ups import CloseUpTrainer, close_ups
    from vision.training.courts import CourtTrainer, card_patches
    from vision.training.scout import CloseScoutTrainer, ScoutTrainer, places_in

    rng = np.random.default_rng(0)
    table = RenderedTable(rng, width=800)
    table.span_mm = 350
    if name == "cards-court":
        scene = table.cards([["KS", "9D", "4C", "QH"]])
        trainer = CourtTrainer(rng, lambda: card_patches(rng, scene))
    elif name == "cards-close":
        signs = {face: strange_sign(rng) for face in ("KS", "9D")}
        table.print_card = lambda face: table.deck.print(face, Index(face, sign=signs.get(face)))
        scene = table.cards([["KS", "9D", "4C", "QH"]])
        trainer = CloseUpTrainer(rng, lambda: close_ups(scene))
    else:
        scene = table.dice_from_a_seat("1346", 40)
        trainer_class = ScoutTrainer if name == "dice-scout" else CloseScoutTrainer
        trainer = trainer_class(rng, lambda: places_in(rng, scene))
    trainer.add_scenes(2)
    return trainer


@pytest.mark.parametrize("name", ["cards-court", "cards-close", "dice-close", "dice-scout"])
def test_a_run_that_is_resumed_exports_a_net_like_the_one_it_started_from(name, tmp_path):
    skip_unless(find_spec("torch") and find_spec("onnx"), "needs the `training` extra")
    first = new_trainer(name)
    first.start_from(WEIGHTS)
    assert np.isfinite(first.train_step(STEPS, 1e-4)).all()
    first.save(tmp_path)

    resumed = new_trainer(name)
    resumed.resume(tmp_path)
    assert resumed.step == 1
    resumed.export(tmp_path)

    crops = resumed._crops(resumed._batch(32))
    before = Net(WEIGHTS / f"{name}.onnx", 1)(crops)[0]
    after = Net(tmp_path / f"{name}.onnx", 1)(crops)[0]
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.8
