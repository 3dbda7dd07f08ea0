"""python -m vision.training: retrain one kind's nets on a CPU."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from rich.progress import Progress

from vision.geometry import resized
from vision.kinds import CARDS, DICE, KINDS, Kind
from vision.labelled import labelled_photos
from vision.photos import load_photo
from vision.render.scene import Scene
from vision.training.materials import load_materials, printed_decks, stray_cards
from vision.training.real import RealScenes
from vision.training.rendered import CardScenes, DiceScenes, empty_table
from vision.training.trainer import Trainer

_CHECKPOINT_STEPS = 1000
_OPENING_SCENES = 600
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
    parser.add_argument("--steps", type=int, default=62_000)
    parser.add_argument("--real-share", type=float, default=0.15, help="of scenes, 0 to 1")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    if options.classifier_only and not options.start:
        parser.error("--classifier-only needs --start, for the detector that it keeps")
    return options


def scene_source(
    rng: Generator, kind: Kind, data: Path, materials_folder: Path, real_share: float
) -> Callable[[], Scene]:
    materials = load_materials(materials_folder, data / "artwork")
    # Photos of the other kind are real tables with none of this kind's pieces on them.
    others = labelled_photos(data / "photos", (DICE if kind is CARDS else CARDS).name, "train")
    tables = zip((load_photo(photo.path) for photo in others[::2]), cycle((900, 260)))
    textures = [resized(table, min(1, side / max(table.shape))) for table, side in tables]
    things = materials.things + (stray_cards(rng, materials) if kind is DICE else [])
    materials = replace(
        materials, textures=materials.textures + textures, things=things, reshaping=0.6
    )
    rendered = (
        CardScenes(rng, materials, printed_decks(data / "artwork"))
        if kind is CARDS
        else DiceScenes(rng, materials)
    )
    real = RealScenes(rng, kind, data / "photos") if real_share else rendered

    def any_scene() -> Scene:
        if rng.random() < _EMPTY_SHARE:
            return empty_table(rng, materials)
        return real() if rng.random() < real_share else rendered()

    return any_scene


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
    any_scene = scene_source(rng, kind, options.data, options.materials, options.real_share)
    trainer = Trainer(rng, kind, any_scene, options.classifier_only)
    trainer.resume(options.out)
    # A resumed run must not be shown the same scenes again.
    rng.bit_generator.state = np.random.PCG64([options.seed, trainer.step]).state
    trainer.draw_scenes(_OPENING_SCENES)
    if options.start and trainer.step == 0:
        trainer.start_from(options.start)

    with Progress() as progress:
        task = progress.add_task(kind.name, total=options.steps, completed=trainer.step)
        losses = []
        while trainer.step < options.steps:
            losses.append(trainer.advance(options.steps))
            progress.advance(task)
            if trainer.step % _CHECKPOINT_STEPS == 0 or trainer.step == options.steps:
                trainer.save(options.out)
                trainer.export(options.out)
                finding, naming = np.mean(losses, axis=0)
                progress.log(
                    f"step {trainer.step}: detector {finding:.3f}, classifier {naming:.3f}"
                )
                losses.clear()


if __name__ == "__main__":
    main()
