from hypothesis import given
from hypothesis import strategies as st

from emendo.ui.ledger import Ledger, widened


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=4))
def test_a_sentence_stays_done_only_if_no_edit_touched_it(edits):
    text, dirt = "aaaa bbbb cccc dddd eeee ffff", None
    ledger = Ledger(done={(i, i + 4): ord(text[i]) for i in range(0, len(text), 5)})
    for position, removed, added in edits:
        position = min(position, len(text))
        removed = min(removed, len(text) - position)
        text = text[:position] + "?" * added + text[position + removed :]
        dirt = widened(dirt, position, removed, added)
    carried = ledger.carried_over(dirt, {(i, i + 4): ord(text[i]) for i in range(len(text))})
    assert all(text[start:end] == chr(value) * 4 for (start, end), value in carried.done.items())
    assert len(carried.done) == sum(end < dirt.start or start > dirt.end for start, end in ledger.done)
