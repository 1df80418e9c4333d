"""Train a network. The same command again resumes from the run's last checkpoint."""

import argparse
import json
import multiprocessing
import os
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors.torch import load_file

from emendo.models.recipe.adapters import save_adapter
from emendo.models.recipe.curriculum import Stage
from emendo.models.recipe.int8 import quantize_frozen
from emendo.models.recipe.roles import ROLES, build

WARM_UP = 40
_COUNTS = ("steps", "final_steps", "sentences", "seconds")


def learning_rate(step: int, steps: int, peak: float) -> float:
    """Up over the first steps, flat, then down to zero over the last 60%."""
    return peak * min((step + 1) / WARM_UP, 1.0, (steps - step) / (0.6 * steps))


class Run:
    """The weights and the counts lie in shared memory, so that forked workers can all take steps, without waiting."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._checkpoint = args, args.run / f"{args.role}.pt"
        resumed = self._checkpoint.exists()
        earlier = self._checkpoint.with_suffix(".safetensors") if resumed else args.start_from
        self._model, self._data = build(args, earlier)
        self._model.to(args.device)
        if args.dropout:
            self._model.network.train()
        if args.int8:
            quantize_frozen(self._model)
        self._parameters = [parameter for parameter in self._model.parameters() if parameter.requires_grad]
        self._optimizer = torch.optim.AdamW(self._parameters, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        self._counts = multiprocessing.Array("d", len(_COUNTS))
        if resumed:
            state = torch.load(self._checkpoint)
            self._model.load_weights(state["weights"])
            self._optimizer.load_state_dict(state["optimizer"])
            self._counts[:] = [state["done"][name] for name in _COUNTS]
        elif earlier:
            self._model.load_weights(load_file(earlier))

    @property
    def _done(self) -> dict[str, int]:
        return dict(zip(_COUNTS, map(round, self._counts[:]), strict=True))

    def _count(self, **more: float) -> None:
        with self._counts.get_lock():
            for name, amount in more.items():
                self._counts[_COUNTS.index(name)] += amount

    def _claim(self) -> tuple[int, Stage, int] | None:
        """The next step, its stage, and its batch's number in that stage."""
        with self._counts.get_lock():
            args, step, finals = self._args, self._done["steps"], self._done["final_steps"]
            if step >= args.steps:
                return None
            final = step >= max(args.steps * (1 - args.final_share), args.synthetic_steps)
            self._count(steps=1, final_steps=final)
        if step < args.synthetic_steps:
            return step, Stage.SYNTHETIC, step
        return (step, Stage.FINAL, finals) if final else (step, Stage.LEARNERS, step - finals - args.synthetic_steps)

    def _steps(self) -> Iterator[dict[str, float]]:
        for step, stage, number in iter(self._claim, None):
            began = time.process_time()
            batch = self._data.batch(number, stage)
            random.seed(f"{self._args.seed} {step}")
            torch.manual_seed(random.getrandbits(32))
            self._optimizer.param_groups[0]["lr"] = learning_rate(step, self._args.steps, self._args.learning_rate)
            losses = self._model(batch)
            torch.stack(list(losses.values())).sum().backward()
            torch.nn.utils.clip_grad_norm_(self._parameters, 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            self._count(sentences=len(batch), seconds=time.process_time() - began)
            yield {name: loss.item() for name, loss in losses.items()}

    def _help(self, leader: int) -> None:
        os.nice(19)
        for _ in self._steps():
            if os.getppid() != leader:
                return

    def save(self) -> None:
        """Write the adapter as it is shipped, and the full state for resuming. Neither is ever half written."""
        weights = {name: tensor.detach().cpu().clone() for name, tensor in self._model.weights().items()}
        notes = {"trained": self._done, "vocabulary": getattr(self._model, "vocabulary", {})}
        save_adapter(self._checkpoint.with_suffix(".safetensors"), weights, notes)
        part = self._checkpoint.with_suffix(".part")
        torch.save({"weights": weights, "optimizer": self._optimizer.state_dict(), "done": self._done}, part)
        part.replace(self._checkpoint)

    def train(self) -> None:
        helpers = []
        for _ in range(self._args.workers - 1):
            for parameter in self._parameters:
                parameter.share_memory_()
            helpers.append(multiprocessing.get_context("fork").Process(target=self._help, args=[os.getpid()]))
            helpers[-1].daemon = True
            helpers[-1].start()
        recent: dict[str, list[float]] = defaultdict(list)
        for taken, losses in enumerate(self._steps(), 1):
            for name, loss in losses.items():
                recent[name].append(loss)
            if taken % self._args.save_every == 0:
                self.save()
                print(json.dumps(self._done | {k: round(sum(x) / len(x), 4) for k, x in recent.items()}), flush=True)
                recent.clear()
        for helper in helpers:
            helper.join()
        self.save()
        print(json.dumps(self._done), flush=True)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=ROLES)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="where checkpoints and the adapter go")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--synthetic-steps", type=int, default=0, help="so many, first, on machine-made errors alone")
    parser.add_argument("--final-share", type=float, default=0.5, help="the share of steps, last, without FCE")
    parser.add_argument("--start-from", type=Path, help="an adapter to train further")
    parser.add_argument("--pairs", type=Path, action="append", default=[], help="a file that `boost` wrote")
    parser.add_argument("--against", type=Path, help="a tagger's adapter; for a tagger, a discriminator's")
    parser.add_argument("--policy-share", type=float, default=0.4, help="of a tagger's steps --against a discriminator")
    parser.add_argument("--dropout", action="store_true", help="the base's own; a tagger also has some pieces hidden")
    parser.add_argument("--batch-words", type=int, default=260)
    parser.add_argument("--learning-rate", type=float, default=4e-4)
    parser.add_argument("--save-every", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1, help="processes; all but the first take only spare time")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--int8", action="store_true", help="run the frozen layers in int8: faster on an x86 CPU")
    args = parser.parse_args(argv)
    if args.role == "discriminator" and not args.against:
        parser.error("a discriminator needs --against, a tagger's adapter")
    if args.against and args.role in ("reverse", "aligner", "rewriter"):
        parser.error("--against is for a tagger, a writer or a discriminator")
    can_fork = "fork" in multiprocessing.get_all_start_methods() and args.device == "cpu" and args.threads == 1
    if args.workers > 1 and not can_fork:
        parser.error("--workers needs the CPU, one thread each, and a system that can fork")
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    args.run.mkdir(parents=True, exist_ok=True)
    Run(args).train()


if __name__ == "__main__":
    main()
