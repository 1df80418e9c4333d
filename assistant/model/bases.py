"""The pretrained models that our adapters sit on."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, eq=False)
class Base:
    role: str
    repository: str
    revision: str
    files: dict[str, tuple[int, str]]  # name: size, SHA-256
    built_size: int  # on disk, merged and quantized


TAGGER = Base(
    "tagger",
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        "config.json": (481, "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9"),
        "tokenizer.json": (1_355_863, "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"),
        "model.safetensors": (498_818_054, "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81"),
    },
    215_000_000,
)

ALIGNER = replace(TAGGER, role="aligner", built_size=101_000_000)
ALIGNER_LAYERS = 8  # the upper ones tell little of which words match

WRITER = Base(
    "writer",
    "google/flan-t5-base",
    "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    {
        "config.json": (1_404, "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940"),
        "tokenizer.json": (2_424_064, "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a"),
        "model.safetensors": (990_345_061, "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8"),
    },
    255_000_000,
)

REWRITER = replace(WRITER, role="rewriter")
