"""What the page reads from the box and does to it, on the table's thread."""

import asyncio
import itertools
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from eerie_box.errors import Refusal, StoreError
from eerie_box.games.playing_cards import read_card
from eerie_box.games.sentences import sentences
from eerie_box.games.view import Gesture, Move, Question, View
from eerie_box.journal.model import Page, Photo, build_pages
from eerie_box.store.reading import journal_of
from eerie_box.store.records import Listing
from eerie_box.table.box import Box
from eerie_box.table.cards import card_called
from eerie_box.table.edits import Edits, Save
from eerie_box.table.enrolment import decks
from eerie_box.table.lamp import LampState
from eerie_box.table.modes import Screen
from eerie_box.table.replies import Fault, Reply
from eerie_box.table.table import AGAIN, Table
from hardware.ports import Button
from hardware.tags import LABEL_PREFIX

T = TypeVar("T")


class Tale(Struct, frozen=True):
    id: int
    game: str
    view: View
    writing: dict[str, str]
    photos: dict[str, tuple[Photo, ...]]
    set_aside: tuple[Page, ...]
    identity: str
    is_legible: bool
    """If not, `writing` is empty though the entries may not be."""


class PageState(Struct, frozen=True, kw_only=True):
    """All that the page shows of the present moment."""

    turn: str
    stamp: tuple[str, int]
    screen: Screen
    again: Move = AGAIN
    says: str
    sentences: tuple[str, ...]
    """The same, cut up, so that the page can leave out those that it already shows."""
    flames: tuple[float, ...]
    """How tall each candle burns, for a page that must not flicker."""
    lamp: LampState
    faults: tuple[Fault, ...]
    tale: Tale | None
    revised: dict[str, dict[str, str]]
    """Entries of shelved tales that pages have saved in this turn, by identity and scene."""
    photo_changes: int
    """It rises whenever an entry's photographs change, so that a journal is fetched again."""
    volume: int
    has_weather: bool
    """Whether the weather is turned on."""
    avoided: list[str]


class Backend:
    """`ask` may be called from any thread, and the rest only through it."""

    def __init__(
        self,
        box: Box,
        table: Table,
        submit: Callable[[Callable[[], Any]], Future[Any]],
        *,
        is_buttons: bool,
        is_scanner: bool,
    ) -> None:
        """`submit` takes a job to the table's thread. The page may be the box's only inputs."""
        self._box = box
        self._table = table
        self._shelf = table.shelf
        self._store = table.store
        self._submit = submit
        self._is_buttons = is_buttons
        self._is_scanner = is_scanner
        self._edits = Edits(table.shelf, table.store)
        self._revised: dict[tuple[Listing, str], int] = {}
        """The turn in which each entry of a shelved tale was last saved."""
        self._photo_changes = 0
        self._run = secrets.token_hex(4)
        """Tells this run of the box from the last, whose turns had the same numbers."""
        self._stamps = itertools.count(1)

    async def ask(self, job: Callable[..., T], *args: object) -> T:
        result: Future[T] = self._submit(partial(job, *args))
        return await asyncio.wrap_future(result)

    def play(self, line: str, turn: str | None, receipt: str | None) -> Reply:
        """Run a command. With `turn`, only if nothing has happened since the page was drawn.

        Whatever it saves is saved with the `receipt`.
        """
        if turn not in (None, self.turn()):
            return self._box.refuse("The tale has moved on since then.", "phone", aloud=False)
        with self._store.receipted(receipt) if receipt else nullcontext():
            # Where the page stands in for a device, the reply has that device as its source.
            match line.split():
                case ["press", button] if self._is_buttons and button in set(Button):
                    return self._box.gesture(Gesture(button))
                case ["hold", button] if self._is_buttons and button in set(Button):
                    return self._box.command(line, "button")
                case ["card", word] if self._is_scanner and (card := read_card(word)):
                    return self._box.command(f"tag {LABEL_PREFIX}{card}", "scanner")
            return self._box.command(line, "phone")

    def changed(self) -> None:
        self._box.changed()

    def photos_changed(self) -> None:
        self._photo_changes += 1
        self._box.changed()

    def tags(self) -> list[str]:
        return list(self._store.tags())

    def stamp(self) -> tuple[str, int]:
        """Lets the page put in order the writing that reaches it in different replies."""
        return self._run, next(self._stamps)

    def turn(self) -> str:
        return f"{self._run}.{self._box.turn}"

    def state(self) -> PageState:
        faults, tale = self._box.faults.all(), None
        if on_table := self._shelf.tale:
            entries, is_legible = {}, True
            try:
                entries = self._store.entries(on_table.id)
            except StoreError as error:
                faults += (Fault("journal", str(error).rstrip("."), "Keep this page open", ""),)
                is_legible = False
            panels = self._shelf.avoided.sifted(on_table.view.panels)
            tale = Tale(
                id=on_table.id,
                game=on_table.game.title,
                view=replace(on_table.view, moves=(), panels=panels),  # the screen has the moves
                writing={scene: entry.text for scene, entry in entries.items()},
                photos={scene: entry.photos for scene, entry in entries.items() if entry.photos},
                set_aside=build_pages(on_table.view.scenes, entries)[1],
                identity=on_table.identity,
                is_legible=is_legible,
            )
        return PageState(
            turn=self.turn(),
            stamp=self.stamp(),
            screen=self._table.screen(),
            says=self._box.says,
            sentences=tuple(sentence for sentence, _ in sentences(self._box.says)),
            flames=self._table.mood.flames,
            lamp=self._table.dimmer.state,
            faults=faults,
            tale=tale,
            revised=self._revised_writing(),
            photo_changes=self._photo_changes,
            volume=self._table.sound.volume,
            has_weather=self._table.sound.has_weather,
            avoided=sorted(self._shelf.avoided.topics),
        )

    def setup_questions(self, game: str) -> tuple[Question, ...]:
        return self._table.setup_questions(game)

    def tales(self) -> list[Listing]:
        return self._store.tales()

    def listing(self, tale: int) -> Listing:
        return self._store.tale(tale)

    def journal(self, tale: int) -> dict[str, Any]:
        return {
            "journal": journal_of(self._store, tale),
            "identity": self.listing(tale).identity,
            "stamp": self.stamp(),
        }

    def write(self, tale: int, save: Save) -> dict[str, Any]:
        listing = self._edits.tale_of(tale, save)
        kept = self._edits.save(listing.id, save)
        if not self._shelf.tale or self._shelf.tale.id != listing.id:
            self._revised[listing, save.scene] = self._box.turn
        self._table.sound.attend()
        self._box.changed()
        return {"text": kept, "caret": save.caret_in(kept), "stamp": self.stamp()}

    def _revised_writing(self) -> dict[str, dict[str, str]]:
        """A page fetches a shelved tale once in each turn, so it lacks only these."""
        self._revised = {at: turn for at, turn in self._revised.items() if turn == self._box.turn}
        writing: dict[str, dict[str, str]] = {}
        with suppress(StoreError, Refusal):  # that page is told when it next saves or fetches
            for tale, scene in self._revised:
                entry = self._shelf.entry(tale.id, scene)
                writing.setdefault(tale.identity, {})[scene] = entry.text
        return writing

    def decks(self) -> list[dict[str, Any]]:
        tagged = list(self._store.tags().values())
        return [
            {
                "name": name,
                "title": deck.title,
                "enrolled": {c: card_called(c).name for c in deck.cards if c in tagged},
                "tags": sum(card in deck.cards for card in tagged),
            }
            for name, deck in decks().items()
        ]

    def recall(self, receipt: str) -> Reply | None:
        """Where things stand, if a move was ever saved with this receipt."""
        with suppress(StoreError):  # the lamp must answer, whatever has become of the disk
            if self._store.receipt(receipt) is not None:
                return self._box.status("phone", "That has been played already.")
        return None
