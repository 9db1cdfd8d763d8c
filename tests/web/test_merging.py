import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eerie_box.merging import Manuscript, merge

MERGES = {
    "both add": ("One.", "One. Ann.", "One. Bo.", "One. Ann.\n\nBo."),
    "a deletion stays": ("One. Two.", "Two.", "One. Two. Three.", "Two. Three."),
    "a late deletion": ("One. Two.", "One. Two. Three.", "Two.", "Two. Three."),
    "two mends": ("Frist. Scond.", "First. Scond.", "Frist. Second.", "First. Second."),
    "two in a sentence": ("Teh red dor.", "The red dor.", "Teh red door.", "The red door."),
    "the same letter": ("A frst go.", "A first go.", "A first go.", "A first go."),
    "the same mend": ("A frist go.", "A first go.", "A first go.", "A first go."),
    "the same sentence": ("One.", "One. Two.", "One. Two.", "One. Two."),
    "two rewrites": (
        "A cat sat. So.",
        "A cow ate. So.",
        "A dog ran. So.",
        "A cow ate. A dog ran. So.",
    ),
    "mended, then deleted": ("One. Tw o.", "One. Tw and o.", "One.", "One. Tw and o."),
    "deleted, then mended": ("One. A dor.", "One.", "One. A door.", "One.\n\nA door."),
    "gone on with": ("one", "one more", "", "one more"),
    "other scripts": ("🕯 夜。", "🕯 夜。 灯。", "🕯🕯 夜。", "🕯🕯 夜。 灯。"),
}
PROSE = st.text("ab .\n", max_size=30)


@pytest.mark.parametrize(("base", "stored", "text", "kept"), MERGES.values(), ids=MERGES)
def test_two_writers_changes_are_both_made(base, stored, text, kept):
    assert merge(stored, base, text) == kept


@pytest.mark.parametrize("ann_is_first", [True, False])
def test_words_typed_on_to_anothers_half_sentence_do_not_cut_it(ann_is_first):
    manuscript = Manuscript()
    seen = manuscript.change([], "The door op")
    changes = [("The door opened.", True), ("The door op I ran.", False)]
    for text, goes_on in changes if ann_is_first else reversed(changes):
        manuscript.change(seen, text, len(text), goes_on)
    assert manuscript.text == "The door opened.\n\nI ran."


@settings(max_examples=200, derandomize=True, deadline=None)
@given(PROSE, PROSE)
def test_a_lone_writers_text_is_kept_to_the_letter(base, text):
    assert merge(base, base, text) == merge(text, base, base) == text


@settings(max_examples=200, derandomize=True, deadline=None)
@given(PROSE, PROSE, st.integers(0, 30))
def test_a_new_word_survives_whatever_another_did(base, stored, place):
    assert merge(stored, base, f"{base[:place]}NEW{base[place:]}").count("NEW") == 1
