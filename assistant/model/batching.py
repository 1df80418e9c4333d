"""Run a network on inputs of like length together, so that little work goes to padding."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


class Threads(NamedTuple):
    batches: int  # that run at once, on the same weights
    each: int


def by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """The inputs' numbers in batches. A padded batch holds at most `budget` tokens, or one input."""
    batches: list[list[int]] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[i] > budget:
            batches.append([])
        batches[-1].append(i)
    return batches


def in_batches(
    run: Callable[[list[In]], list[Out]], inputs: Sequence[In], lengths: Sequence[int], budget: int
) -> list[Out]:
    """`run`'s result for each input, in order."""
    results: dict[int, Out] = {}
    for batch in by_length(lengths, budget):
        results.update(zip(batch, run([inputs[i] for i in batch]), strict=True))
    return [results[i] for i in range(len(inputs))]
