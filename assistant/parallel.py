"""Work in several threads."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, wraps
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


def once(load: Callable[[], Out]) -> Callable[[], Out]:
    """Like `functools.cache`, but a second thread waits for the first one's result instead of loading its own."""
    lock, cached = threading.Lock(), cache(load)

    @wraps(load)
    def loaded() -> Out:
        with lock:
            return cached()

    return loaded


def in_parallel(run: Callable[[In], Out], items: Iterable[In], workers: int) -> Generator[Out, None, None]:
    """`map`, with a few items under way at a time. Closing it waits for those that have begun, and drops the rest."""
    if workers == 1:
        yield from map(run, items)
        return
    pool = ThreadPoolExecutor(workers, "emendo")
    waiting: deque[Future[Out]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(run, item))
            if len(waiting) > workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
