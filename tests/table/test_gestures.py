import pytest

from eerie_box.table.gestures import Gestures
from hardware.ports import Button

DOWN, UP = True, False


def made_by(*edges):
    """Each edge is (milliseconds, button, is_down). The clock also stops at every deadline."""
    gestures, made = Gestures(), []
    for ms, button, is_down in (*edges, (60_000, None, None)):
        while (due := min(gestures.deadlines(), default=99)) <= ms / 1000:
            made += gestures.poll(due)
        made += gestures.poll(ms / 1000)
        if button:
            gestures.edge(Button(button), is_down, ms / 1000)
    return made


def on(button, *times):
    return [(ms, button, n % 2 == 0) for n, ms in enumerate(times)]


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        (on("d10", 0, 0.3, 0.6, 0.9, 1.2, 60), ["d10"]),
        (on("d10", 0, 60, 60.4, 60.8, 61, 61.2), ["d10"]),
        (on("d10", 0, 1), []),
        (on("d10", 0, 60, 120, 180), ["d10", "d10"]),
        (on("back", 0, 3000), ["hold-back"]),
        (on("back", 0, 500, 501, 3000, 3000.5, 3001), ["hold-back"]),
        ([(500, "back", UP), (500.4, "back", DOWN), (501, "back", UP)], []),
    ],
    ids=["bounce", "bounce on release", "spike", "two taps", "hold", "shaky hold", "down at start"],
)
def test_one_button(edges, expected):
    assert made_by(*edges) == expected


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        (on("resolve", 0, 3500) + on("spirit", 100, 3600), ["resolve+spirit"]),
        (on("resolve", 0, 2000) + on("spirit", 100, 9000), []),
        (on("resolve", 0, 200) + on("spirit", 100, 300), []),
        (on("resolve", 0, 200) + on("spirit", 100, 101), ["resolve"]),
        (on("resolve", 0, 200) + on("d10", 100, 300), ["resolve", "d10"]),
    ],
    ids=["chord", "let go early", "brief chord", "spike on the other", "no chord"],
)
def test_two_buttons(edges, expected):
    assert made_by(*sorted(edges)) == expected
