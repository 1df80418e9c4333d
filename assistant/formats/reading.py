"""From passages to sentences, with what only the whole document can tell of each."""

from dataclasses import replace

from emendo.formats.prose import Prose
from emendo.formats.sentence import Sentence, sentences_of
from emendo.language import is_english
from emendo.spelling.mixing import rival_spellings
from emendo.words import split_words

_SHORT = 5  # words: too few to tell a language by


def _in_english(sentences: list[Sentence]) -> list[Sentence]:
    """A passage's sentences, less the short ones if all the long ones are in another language."""
    long = [sentence for sentence in sentences if sentence.text.count(" ") >= _SHORT]
    if 0 < len(long) < len(sentences) and not any(is_english(split_words(sentence.text)) for sentence in long):
        return long
    return sentences


def read_sentences(prose: Prose, marked_up: bool) -> list[Sentence]:
    found = [each for passage in prose for each in _in_english(list(sentences_of(passage, prose.source, marked_up)))]
    found.sort(key=lambda sentence: sentence.start)
    rivals = rival_spellings([sentence.text for sentence in found])
    return [replace(sentence, _rivals=each) if each else sentence for sentence, each in zip(found, rivals, strict=True)]
