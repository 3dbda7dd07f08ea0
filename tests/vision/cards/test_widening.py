"""Indices that a steep view has narrowed are read again, wider."""

import cv2
import numpy as np
import pytest

from vision import load_photo
from vision.cards.alphabets import LABELS
from vision.classifier import Classifier
from vision.detector import Detection
from vision.geometry import Pyramid, Spot, cut_out
from vision.kinds import CARDS
from vision.labelled import labelled_photos

INDEX = Spot(100, 100, CARDS.crop_size)


def stroke(ink=0):
    """White paper with an upright stroke at the index, 8 pixels wide and 20 tall."""
    picture = np.full((200, 200, 3), 255, np.uint8)
    picture[90:110, 96:104] = ink
    return picture


def ink_size(crop):
    rows, columns = np.nonzero(crop[..., 0] < 200)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


def net_that_reads_a_wide_stroke_as_a_seven(wide_logit):
    """A narrow stroke is a 5 or a 7, with a logit of 8."""

    def net(crops):
        labels = np.zeros((len(crops), len(LABELS)))
        placements = np.zeros((len(crops), 6))
        for i, crop in enumerate(crops):
            width, height = ink_size(crop)
            is_wide = width > 0.6 * height
            labels[i, LABELS.index("5H")] = 20
            labels[i, LABELS.index("7H")] = 30 if is_wide else 19
            placements[i, 0] = wide_logit if is_wide else 8
        return labels, placements

    return net


@pytest.mark.parametrize(("angle", "size"), [(0, (16, 20)), (np.pi / 2, (40, 8))])
def test_a_crop_is_stretched_along_its_own_width(angle, size):
    spot = Spot(100, 100, 30, angle)
    crop = cut_out(stroke(), spot, (48, 48), 30, stretch=2)
    assert ink_size(crop) == pytest.approx(size, abs=2)


@pytest.mark.parametrize(
    ("wide_logit", "ink", "label"), [(12, 0, "7H"), (8.5, 0, "5H"), (12, 120, "5H")]
)
def test_the_wider_reading_stands_if_it_is_more_like_an_index_and_not_pale(wide_logit, ink, label):
    net = net_that_reads_a_wide_stroke_as_a_seven(wide_logit)
    classifier = Classifier(net, CARDS, Pyramid(stroke(ink)))
    (index,) = classifier.classify([Detection(INDEX, 2)])
    assert LABELS[index.likeliest] == label
    assert index.outputs.classifier_logit == 8


def test_what_does_not_look_like_an_index_is_not_widened():
    def net(crops):
        labels, placements = net_that_reads_a_wide_stroke_as_a_seven(12)(crops)
        placements[:, 0] -= 8.5
        return labels, placements

    classifier = Classifier(net, CARDS, Pyramid(stroke()))
    (index,) = classifier.classify([Detection(INDEX, 0)])
    assert LABELS[index.likeliest] == "5H"


def test_a_real_seven_at_a_steep_slant_is_sure(photos, readers):
    set_aside = labelled_photos(photos, "cards", "validation")
    photo = next(photo for photo in set_aside if "160711" in photo.name)
    narrowed = cv2.resize(load_photo(photo.path), None, None, 9 / 16, 1, cv2.INTER_AREA)
    reading = readers["cards"].read(narrowed, len(photo.faces))
    assert sorted(reading.faces) == sorted(photo.faces)
    assert reading.sure
