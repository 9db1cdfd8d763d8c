from playwright.sync_api import expect

from eerie_box.games.english_eerie.scenario import EXAMPLE, shipped_file
from tests.process import until
from tests.web.served import PHONE


def test_a_phone_pairs_and_is_revoked(visit, box):
    box.client = PHONE
    ann = visit()
    ann.button("Show the code").click()
    expect(ann.page.get_by_label("The six digits")).to_be_focused()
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
    expect(ann.page.get_by_text("the limit is 64 KiB")).to_be_visible()
    ann.page.once("dialog", lambda replace: replace.accept())
    upload(shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"<b>Mine</b>"'))
    expect(ann.page.get_by_text("<b>Mine</b> is ready to play.")).to_be_visible()
    ann.follow("Table")
    ann.follow("English Eerie")
    expect(ann.page.get_by_role("radio", name="<b>Mine</b>")).to_be_attached()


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
    speaker = box.service.parts.speaker.part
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
    with ann.page.expect_request("**/api/events"):
        ann.page.evaluate(set_hidden, False)
    expect(ann.asks).to_contain_text("Choose a game")
