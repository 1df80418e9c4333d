"""Time Emendo beside a baseline that writes out every whole sentence, and beside any other corrector.

The baseline is the same int8 flan-t5-base, greedy, with the same threads and batches, held to as many tokens as it
reads. Each system runs in a process of its own. Peak memory is read with `resource`, which Windows lacks.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Run = Callable[[list[str]], object]


def emendo(light: bool) -> Run:
    from emendo import Checker

    checker = Checker(light=light, device="cpu")
    return lambda sentences: checker.check("\n\n".join(sentences))


def baseline() -> Run:
    import ctranslate2
    from tokenizers import Tokenizer

    from emendo.install.store import prepare
    from emendo.model.batching import by_length
    from emendo.model.networks import cpu_threads
    from emendo.model.writer import BATCH_PIECES
    from emendo.parallel import in_parallel
    from emendo.progress import silent

    folder = prepare(False, None, silent, silent)["writer"]
    workers, each = cpu_threads()
    network = ctranslate2.Translator(
        str(folder), compute_type="int8_float32", inter_threads=workers, intra_threads=each
    )
    tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))

    def write(sources: list[list[str]]) -> list[object]:
        def is_whole(step: ctranslate2.GenerationStepResult) -> bool:
            return bool(step.step + 1 >= len(sources[step.batch_id]))

        most = max(map(len, sources))
        options = {"beam_size": 1, "min_decoding_length": most, "max_decoding_length": most, "callback": is_whole}
        return list(network.translate_batch(sources, **options))

    def run(sentences: list[str]) -> object:
        sources = [tokenizer.encode(sentence).tokens for sentence in sentences]
        batches = [[sources[i] for i in batch] for batch in by_length(list(map(len, sources)), BATCH_PIECES)]
        return list(in_parallel(write, batches, workers))

    return run


def peer(command: str) -> Run:
    def run(sentences: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "text.txt")
            file.write_text("\n\n".join(sentences), encoding="utf-8")
            subprocess.run([command, file], stdout=subprocess.DEVNULL, check=True)

    return run


def seconds(run: Run, sentences: list[str]) -> float:
    began = time.perf_counter()
    run(sentences)
    return time.perf_counter() - began


def peak_megabytes() -> int:
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10))


def measure(job: dict[str, list[str]], system: str) -> dict[str, float]:
    began = time.perf_counter()
    run = (
        emendo(system == "light")
        if system in ("emendo", "light")
        else baseline()
        if system == "baseline"
        else peer(system)
    )
    run(["She have a beautifull garden."])
    report = {"start_up_s": round(time.perf_counter() - began, 1)}
    for name in ("learner", "clean"):
        report[f"{name}_words_per_s"] = round(sum(len(x.split()) for x in job[name]) / seconds(run, job[name]))
    cuts = statistics.quantiles([1000 * seconds(run, [x]) for x in job["edited"]], n=20, method="inclusive")
    return report | {"delay_median_ms": round(cuts[9]), "delay_p95_ms": round(cuts[18]), "peak_mb": peak_megabytes()}


def sample(file: Path, count: int) -> list[str]:
    """Distinct sentences from all through the file, so that none is answered from a cache."""
    from emendo import Document

    sentences = list(dict.fromkeys(" ".join(each.text.split()) for each in Document.read(file).sentences()))
    return sentences[:: max(len(sentences) // count, 1)][:count]


def main() -> None:
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps({"system": Path(sys.argv[2]).name} | measure(json.load(sys.stdin), sys.argv[2])))
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learner", type=Path, help="a text by learners")
    parser.add_argument("clean", type=Path, help="an edited text")
    parser.add_argument("--peer", action="append", default=[], help="a program that corrects the file it is given")
    parser.add_argument("--sentences", type=int, default=200, help="of each text")
    parser.add_argument("--edits", type=int, default=40, help="learner sentences that are timed one at a time")
    args = parser.parse_args()
    learner = sample(args.learner, args.sentences + args.edits)
    random.Random(1).shuffle(learner)
    job = {
        "edited": learner[: args.edits],
        "learner": learner[args.edits :],
        "clean": sample(args.clean, args.sentences),
    }
    for system in ("emendo", "light", "baseline", *args.peer):
        subprocess.run([sys.executable, __file__, "--measure", system], input=json.dumps(job).encode(), check=True)


if __name__ == "__main__":
    main()
