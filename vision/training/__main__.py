"""python -m vision.training: retrain one kind's nets on a CPU."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from rich.progress import Progress

from vision.cards.alphabets import ALPHABETS, FOREIGN_LETTERS
from vision.geometry import Array, resized
from vision.kinds import CARDS, DICE, KINDS, Kind
from vision.labelled import labelled_photos
from vision.photos import load_photo
from vision.render.scene import Scene
from vision.training.card_scenes import CardScenes
from vision.training.dice_scenes import DiceScenes
from vision.training.letter_mix import LetterMix
from vision.training.materials import load_materials, printed_decks, stray_cards
from vision.training.real_scenes import RealScenes
from vision.training.rendered_scenes import empty_table
from vision.training.reprinting import reprint_some
from vision.training.trainer import Trainer

_CHECKPOINT_STEPS = 1000
_FIRST_SCENES = 600
_EMPTY_SHARE = 0.3


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--data", type=Path, required=True, help="holds photos/ and artwork/")
    parser.add_argument("--materials", type=Path, default=Path("materials"))
    parser.add_argument("--out", type=Path, default=Path("runs"), help="resumes from here")
    parser.add_argument("--start", type=Path, help="a folder of exported weights to go on from")
    parser.add_argument(
        "--classifier-only",
        "--namer-only",
        action="store_true",
        help="keep the detector of --start",
    )
    parser.add_argument("--without", choices=ALPHABETS, help="leave out this alphabet's letters")
    parser.add_argument("--steps", type=int, default=62_000)
    parser.add_argument("--rate", type=float, default=1.6e-3, help="the peak learning rate")
    parser.add_argument("--real-share", type=float, default=0.15, help="of scenes, 0 to 1")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    if options.classifier_only and not options.start:
        parser.error("--classifier-only needs --start, for the detector that it keeps")
    return options


def _real_backgrounds(kind: Kind, photos: Path) -> list[Array]:
    """Photos of the other kind, which are real tables with none of this kind's pieces on them."""
    other_kind = DICE if kind is CARDS else CARDS
    every_second = labelled_photos(photos, other_kind.name, "train")[::2]
    backgrounds = []
    for photo, longest_side in zip(every_second, cycle((900, 260))):
        picture = load_photo(photo.path)
        backgrounds.append(resized(picture, min(1, longest_side / max(picture.shape))))
    return backgrounds


def scene_source(
    rng: Generator,
    kind: Kind,
    data: Path,
    materials_folder: Path,
    real_share: float,
    without: str | None = None,
) -> Callable[[], Scene]:
    """A function that returns a new training scene each time: empty, real or rendered.

    No scene shows the foreign letters of the alphabet named by `without`.
    """
    materials = load_materials(materials_folder, data / "artwork")
    textures = materials.textures + _real_backgrounds(kind, data / "photos")
    things = materials.things
    if kind is DICE:
        things = things + stray_cards(rng, materials)
    materials = replace(materials, textures=textures, things=things, reshaping=0.6)

    rendered: Callable[[], Scene]
    real: Callable[[], Scene]
    if kind is CARDS:
        materials = replace(materials, foreign=True)
        left_out = set(ALPHABETS[without]) & set(FOREIGN_LETTERS) if without else set()
        mix = LetterMix(rng, materials, left_out)
        decks = printed_decks(materials_folder, data / "artwork")
        rendered = CardScenes(rng, materials, decks, mix)
        retouch = partial(reprint_some, rng, materials, mix)
        real = RealScenes(rng, kind, data / "photos", retouch) if real_share else rendered
    else:
        rendered = DiceScenes(rng, materials)
        real = RealScenes(rng, kind, data / "photos") if real_share else rendered

    def any_scene() -> Scene:
        if rng.random() < _EMPTY_SHARE:
            return empty_table(rng, materials)
        return real() if rng.random() < real_share else rendered()

    return any_scene


def _train(trainer: Trainer, kind: Kind, steps: int, rate: float, out: Path) -> None:
    with Progress() as progress:
        task = progress.add_task(kind.name, total=steps, completed=trainer.step)
        losses = []
        while trainer.step < steps:
            losses.append(trainer.train_step(steps, rate))
            progress.advance(task)
            if trainer.step % _CHECKPOINT_STEPS == 0 or trainer.step == steps:
                trainer.save(out)
                trainer.export(out)
                detector, classifier = np.mean(losses, axis=0)
                progress.log(
                    f"step {trainer.step}: detector {detector:.3f}, classifier {classifier:.3f}"
                )
                losses.clear()


def main() -> None:
    options = _arguments()
    kind = KINDS[options.kind]
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    if options.classifier_only:
        detector = f"{kind.name}-finder.onnx"
        (options.out / detector).write_bytes((options.start / detector).read_bytes())

    rng = np.random.default_rng(options.seed)
    any_scene = scene_source(
        rng, kind, options.data, options.materials, options.real_share, options.without
    )
    trainer = Trainer(rng, kind, any_scene, options.classifier_only)
    trainer.resume(options.out)
    # A resumed run must not be shown the same scenes again.
    rng.bit_generator.state = np.random.PCG64([options.seed, trainer.step]).state
    trainer.add_scenes(_FIRST_SCENES)
    if options.start and trainer.step == 0:
        trainer.start_from(options.start)
    _train(trainer, kind, options.steps, options.rate, options.out)


if __name__ == "__main__":
    main()
