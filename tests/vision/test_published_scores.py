"""The README and the model card give the same scores as tools/accuracy/best.json."""

import json

import pytest

from tools.paths import ROOT

RECORDED = json.loads((ROOT / "tools/accuracy/best.json").read_text())
README = (ROOT / "README.md").read_text(encoding="utf-8")
MODEL_CARD = (ROOT / "docs/model-card.md").read_text(encoding="utf-8")


def table_row(markdown, name):
    """The cells that follow `name` in the first table row that starts with it."""
    start = f"| {name} |"
    line = next(line for line in markdown.splitlines() if line.startswith(start))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def model_card_scores(kind, group):
    """One row of the model card's table for the real test photos, by column heading."""
    title = f"{kind}, test"
    table = MODEL_CARD[MODEL_CARD.index(f"| {title} |") :]
    return dict(zip(table_row(table, title), map(float, table_row(table, group)), strict=True))


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_the_model_card_gives_the_recorded_scores(kind):
    assert model_card_scores(kind, "**all**") == RECORDED[kind]


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_the_readme_gives_the_recorded_scores(kind):
    scores = RECORDED[kind]
    assert table_row(README, kind.title()) == [
        str(scores["photos"]),
        f"{scores['pieces, no count']:g}%",
        f"{scores['pieces, count']:g}%",
        f"{scores['ruled']:g}% of {scores['claims']}",
        str(scores["wrong verdicts"]),
    ]


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_the_readme_says_how_many_photos_hold_five_pieces_or_fewer(kind):
    small = model_card_scores(kind, "1-5 pieces")["photos"]
    assert f"{small:g} of the {RECORDED[kind]['photos']}" in " ".join(README.split())
