"""The aligner's loss in torch, over the paths that `alignment.lattice` describes."""

import torch
from torch.nn import functional

from emendo.alignment.lattice import SPAN, jump_kinds
from emendo.model.aligner import span_shares

_NEVER = -1e9
_STRICT = 100.0  # so that only the cheapest paths count as gold


def log_total(pairs: torch.Tensor, alone: torch.Tensor, jumps: torch.Tensor) -> torch.Tensor:
    """The forward algorithm: the log of the summed weight of all paths. `pairs` and `alone` come in a batch."""
    m = pairs.shape[3]
    moves = jumps[torch.as_tensor(jump_kinds(m), device=jumps.device)]
    # By where the target span ends, not where it starts.
    ends = torch.arange(m + 1, device=jumps.device)[:, None] - torch.arange(1, SPAN + 1, device=jumps.device)
    starts, lengths, barred = ends.clamp_min(0), torch.arange(SPAN, device=jumps.device), (ends < 0) * _NEVER
    totals = functional.pad(pairs.new_zeros(len(pairs), 1), (0, m), value=_NEVER)
    arrivals: list[tuple[torch.Tensor, ...]] = []  # for the spans from each start so far, by their length
    for scores, nothing in zip((pairs[..., starts, lengths] + barred).unbind(1), alone.unbind(1), strict=True):
        entries = (totals[:, :, None] + moves).logsumexp(1)
        arrivals.append((entries[:, None, starts] + scores).logsumexp(-1).unbind(1))
        ways = [spans[a] for a, spans in enumerate(reversed(arrivals[-SPAN:]))]
        totals = torch.stack([totals + nothing[:, None], *ways]).logsumexp(0)
    return totals.logsumexp(1)


def hamming(gold: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """How many links each pair of spans, and each word left alone, adds to or takes from `gold`, a 0/1 matrix."""
    source, target = ((torch.as_tensor(span_shares(size)) > 0).to(gold) for size in gold.shape)
    shared = torch.einsum("ias,st,jbt->iajb", source, gold, target)
    made = source.sum(-1)[:, :, None, None] * target.sum(-1)
    return (source @ gold.sum(1))[:, :, None, None] + made - 2 * shared, gold.sum(1)


def margin_loss(pairs: torch.Tensor, alone: torch.Tensor, jumps: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """Softmax-margin. Short spans cannot spell out every gold alignment, so the nearest paths stand for it."""
    pair_costs, alone_costs = hamming(gold)
    weights = pairs.new_tensor([1, -_STRICT, -_STRICT])
    scaled = pairs.new_tensor([1, 1, 0])  # the third, with no scores, takes the cost of the nearest paths back out
    totals = log_total(
        scaled[:, None, None, None, None] * pairs + weights[:, None, None, None, None] * pair_costs,
        scaled[:, None] * alone + weights[:, None] * alone_costs,
        jumps,
    )
    return totals[0] - totals[1] + _STRICT * (totals[2].detach() / _STRICT).round()
