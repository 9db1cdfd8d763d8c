"""What a player would rather not meet: avoided topics, refused prompts, and harm to children."""

import re
from dataclasses import replace
from functools import reduce
from random import Random

import msgspec
import pytest

from eerie_box.games.commands import parse
from eerie_box.games.english_eerie import GAME, prompts
from eerie_box.games.english_eerie.events import Prompt, PromptChosen
from eerie_box.games.english_eerie.labels import labels_of
from eerie_box.games.english_eerie.library import SHIPPED, all_scenarios, find_scenario
from eerie_box.games.english_eerie.story_deck import NUMBER_CARDS
from eerie_box.games.topics import TOPICS
from eerie_box.store import backups
from eerie_box.table.recaps import seconds_to_say
from tests.support.evening import BEAST
from tests.support.pure_game import Pure
from tests.support.tales import PLAIN, USUAL, begin_own

CHILDREN = {"Peter Noakes", "Nan Tippins", "Sister Joan", "Tom Wray"}
ACRE = "begin english-eerie the-odd-acre resolve=3"
SMALL = """
title = "Small"
synopsis = "It begins."
harms = ["{who} falls."]
people = ["A stranger calls."]
environment = ["It snows."]
clues = [{ text = "A dead hare.", topics = ["animals"] }, { text = "Ash.", topics = ["fire"] }]
tension = ["One.", "Two.", "Three."]
survived = "Home."
doomed = "Lost."
characters = [{ name = "Pip", child = true }]
"""
UNLABELLED = re.sub(r", topics = \[.*?\]", "", SMALL)


def prose(evening):
    return evening.view.scenes[-1].prose


def played(tale, line, avoided=()):
    command = replace(parse(line), avoided=frozenset(avoided))
    return reduce(GAME.apply, GAME.decide(tale, command, Random(0)), tale)


def dealt(tale, avoided=()):
    """Each turn of a whole tale, as it is dealt and again after "another prompt"."""
    while tale.awaiting:
        cards = len(tale.turns)
        tale = played(tale, USUAL.get(tale.awaiting, "confirm"), avoided)
        if len(tale.turns) > cards and (prompt := tale.turn.prompt) and prompt.own is None:
            yield tale.turn
            tale = played(tale, "prompt", avoided)
            yield tale.turn


def started(name, seed=0):
    return Pure.begin("english-eerie", f"{name} resolve=3 deck=box", seed=seed).state


def as_released(tale):
    """Its scenario as the first release stored it."""
    stored = msgspec.to_builtins(tale.scenario)
    for part in (stored, *stored["glosses"], *stored["characters"]):
        part.pop("topics", None)
        part.pop("child", None)
    scenario = msgspec.convert(stored, type(tale.scenario))
    return GAME.start(msgspec.structs.replace(tale.begun, scenario=scenario))


@pytest.mark.parametrize("name", SHIPPED)
def test_content_notes_name_every_topic_and_can_be_heard(name):
    scenario = find_scenario(name, {})
    topics = set(scenario.topics).union(*(gloss.topics for gloss in scenario.glosses))
    assert topics
    assert [topic for topic in topics if TOPICS[topic] not in scenario.warning] == []
    assert seconds_to_say(scenario.warning) < 20


def test_the_children_are_marked():
    assert set().union(*(labels_of(s).children for s in all_scenarios({}).values())) == CHILDREN


@pytest.mark.parametrize("name", SHIPPED)
def test_no_child_is_named_or_harmed_and_nothing_avoided_is_dealt(name):
    scenario = find_scenario(name, {})
    for seed in range(12):
        avoided = Random(seed).sample(list(TOPICS), min(seed // 2 * 3, len(TOPICS)))
        tale = started(name, seed)
        for turn in dealt(as_released(tale) if seed % 2 else tale, avoided):
            assert not {"children", *avoided} & set(prompts.entry(scenario, turn).topics)
            assert not (who := prompts.named(scenario, turn)) or who.name not in CHILDREN


def test_a_player_may_pick_a_child_but_another_prompt_lets_the_child_go(evening):
    evening.play(ACRE, "card 5H", "prompt who=1")
    assert "Peter" in prose(evening)
    assert "Peter" not in evening.play("prompt").says
    evening.play("begin english-eerie the-ninth-bell resolve=3", "card 5S", "prompt 7")
    assert "slapped" in prose(evening)
    evening.play("prompt", "avoid children")
    assert "harm to children, which you avoid" in evening.refused("prompt 7")


@pytest.mark.parametrize(
    "typed",
    ["animals children", "Animal, CHILD", "kids and animals.", "harm to animals,children"],
)
def test_topics_are_taken_as_typed_and_remembered(evening, typed):
    says = "You avoid harm to children and harm to animals."
    assert evening.play(f"avoid {typed}").says == says
    evening.restart()
    listing = evening.play("avoid").says
    assert listing.startswith(says)
    assert all(topic in listing for topic in TOPICS)
    assert evening.play(f"allow {typed}").says == "You avoid nothing."


@pytest.mark.parametrize("line", ["avoid fire, clowns", "allow clowns", "allow", "avoid x=fire"])
def test_a_bad_topic_changes_nothing(evening, line):
    assert re.search("The topics are children|TOPIC", evening.refused(line))
    assert "nothing" in evening.play("avoid").says


def test_a_backup_adds_its_topics_and_takes_none_away(evening):
    evening.play("avoid fire")
    backups.back_up(evening.data, evening.data / "older.db")
    evening.play("allow fire", "avoid gore")
    with backups.checked(evening.data / "older.db") as older:
        backups.save_incoming(older, evening.data)
    evening.play("restore")
    evening.restart()
    assert evening.play("avoid").says.startswith("You avoid gore and fire.")


def test_avoiding_begins_with_the_next_card_and_may_leave_no_prompt(evening):
    evening.play(begin_own(evening, SMALL), "card 4S")
    first = prose(evening)
    evening.play("avoid animals fire", "card 5S")
    assert "used, refused or avoided" in evening.refused("prompt")
    evening.play("allow animals fire")
    evening.restart()
    assert [scene.prose for scene in evening.view.scenes[1:]] == [first, ""]
    evening.play("prompt")
    assert {first, prose(evening)} == {"A dead hare.", "Ash."}


def test_an_undone_card_does_not_bring_back_what_is_now_avoided(evening):
    evening.play(begin_own(evening, SMALL), "card 4S", "prompt 1", "undo", "avoid animals")
    assert "hare" not in evening.play("card 4S").says


def test_short_lists_and_a_cast_of_children_play_to_the_end():
    own = {"small.toml": SMALL.encode()}
    tale = Pure.begin("english-eerie", "small resolve=3", own=own).state
    for card in NUMBER_CARDS:
        tale = played(tale, f"card {card}")
        tale = played(tale, "roll 10") if tale.obstacle else tale
    scenes = sorted(scene.prose for scene in GAME.view(tale).scenes[1:] if scene.prose)
    assert scenes == ["A dead hare.", "A stranger calls.", "Ash.", "It snows."]


def test_a_story_that_cannot_leave_a_topic_out_says_so_first(evening):
    warning = "You avoid harm to children, which this story cannot leave out."
    assert warning in evening.play(ACRE, "avoid children").says
    assert evening.play(ACRE).says.startswith(warning)
    assert "avoid" not in evening.play(BEAST).says
    assert "has no labels" in evening.play(begin_own(evening, UNLABELLED)).says
    evening.play("shelve", "setup", "menu accept")
    offers = [evening.play("menu next").says for _ in range(12)]
    warned = [says.split(".")[0] for says in offers if warning in says]
    assert warned == ["The Bill of Mortality", "The Odd Acre"]
    assert sum("has no labels" in says for says in offers) == 1


def test_the_lot_passes_over_what_is_avoided_or_unlabelled(evening):
    command = replace(parse("begin random resolve=3"), avoided=frozenset({"drowning"}))
    own = {"small.toml": UNLABELLED.encode()}
    lots = {GAME.begin(command, own, Random(seed)).lot for seed in range(50)}
    assert lots == {1, 3, 4, 5, 7}
    evening.play(f"avoid {' '.join(TOPICS)}")
    assert "Every scenario" in evening.refused("begin english-eerie random resolve=3")


def test_a_released_copy_is_labelled_by_its_words_and_a_namesake_is_not():
    assert labels_of(find_scenario("plain", PLAIN)).fixed == ("drowning",)
    namesake = {"mine.toml": UNLABELLED.replace("Small", "The Inn").encode()}
    assert labels_of(find_scenario("mine", namesake)).fixed is None


@pytest.mark.parametrize("refusal", ["prompt", 'prompt own=""', "prompt own=Mine"])
def test_a_refused_prompt_is_never_heard_or_listed_again(evening, refusal):
    evening.play(BEAST, "card 5S")
    words, question = prose(evening), evening.view.scenes[-1].question
    heard = [evening.play(line).says for line in (refusal, "again", "story", "state", "undo")]
    evening.restart()
    for line in ("card 5S", "card 6S", "undo", "undo", "card 4S", *["prompt"] * 11):
        heard += [evening.send(line).says, repr(evening.view)]
    assert not [says for says in heard if words in says or question in says]
    assert prose(evening) == ""


def test_a_refused_prompt_comes_back_if_it_is_picked(evening):
    evening.play(BEAST, "card 5S")
    words, number = prose(evening), evening.view.prompt_number
    evening.play("prompt", f"prompt {number}", "undo", "card 5S")
    assert prose(evening) == words


def test_the_next_tale_does_not_begin_with_what_was_refused(evening):
    evening.play(BEAST, "card 5S")
    heard = {prose(evening)} | {evening.play("prompt") and prose(evening) for _ in range(10)}
    evening.play(BEAST, "card 5S")
    assert prose(evening) not in heard


def test_a_change_of_prompt_that_a_release_stored_refuses_nothing():
    tale = played(started("detox"), "card 5S")
    assert not GAME.apply(tale, PromptChosen(Prompt(tale.turn.prompt.number % 12 + 1, 1))).refused


def test_the_voice_stops_as_soon_as_the_button_is_down(evening):
    evening.play(BEAST, "card 5S")
    first = prose(evening)
    evening.push("resolve", True)
    assert evening.spoken[-1] == ""
    evening.wait(1.1)
    assert first != prose(evening)
    assert prose(evening) in evening.spoken[-1]
