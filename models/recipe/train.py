"""Train the tagger or the writer. The same command again resumes from the run's last checkpoint."""

import argparse
import json
import random
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from emendo.model.bases import TAGGER, WRITER, Base
from emendo.models.recipe.curriculum import Curriculum
from emendo.models.recipe.int8 import quantize_frozen
from emendo.models.recipe.tagger import Tagger, choose_vocabulary
from emendo.models.recipe.writer import Writer, error_rates

WARM_UP = 40


def base_folder(base: Base) -> Path:
    return Path(snapshot_download(base.repository, revision=base.revision, allow_patterns=list(base.files)))


def learning_rate(step: int, steps: int, peak: float) -> float:
    """Up over the first steps, flat, then down to zero over the last 60%."""
    return peak * min((step + 1) / WARM_UP, 1.0, (steps - step) / (0.6 * steps))


def metadata(adapter: Path) -> dict[str, Any]:
    with safe_open(adapter, "np") as file:
        return {key: json.loads(value) for key, value in file.metadata().items()}


def _save(run: Path, role: str, model: Tagger | Writer, optimizer: torch.optim.Optimizer, done: dict[str, int]) -> None:
    """Write the adapter as it is shipped, and the full state for resuming. Neither is ever half written."""
    weights = {name: tensor.detach().cpu() for name, tensor in model.weights().items()}
    notes = {"trained": done, "vocabulary": getattr(model, "vocabulary", {})}
    half = {name: tensor.half().contiguous() for name, tensor in weights.items()}
    save_file(half, run / f"{role}.part", {key: json.dumps(value) for key, value in notes.items()})
    (run / f"{role}.part").replace(run / f"{role}.safetensors")
    torch.save({"weights": weights, "optimizer": optimizer.state_dict(), "done": done}, run / f"{role}.part")
    (run / f"{role}.part").replace(run / f"{role}.pt")


def train(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    args.run.mkdir(parents=True, exist_ok=True)
    checkpoint = args.run / f"{args.role}.pt"
    earlier = checkpoint.with_suffix(".safetensors") if checkpoint.exists() else args.start_from
    model: Tagger | Writer
    if args.role == "tagger":
        data = Curriculum(args.data, args.seed, args.batch_words, clean_share=0.5)
        vocabulary = metadata(earlier)["vocabulary"] if earlier else choose_vocabulary(data.wi + data.fce)
        model = Tagger(base_folder(TAGGER), vocabulary)
    else:
        data = Curriculum(args.data, args.seed, args.batch_words, clean_share=0.05)
        model = Writer(base_folder(WRITER), error_rates(data.wi))
    model.to(args.device)
    if args.int8:
        quantize_frozen(model)
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    done = {"steps": 0, "final_steps": 0, "sentences": 0, "seconds": 0}
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_weights(state["weights"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    elif earlier:
        model.load_weights(load_file(earlier))

    began = time.monotonic() - done["seconds"]
    recent: dict[str, list[float]] = defaultdict(list)
    for step in range(done["steps"], args.steps):
        final = step >= args.steps * (1 - args.final_share)
        batch = data.batch(done["final_steps"] if final else step - done["final_steps"], final)
        random.seed(f"{args.seed} {step}")
        optimizer.param_groups[0]["lr"] = learning_rate(step, args.steps, args.learning_rate)
        losses = model(batch)
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()

        done["steps"] += 1
        done["final_steps"] += final
        done["sentences"] += len(batch)
        done["seconds"] = round(time.monotonic() - began)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if done["steps"] % args.save_every == 0 or done["steps"] == args.steps:
            _save(args.run, args.role, model, optimizer, done)
            print(json.dumps(done | {name: round(sum(x) / len(x), 4) for name, x in recent.items()}), flush=True)
            recent.clear()


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=("tagger", "writer"))
    parser.add_argument("data", type=Path, help="the folder with wi/, fce/, prose/ and spelling/")
    parser.add_argument("run", type=Path, help="where checkpoints and the adapter go")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--final-share", type=float, default=0.5, help="the share of steps, last, without FCE")
    parser.add_argument("--start-from", type=Path, help="an adapter to train further")
    parser.add_argument("--batch-words", type=int, default=260)
    parser.add_argument("--learning-rate", type=float, default=4e-4)
    parser.add_argument("--save-every", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--int8", action="store_true", help="run the frozen layers in int8: faster on an x86 CPU")
    train(parser.parse_args(argv))


if __name__ == "__main__":
    main()
