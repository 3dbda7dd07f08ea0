"""Noticing movement on the table, and averaging frames of a still one."""

import cv2
import numpy as np

from tests.vision.mats import dice
from vision.stillness import glance, has_moved, stacked


def with_noise(picture, rng, deviation):
    noise = rng.normal(0, deviation, picture.shape)
    return np.clip(picture + noise, 0, 255).astype(np.uint8)


def preview(picture):
    """The picture at half size, in one channel."""
    return picture[::2, ::2, 1]


def test_a_nudged_die_is_movement_but_noise_and_exposure_are_not():
    before = preview(dice("123", gap=130))
    nudged = preview(dice("123", gap=140))
    flickered = with_noise(before * 0.85, np.random.default_rng(0), deviation=8)
    assert has_moved(glance(before), glance(nudged))
    assert not has_moved(glance(before), glance(flickered))


def test_stacking_cuts_noise_and_leaves_out_a_frame_that_moved():
    clean = dice("123")
    rng = np.random.default_rng(0)
    noisy = [with_noise(clean, rng, deviation=9) for _ in range(3)]
    mean = stacked([*noisy, dice("456", gap=200)])
    assert cv2.absdiff(mean, clean).mean() < 0.65 * cv2.absdiff(noisy[0], clean).mean()
    assert np.array_equal(mean, stacked(noisy))
