"""What the player sees and hears."""

import logging
from itertools import pairwise

import pytest
from msgspec.structs import replace

from eerie_box.games.view import Cue
from eerie_box.sound.narrator import Narrator
from tests.support.evening import BEAST


def test_the_die_tumbles_before_it_gives_anything_away(evening):
    evening.play(BEAST, "card 7C", "stake 1")
    evening.cues.clear()
    assert evening.play("roll 2").box.counters == (2, 6)
    faces = set()
    for _ in range(10):
        faces.add(evening.digits[0][0])
        assert [text[2:] for text in evening.digits] == [" 3", " 7"]
        evening.wait(0.055)
    assert len(faces) > 1
    assert Cue.FAILURE not in evening.cues
    evening.wait(0.1)
    assert evening.digits == ("2  2", "7  6")
    assert Cue.FAILURE in evening.cues
    assert evening.spoken[-1].startswith("The die shows 2.")
    evening.wait(2)
    assert evening.digits[1] == "   6"


def test_the_prompts_number_shows_only_when_there_is_no_voice(evening, mocker):
    evening.play(BEAST, "card 5S", "prompt 3")
    assert evening.digits == ("P3 3", "   7")
    mocker.patch.object(Narrator, "audible", True)
    evening.play("again")
    assert evening.digits == ("   3", "   7")


@pytest.mark.parametrize(("number", "digits"), [(9, "P9 3"), (10, "P103"), (20, "P203")])
def test_a_prompts_number_always_follows_a_p_and_no_sign_cuts_it_in_half(evening, number, digits):
    evening.play(BEAST, "card 5C")
    tale = evening.service.shelf.tale
    vars(tale)["view"] = replace(tale.view, prompt_number=number)
    evening.play("again")
    assert evening.digits[0] == digits
    evening.refused("card 5C")
    assert evening.digits[0] == "no 3"
    evening.play("roll 9")
    assert evening.digits[0][1:] == "  3"


def test_a_gentle_die_shows_no_face_until_it_lands(evening):
    evening.play(BEAST, "lamp gentle on", "card 7C", "stake 1", "roll 2")
    assert {evening.wait(0.05) or evening.digits for _ in range(11)} == {("1  3", "7  7")}
    evening.wait(0.1)
    assert evening.digits == ("2  2", "7  6")


def test_the_counters_change_at_most_six_times_a_second_and_end_up_right(evening):
    evening.play(BEAST, "card 7C")
    loop, seen = evening.service.outputs.workers[-1], []
    for n in range(200):
        if n < 120:
            evening.box.command(f"stake {n // 3 % 3}", "script")
        loop.turn()
        seen.append(evening.digits)
        evening.clock.skip(1 / 60)
    changes = [before != after for before, after in pairwise(seen)]
    assert max(sum(changes[n : n + 61]) for n in range(200)) == 6
    assert seen[-1] == tuple(face.text for face in evening.service.outputs.faces.settled)


def test_accepted_refused_and_unknown_look_and_sound_different(evening):
    evening.play(BEAST)
    seen = []
    for line in ("card QH", "card 5H", "tag 01020304"):
        evening.send(line)
        seen.append((evening.digits, evening.cues[-1]))
    assert seen == [
        (("   3", "L1 7"), Cue.DREAD),
        (("no 3", "no 7"), Cue.REFUSED),
        (("?? 3", "?? 7"), Cue.UNKNOWN),
    ]
    evening.wait(1)
    assert evening.digits == seen[0][0]


def test_a_candle_goes_out_for_each_lady_and_undo_relights_it(evening):
    evening.play(BEAST, "card QH", "pay resolve", "card QC")
    assert [level > 0.05 for level in evening.flames(8)] == [True, False, False, True]
    evening.play("undo")
    assert [level > 0.05 for level in evening.flames(8)] == [True, False, True, True]


def test_the_flame_dims_with_spirit_and_comes_back_after_doom(evening):
    evening.play("begin english-eerie detox resolve=7 spirit=3")
    whole, draughts = evening.flames()[0], []
    for lady in ("QH", "QC"):
        draughts.append(evening.view.mood.draught)
        evening.play(f"card {lady}", "pay spirit")
    assert draughts[0] < draughts[1] < evening.view.mood.draught
    assert evening.view.mood.flames[0] < 0.7
    evening.play("card QS", "confirm", "pay spirit")
    assert min(evening.candlelight.frame()[0] for _ in range(300)) < 0.005
    assert 0.3 * whole < evening.flames(20)[0] < 0.8 * whole


def test_on_waking_the_box_recaps_the_day_the_last_card_and_what_is_owed(evening):
    evening.play(BEAST, "card 4D", "roll 9", "card 5H", "card 6D", "stake 2")
    evening.restart()
    for fact in ("Day 2", "six of diamonds", "staked 2", "The target is 6"):
        assert fact in evening.spoken[-1]
    assert evening.digits == ("2  3", "6  7")


@pytest.mark.parametrize("part", ["scanner", "counters"])
def test_a_part_that_fails_is_named_and_comes_back_by_itself(evening, part):
    evening.play(BEAST)
    evening.driver(part).plugged_in = False
    evening.wait(1)
    assert f"wrong with the {part}" in evening.spoken[-1]
    assert [fault.part for fault in evening.play("card 5H").faults] == [part]
    evening.driver(part).plugged_in = True
    evening.wait(4)
    assert "All is well" in evening.spoken[-1]
    assert evening.lay("EERIE:QH").faults == ()
    assert evening.digits == ("   3", "L1 7")


def test_the_counters_name_a_missing_scanner_between_showing_the_tokens(evening):
    evening.play(BEAST)
    evening.driver("scanner").plugged_in = False
    evening.wait(2)
    shown = {evening.wait(0.1) or evening.digits for _ in range(50)}
    assert shown == {("Err ", "SCAn"), ("   3", "   7")}


def test_a_loose_wire_floods_neither_the_log_nor_the_voice(evening, caplog):
    caplog.set_level(logging.INFO)
    for step in range(100):
        evening.driver("scanner").plugged_in = step % 2 == 1
        evening.wait(0.5)
    assert len(caplog.records) == 2
    assert len(evening.spoken) == 3


def test_a_bug_in_a_move_is_refused_and_the_box_goes_on(evening, mocker):
    evening.play(BEAST)
    mocker.patch("eerie_box.games.english_eerie.telling.title", side_effect=KeyError)
    reply = evening.box.command("card 5H", "script")
    assert (reply.ok, reply.state["cards"]) == (False, [])
    mocker.stopall()
    assert evening.play("card 5H").ok
