import pytest
from playwright.sync_api import expect

from tests.support.evening import BEAST, PARTY_GAMES
from tests.support.visitor import DESKTOP, SMALL_PHONE
from tests.support.waiting import until


def test_a_newcomer_plays_a_whole_tale_on_a_phone(visit, box):
    ann = visit()
    page = ann.page
    ann.follow("English Eerie")
    expect(page.get_by_text("Content notes").first).to_be_visible()
    ann.pick("3 Resolve, 7 Spirit")
    page.get_by_label("Your character").fill('Chloë "Kit" O\'Neill <b>')
    assert ann.fits()
    ann.play(ann.button("Begin the tale").click)
    expect(page.get_by_text('The journal of Chloë "Kit" O\'Neill <b>')).to_be_visible()
    ann.entry.fill("It began with a <i>letter</i>.")
    while not box.state["ending"]:
        ann.play(ann.first_move.click)
        assert ann.fits()
    ann.entry.fill("And so it ends.")

    expect(page.locator(".laid .card")).to_have_count(len(box.state["cards"]))
    ann.follow("Read and keep the journal")
    with page.expect_download() as download:
        ann.button("Markdown").click()
    assert download.value.suggested_filename == "The Beast on the Moor.md"
    assert "And so it ends." in download.value.path().read_text()
    assert box.writing()["prologue"] == "It began with a <i>letter</i>."
    assert ann.fits()


def test_a_whole_tale_by_keyboard_alone_at_a_desk(visit, box):
    ann = visit(DESKTOP)
    page, keys = ann.page, ann.page.keyboard
    ann.tab_to(page.get_by_role("link", name="English Eerie"))
    keys.press("Enter")
    ann.tab_to(page.get_by_role("radio", name="The Beast"))
    keys.press("ArrowDown")
    ann.tab_to(ann.button("Begin the tale"))
    ann.play(lambda: keys.press("Enter"))
    expect(page).to_have_title("The Lost River · Eerie Box")
    ann.tab_to(ann.entry)
    keys.type("No mouse.")
    keys.press("Tab")
    while not box.state["ending"]:
        expect(ann.first_move).to_be_focused()
        ann.play(lambda: keys.press("Enter"))
    ann.wait_for_writing({"prologue": "No mouse."})
    expect(page.get_by_role("status").filter(has_text="The last entry")).to_be_attached()


def test_real_cards_stakes_dice_and_the_boxs_buttons(visit, box):
    box.play(BEAST)
    ann = visit(DESKTOP)
    ann.catch_up()
    ann.page.get_by_role("button", name="The deck").click()
    ann.play(ann.button("Five of clubs").click)
    ann.play(ann.button("Stake 2").click)
    expect(ann.button("Stake 2")).to_have_attribute("aria-pressed", "true")
    ann.play(ann.page.locator(".push.spirit").click)
    ann.button("Use a real die").click()
    ann.play(ann.button("9").click)
    assert (box.state["resolve"], box.state["spirit"]) == (2, 7)
    ann.page.locator(".push.back").hover()
    ann.play(ann.page.mouse.down)
    ann.page.mouse.up()  # which must not also tap, and shelve the tale
    ann.play(ann.button("Undo").click)
    assert box.state["cards"] == []
    expect(ann.page.locator(".counter").first.locator(".lit")).to_have_count(5)  # a 3


def test_a_double_tap_plays_once_even_on_the_next_button(visit, box):
    box.play(f"{BEAST} deck=box")
    ann = visit()
    ann.catch_up()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 2"))
    tap = "document.querySelector('.moves .first').click()"
    with ann.page.expect_response("**/api/command"):
        ann.page.evaluate(f"{tap}; {tap}")
    ann.wait_for_day(1)
    ann.page.evaluate(tap)
    ann.page.clock.resume()
    ann.play(ann.button("Undo").click)
    assert box.state["cards"] == []


def test_a_slow_answer_does_not_hold_up_the_next_move(visit, box):
    box.play(f"{BEAST} deck=box")
    ann = visit()
    ann.catch_up()
    ann.page.route("**/api/command", lambda route: route.fetch(), times=1)
    ann.first_move.click()
    ann.wait_for_day(1)
    ann.play(ann.button("Undo").click)
    assert box.state["cards"] == []


@pytest.mark.parametrize("game", PARTY_GAMES)
def test_every_other_game_plays_from_its_own_forms(visit, box, game):
    ann = visit()
    ann.page.locator(f"a[href='#/begin/{game}']").click()
    ann.play(ann.button("Begin the tale").click)
    ann.first_move.click()
    ann.page.get_by_label("Name", exact=True).fill("Mary O'Hara")
    ann.play(ann.button("Make a character").click)
    expect(ann.page.locator(".sheet")).to_contain_text("Mary O'Hara")
    ann.first_move.click()
    ann.play(ann.page.locator("form .first").click)
    expect(ann.page.locator(".next")).to_contain_text("%")
    ann.play(ann.first_move.click)
    assert box.state["last"]["outcome"]
    assert ann.fits()


def test_an_open_journal_plays_from_a_small_phone(visit, box):
    ann = visit(SMALL_PHONE)
    ann.page.locator("a[href='#/begin/journal']").click()
    ann.pick("Real cards")
    ann.page.locator("summary", has_text="left counter").click()
    ann.page.locator("label.choice:visible").get_by_text("10", exact=True).click()
    ann.page.get_by_label("Or in your own words").fill("Ann's oil")
    ann.play(ann.button("Begin the tale").click)
    ann.first_move.click()
    ann.play(ann.button("Black joker").click)
    ann.play(ann.button("Down 1").click)
    expect(ann.page.locator(".scene .card")).to_contain_text("JOKER")
    assert box.state["counters"] == {"left": {"name": "Ann's oil", "count": 9}}
    assert ann.fits()


def test_the_shelf_reaches_every_tale_and_draws_few(visit, box):
    box.play(BEAST)
    (listing,) = box.get("/api/tales").json
    tales = [listing | {"id": tale} for tale in range(3000, 0, -1)]
    ann = visit()
    ann.page.route("**/api/tales", lambda route: route.fulfill(json=tales))
    ann.follow("Shelf")
    ann.page.get_by_text("Tales 100 to 1", exact=True).click()
    expect(ann.page.locator(".contents li")).to_have_count(200)
    expect(ann.page.locator(".leaf details:not(.copies)")).to_have_count(29)
    ann.page.locator(".contents a").last.click()
    expect(ann.button("Back to the table")).to_be_visible()


def test_flames_flicker_unless_motion_is_reduced(visit):
    page = visit().page
    picture = "document.querySelector('canvas').toDataURL()"

    def pictures():
        return {page.wait_for_timeout(60) or page.evaluate(picture) for _ in range(8)}

    expect(page.get_by_role("img", name="Four candles, 4 of them lit")).to_be_visible()
    blank = page.evaluate("document.createElement('canvas').toDataURL()")
    until(lambda: page.evaluate(picture) != blank)
    assert len(pictures()) == 1
    page.emulate_media(reduced_motion="no-preference")
    until(lambda: len(pictures()) > 4)
