"""The file of learnt sets: its sample, and what happens when it cannot be believed."""

import json
import shutil
from random import Random

import pytest

from firmware.store.errors import DamagedError, JournalError
from firmware.store.sets import FILE_NAME, SetStore, Trouble, read_sets, write_sets
from tests.support.odd_pieces import TWO_SIGN_DICE, cards_shot, dice_shot, settled, star_is
from tests.support.samples import SAMPLES
from vision.learning.recogniser import Recogniser
from vision.learning.sets import Example, OwnPieces, Part


@pytest.fixture
def sample(tmp_path):
    return shutil.copy(SAMPLES / "sets-format-1.json", tmp_path / FILE_NAME)


def test_the_sample_of_format_1_opens_whole(tmp_path, sample):
    assert {
        each.name: [(one.part, one.meaning, one.letter, one.overrules) for one in each.examples]
        for each in read_sets(tmp_path).listed
    } == {
        "Perudo": [("top", "1", None, None), ("top", "6", None, "5")],
        "Großes Blatt": [("rank", "J", None, None), ("suit", "D", None, None)],
        "answers": [("rank", "Q", "V", None)],
    }


def test_the_samples_pictures_still_name_their_pieces(tmp_path, sample):
    def read(kind, shot):
        recogniser = Recogniser(read_sets(tmp_path), kind)
        return settled(recogniser.renamed(shot.pieces, lambda: shot.picture))

    assert read("dice", dice_shot("1224", TWO_SIGN_DICE)) == "1 6 6 4"
    assert read("cards", cards_shot("JS JH QS 9D")) == "JS JH ? 9D"


def test_what_is_written_is_read_back(tmp_path, sample):
    own = read_sets(tmp_path).without_set("perudo")
    write_sets(tmp_path, own)
    assert read_sets(tmp_path) == own
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


def test_no_flipped_bit_is_believed(tmp_path, sample):
    sound = read_sets(tmp_path)
    data = sample.read_bytes()
    # The first bytes hold the format, the checksum, a name and a meaning.
    for at in [*range(160), *Random(0).sample(range(len(data)), 40)]:
        flipped = bytearray(data)
        flipped[at] ^= 1 << at % 8
        sample.write_bytes(flipped)
        store = SetStore(tmp_path)
        assert store.trouble or store.own == sound


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', "[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside_and_the_table_can_learn_again(tmp_path, text):
    (tmp_path / FILE_NAME).write_text(text)
    store = SetStore(tmp_path)
    assert store.trouble is Trouble.DAMAGED
    assert (tmp_path / "damaged-1" / FILE_NAME).read_text() == text
    store.save(star_is("1"))
    assert read_sets(tmp_path) == star_is("1")


@pytest.mark.parametrize(
    "example", [Example(Part.TOP, "1", b"no picture"), Example(Part.RANK, "K", b"", "V")]
)
def test_nonsense_under_a_right_checksum_is_damage(tmp_path, example):
    write_sets(tmp_path, OwnPieces(answers=(example,)))
    with pytest.raises(DamagedError):
        read_sets(tmp_path)


def test_a_newer_releases_file_is_never_written_over(tmp_path):
    newer = json.dumps({"format": 2, "decks": []})
    (tmp_path / FILE_NAME).write_text(newer)
    store = SetStore(tmp_path)
    assert store.trouble is Trouble.NEWER
    with pytest.raises(JournalError):
        store.save(star_is("1"))
    assert (tmp_path / FILE_NAME).read_text() == newer
