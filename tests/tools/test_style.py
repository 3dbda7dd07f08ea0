import pytest

from tools.style import complaints


@pytest.mark.parametrize(
    "source",
    ["a, b = 1, 2", "x = 'text' * (a > b)", "x = [item] * bool(a)", "x = 1  # fmt: " + "skip"],
)
def test_crammed_code_is_named_by_its_line(source):
    assert [number for number, _ in complaints(f"pass\n{source}")] == [2]


@pytest.mark.parametrize("source", ["a, b = b, a", "a, b = pair", "x = '-' * width"])
def test_plain_code_passes(source):
    assert list(complaints(source)) == []
