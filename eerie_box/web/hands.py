"""A tap on the page, carried to the box. Where a part is a mock, it goes in through that part."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from eerie_box.games.commands import Refusal, parse
from eerie_box.games.playing_cards import read_card
from eerie_box.parts import Parts
from eerie_box.table.gestures import HOLD
from eerie_box.table.replies import Reply, Source
from eerie_box.web.desk import Desk
from hardware.mock import MockButtons, MockScanner
from hardware.ports import Button
from hardware.tags import LABEL_PREFIX

TAP = 0.03
PATIENCE = 2.0
NO_TURN = -1


class Hands:
    def __init__(self, desk: Desk, parts: Parts) -> None:
        self._desk = desk
        self._buttons = parts.buttons and parts.buttons.part
        self._scanner = parts.scanner and parts.scanner.part
        self._one_at_a_time = asyncio.Lock()

    async def play(self, line: str, turn: str | None) -> Reply:
        """Run a command. With `turn`, only if nothing has happened since the page was drawn."""
        desk = self._desk

        def is_stale() -> bool:
            return turn not in (None, desk.turn())

        async with self._one_at_a_time:
            if (by_hand := self._by_hand(line)) and not await desk.ask(is_stale):
                return await self._reply_to(*by_hand)
            return await desk.ask(
                lambda: desk.box.command(line, "phone", NO_TURN if is_stale() else None)
            )

    def _by_hand(self, line: str) -> tuple[Source, Callable[[], Awaitable[None]]] | None:
        with suppress(Refusal, ValueError):  # the table will refuse it properly
            command = parse(line)
            (word,) = command.words
            if command.verb in ("press", "hold") and isinstance(self._buttons, MockButtons):
                seconds = TAP if command.verb == "press" else HOLD + TAP
                return "button", partial(_press, self._buttons, Button(word), seconds)
            card = read_card(word) if command.verb == "card" else None
            if card and isinstance(self._scanner, MockScanner):
                return "scanner", partial(_lay, self._scanner, card)
        return None

    async def _reply_to(self, source: Source, act: Callable[[], Awaitable[None]]) -> Reply:
        box, loop = self._desk.box, asyncio.get_running_loop()
        replies: asyncio.Queue[Reply] = asyncio.Queue()

        def hear(reply: Reply | None) -> None:
            if reply and reply.source == source and not loop.is_closed():
                loop.call_soon_threadsafe(replies.put_nowait, reply)

        self._desk.post(partial(box.listeners.append, hear))
        try:
            await act()
            return await asyncio.wait_for(replies.get(), PATIENCE)
        except TimeoutError:
            raise Refusal("The box did not notice that. Wait a moment, and try again.") from None
        finally:
            self._desk.post(partial(box.listeners.remove, hear))


async def _press(buttons: MockButtons, button: Button, seconds: float) -> None:
    """The whole press is timed here, so a bad connection can neither stretch it nor strand it."""
    buttons.set(button, True)
    try:
        await asyncio.sleep(seconds)
    finally:
        buttons.set(button, False)


async def _lay(scanner: MockScanner, card: str) -> None:
    scanner.scan(LABEL_PREFIX + card)
