"""The lamp's memory and its sleep timer, and the commands that change no tale."""

from random import Random

import pytest

from eerie_box.config.tables import Config
from eerie_box.errors import StoreError
from eerie_box.games.view import Cue
from eerie_box.service.service import Service
from eerie_box.store.opening import open_store
from eerie_box.system.clock import Clock
from eerie_box.table.lamp import LampState
from tests.support.evening import BEAST

DARK = [0, 0, 0, 0]


def dial(evening):
    return evening.table.dimmer.state


def pass_minutes(evening, minutes):
    evening.clock.skip(60 * minutes)
    evening.wait(0.1)


def test_the_lamp_remembers_its_brightness_and_that_it_was_out(evening):
    evening.play("lamp dimmer", "lamp dimmer", "lamp off")
    evening.restart()
    assert evening.flames(2) == DARK
    evening.press("back")
    assert dial(evening) == LampState(lit=True, brightness=2, sleep=0, gentle=False)


@pytest.mark.parametrize("stored", [{"brightness": 99}, {"brightness": 0}, "high"])
def test_a_setting_that_makes_no_sense_gives_the_usual_lamp(evening, stored):
    evening.store.save_setting("lamp", stored)
    evening.restart()
    assert dial(evening) == LampState(True, 4, 0, False)


def test_the_lamp_answers_when_the_disk_does_not(evening, mocker):
    mocker.patch.object(evening.store, "save_setting", side_effect=StoreError("It is full."))
    evening.play("lamp off")
    assert evening.flames(8) == DARK


def test_a_tale_is_dimmed_and_put_out_without_a_word(evening):
    state = evening.play(BEAST, "card QH", "pay spirit").state
    usual, spoken, turn = evening.flames(8), len(evening.spoken), evening.box.turn
    assert evening.play("lamp dimmer", "lamp dimmer").says == "Brightness 3 of 5."
    dimmed = evening.flames(8)
    assert dimmed[1] == 0, "the Lady's candle stays out"
    assert 0.3 < sum(dimmed) / sum(usual) < 0.65
    evening.play("lamp off")
    assert (len(evening.spoken), evening.box.turn) == (spoken, turn)
    evening.restart()
    assert (evening.flames(2), evening.state) == (DARK, state)
    evening.play("lamp on")
    assert dial(evening) == LampState(True, 3, 0, False)


def test_a_night_light_does_not_dim_the_next_tale(evening):
    evening.play("lamp brightness 1", "lamp off", BEAST)
    assert dial(evening) == LampState(True, 5, 0, False)
    evening.play("shelve")
    assert dial(evening) == LampState(False, 1, 0, False)


def test_the_buttons_alone_relight_a_tale(evening):
    evening.play(BEAST, "lamp off")
    evening.press("back")
    assert evening.flames(8) == DARK
    evening.press("d10")
    assert min(evening.flames()) > 0.3


@pytest.mark.parametrize("opening", ["state", BEAST])
def test_the_sleep_timer_puts_the_candles_out_in_silence(evening, opening):
    assert evening.play(opening, "lamp sleep 20").says.endswith("go out in 20 minutes.")
    spoken, changes = len(evening.spoken), []
    evening.box.listeners.append(changes.append)
    pass_minutes(evening, 19)
    assert (dial(evening).lit, dial(evening).sleep, changes) == (True, 60, [])
    assert evening.box.tick() <= 60
    pass_minutes(evening, 1)
    assert (evening.flames(8), len(evening.spoken), changes) == (DARK, spoken, [None])
    evening.restart()
    assert not dial(evening).lit


@pytest.mark.parametrize("lines", [["lamp sleep 0"], ["lamp off", "lamp on"]])
def test_the_sleep_timer_is_cancelled(evening, lines):
    evening.play("lamp sleep 5", *lines)
    pass_minutes(evening, 6)
    assert dial(evening) == LampState(True, 4, 0, False)


def test_holding_resolve_steps_through_the_sleep_times(evening):
    shown = []
    for _ in range(5):
        evening.hold("resolve")
        shown.append(evening.digits[1].strip())
    assert shown == ["15", "30", "60", "120", "OFF"]
    assert dial(evening).sleep == 0


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("lamp", "Say: lamp"),
        ("lamp on 3", "Say: lamp"),
        ("lamp sleep", "lamp sleep MINUTES"),
        ("lamp sleep soon", "from 0 to 1440"),
        ("lamp sleep -1", "from 0 to 1440"),
        ("lamp brightness", "lamp brightness N"),
        ("lamp brightness 6", "from 1 to 5"),
        ("say", "say TEXT"),
        ("say    ", "say TEXT"),
        ("say " + "boo " * 300, "1,000 characters"),
        ("cue", "cue NAME"),
        ("cue thunder", "dread"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_explained(evening, line, why):
    assert why in evening.refused(line)


def test_say_and_cue_change_no_tale(evening):
    state = evening.play(BEAST, "card 7C").state
    pass_minutes(evening, 12 * 60)
    assert evening.play("say Who's there? x=\"1").says == evening.spoken[-1] == "Who's there? x=\"1"
    assert evening.play("cue DREAD").state == state
    assert evening.cues[-1] is Cue.DREAD
    assert evening.play("undo").state["cards"] == []


def test_say_and_cue_leave_a_menu_open(evening):
    assert evening.play("setup", "say Choose.", "cue day-end").mode == "menu"


@pytest.mark.parametrize(("parts", "mode"), [(["scanner"], "enrolling"), ([], "lamp")])
def test_a_hold_of_back_enrols_cards_only_on_a_box_that_can_read_them(tmp_path, parts, mode):
    with open_store(tmp_path) as store:
        box = Service(Config().simulated().only(*parts), store, Random(), Clock()).box
        box.start(store.prepare())
        assert box.command("hold back", "button").mode == mode
