"""Playing from the book: the box names each scene, asks, and says where to look."""

import pytest

from eerie_box.games.english_eerie import GAME, book
from eerie_box.games.playing_cards import card_name
from eerie_box.store.reading import journal_of
from tests.support.journals import exported
from tests.support.pure_game import Pure
from tests.support.tales import PLAIN, USUAL, begin_own

BOOK = "begin english-eerie book resolve=3"


@pytest.mark.parametrize(
    ("deck", "edition", "company"),
    [("The box", "First", "Alone"), ("Real cards", "Second", "3 round")],
)
def test_a_whole_tale_is_played_from_the_buttons(evening, deck, edition, company):
    answers = ("English Eerie", "Play from the book", "5 Resolve", edition, deck, company)
    heard = [evening.choose("d10", *answers).says]
    while awaiting := evening.state["awaiting"]:
        if awaiting == "card" and deck == "Real cards":
            ladies = [card for card in ("QH", "QC", "QD") if card not in evening.state["cards"]]
            card = ladies[0] if len(evening.state["cards"]) in (1, 3) else None
            reply = evening.choose("hold-d10", card_name(card).capitalize() if card else "")
        else:
            reply = evening.press("d10" if awaiting in ("card", "roll") else "resolve")
        heard.append(reply.says)

    view, journal = evening.view, journal_of(evening.store, None)
    kept = exported(journal, "md").decode() + exported(journal, "json").decode()
    assert len({scene.question for scene in view.scenes} - {""}) == len(view.scenes) == 21
    for scene in view.scenes:
        direction = view.directions[scene.key]
        assert any(direction in said for said in heard)
        assert not scene.prose
        assert direction not in kept


def test_the_cast_is_left_to_the_book(evening):
    assert evening.play(BOOK, "cast").says == "The box knows nobody in this tale."


def test_each_card_names_where_to_look(evening):
    evening.play(BOOK)
    for lines, where in [
        (["card 4H"], "character"),
        (["card 4S"], "clues"),
        (["card 4C"], "character obstacles"),
        (["roll 9", "card 4D"], "environmental obstacles"),
        (["roll 9", "card QS"], "first tension event"),
        (["pay resolve", "card QH"], "second tension event"),
        (["pay resolve", "card QC", "confirm"], "third tension event"),
        (["pay resolve"], "conclusion for one who ends with Spirit left"),
    ]:
        said = evening.play(*lines).says
        scene = evening.view.scenes[-1]
        assert where in evening.view.directions[scene.key]
        told = f"{evening.view.directions[scene.key]} {scene.question}"
        assert told in said
        assert told in evening.play("again").says


def test_the_books_prompt_may_be_typed_and_is_then_kept(evening):
    evening.play(BOOK, "card 5S")
    assert "no prompts for this card" in evening.refused("prompt")
    assert "no prompts for this card" in evening.refused("prompt 1")
    assert "clues" not in evening.play('prompt own="A torn glove"').says
    assert "5S" not in evening.view.directions
    evening.play("card QH", "undo", "card QH")
    evening.restart()
    assert "A torn glove" in evening.journal()
    assert "A torn glove. One Grey Lady has come. Pay" in evening.play("story").says
    assert [panel.title for panel in evening.view.panels] == ["Clues so far", "How to play"]


def test_with_no_spirit_the_other_conclusion_is_named():
    tale = Pure.begin("english-eerie", "book spirit=3")
    while awaiting := tale.summary["awaiting"]:
        tale = tale.after("pay spirit" if awaiting == "price" else USUAL[awaiting])
    assert "with no Spirit" in tale.view.directions["ending"]


def test_a_scenario_of_the_players_own_called_book_wins(evening):
    own = {"Book.toml": PLAIN["plain.toml"]}
    assert Pure.begin("english-eerie", "book resolve=3", own=own).view.title == "The Ninth Bell"
    assert [choice.value for choice in GAME.setup(own)[0].choices].count("book") == 1
    assert "book.toml" in evening.refused(begin_own(evening, "title =", name="book"))


def test_the_die_never_chooses_the_book():
    tales = (Pure.begin("english-eerie", "random resolve=3", seed) for seed in range(100))
    assert book.SCENARIO not in {tale.state.scenario for tale in tales}


def test_a_prompt_copied_with_no_full_stop_does_not_run_into_its_question(evening):
    evening.play("begin english-eerie book resolve=3 spirit=7", "card 5S", 'prompt own="A key"')
    assert f"A key. {evening.view.scenes[-1].question}" in evening.play("again").says
