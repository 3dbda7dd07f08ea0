"""Signal handlers that last for one block."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

_Handler = Callable[[int, FrameType | None], object] | signal.Handlers


@contextmanager
def handling(handler: _Handler, *numbers: signal.Signals) -> Iterator[None]:
    """Handle these signals inside the block. One that is ignored, as under nohup, stays so."""
    before = {}
    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            before[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


def undisturbed() -> AbstractContextManager[None]:
    """Ignore signals inside the block, so that a second Ctrl-C cannot cut a rollback short."""
    return handling(signal.SIG_IGN, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP)
