"""Someone at the page, in a real browser."""

from playwright.sync_api import expect

from tests.support.process import PATIENCE
from tests.support.waiting import until

PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1360, "height": 850}
A_MOMENT = 400
"""Milliseconds after which a second tap is no longer a double one."""

expect.set_options(timeout=PATIENCE * 1000)


class Visitor:
    def __init__(self, page, box):
        self.page = page
        self.box = box
        self.mishaps = []
        self.entry = page.get_by_label("Your journal entry")
        self.first_move = page.locator(".moves .first")
        self.asks = page.locator(".asks")
        page.on("pageerror", lambda error: self.mishaps.append(error.stack))
        page.on("console", self._note_console)
        page.on("request", self._note_request)
        page.goto(box.url)

    def _note_console(self, message):
        # The browser logs every refusal and every try at a box that is off.
        if message.type == "error" and not (
            message.text.startswith("Failed to load") and "404" not in message.text
        ):
            self.mishaps.append(message.text)

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self.box.url):
            self.mishaps.append(request.url)

    def button(self, name):
        return self.page.get_by_role("main").get_by_role("button", name=name).first

    def pick(self, answer):
        """In set-up, where a phone shows a question's choices only once it is opened."""
        choice = self.page.locator("label.choice", has=self.page.get_by_text(answer, exact=True))
        expect(choice).to_be_attached()
        if choice.is_hidden():
            choice.locator("xpath=ancestor::details/summary").click()
        choice.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.page.clock.fast_forward(A_MOMENT)  # or a click at the same spot is a double tap

    def catch_up(self):
        """Wait until the page shows the box's present turn, and then let a moment pass."""
        turn = self.box.on_table(lambda: self.box.service.box.turn)
        shown = "async () => (await import('/static/state.js')).state.now?.turn ?? ''"
        until(lambda: self.page.evaluate(shown).endswith(f".{turn}"), "the page is behind")
        self.page.clock.fast_forward(A_MOMENT)

    def play(self, act):
        """Do something that plays a move, and wait for the page to show it."""
        self.catch_up()
        with self.page.expect_response("**/api/command") as answered:
            act()
        assert answered.value.ok, answered.value.text()
        self.catch_up()

    def tab_to(self, locator):
        expect(locator).to_be_attached()
        for _ in range(60):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard cannot reach {locator}")

    def wait_for_day(self, day):
        """Unlike `catch_up`, it lets no moment pass."""
        expect(self.page.locator(".running-head .chapter")).to_contain_text(f"Day {day}")

    def wait_for_writing(self, expected, tale=1):
        def is_stored():
            self.page.clock.fast_forward(1000)
            return self.box.writing(tale) == expected

        until(is_stored, lambda: self.box.writing(tale))

    def sees(self, locator):
        """Whether the middle of something, or of its last line, is in view with nothing over it."""
        return locator.evaluate("""(element) => {
            const { x, y, width, height } = [...element.getClientRects()].at(-1) ?? new DOMRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
