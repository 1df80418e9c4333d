"""Average two checkpoints of one run. A long run learns its sentences by heart, and this undoes some of that."""

import argparse
from pathlib import Path

from safetensors.torch import load_file

from emendo.models.recipe.adapters import metadata, save_adapter


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("later", type=Path, help="an adapter that was trained on from the earlier one")
    parser.add_argument("output", type=Path)
    parser.add_argument("--share", type=float, default=0.5, help="the later one's")
    args = parser.parse_args(argv)
    earlier, later, notes = load_file(args.earlier), load_file(args.later), metadata(args.later)
    if earlier.keys() != later.keys() or metadata(args.earlier)["vocabulary"] != notes["vocabulary"]:
        parser.error("the two adapters are not of one network with one vocabulary")
    mean = {name: earlier[name].float().lerp(tensor.float(), args.share) for name, tensor in later.items()}
    save_adapter(args.output, mean, notes)


if __name__ == "__main__":
    main()
