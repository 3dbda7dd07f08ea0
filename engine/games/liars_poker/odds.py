"""The exact chance that unseen cards complete a hand, by counting deals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod

# Cards still wanted, and such cards in the stock.
Need = tuple[int, int]


@lru_cache(maxsize=50_000)
def chance_to_complete(
    needs: tuple[Need, ...], *, exact: bool, wilds: tuple[int, int], draw: int, stock: int
) -> float:
    """The chance that `draw` more cards meet the needs. `wilds` are those held and in the stock.

    The ways to draw each number of cards are packed into one integer, a digit of `bits` for each,
    so that one multiplication combines two kinds of card.
    """
    held, in_stock = wilds
    bits = stock + 1

    def drawing(available: int, amounts: Iterable[int]) -> int:
        return sum(comb(available, taken) << bits * taken for taken in amounts if taken <= draw)

    by_gaps = Counter({0: 1})
    up_to_draw = (1 << bits * (draw + 1)) - 1
    for wanted, available in needs:
        choices: Counter[int] = Counter()
        for taken in range((min(wanted, available) if exact else available) + 1):
            choices[max(0, wanted - taken)] += drawing(available, [taken])
        before = by_gaps
        by_gaps = Counter()
        for (gaps, ways), (more, further) in product(before.items(), choices.items()):
            if gaps + more <= held + in_stock:
                by_gaps[gaps + more] += ways * further & up_to_draw
    filled = sum(
        ways * drawing(in_stock, range(max(0, gaps - held), in_stock + 1))
        for gaps, ways in by_gaps.items()
    )
    others = stock - in_stock - sum(available for _, available in needs)
    deals = (filled & up_to_draw) * drawing(others, range(others + 1)) & up_to_draw
    return (deals >> bits * draw) / comb(stock, draw)


def _ways_to_fill(gaps: int, wilds: int, draw: int, others: int) -> int:
    enough = range(gaps, min(wilds, draw) + 1)
    return sum(comb(wilds, taken) * comb(others, draw - taken) for taken in enough)


def _placings(first: int, second: int, places: int) -> int:
    return comb(places, first) * comb(places - first, second) if first <= places else 0


def chance_per_hand(needs: Sequence[Need], wilds: int, hands: Sequence[int], stock: int) -> float:
    """The chance that one or two sets are in the pool, while no one hand holds more of either."""
    (first, firsts), (second, seconds) = (*needs, (0, 0))[:2]
    spread = Counter({(0, 0): 1})  # Ways to place so many of each, with no hand too full.
    for size in hands:
        before = spread
        spread = Counter()
        for a, b in product(range(min(first, size) + 1), range(min(second, size) + 1)):
            ways = _placings(a, b, size)
            if not ways:
                continue
            for (earlier_a, earlier_b), count in before.items():
                if earlier_a + a <= firsts and earlier_b + b <= seconds:
                    spread[earlier_a + a, earlier_b + b] += count * ways
    draw = sum(hands)
    others = stock - wilds - firsts - seconds
    completing = 0.0
    for (a, b), count in spread.items():
        gaps = max(0, first - a) + max(0, second - b)
        pools = (
            comb(firsts, a),
            comb(seconds, b),
            _ways_to_fill(gaps, wilds, draw - a - b, others),
        )
        completing += prod(pools) * count / _placings(a, b, draw)
    return completing / comb(stock, draw)
