import json

import pytest

from emendo.explanations import explain
from emendo.resources import tag_notes


def test_every_tag_of_the_model_is_explained(models):
    [labels] = models.glob("tagger-*/labels.json")
    assert set(json.loads(labels.read_bytes())["tags"]) == set(tag_notes())


@pytest.mark.parametrize(
    ("tag", "old", "new", "start"),
    [
        ("PUNCT", "", ",", "Add a comma. Punctuation here"),
        ("DET", "the ", "", "Remove “the”. Most names"),
        ("DET", "a", "an", "Write “an” instead of “a”. Use “an” before a vowel"),
        ("ORTH", "i", "I", "Write “I” instead of “i”. A capital letter"),
        ("WO", "she\ncan", "can\nshe", "Write “can she” instead of “she can”."),
    ],
)
def test_the_message_fits_the_edit(tag, old, new, start):
    assert explain(tag, old, new).startswith(start)
