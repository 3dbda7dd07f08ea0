"""The one thread that the referee runs on. Other threads only put jobs on its queue."""

import queue
from collections.abc import Callable

Job = Callable[[], object]

_BUSY_TICK_SECONDS = 0.05
_IDLE_TICK_SECONDS = 0.5
# Longer than any hold, notice or bot's pause.
_BUSY_SECONDS = 8.0
# For sys.setswitchinterval. At Python's usual 5 ms, each block on the bus waits for the reader.
SWITCH_SECONDS = 0.0003


class MainLoop:
    """A queue of jobs, and how long it is safe to wait for the next."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._busy_at = clock()

    def post(self, job: Job) -> None:
        """Have the loop's thread do a job. Any thread may call this."""
        self._jobs.put(job)

    def wake(self) -> None:
        """Have the loop take a step now. Any thread may call this."""
        self.post(lambda: None)

    def keep_busy(self) -> None:
        """Tick quickly for a while, as something has just happened."""
        self._busy_at = self._clock()

    @property
    def patience(self) -> float:
        """How many seconds the next step may wait for a job."""
        is_busy = self._clock() - self._busy_at < _BUSY_SECONDS
        return _BUSY_TICK_SECONDS if is_busy else _IDLE_TICK_SECONDS

    @property
    def has_jobs(self) -> bool:
        return not self._jobs.empty()

    def do_jobs(self, patience: float) -> None:
        """Do the jobs that have arrived, waiting up to `patience` seconds for the first."""
        try:
            jobs = [self._jobs.get(timeout=patience)]
        except queue.Empty:
            return
        self.keep_busy()
        jobs += [self._jobs.get() for _ in range(self._jobs.qsize())]
        for job in jobs:
            job()
