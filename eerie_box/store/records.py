"""Every query. Each method that writes is one transaction, and is on disk when it returns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any, NamedTuple

import msgspec

from eerie_box.games import GAMES, load_game
from eerie_box.games.commands import Refusal
from eerie_box.games.game import Fact
from eerie_box.games.history import History
from eerie_box.games.view import View
from eerie_box.journal import Entry
from eerie_box.store.errors import HOW_TO_RESTORE, StoreError, explained

_LISTED = "SELECT id, game, begun, title, subtitle, progress, ended FROM tales"
_NEXT_OPENING = "(SELECT coalesce(max(opened), 0) + 1 FROM tales)"
HIGHEST_TALE = 999_999_999


class Listing(NamedTuple):
    id: int
    game: str
    begun: str
    title: str
    subtitle: str
    progress: str
    ended: bool


class SavedMove(NamedTuple):
    number: int
    verb: str
    events: tuple[Fact, ...] = ()
    undoes: int | None = None
    tag: str | None = None


class Records:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def tales(self, most: int = -1) -> list[Listing]:
        """The latest first."""
        return self._listings("ORDER BY opened DESC LIMIT ?", most)

    def tale(self, tale: int | None = None) -> Listing:
        """A tale by its number, or the latest."""
        if tale is None:
            found = self.tales(1)
        else:
            found = self._listings("WHERE id = ?", tale) if 0 < tale <= HIGHEST_TALE else []
        if not found:
            raise Refusal(
                "There are no tales yet." if tale is None else f"There is no tale {tale}."
            )
        return found[0]

    def latest_unfinished(self) -> Listing | None:
        return next(iter(self._listings("WHERE NOT ended ORDER BY opened DESC LIMIT 1")), None)

    def open_tale(self) -> int | None:
        tale: int | None = self._rows("SELECT open_tale FROM box")[0][0]
        return tale

    def replay(self, tale: Listing) -> tuple[History, int]:
        """A tale as it stands, and how many moves it has taken, undone ones included."""
        if tale.game not in GAMES:
            raise StoreError(f"Tale {tale.id} is of a game that this eerie-box does not have.")
        game = load_game(tale.game)
        query = "SELECT number, verb, facts, undoes FROM moves WHERE tale = ? ORDER BY number"
        rows = self._rows(query, tale.id)
        events = msgspec.json.Decoder(list[game.event_type])  # type: ignore[name-defined]
        try:
            history = History.begin(game, msgspec.json.decode(rows[0][2], type=game.opening_type))
            for number, verb, facts, undoes in rows[1:]:
                if undoes:
                    history = history.without(undoes)
                else:
                    history = history.after(number, verb, events.decode(facts))
        except (msgspec.DecodeError, LookupError) as error:
            raise StoreError(f"Tale {tale.id} cannot be read. {HOW_TO_RESTORE}") from error
        return history, len(rows)

    def last_tag(self, tale: int) -> str | None:
        query = "SELECT tag FROM moves WHERE tale = ? AND tag NOT NULL ORDER BY number DESC LIMIT 1"
        return next((tag for (tag,) in self._rows(query, tale)), None)

    def entries(self, tale: int) -> dict[str, Entry]:
        query = "SELECT scene, title, text FROM entries WHERE tale = ? ORDER BY rowid"
        return {scene: Entry(title, text) for scene, title, text in self._rows(query, tale)}

    def tags(self) -> dict[str, str]:
        """Each enrolled tag's card."""
        return dict(self._rows("SELECT tag, card FROM tags ORDER BY rowid"))

    def card_of(self, tag: str) -> str | None:
        rows = self._rows("SELECT card FROM tags WHERE tag = ?", tag)
        return rows[0][0] if rows else None

    def begin_tale(self, game: str, opening: Fact, view: View) -> int:
        with self._saving() as database:
            (tale,) = database.execute(
                f"INSERT INTO tales VALUES (NULL, ?, ?, {_NEXT_OPENING}, ?, ?, ?, ?) RETURNING id",
                (game, date.today().isoformat(), *_listed(view)),
            ).fetchall()[0]
            database.execute("UPDATE box SET open_tale = ?", (tale,))
            database.execute(
                "INSERT INTO moves VALUES (?, 0, 'begin', ?, NULL, NULL)", (tale, _json(opening))
            )
        return int(tale)

    def add_move(self, tale: int, move: SavedMove, view: View) -> None:
        with self._saving() as database:
            database.execute(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
                (tale, move.number, move.verb, _json(move.events), move.undoes, move.tag),
            )
            database.execute(
                "UPDATE tales SET title = ?, subtitle = ?, progress = ?, ended = ? WHERE id = ?",
                (*_listed(view), tale),
            )

    def set_open_tale(self, tale: int | None) -> None:
        with self._saving() as database:
            database.execute("UPDATE box SET open_tale = ?", (tale,))
            database.execute(f"UPDATE tales SET opened = {_NEXT_OPENING} WHERE id = ?", (tale,))

    def put_entry(self, tale: int, scene: str, entry: Entry) -> None:
        with self._saving() as database:
            database.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?)"
                " ON CONFLICT (tale, scene) DO UPDATE SET text = excluded.text",
                (tale, scene, *entry),
            )

    def bind(self, tag: str, card: str) -> None:
        with self._saving() as database:
            database.execute("INSERT INTO tags VALUES (?, ?)", (tag, card))

    def unbind(self, *tags: str) -> None:
        with self._saving() as database:
            database.executemany("DELETE FROM tags WHERE tag = ?", [(tag,) for tag in tags])

    def _listings(self, clause: str, *values: object) -> list[Listing]:
        rows = self._rows(f"{_LISTED} {clause}", *values)
        return [Listing._make((*row[:-1], bool(row[-1]))) for row in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained("Cannot read the tales"):
            return self.database.execute(query, values).fetchall()

    @contextmanager
    def _saving(self) -> Iterator[sqlite3.Connection]:
        with explained("That was not saved"), self.database:
            yield self.database


def _listed(view: View) -> tuple[str, str, str, bool]:
    return view.title, view.subtitle, view.progress, view.ended


def _json(facts: object) -> str:
    return msgspec.json.encode(facts).decode()
