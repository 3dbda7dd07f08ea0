"""python -m vision.training: retrain one of the reader's sets of nets on a CPU."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from rich.progress import Progress

from vision.cards.alphabets import ALPHABETS
from vision.kinds import CARDS, DICE, LOW_DICE
from vision.training.close_ups import CloseUpTrainer
from vision.training.courts import CourtTrainer
from vision.training.recipes import Recipes
from vision.training.scout import CloseScoutTrainer, ScoutTrainer
from vision.training.trainer import Trainer

_NETS = ("cards", "cards-court", "cards-close", "dice", "dice-close", "dice-low", "dice-scout")
_CHECKPOINT_STEPS = 1000
_FIRST_SCENES = 600

_AnyTrainer = Trainer | CourtTrainer | CloseUpTrainer | ScoutTrainer


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("nets", choices=_NETS)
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
    parser.add_argument(
        "--without",
        nargs="+",
        choices=ALPHABETS,
        default=[],
        help="leave out the foreign letters of these alphabets",
    )
    parser.add_argument("--steps", type=int, default=62_000)
    parser.add_argument("--rate", type=float, default=1.6e-3, help="the peak learning rate")
    parser.add_argument("--real-share", type=float, default=0.15, help="of scenes, 0 to 1")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    if options.classifier_only and not options.start:
        parser.error("--classifier-only needs --start, for the detector that it keeps")
    return options


def _trainer(options: argparse.Namespace, recipes: Recipes) -> _AnyTrainer:
    rng = recipes.rng
    match options.nets:
        case "cards":
            return Trainer(rng, CARDS, recipes.cards(options.without), options.classifier_only)
        case "cards-court":
            return CourtTrainer(rng, recipes.card_patches())
        case "cards-close":
            return CloseUpTrainer(rng, recipes.close_ups(options.without))
        case "dice":
            return Trainer(rng, DICE, recipes.dice(), options.classifier_only)
        case "dice-close":
            return CloseScoutTrainer(rng, recipes.close_places())
        case "dice-low":
            return Trainer(rng, LOW_DICE, recipes.low_dice(), options.classifier_only)
        case _:
            return ScoutTrainer(rng, recipes.scouted_places())


def _train(trainer: _AnyTrainer, options: argparse.Namespace) -> None:
    with Progress() as progress:
        task = progress.add_task(options.nets, total=options.steps, completed=trainer.step)
        losses = []
        while trainer.step < options.steps:
            losses.append(trainer.train_step(options.steps, options.rate))
            progress.advance(task)
            if trainer.step % _CHECKPOINT_STEPS == 0 or trainer.step == options.steps:
                trainer.save(options.out)
                trainer.export(options.out)
                means = " and ".join(f"{mean:.3f}" for mean in np.mean(losses, axis=0))
                progress.log(f"step {trainer.step}: losses {means}")
                losses.clear()


def main() -> None:
    options = _arguments()
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    if options.classifier_only:
        detector = f"{options.nets}-finder.onnx"
        (options.out / detector).write_bytes((options.start / detector).read_bytes())

    rng = np.random.default_rng(options.seed)
    trainer = _trainer(options, Recipes(rng, options.data, options.materials, options.real_share))
    trainer.resume(options.out)
    # A resumed run must not be shown the same scenes again.
    rng.bit_generator.state = np.random.PCG64([options.seed, trainer.step]).state
    trainer.add_scenes(_FIRST_SCENES)
    if options.start and trainer.step == 0:
        trainer.start_from(options.start)
    _train(trainer, options)


if __name__ == "__main__":
    main()
