"""On the smallest screen, whatever matters is in sight."""

import re

import pytest
from playwright.sync_api import expect
from starlette.responses import Response

from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from eerie_box.web.downloads import Downloads
from eerie_box.web.phones import Phones
from hardware.ports import PartError
from tests.support.evening import BEAST
from tests.support.visitor import SMALL_PHONE
from tests.support.waiting import until

AN_IPHONE = """
navigator.audioSession = { type: "auto" };
window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; }
};
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


@pytest.fixture
def ann(visit):
    return visit(SMALL_PHONE)


def test_set_up_is_short_and_each_move_leaves_its_news_in_sight(ann, box):
    page = ann.page
    ann.follow("English Eerie")
    assert ann.sees(ann.button("Begin the tale"))
    assert page.locator("nav").bounding_box()["height"] < 50
    assert page.locator("form").bounding_box()["height"] < 1.25 * SMALL_PHONE["height"]
    more, date = page.get_by_text("More, if you wish"), page.get_by_label("The date")
    more.click()
    date.press_sequentially("04")
    more.click()
    ann.button("Begin the tale").click()
    expect(date).to_have_accessible_description(re.compile("the month and the year"))
    assert ann.sees(date)

    box.play("begin english-eerie beast-on-the-moor resolve=7 spirit=3", "card 5C")
    expect(ann.asks).to_contain_text("target is 5")
    prose, stakes = page.locator(".prose"), [ann.button("No stake"), ann.button("Stake 7")]
    assert all(map(ann.sees, [prose, ann.asks, *stakes, ann.first_move]))
    ann.play(ann.button("Another prompt").click)
    assert ann.sees(prose)
    ann.play(ann.first_move.click)
    ann.play(ann.button("Undo").click)
    assert ann.sees(page.locator(".said", has_text="Undone"))

    box.play(f"{BEAST} players=Ann,Bo", "card 5S", "card 5H")
    expect(ann.asks).to_contain_text("Bo")
    assert ann.sees(ann.asks)
    assert ann.fits()


def test_an_ended_tale_leads_on_and_a_stopped_box_leaves_no_blank(ann, box):
    page, state = ann.page, box.play(f"{BEAST} deck=box")
    while not state["ending"]:
        state = box.play({"roll": "roll 10", "card": "draw"}.get(state["awaiting"], "pay resolve"))
    page.reload()
    assert ann.sees(page.get_by_role("link", name="Begin another"))
    ann.follow("chapbook")
    page.get_by_label("Turn to").select_option("Day 7")
    assert ann.sees(page.get_by_role("heading", name="Day 7"))
    assert ann.sees(page.get_by_label("Turn to"))

    box.stop()
    for part in ("Shelf", "Workshop"):
        ann.follow(part)
        expect(page.get_by_role("heading", name="does not answer")).to_be_visible()
    box.start()
    expect(page.get_by_text("Tagged cards")).to_be_visible()


def test_sound_is_offered_remembered_and_resumed_and_the_screen_stays_awake(visit, ann, box):
    page, switch = ann.page, ann.page.get_by_role("button", name="Sound")
    page.add_init_script(AN_IPHONE)
    box.play(BEAST)
    page.reload()
    page.get_by_text("Speak through the box").click()
    expect(page.get_by_text("Sound is off here")).to_be_visible()
    ann.button("Hear it").click()
    expect(page.locator(".offer")).to_have_count(0)
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    page.evaluate("audio.suspend()")
    ann.entry.click()
    until(lambda: page.evaluate("audio.state") == "running")

    assert page.evaluate("locks") == 1
    box.play("shelve")
    until(lambda: page.evaluate("locks") == 0)

    other = visit().page.get_by_role("button", name="Sound")
    expect(switch).to_have_attribute("aria-pressed", "false")  # or the two tabs would echo
    expect(other).to_have_attribute("aria-pressed", "true")


def test_the_workshop_and_settings_show_how_things_stand(ann, box, mocker):
    page, phones = ann.page, Phones(box.data)
    phones.add("Old")
    box.ask("POST", "/api/scenarios?name=own.toml", shipped_file(EXAMPLE))
    ann.follow("Workshop")
    removable = page.get_by_role("button", name=re.compile("Remove|Revoke"))
    expect(removable).to_have_count(2)
    phones.revoke("Old")
    box.ask("DELETE", "/api/scenarios/own")
    page.clock.fast_forward(5000)
    expect(removable).to_have_count(0)

    make = mocker.patch.object(Downloads, "make", return_value=Response(b"%PDF"))
    ann.follow("Settings")
    ann.follow("Things to print")
    page.get_by_role("combobox", name="Paper").select_option("A4")
    page.get_by_label("fifth symbol").check()
    with page.expect_download() as download:
        ann.button("Zener").dblclick()
    assert download.value.suggested_filename == "eerie-zener.pdf"
    make.assert_called_once_with(
        ["print", "zener", "--output=-", "--paper=a4", "--star"], "eerie-zener.pdf"
    )

    ann.follow("All settings")
    ann.follow("This box")
    expect(page.get_by_text(re.compile(r"version \d"))).to_be_visible()
    fault = PartError("it is silent", "Check its wires")
    box.on_table(lambda: box.service.box.report("counters", "counters", fault))
    expect(page.locator(".parts li").first).to_have_text(re.compile("counters.*Check its wires"))
    ann.follow("Troubleshooting")
    expect(page.get_by_role("heading", level=1)).to_have_text("Troubleshooting")
    assert ann.fits()


def test_the_dies_content_notes_and_the_books_directions_are_in_sight(ann, box):
    direction, title = ann.page.locator(".direction"), ann.page.locator(".scene h2")
    box.play("begin english-eerie random resolve=3")
    expect(direction).to_contain_text("Content notes")
    assert all(map(ann.sees, [direction, ann.button("Another tale")]))
    refused = title.inner_text()
    ann.play(ann.button("Another tale").click)
    expect(title).not_to_have_text(refused)
    assert ann.sees(direction)

    box.play("begin english-eerie book resolve=3", "card 4C", "stake 3", "roll 9")
    box.play("card QH", "card QC", "card QS")
    ann.play(ann.button("End the tale").click)
    expect(direction).to_contain_text("third tension event")
    assert ann.sees(direction)
