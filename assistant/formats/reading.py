"""From passages to sentences, with what only the whole document can tell of each."""

from operator import itemgetter

from emendo.formats.prose import Piece, Prose
from emendo.formats.sentence import Sentence, sentences_of
from emendo.language import is_english
from emendo.progress import Progress, watched
from emendo.spelling.mixing import ordinary_words, rival_spellings
from emendo.words import split_words

_SHORT = 5  # words: too few to tell a language by
_Passage = tuple[tuple[Piece, ...], bool, bool]  # placed from its own start; whether a fragment; whether marked up
_Read = tuple[Sentence, tuple[str, ...]]  # with its ordinary words


def _in_english(sentences: list[Sentence]) -> list[Sentence]:
    """A passage's sentences, less the short ones if all the long ones are in another language."""
    long = [sentence for sentence in sentences if sentence.text.count(" ") >= _SHORT]
    if 0 < len(long) < len(sentences) and not any(is_english(split_words(sentence.text)) for sentence in long):
        return long
    return sentences


class Reader:
    """It remembers the last text's passages, so that after an edit only the changed ones are cut up again."""

    def __init__(self) -> None:
        self._last: dict[_Passage, list[_Read]] = {}

    def sentences(self, prose: Prose, marked_up: bool, progress: Progress) -> list[Sentence]:
        source, last, known = prose.source, self._last, {}
        found: list[tuple[int, _Read]] = []
        for passage in prose:
            origin = passage.pieces[0].start
            progress("Reading", origin, len(source))
            pieces = (Piece(text or source[a:b], a - origin, b - origin, kind) for text, a, b, kind in passage.pieces)
            key = tuple(pieces), passage.fragment, marked_up
            known[key] = last[key] = read = last.get(key) or [
                (each, ordinary_words(each.text)) for each in _in_english(list(sentences_of(*key)))
            ]
            found += [(origin + each[0].start, each) for each in read]
        self._last = known
        progress("Reading", len(source), len(source))
        found.sort(key=itemgetter(0))
        rivals = rival_spellings([words for _, (_, words) in found], progress)
        return [
            Sentence(each.text, start, each._pieces, each._fragment, marked_up, mixed)
            for (start, (each, _)), mixed in watched(zip(found, rivals, strict=True), progress, "Reading", 1, 1)
        ]
