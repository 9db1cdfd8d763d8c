"""The page's way to the table's thread, and what it reads once it is there."""

import asyncio
import itertools
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from eerie_box.games.view import Move, View
from eerie_box.journal import Page, bind_pages
from eerie_box.store.errors import StoreError
from eerie_box.table.replies import Fault
from eerie_box.table.screen import Screen
from eerie_box.table.table import AGAIN

if TYPE_CHECKING:
    from eerie_box.service import Service

T = TypeVar("T")


class Tale(Struct, frozen=True):
    id: int
    game: str
    view: View
    writing: dict[str, str]
    set_aside: tuple[Page, ...]


class Snapshot(Struct, frozen=True, kw_only=True):
    """All that the page shows of the present moment."""

    turn: str
    stamp: tuple[str, int]
    screen: Screen
    again: Move = AGAIN
    says: str
    flames: tuple[float, ...]
    """How tall each candle burns, for a page that must not flicker."""
    faults: tuple[Fault, ...]
    tale: Tale | None


class Desk:
    def __init__(self, service: "Service") -> None:
        self.box = service.box
        self._waking = secrets.token_hex(4)
        """Tells this run of the box from the last, whose turns had the same numbers."""
        self._inbox = service.inbox
        self._stamps = itertools.count(1)

    async def ask(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._inbox.ask(job))

    def post(self, job: Callable[[], object]) -> None:
        self._inbox.post(job)

    def stamp(self) -> tuple[str, int]:
        """Lets the page put in order the writing that reaches it by different roads."""
        return self._waking, next(self._stamps)

    def turn(self) -> str:
        return f"{self._waking}.{self.box.turn}"

    def snapshot(self) -> Snapshot:
        shelf, faults, tale = self.box.table.shelf, self.box.faults.all(), None
        if shelf.tale:
            try:
                entries = shelf.records.entries(shelf.tale.id)
            except StoreError as error:
                faults += (Fault("journal", str(error).rstrip("."), "Keep this page open"),)
                entries = {}
            writing = {scene: entry.text for scene, entry in entries.items()}
            _, set_aside = bind_pages(shelf.tale.view.scenes, entries)
            view = replace(shelf.tale.view, moves=())  # the screen has them
            tale = Tale(shelf.tale.id, shelf.tale.game.title, view, writing, set_aside)
        return Snapshot(
            turn=self.turn(),
            stamp=self.stamp(),
            screen=self.box.table.screen(),
            says=self.box.says,
            flames=self.box.table.mood.flames,
            faults=faults,
            tale=tale,
        )
