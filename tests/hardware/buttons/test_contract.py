"""What every Buttons driver must do."""

from types import SimpleNamespace

import pytest

from eerie_box.table.gestures import Gestures
from hardware.buttons.settings import GpioButtonsSettings, KeysSettings
from hardware.mock import MockButtons
from hardware.ports import Button

PINS = {"d10": 17, "resolve": 27, "spirit": 22, "back": 23}
KEYS = {"d10": 79, "resolve": 80, "spirit": 81, "back": 75}


@pytest.fixture(params=["mock", "gpio on mock pins", "gpio on lgpio", "keys"])
def rig(request):
    if request.param == "mock":
        buttons = MockButtons()
        push = buttons.set
    elif request.param == "keys":
        keypad = request.getfixturevalue("keypad")
        buttons = KeysSettings(device="Keypad").build()

        def push(button, is_down):
            keypad.keys([(KEYS[button], int(is_down))])
            if keypad.holder:
                buttons.poll()
    else:
        buttons = GpioButtonsSettings().build()
        if request.param == "gpio on lgpio":
            lgpio = request.getfixturevalue("lgpio")

            def push(button, is_down):
                lgpio.edge(PINS[button], int(not is_down))
        else:
            bench = request.getfixturevalue("bench")

            def push(button, is_down):
                bench.pins.pin(PINS[button]).ground(is_down)

    edges = []
    buttons.listen(lambda *edge: edges.append(edge))
    yield SimpleNamespace(buttons=buttons, push=push, edges=edges)
    buttons.close()


@pytest.mark.parametrize("button", Button)
def test_a_press_is_two_edges(rig, button):
    rig.buttons.open()
    rig.push(button, True)
    rig.push(button, False)
    assert rig.edges == [(button, True), (button, False)]


def test_a_chord_keeps_its_order(rig):
    rig.buttons.open()
    chord = [("resolve", True), ("spirit", True), ("resolve", False), ("spirit", False)]
    for button, is_down in chord:
        rig.push(Button(button), is_down)
    assert rig.edges == chord


def test_a_button_down_at_open_gives_no_edge(rig):
    rig.push(Button.BACK, True)
    rig.buttons.open()
    assert rig.edges == []


@pytest.mark.parametrize(
    ("down_at_start", "milliseconds", "made"),
    [
        (False, [0, 0.3, 0.6, 0.9, 1.2, 60], ["d10"]),
        (False, [0, 1], []),
        (False, [0, 3000], ["hold-d10"]),
        (True, [3000], []),
    ],
    ids=["bounce", "spike", "hold", "down at start"],
)
def test_raw_contacts_make_the_right_gesture(rig, down_at_start, milliseconds, made):
    gestures, heard, is_down = Gestures(), [], down_at_start
    rig.push(Button.D10, is_down)
    rig.buttons.open()
    for now in (ms / 1000 for ms in milliseconds):
        heard += gestures.poll(now)
        rig.push(Button.D10, is_down := not is_down)
        while rig.edges:
            gestures.edge(*rig.edges.pop(0), now)
    assert heard + gestures.poll(60) == made


def test_closed_buttons_are_silent_and_reopened_ones_speak_once(rig):
    rig.buttons.close()
    rig.buttons.open()
    rig.buttons.close()
    rig.push(Button.D10, True)
    rig.push(Button.D10, False)
    rig.buttons.open()
    rig.push(Button.D10, True)
    assert rig.edges == [(Button.D10, True)]


def test_a_listener_may_come_after_open(rig):
    rig.buttons.open()
    late = []
    rig.buttons.listen(lambda *edge: late.append(edge))
    rig.push(Button.D10, True)
    assert (late, rig.edges) == ([(Button.D10, True)], [])
