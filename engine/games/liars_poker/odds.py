"""The exact chance that unseen cards complete a hand, by counting deals."""

from collections import Counter
from functools import lru_cache
from math import comb


@lru_cache(maxsize=50_000)
def chance_to_complete(
    needs: tuple[tuple[int, int], ...],
    *,
    exact: bool,
    wilds: tuple[int, int],
    draw: int,
    stock: int,
) -> float:
    """Each need is (cards still wanted, such cards in the stock); `wilds` is (held, in stock)."""
    ways = Counter({(0, 0): 1})  # By cards drawn, and by gaps left for wild cards to fill.
    for wanted, available in needs:
        before, ways = ways, Counter()
        for taken in range((min(wanted, available) if exact else available) + 1):
            choices = comb(available, taken)
            for (drawn, gaps), count in before.items():
                if drawn + taken <= draw:
                    ways[drawn + taken, gaps + max(0, wanted - taken)] += count * choices
    held, in_stock = wilds
    others = stock - in_stock - sum(available for _, available in needs)
    completing = sum(
        count * comb(in_stock, taken) * comb(others, draw - drawn - taken)
        for (drawn, gaps), count in ways.items()
        for taken in range(max(0, gaps - held), min(in_stock, draw - drawn) + 1)
    )
    return completing / comb(stock, draw)
