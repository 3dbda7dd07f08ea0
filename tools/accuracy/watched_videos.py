"""The rendered reveals that the fit and the ablation watch. Published scores are of others."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from firmware.reveal.replay import replay
from tools.accuracy.tuning import FaultsOfOne
from tools.benchmarks.reveals.case import Case
from tools.benchmarks.reveals.rendered import rendered_case
from tools.benchmarks.reveals.scoring import Outcome, watch
from vision.render.reveals.camera import FRAMES_A_SECOND
from vision.render.reveals.reveal import make_reveal

COLUMNS = ("wrong verdicts", "not ruled", "frames late", "changes missed", "false alarms")


def trials(options: argparse.Namespace) -> Iterator[FaultsOfOne]:
    """For each video, a function that watches it. Its frames are drawn only once."""
    for seed in range(options.videos):
        case = rendered_case(make_reveal(seed))
        frames = list(case.frames())
        yield partial(_faults, replace(case, frames=frames.__iter__))


def _faults(case: Case) -> Counter[str]:
    score = watch(replay, case)
    return Counter(
        {
            "wrong verdicts": int(score.outcome in (Outcome.WRONG, Outcome.GUESSED)),
            "not ruled": int(score.outcome is Outcome.UNRULED),
            "frames late": round((score.delay or 0) * FRAMES_A_SECOND),
            "changes missed": int(score.noticed is False),
            "false alarms": int(score.false_alarm),
        }
    )
