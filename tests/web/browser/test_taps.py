"""One tap is one move."""

import pytest
from playwright.sync_api import expect

from eerie_box.web.phones import Phones
from tests.support.evening import BEAST
from tests.support.served import PHONE
from tests.support.waiting import until

COMMANDS = "**/api/command"
OWN_DECK = f"{BEAST} deck=box"


def stop_time(visitor):
    visitor.catch_up()
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 2"))


def tap_twice(visitor, button, between):
    """The second tap lands on whatever the first has brought under the finger."""
    stop_time(visitor)
    button.click()
    between()
    visitor.page.mouse.down()
    visitor.page.mouse.up()
    visitor.page.clock.resume()
    visitor.catch_up()


def test_a_double_tap_begins_one_tale(visit, box):
    ann = visit()
    ann.follow("English Eerie")
    tap_twice(ann, ann.button("Begin the tale"), lambda: expect(ann.entry).to_be_visible())
    assert len(box.get("/api/tales").json) == 1
    assert box.state["cards"] == []


def test_a_double_tap_revokes_one_phone(visit, box):
    phones = Phones(box.data)
    phones.add("Ann")
    phones.add("Bo")
    ann = visit()
    ann.follow("Workshop")
    tap_twice(
        ann, ann.button("Revoke Ann"), lambda: expect(ann.button("Revoke Ann")).to_be_hidden()
    )
    expect(ann.button("Revoke Bo")).to_be_visible()
    assert [phone.name for phone in phones.all()] == ["Bo"]


def test_a_form_whose_answer_is_lost_closes_as_if_it_had_come(visit, box):
    box.play(BEAST)
    ann = visit()
    ann.page.goto(f"{box.url}#/begin/zener")
    ann.page.route(COMMANDS, lambda route: route.fetch() and route.abort())
    with ann.page.expect_response("**/api/receipts/*") as asked:
        ann.button("Begin the tale").click()
    assert asked.value.ok
    expect(ann.button("Begin the tale")).to_be_hidden()
    assert len(box.get("/api/tales").json) == 2


def test_a_move_that_never_arrived_can_be_tried_again(visit, box):
    box.play(OWN_DECK)
    ann = visit()
    ann.catch_up()
    ann.page.route(COMMANDS, lambda route: route.abort(), times=1)
    ann.first_move.click()
    expect(ann.page.get_by_text("The box did not take that")).to_be_visible()
    ann.play(ann.first_move.click)
    assert len(box.state["cards"]) == 1


@pytest.mark.parametrize("waits", [True, False], ids=["after the card", "before it shows"])
def test_typing_after_a_click_goes_to_the_new_entry(visit, box, waits):
    box.play(OWN_DECK)
    ann, held = visit(), []
    stop_time(ann)
    ann.page.route(COMMANDS, lambda route: route.continue_() if waits else held.append(route))
    ann.first_move.click()
    if waits:
        ann.wait_for_day(1)
        ann.page.clock.fast_forward(1000)
    ann.page.keyboard.type(" It was a cold night.")
    if not waits:
        held[0].continue_()
        ann.wait_for_day(1)
    ann.page.clock.resume()
    (card,) = box.state["cards"]
    ann.wait_for_writing({card: "It was a cold night."})
    assert box.state["cards"] == [card]


def test_a_second_hold_does_not_wait_to_see_the_first(visit, box):
    box.play(BEAST, "card 5H", "card 6H")
    ann, held = visit(), []
    ann.catch_up()
    ann.page.route(COMMANDS, lambda route: held.append(route), times=1)
    for _ in range(2):
        ann.page.locator(".push.back").hover()
        ann.page.mouse.down()
        ann.page.clock.fast_forward(1100)
        ann.page.mouse.up()
    held[0].continue_()
    until(lambda: ann.page.wait_for_timeout(20) or box.state["cards"] == [])


def test_a_revoked_phone_shows_nothing_of_the_tale(visit, box):
    box.play(BEAST)
    ann = visit()
    expect(ann.page).to_have_title("The Beast on the Moor · Eerie Box")
    box.client = PHONE
    box.stop()
    box.start()
    expect(ann.button("Show the code")).to_be_visible()
    assert "Beast" not in ann.page.content()
