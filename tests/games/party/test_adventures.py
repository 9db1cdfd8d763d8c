"""Each game's ready adventure."""

from importlib import import_module
from itertools import pairwise

import pytest

from eerie_box.games.commands import parse, spell
from eerie_box.table.modes import PLAY
from tests.support.evening import PARTY_GAMES
from tests.support.pure_game import Pure

WIN = {
    "zener": ("test Sister Maud think mark=circle stress=none", *["card circle"] * 4),
    "silence": ("test Carol Tranter think against=4", "roll 9"),
    "dreamlands": ("move Miss Thackray spell", "roll 6 6"),
}
LOSE = {
    "zener": ("test Sister Maud think mark=circle stress=none", *["card cross"] * 4),
    "silence": ("test Carol Tranter think against=4", "roll 1"),
    "dreamlands": ("move Miss Thackray spell", "roll 1 1"),
}

pytestmark = pytest.mark.parametrize("game", PARTY_GAMES)


@pytest.fixture
def adventure(game):
    return import_module(f"eerie_box.games.{game}.prose").ADVENTURE


@pytest.fixture
def party(game, adventure):
    picks = (spell("pick", ready.name) for ready in adventure.characters)
    return Pure.begin(game, "adventure=yes").after(*picks, "next")


def prose(tale):
    return " ".join(scene.prose for scene in tale.view.scenes)


def test_the_buttons_alone_begin_it_seat_two_and_play_it_to_its_end(evening, game, adventure):
    evening.play("setup")
    wanted = (game.title(), adventure.title)
    while (menu := evening.table.mode) is not PLAY:
        is_offered = any(choice.label in wanted for choice in menu.questions[0].choices)
        evening.press("resolve" if is_offered and menu.choice.label not in wanted else "d10")
    assert evening.view.title == adventure.title

    first, second = (ready.name for ready in adventure.characters[:2])
    evening.choose("d10", second)
    assert list(evening.choose("d10", first).state["characters"]) == [second, first]
    for part in adventure.parts:
        assert part.task in evening.hold("resolve").says
        evening.restart()
    assert adventure.doomed in evening.hold("resolve").says


@pytest.mark.parametrize(
    ("tests", "way", "ending"), [(WIN, "well", "survived"), (LOSE, "badly", "doomed")]
)
def test_each_part_turns_on_its_tests(party, game, adventure, tests, way, ending):
    for part in adventure.parts:
        assert (party.view.scenes[-1].chapter in ("Our world", "The waking world")) != part.far
        party = party.after(*tests[game], "next")
        assert getattr(part, way) in prose(party)
    assert party.summary["ending"] == ending
    assert party.view.scenes[-1].prose == getattr(adventure, ending)


def test_going_on_makes_one_scene_with_a_paragraph_to_each_thing_told(party, adventure):
    for before, part in pairwise(adventure.parts):
        count, party = len(party.view.scenes), party.after("next well")
        (scene,) = party.view.scenes[count:]
        assert scene.title == part.title
        paragraphs = scene.prose.split("\n\n")
        assert paragraphs[0] == before.well
        assert part.prose in paragraphs


def test_earlier_parts_count_in_the_last(party, game):
    finale = (*WIN[game], *LOSE[game], *LOSE[game], "next")
    assert party.after(*["next well"] * 4, *finale).summary["ending"] == "survived"
    assert party.after(*["next badly"] * 4, *finale).summary["ending"] == "doomed"


def test_everything_that_a_part_brings_on_is_met(party, adventure):
    for part in adventure.parts:
        for line in part.then:
            assert parse(line).options["about"] in prose(party)
        party = party.after(*(spell("dismiss", foe) for foe in party.summary.get("foes", ())))
        party = party.after("next")


def test_a_character_is_picked_once_by_any_word_of_their_name(evening, game, adventure):
    name = adventure.characters[1].name
    evening.play(f"begin {game} adventure={adventure.key}")
    assert "Pick up a character first" in evening.refused("next")
    assert list(evening.play(f"pick {name.split()[0].lower()}").state["characters"]) == [name]
    evening.play(f"correct {name} name=Kit")
    assert f"not “{name}”" in evening.refused(f"pick {name}")


def test_a_tale_of_your_own_has_no_parts(evening, game):
    assert "The adventure must be" in evening.refused(f"begin {game} adventure=other")
    evening.play(f"begin {game}")
    assert "this tale is your own" in evening.refused("next")
