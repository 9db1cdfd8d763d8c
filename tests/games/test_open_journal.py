"""The open journal: a deck, dice and two counters."""

import re
from random import Random

import msgspec
import pytest

from eerie_box.errors import Refusal
from eerie_box.games.playing_cards import FIFTY_TWO
from eerie_box.paper.export import FORMATS
from eerie_box.store.reading import journal_of
from tests.support.evening import BEAST, Evening
from tests.support.journals import exported
from tests.support.pure_game import Pure

BEGIN = 'begin journal left="Hope=10" right="Kings=0"'


def journal(options='left="Hope=10" right="Room 101=0"'):
    return Pure.begin("journal", options)


def written(evening):
    return {p.scene.key: p.writing for p in journal_of(evening.store, None).pages if p.writing}


@pytest.mark.parametrize(
    ("jokers", "extra"), [("", []), ("jokers=1", ["XR"]), ("jokers=Yes", ["XR", "XB"])]
)
def test_every_card_comes_once_until_the_deck_is_shuffled(jokers, extra):
    deck = [*FIFTY_TWO, *extra]
    tale = journal(jokers).after("card 5H", *["draw"] * (len(deck) - 1))
    assert sorted(tale.summary["cards"]) == sorted(deck)
    assert tale.view.moves[0].command == "shuffle"
    with pytest.raises(Refusal, match="The deck is empty"):
        tale.after("draw")
    assert tale.after("shuffle five of hearts", "draw").summary["cards"][-1] == "5H"
    assert tale.after("shuffle KS, kh ks").summary["in_deck"] == 2
    assert tale.after("shuffle").summary["in_deck"] == len(deck)


@pytest.mark.parametrize(
    ("options", "name", "count"),
    [
        ("left=Hope=10", "Hope", 10),
        ("LEFT=“Hope = 10”", "Hope", 10),
        ("left=' Hope:  −3 '", "Hope", -3),
        ("left='Lamp oil 999'", "Lamp oil", 999),
        ("left='Room 101=2'", "Room 101", 2),
        ("left=Hope", "Hope", 0),
        ("left=-99", "Left", -99),
        ("left=4 left-name='Room 101'", "Room 101", 4),
    ],
)
def test_a_counter_is_named_as_people_type_it(options, name, count):
    assert journal(options).summary["counters"] == {"left": {"name": name, "count": count}}


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("left=Hope=ten", "is no counter"),
        ("left=Hope=1.5", "whole number from -99 to 999"),
        ("left=Hope=1000", "whole number from -99 to 999"),
        ("left=Hope right=hope", "Both counters"),
        ("left=Right", "cannot be called"),
        (f"left={'x' * 17}", "up to 16"),
        ("jokers=3", "from 0 to 2"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(options, why):
    with pytest.raises(Refusal, match=why):
        journal(options)


@pytest.mark.parametrize(
    ("line", "noted"),
    [
        ("count left -1", "Hope: down 1, to 9."),
        ("Count HOPE – 2", "Hope: down 2, to 8."),
        ("count hope+3", "Hope: up 3, to 13."),
        ("count room 101 1", "Room 101: up 1, to 1."),
        ("count left to -4", "Hope: down 14, to -4."),
        ("roll 4", "You roll d6: 4."),
        ("roll D20 17", "You roll d20: 17."),
        ("roll d10 0", "You roll d10: 10."),
        ("roll d% 00", "You roll d100: 100."),
        ("roll 1d100 07", "You roll d100: 7."),
        ("roll 2 d6 3,5", "You roll 2d6: 3 and 5, for 8."),
        ("roll 2d6 − 3 '1, 1'", "You roll 2d6: 1 and 1, minus 3, for -1."),
    ],
)
def test_counts_and_rolls_are_read_as_people_type_them(line, noted):
    assert journal().after(line).view.scenes[-1].mechanics == (noted,)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("count luck -1", "must be left, Hope, right or Room 101"),
        ("count left", "Say: count left -1"),
        ("count left 0", "leave Hope at 10"),
        ("count left 990", "cannot be 1000"),
        ("count right -100", "cannot be -100"),
        ("roll d6 7", "from 1 to 6"),
        ("roll d6 0", "from 1 to 6"),
        ("roll 2d6 8", "one face for each die"),
        ("roll 21d6", "from 1 to 20"),
        ("roll d101", "from 2 to 100"),
        ("roll d66", "Roll 2d6"),
        ("roll d6+d8", "is no roll"),
        ("card 1H", "not a playing card"),
        ("shuffle 5H", "still in the deck"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(line, why):
    with pytest.raises(Refusal, match=why):
        journal().after(line)


def test_the_boxs_dice_show_every_face_and_no_other():
    tale = journal().after("roll 20d8")
    faces = {face for _ in range(10) for face in tale.after("roll").summary["roll"]["faces"]}
    assert faces == set(range(1, 9))


def test_the_counters_show_wide_counts_and_totals_whole(evening):
    reply = evening.play("begin journal left=-99 right=999")
    assert (evening.digits, reply.box.counters) == ((" -99", " 999"), (-99, 999))
    evening.refused("count right +1")
    assert evening.digits == ("no  ", "no  ")
    for dice, shown in [("d100 00", ("d100", " 100")), ("2d20 20 19", ("2d20", "  39"))]:
        evening.play(f"roll {dice}")
        evening.wait(1)
        assert evening.digits == shown
    evening.wait(2)
    assert evening.digits == (" -99", " 999")


def test_a_card_that_comes_again_has_its_own_entry_but_a_nudge_has_none(evening):
    evening.play(BEGIN, "tag EERIE:5H", "write First.")
    assert "already on the table" in evening.refused("tag EERIE:5H")
    evening.play("shuffle", "tag EERIE:5H", "write Second.", "day", "card 5H", "write Third.")
    # Stored writing is filed by these keys, so they are for good.
    assert written(evening) == {"day-1-5H": "First.", "day-1-5H-2": "Second.", "day-2-5H": "Third."}


@pytest.mark.parametrize("seed", range(2))
def test_undo_restores_all_and_writing_never_passes_to_another_scene(tmp_path, seed):
    whim = Random(seed)
    lines = ("draw", "card 5H", "card 5H", "card XB", "day", "shuffle", "roll", "count left -1")
    with Evening(tmp_path, seed=seed) as evening:
        evening.play(BEGIN)
        earlier, scenes = [], {}
        for _ in range(50):
            if earlier and whim.random() < 0.4:
                (line, before), after = earlier.pop(), evening.view
                evening.play("undo")
                assert evening.view == before
                if line == "draw":
                    evening.play("draw")
                    assert evening.view == after
                    evening.play("undo")
                continue
            earlier.append((line := whim.choice(lines), evening.view))
            evening.play(line)
            named = [(scene.chapter, scene.title) for scene in evening.view.scenes]
            scene = (*named[-1], named.count(named[-1]))
            assert scenes.setdefault(evening.view.scenes[-1].key, scene) == scene
        live = evening.state, evening.view
        evening.restart()
        assert (evening.state, evening.view) == live
        assert len(set(scenes.values())) == len(scenes)


def test_the_buttons_alone_play_a_tale_and_every_export_has_it(evening):
    evening.choose("hold-d10", "Open Journal", "The box", "Two", "10", "Luck", "0", "Danger")
    evening.press("d10")
    for act, button in [(evening.hold, "resolve"), *[(evening.press, "spirit")] * 2]:
        act(button)
    assert evening.digits == ("   9", "   2")
    evening.choose("hold-d10", "Roll", "d20")
    evening.choose("hold-d10", "Shuffle")
    evening.choose("hold-d10", "Next day")
    evening.choose("hold-d10", "Name", "Spades", "King")
    evening.choose("hold-d10", "Name", "Black joker")
    assert evening.play("state").says.startswith(
        "Day 2. The last card was the black joker. Luck: 9. Danger: 2. The deck has 52 cards."
    )
    shown = msgspec.json.encode(evening.view).decode() + " ".join(evening.spoken)
    assert not re.search("Resolve|Spirit", shown)
    assert evening.choose("hold-d10", "End").state["ended"]
    assert evening.refused("draw") == "The tale has ended."
    kept = journal_of(evening.store, None)
    for name in FORMATS:
        mark = {"pdf": b"%PDF", "epub": b"application/epub+zip"}.get(name, b"Luck: down 1")
        assert mark in exported(kept, name)


def test_a_whole_deck_is_enrolled_around_the_story_decks_tags(evening):
    tags = {f"AA0000{number:02X}": card for number, card in enumerate(FIFTY_TWO)}
    evening.play("bind AA000003 4H", "bind 1A2B3C4D 5H", "enrol journal")
    for tag in tags:
        reply = evening.play(f"tag {tag}", "enrol confirm")
    assert (reply.says, evening.digits) == (
        "Enrolled. Lay the red joker, or skip it.",
        ("En53", "Jo r"),
    )
    assert "52 cards are enrolled" in evening.play("enrol skip", "enrol skip").says
    assert evening.store.tags() == tags | {"1A2B3C4D": "5H"}


def test_other_games_refuse_a_joker_by_name(evening):
    evening.play(BEAST)
    assert "The black joker is not in the Story Deck" in evening.refused("tag EERIE:XB")
    evening.play("begin zener", "join Ann fight=3 flee=2 think=1", "test Ann fight mark=circle")
    assert "A joker stands for no symbol" in evening.refused("card joker")
