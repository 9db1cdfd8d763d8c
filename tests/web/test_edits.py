"""Edits that have ids, and the ledger that is kept of them."""

import pytest

from eerie_box import writing
from eerie_box.games.commands import Refusal
from eerie_box.writing import Writing, save_writing
from tests.evening import BEAST


@pytest.fixture
def save(evening):
    tale = evening.play(BEAST).tale

    def save(base, text, edit=None, revision=1, **more):
        sent = Writing("prologue", base, text, edit=edit, revision=revision, **more)
        return save_writing(evening.service.shelf, tale, sent)

    return save


def test_an_edit_is_applied_once_even_across_a_restart(evening, save):
    save("", "The do", "ann")
    save("", "I ran", "bo")
    evening.restart()
    assert save("", "The do", "ann").text == "The do\n\nI ran"
    assert save("", "The door", "ann", 2, caret=8) == ("The door\n\nI ran", 8)


def test_a_revision_that_was_held_up_does_not_undo_a_later_one(save):
    save("", "", "ann", 9)
    assert save("", "A slip", "ann", 6).text == ""


def test_asking_where_an_edit_left_off_changes_nothing(save):
    assert save("", "Forgotten", "ann", 0) == ("", None)


def test_writing_from_a_script_is_merged_too(evening, save):
    save("", "Half a", "ann")
    evening.play("write Aside.")
    assert save("", "Half a line.", "ann", 2).text == "Half a line.\nAside."


def test_identity_is_trusted_before_number(evening, save):
    second = evening.records.tale(evening.play(BEAST).tale)
    save("", "Mine.", "ann", identity=second.identity)
    with pytest.raises(Refusal, match="not on this box"):
        save("", "Lost.", "bo", identity="0" * 32)
    assert evening.records.entries(1) == {}
    assert evening.records.entries(2)["prologue"].text == "Mine."


def test_a_finished_sentence_is_not_repeated_once_its_edit_is_forgotten(save, mocker):
    mocker.patch.object(writing, "EDITS_KEPT", 1)
    save("", "Once.", "ann")
    save("Once.", "Once. More.", "bo")
    assert save("", "Once.", "ann").text == "Once. More."


def test_the_ledger_lets_go_of_what_was_struck_out_long_ago(evening, save, mocker):
    mocker.patch.object(writing, "VERSIONS_KEPT", 2)
    for revision, text in enumerate(["A secret.", "", "X", "XY", "XYZ"], 1):
        save("", text, "ann", revision)
    ledger = evening.records.receipt(f"ledger {evening.records.tale(1).identity} prologue")
    assert "XYZ" in ledger
    assert "secret" not in ledger


def test_with_no_id_a_stale_mend_repeats_nothing(save):
    save("", "Frist. Two. Three.")
    save("Frist. Two. Three.", "Frist. Three.")
    for _ in range(2):
        assert save("Frist. Two. Three.", "First. Two. Three.").text == "First. Three."


@pytest.mark.parametrize("edit", [None, "ann"])
def test_control_characters_are_left_out(save, edit):
    assert save("", "a\0b\x1b[31m\x9b\tc\vd", edit).text == "ab[31m\tc\nd"
