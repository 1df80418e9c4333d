import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.correction.guards import Guard
from emendo.words import Edit, narrowed, split_words, texts


def allowed(old, new):
    words = split_words(old)
    return Guard(words).allows(narrowed(texts(words), texts(split_words(new))))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I like the color.", "I like the colour."),
        ("They organise it.", "They organize it."),
        ("I met Hellen there.", "I met Helen there."),
        ("I met Mark there.", "I met him there."),
        ("I met Wojtek there.", "I met there."),
        ("Wojtek came.", "Wotan came."),
        ("We use the GPU.", "We use the CPU."),
        ("I use an iPad.", "I use an IPad."),
        ("He has leukocytosis.", "He has leukocytes."),
        ("I have 3 cats.", "I have three cats."),
        ("I have two cats.", "I have three cats."),
        ("I have one cat.", "I have a cat."),
        ("It is my second cat.", "It is my first cat."),
        ("It is now here.", "It is nowhere."),
        ("It is 3 000 km.", "It is 3, 000 km."),
        ("I do like it.", "I don't like it."),
        ("Open my/teh/file now.", "Open my/the/file now."),
        ("Open notes.txt now.", "Open notes. Txt now."),
        ('He said "go.', 'He said "go".'),
        ("I can go.", "I can can go."),
        ("I am hapy.", "I am happpy."),
        ("My summer holiday", "My summer holiday."),
        ("You shall pay.", "You will pay."),
        ("You can pay.", "You must pay."),
        ("Bring tea or milk.", "Bring tea and milk."),
        ("Bring tea and milk.", "Bring tea or milk."),
        ('He said "muchas gracias amigos" to me.', 'He said "muchas graces amigos" to me.'),
    ],
)
def test_never_suggested(old, new):
    assert not allowed(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I waited four you.", "I waited four years."),
        ("I filed the cup.", "I filled the cup."),
        ("I speak Engish well.", "I speak English well."),
        ("I live in london.", "I live in London."),
        ("I like the Music.", "I like the music."),
        ("This is Annas book.", "This is Anna's book."),
        ("He don't go.", "He doesn't go."),
        ("He dont go.", "He doesn't go."),
        ("I have two hundreds cats.", "I have two hundred cats."),
        ("I saw some one there.", "I saw someone there."),
        ("First, we left.", "Firstly, we left."),
        ("It is definetely so.", "It is definitely so."),
        ("Finaly we left.", "Finally we left."),
        ("I saw the the cat.", "I saw the cat."),
        ("It maybe true.", "It may be true."),
        ("You musst pay.", "You must pay."),
        ("In 2010 we left.", "In 2010, we left."),
    ],
)
def test_allowed(old, new):
    assert allowed(old, new)


WORDS = st.lists(st.sampled_from("the Wojtek I A GPU teh don't ' , . - 3 🙂 é leukocytosis".split()), max_size=4)


@given(WORDS, WORDS, WORDS, WORDS)
def test_no_edit_may_drop_a_name_or_a_figure(before, old, new, after):
    if before or old or after:
        edit = Edit(len(before), len(before) + len(old), tuple(new))
        if Guard(split_words(" ".join(before + old + after))).allows(edit):
            assert {"Wojtek", "GPU", "3"} & set(old) <= set(new)
