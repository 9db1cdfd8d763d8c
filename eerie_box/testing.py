"""A whole box with no threads, on a virtual clock, for tests that read like an evening of play.

It needs no test runner. What goes wrong raises `AssertionError`.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Self

import tomli

from eerie_box.ambience.flame import FRAME_RATE
from eerie_box.config.loading import config_from
from eerie_box.config.tables import Config
from eerie_box.games.view import Cue, View
from eerie_box.paper.export import export
from eerie_box.service.service import Service
from eerie_box.service.workers import CandleWorker, CounterWorker, ScannerWorker
from eerie_box.store import photos
from eerie_box.store.opening import open_store
from eerie_box.store.reading import journal_of
from eerie_box.system.clock import Clock
from eerie_box.table.menu import Menu
from eerie_box.table.replies import Reply
from hardware.mock import MockScanner
from hardware.ports import Button

POLL = 0.1


class Evening:
    """`config` is a `Config`, or the text of one. Each port that it leaves out has a mock."""

    def __init__(self, data: Path, config: Config | str | None = None, seed: int = 1) -> None:
        if isinstance(config, str):
            config = config_from(tomli.loads(config))
        self._config = (config or Config()).simulated()
        self.data = data
        self.clock = Clock(lambda: 0.0)
        self.lids: dict[str, list[str]] = {each.name: [] for each in self._config.on("scanner")}
        """By its name, the tags lying on each mock scanner, which reads them at every poll."""
        self.replies: list[Reply] = []
        self.spoken: list[str] = []
        self.cues: list[Cue] = []
        self._dice = Random(seed)
        self._stack = ExitStack()
        self._switch_on()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    def restart(self) -> None:
        self.close()
        self._switch_on()

    def send(self, line: str) -> Reply:
        """Run a command, and give its reply."""
        reply = self.box.command(line, "script")
        self._settle()
        assert "Its log says why" not in reply.says, f"{line} raised an exception"
        return reply

    def play(self, *lines: str) -> Reply:
        """Run commands that must all be accepted, and give the last reply."""
        for line in lines:
            reply = self.send(line)
            assert reply.ok, f"{line}: {reply.error}"
        return reply

    def refused(self, line: str) -> str:
        """Run a command that must be refused and change nothing, and give the reason."""
        before = self.state
        reply = self.send(line)
        assert reply.error, f"{line} was accepted"
        assert reply.state == before, f"{line} was refused, but changed the tale"
        return reply.error

    def wait(self, seconds: float) -> None:
        until = self.clock.now() + seconds
        while (left := until - self.clock.now()) > 1e-9:
            self.clock.skip(min(left, POLL))
            for name, worker in self._scanners.items():
                if isinstance(scanner := worker.device.part, MockScanner):
                    scanner.scan(*self.lids[name])
                    worker.read()
            self._settle()

    def look(self, scanner: str = "scanner") -> None:
        """Take one read from a real driver, which `wait` leaves alone because it may block."""
        self._scanners[scanner].read()
        self._settle()

    def push(self, button: str, is_down: bool) -> None:
        self._first("buttons").set(Button(button), is_down)
        self._settle()

    def press(self, button: str, seconds: float = 0.08) -> Reply:
        """Work a button through the Buttons port, pause as a person would, and give the reply."""
        heard = len(self.replies)
        self.push(button, True)
        self.wait(seconds)
        self.push(button, False)
        self.wait(0.5)
        return self._only_reply_since(heard)

    def hold(self, button: str) -> Reply:
        return self.press(button, 1.2)

    def choose(self, gesture: str, *answers: str) -> Reply:
        """Open a menu from the buttons, and step to each answer by how its label starts."""
        act = self.hold if gesture.startswith("hold-") else self.press
        reply = act(gesture.removeprefix("hold-"))
        for answer in answers:
            labels = [choice.label for choice in self._menu().questions[0].choices]
            assert any(label.startswith(answer) for label in labels), labels
            wanted = answer if answer in labels else next(x for x in labels if x.startswith(answer))
            while self._menu().choice.label != wanted:
                self.press("resolve")
            reply = self.press("d10")
        assert (reply.error, reply.mode) == (None, "tale"), reply.says
        return reply

    def lay(self, tag: str, on: str | None = None) -> Reply:
        """Lay a card on a mock scanner for a moment, lift it, and give the reply."""
        heard, lid = len(self.replies), self.lids[on] if on else self.lid
        lid.append(tag)
        self.wait(0.7)
        lid.remove(tag)
        self.wait(1.5)
        return self._only_reply_since(heard)

    def flames(self, seconds: int = 4) -> list[float]:
        """Each candle's mean light over the last of so many seconds. Drivers get the last frame."""
        draw = self.candlelight.frame
        frames = [draw() for _ in range(FRAME_RATE * seconds)]
        for worker in self.service.workers:
            if isinstance(worker, CandleWorker):
                for frame in frames:
                    worker.offer(frame)
                worker.turn()
        self._settle()
        return [sum(levels) / FRAME_RATE for levels in zip(*frames[-FRAME_RATE:], strict=True)]

    def driver(self, name: str) -> Any:
        """The driver of the device with this name, such as "candles" or "scanner 2"."""
        return {device.name: device.part for device in self.service.devices}[name]

    def journal(self) -> str:
        """The latest tale, as Markdown."""
        pieces = export(journal_of(self.store, None), "md", partial(photos.read, self.data))
        return b"".join(pieces).decode()

    @property
    def lid(self) -> list[str]:
        """The tags on the first scanner."""
        return next(iter(self.lids.values()))

    @lid.setter
    def lid(self, tags: list[str]) -> None:
        self.lids[next(iter(self.lids))] = tags

    @property
    def state(self) -> dict[str, Any] | None:
        return self.box.status("script").state

    @property
    def view(self) -> View:
        assert self.table.tale, "no tale is open"
        return self.table.tale.view

    @property
    def digits(self) -> tuple[str, ...]:
        """What the mock counters show now."""
        return tuple(face.text for face in self._first("counters").faces)

    def _switch_on(self) -> None:
        self.store = self._stack.enter_context(open_store(self.data))
        self.service = Service(self._config, self.store, self._dice, self.clock)
        self.box, self.table = self.service.box, self.service.table
        outputs = self.service.outputs
        self.candlelight, self.narrator = outputs.candlelight, outputs.narrator
        self._stack.callback(self.service.devices.close)
        for device in self.service.devices:
            self._stack.callback(device.close)
            if isinstance(device.part, MockScanner):
                device.part.timeout = 0
        workers = [worker for worker in self.service.workers if isinstance(worker, ScannerWorker)]
        self._scanners = dict(zip(self.lids, workers, strict=True))
        self.box.listeners.append(self._note)
        self.narrator.announce = self._hear  # type: ignore[method-assign]
        self.box.start(self.store.prepare())
        for name, lid in self.lids.items():
            self.box.read(name, tuple(lid), self.clock.now(), resting=True)
        self._settle()

    def _note(self, reply: Reply | None) -> None:
        if reply:
            self.replies.append(reply)

    def _hear(self, says: str, cues: Sequence[Cue], hushed: bool = False) -> None:
        self.spoken.append(says)
        self.cues += cues

    def _first(self, port: str) -> Any:
        return self.service.devices.on(port)[0].part

    def _menu(self) -> Menu:
        menu = self.table.mode
        assert isinstance(menu, Menu), "no menu is open"
        return menu

    def _only_reply_since(self, heard: int) -> Reply:
        replies = self.replies[heard:]
        assert len(replies) == 1, [reply.says for reply in replies]
        return replies[0]

    def _settle(self) -> None:
        self.service.inbox.work(0)
        self.service.step()
        for worker in self.service.workers:
            if isinstance(worker, CounterWorker):
                worker.paint()
        self.service.inbox.work(0)
