"""The table of controls in docs/playing.md, through the Buttons port and with no screen."""

import pytest

from eerie_box.games import GAMES
from eerie_box.games.view import Gesture
from tests.support.evening import BEAST


def test_the_lamp_brightens_dims_and_goes_out(evening):
    usual = evening.flames()[0]
    evening.press("spirit")
    assert evening.flames()[0] < 0.8 * usual
    evening.press("resolve")
    evening.press("resolve")
    assert evening.flames()[0] > 1.2 * usual
    evening.press("back")
    assert evening.flames(8) == [0, 0, 0, 0]
    evening.press("back")
    assert min(evening.flames()) > usual


def test_set_up_walks_through_every_question(evening):
    assert "Choose a game" in evening.press("d10").says
    assert evening.digits == ("PLAY", "EErI")
    assert "The Beast on the Moor" in evening.press("d10").says
    assert "Content notes" in evening.press("resolve").says
    assert evening.digits == ("tALE", "   2")
    evening.press("d10")
    assert "about 9 will come home" in evening.press("spirit").says
    assert evening.digits == ("PtS ", "r3S7")
    evening.press("d10")
    evening.press("resolve")
    assert "The box's deck" in evening.press("d10").says  # since the scanner is only a mock
    evening.press("d10")
    evening.press("resolve")
    assert evening.press("d10").box.counters == (3, 7)
    begun = evening.table.tale.history.state.begun
    assert (begun.scenario.title, begun.edition, begun.deck) == ("The Lost River", 2, "box")
    assert begun.players == ("Player 1", "Player 2")
    assert evening.digits[1] == "t1 7"


def test_set_up_offers_every_game_and_holding_the_d10_accepts_the_rest(evening):
    for steps, game in enumerate(GAMES):
        evening.hold("d10")
        for _ in range(steps):
            evening.press("resolve")
        assert evening.hold("d10").state["game"] == game
        evening.press("back")


def test_back_steps_out_of_set_up_and_remembers_the_answer(evening):
    for button in ("d10", "d10", "resolve", "d10"):
        evening.press(button)
    assert "The Lost River" in evening.press("back").says
    evening.press("back")
    assert evening.press("back").mode == "lamp"


def test_the_d10_goes_on_with_a_shelved_tale_and_a_hold_starts_another(evening):
    state = evening.play(BEAST, "card 5C").state
    assert evening.press("back").state is None
    resumed = evening.press("d10")
    assert resumed.state == state
    assert "The Beast on the Moor. Day 1." in resumed.says
    assert "The target is 5." in resumed.says
    assert "The target is 5" in resumed.says
    evening.press("back")
    assert evening.hold("d10").mode == "menu"


def test_the_d10_draws_only_from_the_boxs_own_deck(evening):
    evening.play(BEAST)
    assert "Lay the first card" in evening.press("d10").error
    evening.play(f"{BEAST} deck=box")
    assert len(evening.press("d10").state["cards"]) == 1


def test_an_obstacle(evening):
    evening.play(BEAST, "card 7C")
    stakes = [evening.press(b).state["stake"] for b in ["resolve"] * 4 + ["spirit"]]
    assert stakes == [1, 2, 3, 3, 2]
    assert evening.digits == ("2  3", "7  7")
    assert evening.press("d10").state["resolve"] == 1
    assert evening.hold("back").state["resolve"] == 3


def test_a_real_die_is_dialled_in(evening):
    evening.play(BEAST, "card 7C")
    assert evening.hold("d10").box.counters == (3, 7)
    evening.press("resolve")
    assert evening.digits == ("dIE ", "   6")
    assert "The die shows 6" in evening.press("d10").says
    assert evening.state["spirit"] == 6


def test_a_late_spend(evening):
    evening.play(f"{BEAST} edition=2", "card 7C", "roll 5")
    evening.wait(3)
    assert evening.digits == ("-2 3", "7  7")
    assert evening.press("resolve").box.counters == (1, 7)
    evening.hold("back")
    assert evening.press("spirit").box.counters == (3, 6)


def test_the_ladies_and_the_end(evening):
    evening.play(BEAST, "card QH")
    assert evening.digits == ("   3", "L1 7")
    assert evening.press("resolve").box.counters == (2, 7)
    evening.play("card QC")
    assert evening.press("spirit").box.counters == (2, 6)
    evening.play("card QS")
    assert not evening.press("d10").ok
    assert evening.press("back").state["awaiting"] == "card"
    evening.play("card QS")
    evening.hold("d10")
    assert evening.press("resolve").state["ending"] == "survived"
    assert evening.hold("back").state["awaiting"] == "price"
    evening.press("resolve")
    assert evening.press("back").mode == "lamp"
    assert evening.press("d10").mode == "menu"


def test_holds_repeat_the_scene_or_change_its_prompt(evening):
    evening.play(BEAST, "card 5S")
    prose = evening.view.scenes[-1].prose
    assert prose in evening.hold("spirit").says
    said, scene = evening.hold("resolve").says, evening.view.scenes[-1]
    assert scene.prose != prose
    assert said.startswith(scene.prose)
    assert said.endswith(scene.question)


def test_a_second_tap_just_after_the_moment_changed_is_ignored(evening):
    evening.play(f"{BEAST} deck=box", "card 7C")
    for _ in range(2):
        evening.push("d10", True)
        evening.wait(0.05)
        evening.push("d10", False)
        evening.wait(0.1)
    assert [reply.ok for reply in evening.replies[-2:]] == [True, False]
    assert evening.state["cards"] == ["7C"]


def test_quick_taps_within_one_moment_all_count(evening):
    evening.play(BEAST, "card 7C")
    for is_down in (True, False) * 3:
        evening.push("resolve", is_down)
        evening.wait(0.05)
    assert evening.state["stake"] == 3


def test_scripted_presses_are_never_debounced(evening):
    evening.play(f"{BEAST} deck=box", "card 7C", "press d10", "PRESS D10")
    assert len(evening.state["cards"]) == 2


def test_holding_both_buttons_powers_off_and_does_nothing_else(evening, mocker):
    evening.table.on_power_off = mocker.Mock()
    state = evening.play(BEAST, "card 7C").state
    evening.push("resolve", True)
    evening.wait(0.2)
    evening.push("spirit", True)
    evening.wait(2.9)
    evening.table.on_power_off.assert_not_called()
    evening.wait(5)
    evening.push("resolve", False)
    evening.push("spirit", False)
    evening.wait(1)
    evening.table.on_power_off.assert_called_once()
    assert [reply.gesture for reply in evening.replies[2:]] == ["resolve+spirit"]
    assert evening.state == state


def test_control_cards_stand_in_for_missing_buttons(evening):
    evening.play("bind 0A0B0C0D spirit")
    evening.press("d10")
    evening.hold("d10")
    evening.lay("EERIE:7C")
    assert evening.lay("EERIE:RESOLVE").state["stake"] == 1
    evening.press("d10")
    assert evening.lay("EERIE:HOLD-BACK").state["awaiting"] == "roll"
    assert evening.lay("0A0B0C0D").state["stake"] == 0
    assert evening.lay("EERIE:BACK").mode == "lamp"


@pytest.mark.parametrize("gesture", Gesture)
def test_each_control_card_is_its_button(evening, gesture):
    typed = gesture.replace("-", " ") if "-" in gesture else f"press {gesture}"
    by_button, by_card = (
        evening.play(BEAST, "card 7C", "stake 1", line) for line in (typed, f"tag EERIE:{gesture}")
    )
    assert by_card.mode == by_button.mode
    assert by_card.says.split()[0] == by_button.says.split()[0] or gesture == "hold-resolve"


@pytest.mark.parametrize("by_hand", [True, False])
def test_back_held_twice_running_undoes_twice(evening, by_hand):
    evening.play(BEAST, "card 5H", "card 6H", "card 4H")
    for _ in range(2):
        reply = evening.hold("back") if by_hand else evening.box.command("hold back", "button")
    assert (reply.mode, reply.state["cards"]) == ("tale", ["5H"])


def test_the_watchdog_is_fed_while_set_up_reads_the_scenarios(evening, mocker):
    job = mocker.patch.object(evening.store, "long_job").return_value

    def read():
        assert (job.__enter__.called, job.__exit__.called) == (True, False)
        return {}

    mocker.patch.object(evening.table.shelf, "own_files", read)
    assert "Choose a scenario" in evening.play("setup", "menu accept").says
