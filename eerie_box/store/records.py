"""Every query. Each method that writes is one transaction, and is on disk when it returns."""

import os
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from typing import Any, NamedTuple, TypeVar

import msgspec

from eerie_box.errors import DamagedStore, Refusal, StoreError
from eerie_box.games import game_names, load_game
from eerie_box.games.game import Fact
from eerie_box.games.history import History
from eerie_box.games.view import View
from eerie_box.journal.model import Entry, Photo
from eerie_box.store import schema
from eerie_box.store.failures import HOW_TO_RESTORE, store_errors
from eerie_box.store.photos import place_of
from eerie_box.store.schema import (
    BoxRow,
    EntryRow,
    MoveRow,
    R,
    ReceiptRow,
    SettingRow,
    TagRow,
    TaleRow,
)

T = TypeVar("T")

HIGHEST_TALE = 999_999_999
RECEIPTS_KEPT = 2000
"""An edit's is kept for good, since a phone may sleep for weeks on a save that it will repeat."""
BETWEEN_ENTRIES = b"\xff"
"""A byte that is in no UTF-8."""
_HIGHEST_DELETED = "highest deleted tale"
"""A setting, so that no new tale takes a number by which a page or a script knew another."""
_IS_REAL = """(moves > 1 OR EXISTS (
    SELECT * FROM entries WHERE tale = id AND (text GLOB '*[^ \n]*' OR photos != '')
))"""
"""In SQL, that a tale is no false start: it has a move after its opening, or an entry."""


class Listing(NamedTuple):
    id: int
    game: str
    begun: str
    title: str
    subtitle: str
    progress: str
    ended: bool
    identity: str
    """Its own for good, whereas a restore can give its number to another tale."""
    author: str
    original_title: str
    """What its game calls it, if the player has given it another `title`."""

    @property
    def own_title(self) -> str:
        return self.title if self.original_title else ""


class Writing(msgspec.Struct, frozen=True):
    """How much a tale has."""

    identity: str
    words: int
    entries: int
    photos: int
    says: str


class SavedMove(NamedTuple):
    number: int
    verb: str
    events: tuple[Fact, ...] = ()
    undoes: int | None = None
    tag: str | None = None


class Records:
    """A row that fails its checksum is never given out: it raises `DamagedStore`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.saves = 0
        self.damage = ""
        """What was wrong with the file, if these are only what could be got out of it."""
        self.is_suspect = False
        """Whether damage has been met since they were opened."""
        self._receipt: ReceiptRow | None = None

    def tales(self, most: int = -1) -> list[Listing]:
        """The latest first."""
        return self._listings("ORDER BY opened DESC LIMIT ?", most)

    def tale(self, tale: int | None = None) -> Listing:
        """A tale by its number, or the latest, before which no false start comes."""
        if tale is not None:
            return _listing(self._tale(tale))
        if not (latest := self._latest("TRUE")):
            raise Refusal("There are no tales yet.")
        return latest

    def has_had_tales(self) -> bool:
        return bool(self.tales(1) or self.setting(_HIGHEST_DELETED, 0))

    def tale_known_as(self, identity: str) -> Listing | None:
        return next(iter(self._listings("WHERE identity = ?", identity)), None)

    def latest_unfinished(self) -> Listing | None:
        return self._latest("NOT ended")

    def earlier(self, game: str, title: str | None, most: int = -1) -> Iterator[History]:
        """The latest tales of a game with this title, or any. Each is replayed when reached."""
        clause = "WHERE game = ? AND title = coalesce(?, title) ORDER BY id DESC LIMIT ?"
        for listing in self._listings(clause, game, title, most):
            with suppress(StoreError):  # an old tale's damage must not stop a new one
                yield self.replay(listing)[0]

    def open_tale(self) -> int | None:
        return self._box().open_tale

    def replay(self, tale: Listing) -> tuple[History, int]:
        """A tale as it stands, and how many moves it has taken, undone ones included."""
        if tale.game not in game_names():
            raise StoreError(f"Tale {tale.id} is of a game that this eerie-box does not have.")
        try:
            moves = self.moves(tale.id)
            *_, history = replayed(tale.game, moves)
        except (DamagedStore, msgspec.DecodeError, LookupError) as error:
            raise StoreError(
                f"Tale {tale.id} cannot be read. Its writing can still be exported. "
                f"{HOW_TO_RESTORE}"
            ) from error
        return history, len(moves)

    def moves(self, tale: int) -> list[MoveRow]:
        moves = self._select(MoveRow, "WHERE tale = ? ORDER BY number", tale)
        if [m[:2] for m in moves] != [(tale, n) for n in range(self._tale(tale).moves)]:
            raise self._damage(f"a move of tale {tale}")
        return moves

    def last_tag(self, tale: int) -> str | None:
        clause = "WHERE tale = ? AND tag NOT NULL ORDER BY number DESC LIMIT 1"
        return next((move.tag for move in self._select(MoveRow, clause, tale)), None)

    def entries(self, tale: int) -> dict[str, Entry]:
        entries = self._select(EntryRow, "WHERE tale = ? ORDER BY rowid", tale)
        if schema.checksum_sum(entries) != sum(row.writing for row in self._tales(tale)):
            raise self._damage(f"the writing of tale {tale}")
        return {row.scene: Entry(row.title, row.text, _photos_in(row)) for row in entries}

    def photo_files(self) -> dict[str, str]:
        """Every file that an entry names, and that entry's place. Damage raises, and hides none."""
        sums = "SELECT (SELECT total(writing) FROM tales) = (SELECT total(checksum) FROM entries)"
        with self._watched("Cannot read the tales"):
            if self.database.execute(sums).fetchone() != (True,):
                raise self._damage("some writing")
        return {
            name: place_of(row.title, row.tale)
            for row in self._select(EntryRow, "WHERE photos IS NOT '' ORDER BY rowid")
            for photo in _photos_in(row)
            for name in (photo.file, photo.source)
        }

    def writing_in(self, tale: int) -> Writing:
        held = self.entries(tale).values()
        words, photos = sum(len(e.text.split()) for e in held), sum(len(e.photos) for e in held)
        entries = sum(bool(entry.text.strip() or entry.photos) for entry in held)
        amounts = [f"{words:,} word{'s' * (words > 1)} of writing"] * bool(words)
        amounts += [f"{photos:,} photograph{'s' * (photos > 1)}"] * bool(photos)
        where = f"in {entries:,} {'entries' if entries > 1 else 'entry'}"
        says = f"It has {' and '.join(amounts)}, {where}." if entries else "It has no writing."
        return Writing(self._tale(tale).identity, words, entries, photos, says)

    def all_writing(self) -> Generator[tuple[int, bytes], None, None]:
        """Each tale's number and its entries as one run of UTF-8, unchecked, the latest first."""
        joined = "SELECT CAST(group_concat(text, ?) AS BLOB) FROM entries WHERE tale = id"
        query = f"SELECT id, coalesce(({joined}), x'') FROM tales ORDER BY opened DESC"
        with (
            self._watched("Cannot read the tales"),
            closing(self.database.execute(query, (BETWEEN_ENTRIES,))) as rows,
        ):
            yield from rows

    def tags(self) -> dict[str, str]:
        """Each enrolled tag's card."""
        return dict(self._select(TagRow, "ORDER BY rowid"))

    def card_of(self, tag: str) -> str | None:
        return next((row.card for row in self._select(TagRow, "WHERE tag = ?", tag)), None)

    def setting(self, name: str, default: T) -> T:
        """What the box remembers under a name. The lamp must light, so this never fails."""
        with suppress(StoreError, msgspec.DecodeError):
            for row in self._select(SettingRow, "WHERE name = ?", name):
                return msgspec.json.decode(row.value, type=type(default))
        return default

    def receipt(self, id: str) -> str | None:
        """The outcome that was saved with an edit or a move, or None if nothing was saved."""
        return next((row.outcome for row in self._select(ReceiptRow, "WHERE id = ?", id)), None)

    @contextmanager
    def receipted(self, id: str, outcome: str = "") -> Iterator[None]:
        """Whatever is first saved inside this takes a receipt with it, in the same transaction."""
        self._receipt = ReceiptRow(id, outcome)
        try:
            yield
        finally:
            self._receipt = None

    def save_receipt(self) -> None:
        """Inside `receipted`, for something that was done though it changed nothing."""
        with self._saving():
            pass

    def begin_tale(self, game: str, opening: Fact, view: View, title: str, author: str) -> int:
        with self._saving() as database:
            tale = TaleRow(
                id=max(self._next("id"), self.setting(_HIGHEST_DELETED, 0) + 1),
                game=game,
                begun=date.today().isoformat(),
                opened=self._next("opened"),
                identity=os.urandom(16).hex(),
                moves=1,
                writing=0,
                own_title=title,
                author=author,
                **listed(view),
            )
            schema.insert(database, tale)
            schema.insert(database, MoveRow(tale.id, 0, "begin", _json(opening), None, None))
            schema.update(database, self._box(), BoxRow(tale.id))
        return tale.id

    def add_move(self, tale: int, move: SavedMove, view: View) -> None:
        facts = _json(move.events)
        with self._saving() as database:
            row = self._tale(tale)
            schema.insert(database, MoveRow(tale, move.number, move.verb, facts, *move[3:]))
            schema.update(database, row, row._replace(moves=row.moves + 1, **listed(view)))

    def set_open_tale(self, tale: int | None) -> None:
        with self._saving() as database:
            schema.update(database, self._box(), BoxRow(tale))
            if tale is not None:
                row = self._tale(tale)
                schema.update(database, row, row._replace(opened=self._next("opened")))

    def put_entry(self, tale: int, scene: str, entry: Entry) -> None:
        with self._saving() as database:
            row = self._tale(tale)
            old = self._select(EntryRow, "WHERE tale = ? AND scene = ?", tale, scene)
            title, photos = old[0].title if old else entry.title, map(_json, entry.photos)
            new = EntryRow(tale, scene, title, entry.text, "\n".join(photos))
            if old:
                schema.update(database, old[0], new)
            else:
                schema.insert(database, new)
            writing = row.writing - schema.checksum_sum(old) + schema.checksum_sum([new])
            schema.update(database, row, row._replace(writing=writing))

    def name_tale(self, tale: int, title: str, author: str) -> None:
        """With no title, it goes back to the one that its game gives it."""
        with self._saving() as database:
            row = self._tale(tale)
            schema.update(database, row, row._replace(own_title=title, author=author))

    def delete_tale(self, tale: int) -> None:
        highest = SettingRow(_HIGHEST_DELETED, _json(max(tale, self.setting(_HIGHEST_DELETED, 0))))
        with self._saving() as database:
            delete_rows_of(database, tale)
            schema.insert(database, highest, or_else="REPLACE")
            if self.open_tale() == tale:
                schema.update(database, self._box(), BoxRow(None))

    def bind(self, tag: str, card: str) -> None:
        with self._saving() as database:
            schema.insert(database, TagRow(tag, card))

    def unbind(self, *tags: str) -> None:
        with self._saving() as database:
            database.executemany("DELETE FROM tags WHERE tag = ?", [(tag,) for tag in tags])

    def save_setting(self, name: str, value: object) -> None:
        """Keep a small setting of the box's own: anything that JSON can hold."""
        with self._saving() as database:
            schema.insert(database, SettingRow(name, _json(value)), or_else="REPLACE")

    def _box(self) -> BoxRow:
        if len(found := self._select(BoxRow, "")) != 1:
            raise self._damage("the note of which tale is open")
        return found[0]

    def _tale(self, tale: int) -> TaleRow:
        if not (found := self._tales(tale)):
            raise Refusal(f"There is no tale {tale}.")
        return found[0]

    def _tales(self, tale: int) -> list[TaleRow]:
        return self._select(TaleRow, "WHERE id = ?", tale) if 0 < tale <= HIGHEST_TALE else []

    def _next(self, column: str) -> int:
        latest = self._select(TaleRow, f"ORDER BY {column} DESC LIMIT 1")
        return int(getattr(latest[0], column)) + 1 if latest else 1

    def _latest(self, condition: str) -> Listing | None:
        """A false start is given only if there is no other tale."""
        latest = "ORDER BY opened DESC LIMIT 1"
        found = self._listings(f"WHERE {condition} AND {_IS_REAL} {latest}")
        return next(iter(found or self._listings(f"WHERE {condition} {latest}")), None)

    def _listings(self, clause: str, *values: object) -> list[Listing]:
        return list(map(_listing, self._select(TaleRow, clause, *values)))

    def _select(self, kind: type[R], clause: str, *values: object) -> list[R]:
        table = schema.TABLES[kind].name
        with self._watched("Cannot read the tales"):
            found = self.database.execute(f"SELECT * FROM {table} {clause}", values).fetchall()
        if not all(map(schema.is_intact, found)):
            raise self._damage(f"one of the stored {table}")
        return [schema.row_from(kind, row[:-1]) for row in found]

    def _damage(self, what: str) -> DamagedStore:
        self.is_suspect = True
        return DamagedStore(f"Cannot read the tales: {what} is damaged.")

    @contextmanager
    def _watched(self, failure: str) -> Iterator[None]:
        try:
            with store_errors(failure):
                yield
        except DamagedStore:
            self.is_suspect = True
            raise

    @contextmanager
    def _saving(self) -> Iterator[sqlite3.Connection]:
        with self._watched("That was not saved"), self.database as database:
            yield database
            if self._receipt:
                schema.insert(database, self._receipt, or_else="REPLACE")
                stale = "rowid = (SELECT max(rowid) FROM receipts) - ? AND id NOT LIKE 'edit %'"
                database.execute(f"DELETE FROM receipts WHERE {stale}", (RECEIPTS_KEPT,))
        self._receipt = None
        self.saves += 1


def replayed(name: str, moves: list[MoveRow]) -> Iterator[History]:
    """A tale of the game with this name, after each of its moves in turn."""
    game = load_game(name)
    events = msgspec.json.Decoder(list[game.event_type])  # type: ignore[name-defined]
    history = History.begin(game, msgspec.json.decode(moves[0].facts, type=game.opening_type))
    yield history
    for move in moves[1:]:
        if move.undoes:
            history = history.without(move.undoes)
        else:
            history = history.after(move.number, move.verb, events.decode(move.facts))
        yield history


def delete_rows_of(database: sqlite3.Connection, tale: int) -> None:
    for table, column in (("tales", "id"), ("moves", "tale"), ("entries", "tale")):
        database.execute(f"DELETE FROM {table} WHERE {column} = ?", (tale,))


def _listing(row: TaleRow) -> Listing:
    title = row.own_title or row.title
    shown = title, row.subtitle, row.progress, bool(row.ended)
    original = "" if title == row.title else row.title
    return Listing(row.id, row.game, row.begun, *shown, row.identity, row.author, original)


def _photos_in(row: EntryRow) -> tuple[Photo, ...]:
    """A damaged entry is kept as it reads, and a line of it may then be no photograph."""
    photos = []
    for line in row.photos.split("\n") if row.photos else ():
        with suppress(msgspec.DecodeError):
            photos.append(msgspec.json.decode(line, type=Photo))
    return tuple(photos)


def listed(view: View) -> dict[str, Any]:
    return {
        "title": view.title,
        "subtitle": view.subtitle,
        "progress": view.progress,
        "ended": int(view.ended),
    }


def _json(facts: object) -> str:
    return msgspec.json.encode(facts).decode()
