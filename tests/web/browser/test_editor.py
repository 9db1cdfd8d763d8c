from playwright.sync_api import expect

from eerie_box.games.english_eerie.library import find_scenario
from eerie_box.store.own_files import read_own_files
from tests.support.evening import BEAST
from tests.support.visitor import A_MOMENT, SMALL_PHONE

SAVED = "The draft is saved on the box."


def test_a_scenario_is_written_through_every_mishap_and_tried(visit, box):
    def tap(visitor, name):
        visitor.page.clock.fast_forward(A_MOMENT)
        visitor.button(name).click()

    def open_tab(address):
        visitor = visit(SMALL_PHONE)
        visitor.page.goto(address)
        return visitor

    box.play(BEAST)
    ann = visit(SMALL_PHONE)
    ann.follow("Workshop")
    assert "editor" not in ann.page.evaluate("JSON.stringify(performance.getEntries())")
    ann.follow("Write or edit")
    tap(ann, "Copy Detox")

    # A tab is closed while the box is out of reach, and another takes up its words.
    ann.page.route("**/api/editor/drafts/*", lambda request: request.abort())
    ann.page.get_by_label("Title").fill("<b>Mine</b>")
    tap(ann, "Keep")
    expect(ann.page.get_by_text("kept in this browser")).to_be_visible()
    address = ann.page.url
    ann.page.goto("about:blank")
    bo = open_tab(address)
    expect(bo.page.get_by_role("heading", name="<b>Mine</b>")).to_be_visible()

    # Two tabs change it at once, and neither loses.
    cy = open_tab(address)
    cy.page.get_by_label("Role").fill("a cook")
    cy.page.clock.fast_forward(2000)
    expect(cy.page.get_by_text(SAVED)).to_be_visible()
    bo.page.get_by_label("Role").fill("a thief")
    bo.page.get_by_text("Spades: clues").click()
    tap(bo, "Add Clue 13")
    tap(bo, "Try it")
    expect(bo.page.get_by_text("Both are kept")).to_be_visible()

    # A fault is reached from the summary, and goes with its entry.
    tap(bo, "Clue 13 is empty")
    expect(bo.page.get_by_label("Clue 13", exact=True)).to_be_focused()
    tap(bo, "Move Clue 13 up")
    expect(bo.button("Move Clue 12 up")).to_be_focused()
    clue = bo.page.get_by_label("Clue 12", exact=True)
    expect(clue).to_have_accessible_description("Clue 12 is empty. Write something there.")
    clue.fill("A note from ")
    assert clue.get_attribute("aria-invalid") == "false"  # before the box has been asked
    tap(bo, "Put {who} in Clue 12")
    bo.page.once("dialog", lambda remove: remove.accept())
    tap(bo, "Remove Clue 13")
    assert bo.fits()

    tap(bo, "Try it")
    expect(bo.page.locator(".answered summary").first).to_contain_text("<b>Mine</b>")
    mine = find_scenario("b-mine-b", read_own_files(box.data))
    assert (mine.role, mine.clues[11:]) == ("a thief", ("A note from {who}",))

    cy.follow("Your scenarios")
    cy.page.once("dialog", lambda throw_away: throw_away.accept())
    tap(cy, "Throw away")
    expect(cy.page.get_by_role("heading", name="Drafts")).to_be_hidden()
    assert [file.name for file in box.data.glob("scenarios/*")] == ["b-mine-b.toml"]
