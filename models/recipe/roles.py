"""Build the network that a run trains, and its curriculum."""

from argparse import Namespace
from pathlib import Path

from emendo.model.bases import ALIGNER, REWRITER, TAGGER, WRITER
from emendo.models.recipe.adapters import base_folder, metadata
from emendo.models.recipe.adversarial import LearningDiscriminator, RewardedTagger, trained_discriminator
from emendo.models.recipe.aligner import Aligner, Alignments
from emendo.models.recipe.boost import ReverseTagger, backwards
from emendo.models.recipe.curriculum import Curriculum
from emendo.models.recipe.rewrites import Rewrites
from emendo.models.recipe.sampling import trained_tagger
from emendo.models.recipe.tagger import Tagger, choose_vocabulary
from emendo.models.recipe.writer import Rewriter, Writer, error_rates

ROLES = ("tagger", "writer", "reverse", "discriminator", "aligner", "rewriter")
Model = Tagger | Writer | LearningDiscriminator | Aligner | Rewriter


def build(args: Namespace, earlier: Path | None) -> tuple[Model, Curriculum | Alignments | Rewrites]:
    """`earlier` is the adapter that the run goes on from. Only its vocabulary is read here."""
    if args.role == "aligner":
        return Aligner(base_folder(ALIGNER)), Alignments(args.data, args.seed, args.batch_words)
    if args.role == "rewriter":
        return Rewriter(base_folder(REWRITER)), Rewrites(args.data, args.seed, args.batch_words)
    data = Curriculum(args.data, args.seed, args.batch_words, 0.05 if args.role == "writer" else 0.5, args.pairs)
    if args.role == "writer":
        tagger = trained_tagger(args.against) if args.against else None
        return Writer(base_folder(WRITER), error_rates(data.wi), tagger), data
    base = base_folder(TAGGER)
    if args.role == "discriminator":
        return LearningDiscriminator(base, trained_tagger(args.against)), data
    learners = data.wi + data.fce
    if earlier:
        vocabulary = metadata(earlier)["vocabulary"]
    else:
        vocabulary = choose_vocabulary(list(map(backwards, learners)) if args.role == "reverse" else learners)
    if args.role == "reverse":
        return ReverseTagger(base, vocabulary), data
    if args.against:
        return RewardedTagger(base, vocabulary, trained_discriminator(args.against), args.policy_share), data
    return Tagger(base, vocabulary), data
