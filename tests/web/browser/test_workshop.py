from playwright.sync_api import expect

from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from eerie_box.games.english_eerie.scenario_file import read_scenario
from tests.support.cuentos import collection, scenario
from tests.support.evening import BEAST
from tests.support.served import PHONE
from tests.support.visitor import A_MOMENT
from tests.support.waiting import until


def test_a_phone_pairs_and_is_revoked(visit, box):
    box.client = PHONE
    ann = visit()
    ann.button("Show the code").click()
    expect(ann.page.get_by_label("The code")).to_be_focused()
    ann.page.keyboard.type(box.code())
    ann.page.keyboard.press("Enter")
    ann.follow("Workshop")
    ann.button("Revoke Phone").click()
    expect(ann.button("Show the code")).to_be_visible()


def test_an_uploaded_scenario_is_on_offer(visit):
    ann = visit()
    ann.follow("Workshop")

    def upload(content):
        file = {"name": "detox.toml", "mimeType": "text/plain", "buffer": content}
        ann.page.get_by_label("Upload a scenario").set_input_files(file)

    upload(b"#" * 3_000_000)
    expect(ann.page.get_by_text("the limit is 128 KiB")).to_be_visible()
    ann.page.once("dialog", lambda replace: replace.accept())
    upload(shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"<b>Mine</b>"'))
    expect(ann.page.get_by_text("<b>Mine</b> is ready to play.")).to_be_visible()
    ann.follow("Table")
    ann.follow("English Eerie")
    ann.pick("<b>Mine</b>")


def test_a_card_is_enrolled_and_forgotten(visit, box):
    ann = visit()
    ann.follow("Workshop")
    ann.play(ann.button("Enrol").click)
    expect(ann.asks).to_contain_text("Lay the")
    box.play("tag 1A2B3C4D")
    ann.play(ann.button("Confirm").click)
    ann.play(ann.button("Finish").click)
    ann.follow("Workshop")
    ann.page.once("dialog", lambda forget: forget.accept())
    ann.play(ann.button("Forget the").click)
    expect(ann.button("Forget the")).to_be_hidden()


def test_the_browser_plays_the_boxs_sound_when_asked(visit, box):
    page = visit().page
    speaker = box.service.devices.on("speaker")[0].part
    page.evaluate("""() => {
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
            window.secondsPlayed = this.buffer.duration;
            start.call(this, when);
        };
    }""")
    page.get_by_role("button", name="Sound").click()
    until(lambda: page.evaluate("window.secondsPlayed > 0"))
    page.get_by_role("button", name="Sound").click()
    until(lambda: speaker.listener is None)


def test_a_hidden_tab_gives_up_its_stream(visit, box):
    ann = visit()
    ann.catch_up()
    set_hidden = """(value) => {
        const { close } = EventSource.prototype;
        let closed = false;
        EventSource.prototype.close = function () { closed = true; close.call(this); };
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return closed;
    }"""
    assert ann.page.evaluate(set_hidden, True)
    box.play("setup")
    with ann.page.expect_request("**/api/events?*"):
        ann.page.evaluate(set_hidden, False)
    expect(ann.asks).to_contain_text("Choose a game")


def test_a_namesake_scenario_is_begun_and_removed_and_errors_do_not_linger(visit, box):
    ann = visit()
    page = ann.page

    def upload(content):
        ann.follow("Workshop")
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Upload a scenario").set_input_files(file)

    upload(b"title = ")
    expect(page.get_by_role("alert").get_by_text("was not added")).to_be_visible()
    ann.follow("Shelf")
    ann.catch_up()
    ann.follow("Workshop")
    expect(page.get_by_text("Your own scenarios")).to_be_visible()
    expect(page.get_by_text("was not added")).to_be_hidden()
    upload(shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"Detox"'))
    expect(page.get_by_text("Detox is ready")).to_be_visible()
    page.goto(f"{box.url}#/begin/english-eerie")
    ann.pick("Detox (mine)")
    ann.play(ann.button("Begin the tale").click)
    synopsis = read_scenario("mine.toml", shipped_file(EXAMPLE)).synopsis
    expect(page.locator(".scene")).to_contain_text(synopsis[:40])
    ann.follow("Workshop")
    page.once("dialog", lambda remove: remove.accept())
    ann.catch_up()
    ann.button("Remove Detox").click()
    expect(ann.button("Remove")).to_be_hidden()


def test_enrolment_shows_its_progress_its_end_and_every_tag(visit, box):
    ann = visit()
    box.play("enrol zener", *(f"tag 1A2B3C4{n}" for n in range(7) for _ in range(2)))
    ann.follow("Workshop")
    expect(ann.page.locator(".row", has_text="Go on")).to_contain_text("7 of")
    expect(ann.page.get_by_text("7 enrolled", exact=True)).to_be_visible()
    expect(ann.page.get_by_role("button", name="Enrol the")).to_have_count(0)
    ann.catch_up()
    ann.button("Go on").click()
    ann.play(ann.button("Finish").click)
    expect(ann.page.locator(".said")).to_contain_text("7 cards are enrolled")


def test_a_phone_paired_elsewhere_is_listed_at_once(visit, box):
    ann = visit()
    ann.follow("Workshop")
    expect(ann.page.get_by_text("None. A phone")).to_be_visible()
    ann.catch_up()
    ann.button("Pair a phone").click()
    expect(ann.page.get_by_text("The code is")).to_be_visible()
    box.ask("PUT", "/api/pairing", {"code": box.code(), "name": "Bo’s"})
    expect(ann.button("Revoke Bo’s")).to_be_visible()


def test_a_revoked_phone_keeps_nothing_and_a_wrong_code_covers_nothing(visit, box):
    box.play(BEAST, BEAST)
    ann = visit()
    ann.follow("Shelf")
    expect(ann.page.locator(".contents .kicker")).to_contain_text(["Tale 2", "Tale 1"])
    box.client = PHONE
    ann.follow("Workshop")
    ann.page.clock.fast_forward(A_MOMENT)
    ann.button("Show the code").click()
    expect(ann.page).to_have_title("Eerie Box")
    assert "Beast" not in ann.page.content()
    ann.page.get_by_label("The code").fill("1")
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator("#wrong-code")).not_to_be_empty()
    assert ann.sees(ann.button("Pair"))


def test_a_collection_is_imported_and_one_of_it_is_found_at_set_up(visit):
    ann = visit()
    ann.follow("Workshop")
    theirs = [*map(scenario, range(20)), scenario(name="El Ñandú"), scenario(name="Mal", clues=[])]
    file = {"name": "a.json", "mimeType": "application/json", "buffer": collection(*theirs)}
    ann.page.get_by_label("Upload a scenario").set_input_files(file)
    expect(ann.page.get_by_text("21 scenarios are ready to play.")).to_be_visible()
    expect(ann.page.get_by_text("“Mal” was not imported: clues")).to_be_visible()
    ann.follow("Table")
    ann.follow("English Eerie")
    ann.page.locator("summary", has_text="Choose a scenario").click()
    ann.page.get_by_label("Find one").fill("nandu")
    shown = ann.page.locator("fieldset", has_text="Find one").locator(".choice")
    expect(shown).to_have_count(2)  # with the one that is picked
    shown.last.click()
    ann.play(ann.button("Begin the tale").click)
    expect(ann.page.locator(".scene")).to_contain_text("El Ñandú")
