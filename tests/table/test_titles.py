"""A tale's own title and author."""

import pytest

from eerie_box.games import GAMES
from eerie_box.store.reading import read_journal
from eerie_box.store.search import search
from tests.support.evening import BEAST

ODD = """O'Neill's "<b>tale</b>"; title=$HOME 蝋燭?"""


@pytest.mark.parametrize("game", GAMES)
def test_any_game_begins_with_them_and_asks_for_them_once(evening, game):
    begin = BEAST if game == "english-eerie" else f"begin {game}"
    original = evening.play(begin) and evening.view.title
    says = evening.play(f"{begin} title='Why?' author='Ann  Lee'").says
    journal = read_journal(evening.data, 2)
    assert (journal.title, journal.author, journal.original_title) == ("Why?", "Ann Lee", original)
    assert original not in says
    assert "Why?." not in says + evening.view.recap
    assert original not in evening.view.recap
    keys = [question.key for question in evening.table.setup_questions(game)]
    assert (keys.count("title"), keys.count("author")) == (1, 1)


def test_a_title_is_as_typed_everywhere_through_moves_undo_and_a_restart(evening):
    evening.play(BEAST, "write Rain.", "card 4H", f"title {ODD}", "author Ann", "undo", "card 5H")
    assert evening.view.title == ODD
    evening.restart()
    assert evening.play("state").says.startswith(ODD)
    assert evening.play("shelve").says.startswith(f"{ODD} is on the shelf.")
    assert f"go on with {ODD}" in evening.table.screen().asks
    (match,) = search(evening.store, "rain").matches
    assert (match.title, match.scene_title, evening.store.tale(1).author) == (
        ODD,
        "Prologue",
        "Ann",
    )


def test_a_title_does_not_hide_which_scenario_the_die_chose(evening):
    says = evening.play("begin english-eerie random resolve=3 spirit=7 title=Mine").says
    assert f". {read_journal(evening.data, 1).original_title}. Content notes" in says
    assert evening.play("state").says.startswith("Mine. ")


def test_a_retitled_tale_is_still_an_earlier_one_of_its_scenario(evening):
    evening.play(f"{BEAST} title=Mine", "card 4H", "title Other", "card 5H")
    assert len(list(evening.store.earlier("english-eerie", "The Beast on the Moor"))) == 1


def test_the_page_names_a_shelved_tale_and_a_blank_takes_a_name_away(evening):
    evening.play(f"{BEAST} title=Mine author=Ann", BEAST)
    evening.play(f"name-tale {evening.store.tale(1).identity} author=Bo")
    assert [(t.title, t.author) for t in evening.store.tales()] == [
        ("The Beast on the Moor", ""),
        ("The Beast on the Moor", "Bo"),
    ]


def test_what_is_refused_changes_nothing(evening):
    assert "No tale is open" in evening.refused("title Mine")
    assert "at most 200 characters" in evening.refused(f"{BEAST} author={'a' * 201}")
    assert not evening.store.tales()
    evening.play(BEAST, f"title {'a' * 200}")
    assert "at most 200 characters" in evening.refused(f"title {'b' * 201}")
    assert evening.refused("title   ") == evening.refused("title") == "Say: title TEXT"
    assert "not on this box" in evening.refused("name-tale 1 title=Mine")
    assert evening.view.title == "a" * 200
