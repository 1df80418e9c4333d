from emendo.correction.choice import choose
from emendo.correction.proposals import whole_edits
from emendo.words import Edit

QUESTION = "Where I can sit ?".split()
INSERT, DELETE, SWAP = Edit(1, 1, ("can",)), Edit(2, 3, ()), Edit(1, 3, ("can", "I"))


def chosen(words, judged):
    return [choice.edit for choice in choose(words, judged, lambda _: 0.5)]


def test_two_halves_of_a_move_are_one_suggestion():
    [choice] = choose(QUESTION, {INSERT: 0.9, DELETE: 0.7}, lambda _: 0.5)
    assert (choice.edit, choice.confidence) == (SWAP, 0.7)


def test_half_a_move_is_never_suggested():
    assert chosen(QUESTION, {INSERT: 0.9}) == []
    assert chosen(QUESTION, {INSERT: 0.3, DELETE: 0.9}) == []
    assert chosen(QUESTION, {SWAP: 0.3, DELETE: 0.6}) == []


def test_the_surer_of_two_clashing_edits_wins_and_the_other_is_offered():
    best, second = Edit(3, 4, ("eat",)), Edit(3, 4, ("sat",))
    [choice] = choose(QUESTION, {second: 0.55, best: 0.6}, lambda _: 0.5)
    assert (choice.edit, choice.others) == (best, (second,))


def test_a_period_and_its_capital_are_one_suggestion():
    judged = {Edit(2, 3, (".",)): 0.8, Edit(3, 4, ("He",)): 0.8}
    assert chosen("I ran , he sat".split(), judged) == [Edit(2, 4, (".", "He"))]


def test_the_writers_span_is_cut_only_where_no_word_moves():
    assert list(whole_edits(["I", "can"], ["can", "I"], 1)) == [SWAP]
    edits = list(whole_edits(["go", "to", "park"], ["goes", "to", "the", "park"], 1))
    assert edits == [Edit(1, 2, ("goes",)), Edit(3, 3, ("the",))]


def test_only_one_of_a_doubled_word_goes():
    assert chosen("to the the shop".split(), {Edit(1, 2, ()): 0.6, Edit(2, 3, ()): 0.9}) == [Edit(2, 3, ())]
