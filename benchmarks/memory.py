"""Open a document in the real window, and report time and peak memory until it is checked, then CPU use at rest.

Run it with several sizes to see how they grow. Peak memory is read with `resource`, which Windows lacks.
"""

import argparse
import json
import time
from pathlib import Path

from keystrokes import first_words, open_window, wait, wait_until
from speed import peak_megabytes

_REST = 20  # seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a text with enough words")
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--light", action="store_true")
    args = parser.parse_args()
    document, window = first_words(args.file, args.words), open_window(args.light)
    began = time.perf_counter()
    window.files.show(document)
    wait_until(lambda: window.engine.checking.settled)
    report = {"words": len(document.text.split()), "seconds": round(time.perf_counter() - began)}
    wait(3000)
    used = time.process_time()
    wait(1000 * _REST)
    resting = round(100 * (time.process_time() - used) / _REST, 2)
    print(json.dumps(report | {"peak_mb": peak_megabytes(), "cpu_at_rest_percent": resting}))
    window.close()


if __name__ == "__main__":
    main()
