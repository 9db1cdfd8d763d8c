import pytest
from playwright.sync_api import expect

from eerie_box.games.english_eerie.story_deck import NUMBER_CARDS
from tests.support.evening import BEAST
from tests.support.waiting import until


@pytest.fixture
def ann(visit, box):
    box.play(f"{BEAST} deck=box")
    return visit()


def hold(ann, button, milliseconds):
    ann.catch_up()
    ann.page.locator(f".push.{button}").hover()
    ann.page.mouse.down()
    ann.page.clock.fast_forward(milliseconds)
    ann.page.mouse.up()


def test_a_long_press_is_a_hold_or_nothing(ann, box):
    box.play("card 5S", "card 5H", "card QH")
    sent = []
    ann.page.on("request", lambda r: r.url.endswith("command") and sent.append(r.post_data_json))
    hold(ann, "d10", 1200)
    hold(ann, "resolve", 1200)
    hold(ann, "back", 1200)
    hold(ann, "back", 1200)
    until(lambda: box.state["cards"] == ["5S"])
    hold(ann, "d10", 1200)
    ann.catch_up()
    assert [tap["line"] for tap in sent] == ["hold back", "hold back"]


def test_a_draw_leaves_in_sight_the_scene_and_what_drew_it(ann, box):
    title, d10 = ann.page.locator(".scene h2"), ann.page.locator(".push.d10")
    ann.play(d10.click)
    assert ann.sees(title)
    assert ann.sees(d10)
    box.play("undo")
    ann.play(ann.first_move.click)
    assert ann.sees(title)
    assert ann.sees(ann.first_move)


def test_the_card_picker_has_a_row_to_each_suit(ann, box):
    box.play(f"{BEAST} deck=real", "card 5H")
    ann.catch_up()
    ann.button("Lay a card").click()
    rows = {}
    for choice in ann.page.locator(".choice:visible").all():
        rows.setdefault(choice.bounding_box()["y"], set()).add(choice.text_content().split()[-1])
    assert [len(suits) for suits in rows.values()] == [1, 1, 1, 1]


def test_an_earlier_scene_has_no_picker_and_notes_are_captioned(ann, box):
    box.play("card 5S", "card 6D", "stake 1")
    expect(ann.page.locator(".meaning")).to_contain_text(["stake", "target"])
    picker = ann.page.get_by_text("Pick another prompt")
    expect(picker).to_be_visible()
    ann.button("Earlier scene").click()
    expect(picker).to_be_hidden()


def test_the_third_lady_comes_before_the_ending(ann, box):
    box.play("card QH", "pay resolve", "card QC", "pay resolve")
    for card in NUMBER_CARDS:
        if box.play(f"card {card}")["awaiting"] == "roll":
            box.play(f"stake {box.state['resolve']}", "roll 10")
    ann.catch_up()
    assert box.play("card QS")["ending"] == "survived"
    expect(ann.page.locator(".scene h2")).to_contain_text("Lady")
    ann.entry.fill("She came.")
    ann.catch_up()
    ann.button("Turn to the ending").click()
    expect(ann.page.locator(".scene h2")).to_have_text("Survived")
    ann.entry.fill("The end.")
    ann.wait_for_writing({"QS": "She came.", "ending": "The end."})
    expect(ann.asks).to_have_text("The tale is told.")


def test_the_out_of_reach_notice_keeps_off_the_writing(ann, box):
    ann.page.set_viewport_size({"width": 360, "height": 380})  # the keyboard is up
    ann.entry.fill("Before.")
    box.stop()
    notice = ann.page.get_by_text("Write on")
    expect(notice).to_be_attached()
    over, under = notice.bounding_box(), ann.entry.bounding_box()
    assert over["y"] + over["height"] < under["y"]
    box.start()


def test_the_room_is_worked_while_a_tale_is_open(ann, box):
    page, before = ann.page, box.state

    def tap(name):
        ann.catch_up()
        ann.button(name).click()

    page.get_by_text("Light and sound").click()
    tap("30 min")
    expect(page.get_by_text("The candles go out at")).to_be_visible()
    tap("Never")
    expect(page.get_by_text("The candles go out at")).to_be_hidden()
    tap("Put out")
    expect(page.get_by_role("img", name="0 of them lit")).to_be_attached()
    tap("Light")
    expect(page.get_by_role("img", name="4 of them lit")).to_be_attached()
    page.get_by_label("Volume").fill("4")
    expect(page.get_by_text("Volume 4", exact=True)).to_be_visible()
    box.play("volume 7")
    expect(page.get_by_label("Volume")).to_have_value("7")
    page.get_by_label("Weather").click()
    until(lambda: not box.service.table.sound.has_weather)
    expect(page.get_by_label("Weather")).not_to_be_checked()

    page.get_by_text("Speak through the box").click()
    line = page.get_by_label("A line for it to say")
    line.fill('Who\'s "there"?')
    page.reload()
    page.get_by_text("Speak through the box").click()
    with page.expect_response("**/api/command") as said:
        tap("Say it")
    assert said.value.json()["says"] == 'Who\'s "there"?'
    expect(line).to_have_value("")
    with page.expect_response("**/api/command") as cued:
        tap("Day end")
    assert cued.value.ok
    assert box.state == before
