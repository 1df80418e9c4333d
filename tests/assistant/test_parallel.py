import threading
from contextlib import closing
from itertools import count

import pytest

from emendo.parallel import in_parallel, once


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order_and_an_error_comes_in_its_place(workers):
    results = in_parallel(lambda x: 12 // x, [1, 2, 3, 4, 0, 6], workers)
    assert [next(results) for _ in range(4)] == [12, 6, 4, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_workers_run_at_once_and_read_only_a_little_ahead():
    both, items = threading.Barrier(2, timeout=10), count()
    with closing(in_parallel(lambda x: x > 1 or both.wait() >= 0, items, 2)) as results:
        assert next(results)
    assert next(items) == 3


def test_threads_share_one_load():
    load = once(object)
    assert len(set(in_parallel(lambda _: load(), range(20), 4))) == 1
