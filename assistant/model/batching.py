"""Run a network on inputs of like length together, so that little work goes to padding."""

from collections.abc import Callable, Sequence
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


def in_batches(
    run: Callable[[list[In]], list[Out]], inputs: Sequence[In], lengths: Sequence[int], budget: int
) -> list[Out]:
    """`run`'s result for each input, in order. A padded batch holds at most `budget` tokens, or one input."""
    batches: list[list[int]] = []
    for i in sorted(range(len(inputs)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[i] > budget:
            batches.append([])
        batches[-1].append(i)
    results: dict[int, Out] = {}
    for batch in batches:
        results.update(zip(batch, run([inputs[i] for i in batch]), strict=True))
    return [results[i] for i in range(len(inputs))]
