"""A whole box with no threads, on a virtual clock, for tests that read like an evening of play."""

from contextlib import ExitStack
from random import Random

from eerie_box.clock import Clock
from eerie_box.config import Config
from eerie_box.paper.export import export
from eerie_box.service import Service
from eerie_box.store.opening import writing
from eerie_box.store.reading import journal_of
from hardware.mock import MockScanner
from hardware.ports import Button

POLL = 0.1
BEAST = "begin english-eerie beast-on-the-moor resolve=3 spirit=7"


class Evening:
    """Each part that the config does not name is a mock."""

    def __init__(self, data, config=None, seed=1):
        self.data = data
        self.clock = Clock(lambda: 0.0)
        self.lid = []
        """Tags lying on a mock scanner, which reads them at every poll."""
        self.replies = []
        self.spoken = []
        self.cues = []
        self._config = (config or Config()).simulated()
        self._dice = Random(seed)
        self._stack = ExitStack()
        self._switch_on()

    def _switch_on(self):
        records, news = self._stack.enter_context(writing(self.data))
        self.service = Service(self._config, self.data, records, self._dice, self.clock)
        self.box, self.parts, self.records = self.service.box, self.service.parts, records
        for keeper in filter(None, vars(self.parts).values()):
            self._stack.callback(keeper.close)
        if isinstance(self.parts.scanner.part, MockScanner):
            self.parts.scanner.part.patience = 0
        self.box.listeners.append(lambda reply: reply and self.replies.append(reply))
        self.box.stage.narrator.announce = self._hear
        self.box.wake(news)
        self.box.read(tuple(self.lid), self.clock.now(), resting=True)
        self._settle()

    def _hear(self, says, cues, hushed=False):
        self.spoken.append(says)
        self.cues += cues

    def close(self):
        self._stack.close()

    def restart(self):
        self.close()
        self._switch_on()

    def send(self, line):
        """Run a command, and give its reply."""
        reply = self.box.command(line, "script")
        self._settle()
        assert "Its log says why" not in reply.says
        return reply

    def play(self, *lines):
        """Run commands that must all be accepted, and give the last reply."""
        for line in lines:
            reply = self.send(line)
            assert reply.ok, f"{line}: {reply.error}"
        return reply

    def refused(self, line):
        """Run a command that must be refused and change nothing, and give the reason."""
        before = self.state
        reply = self.send(line)
        assert not reply.ok, f"{line} was accepted"
        assert reply.state == before
        return reply.error

    def wait(self, seconds):
        until = self.clock.now() + seconds
        while (left := until - self.clock.now()) > 1e-9:
            self.clock.skip(min(left, POLL))
            if isinstance(scanner := self.parts.scanner.part, MockScanner):
                scanner.scan(*self.lid)
                self.service.scanner.read()
            self._settle()

    def push(self, button, is_down):
        self.parts.buttons.part.set(Button(button), is_down)
        self._settle()

    def press(self, button, seconds=0.08):
        """Work a button through the Buttons port, pause as a person would, and give the reply."""
        heard = len(self.replies)
        self.push(button, True)
        self.wait(seconds)
        self.push(button, False)
        self.wait(0.5)
        (reply,) = self.replies[heard:]
        return reply

    def hold(self, button):
        return self.press(button, 1.2)

    def choose(self, gesture, *answers):
        """Open a menu from the buttons, and step to each answer by how its label starts."""
        act = self.hold if gesture.startswith("hold-") else self.press
        reply = act(gesture.removeprefix("hold-"))
        for answer in answers:
            labels = [choice.label for choice in self.box.table.errand.questions[0].choices]
            assert any(label.startswith(answer) for label in labels), labels
            wanted = answer if answer in labels else next(x for x in labels if x.startswith(answer))
            while self.box.table.errand.choice.label != wanted:
                self.press("resolve")
            reply = self.press("d10")
        assert (reply.error, reply.mode) == (None, "tale")
        return reply

    def lay(self, tag):
        """Lay a card on the mock scanner for a moment, lift it, and give the reply."""
        heard = len(self.replies)
        self.lid.append(tag)
        self.wait(0.7)
        self.lid.remove(tag)
        self.wait(1.5)
        (reply,) = self.replies[heard:]
        return reply

    @property
    def state(self):
        return self.box.status("script").state

    @property
    def view(self):
        return self.box.table.shelf.tale.view

    @property
    def digits(self):
        """What the mock counters show now."""
        return tuple(face.text for face in self.parts.counters.part.faces)

    def journal(self):
        """The latest tale, as Markdown."""
        return export(journal_of(self.records, None), "md").decode()

    def flames(self, seconds=4):
        """Each candle's mean light over the last of so many seconds of burning."""
        frames = [self.box.stage.candlelight.frame() for _ in range(60 * seconds)][-60:]
        return [sum(levels) / 60 for levels in zip(*frames, strict=True)]

    def _settle(self):
        self.service.inbox.work(0)
        self.service.step()
        self.service.counters.paint()
        self.service.inbox.work(0)
