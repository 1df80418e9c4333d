"""Put keystrokes before checking. Linux gives each thread a priority, which the threads that it starts inherit."""

import os
import sys
from contextlib import suppress


def give_way(niceness: int = 0) -> None:
    """Keep this thread from taking the window's core whenever it wakes, which would cost a keystroke a whole tick.

    A thread that holds the interpreter for long must not be made nice as well: the window would wait behind it.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(niceness)
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
