"""House rules: what can be chosen, and what each choice means."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Option:
    """One house rule, with its words.

    `meanings` gives each value a line for a small screen, the default first. `short` renames the
    values that are too long for one. An option that is `judged` bears on a verdict or on the
    ladder, even with no game in progress.
    """

    key: str
    label: str
    meanings: Mapping[str, str]
    judged: bool = False
    short: Mapping[str, str] = field(default_factory=dict)

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(self.meanings)

    @property
    def default(self) -> str:
        return self.values[0]

    def words(self, value: str) -> str:
        """As in: Decks: 2."""
        return f"{self.label}: {self.short.get(value, value)}"


def starting(noun: str, usual: str) -> Option:
    """The option for how many pieces each player starts with."""
    return Option("start", noun, {"usual": usual} | dict.fromkeys("123456789", "each, to start"))


CHALLENGER = Option(
    "challenger", "Caller", {"next": "only the next player", "anyone": "anyone may call LIAR"}
)
# Every game has these.
PLAY = Option("play", "Claims", {"keyed": "key in every claim", "spoken": "key in only a LIAR"})
TIMER = Option(
    "timer",
    "Timer",
    {"off": "take your time"} | {n: f"a nudge at {n} s" for n in ("20", "40", "90")},
)
