from contextlib import closing

import numpy as np

from firmware.store.pictures import PictureStore

PICTURE = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)


def keep(folder, budget, games):
    with closing(PictureStore(folder, budget)) as pictures:
        return pictures, [pictures.keep(game, 5, PICTURE) for game in games]


def test_the_oldest_pictures_go_first_even_across_restarts(tmp_path):
    pictures, (first,) = keep(tmp_path, 10**6, [9])
    size = len(pictures.read(first))
    (tmp_path / "holiday.jpg").write_text("not ours")
    pictures, names = keep(tmp_path, size * 3, [10, 11, 12, 13])
    assert sorted(path.name for path in tmp_path.iterdir()) == [*names[1:], "holiday.jpg"]
    assert [pictures.has(name) for name in (first, *names)] == [False, False, True, True, True]
    assert pictures.read("holiday.jpg") is None


def test_the_latest_picture_shows_when_it_cannot_be_saved(tmp_path, caplog):
    (tmp_path / "a file").touch()
    for folder, budget in ((tmp_path / "a file", 10**6), (tmp_path / "none", 0)):
        pictures, (earlier, latest) = keep(folder, budget, [1, 2])
        assert pictures.read(earlier) is None
        assert pictures.read(latest).startswith(b"\xff\xd8")
    assert "was not saved" in caplog.text
