"""The stored format: its tables, their rows, and the checksum at the end of every row."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

APPLICATION_ID = int.from_bytes(b"EERI")
FORMAT_VERSION = 4
"""Kept in `user_version`. Raising it takes a migration, and a sample file in the tests."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE tales (
    id INTEGER PRIMARY KEY, game TEXT, begun TEXT, opened INTEGER UNIQUE,
    title TEXT, subtitle TEXT, progress TEXT, ended INTEGER,
    identity TEXT UNIQUE, moves INTEGER, writing INTEGER, own_title TEXT, author TEXT,
    checksum INTEGER
);
CREATE TABLE moves (
    tale INTEGER, number INTEGER, verb TEXT, facts TEXT, undoes INTEGER, tag TEXT,
    checksum INTEGER, PRIMARY KEY (tale, number)
);
CREATE TABLE entries (
    tale INTEGER, scene TEXT, title TEXT, text TEXT, photos TEXT, checksum INTEGER,
    PRIMARY KEY (tale, scene)
);
CREATE TABLE tags (tag TEXT PRIMARY KEY, card TEXT, checksum INTEGER);
CREATE TABLE box (open_tale INTEGER, checksum INTEGER);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT, checksum INTEGER);
CREATE TABLE receipts (id TEXT PRIMARY KEY, outcome TEXT, checksum INTEGER);
"""


class TaleRow(NamedTuple):
    id: int
    game: str
    begun: str
    opened: int
    """The Pi has no battery clock, so this counts openings: the latest tale has the highest."""
    title: str
    """This and the next three are copied from the view, so that a list replays no tale."""
    subtitle: str
    progress: str
    ended: int
    identity: str
    """A restore can give a tale's number to another, but never this."""
    moves: int
    """How many it has, so that a lost one is missed."""
    writing: int
    """The `checksum_sum` of its entries, so that a lost or stale one is missed."""
    own_title: str = ""
    """The player's, which is shown in place of `title`."""
    author: str = ""


class MoveRow(NamedTuple):
    tale: int
    number: int
    verb: str
    facts: str
    """JSON: the opening in move 0, and a list of events in any other."""
    undoes: int | None
    tag: str | None
    """The real card that made the move, if one did."""


class EntryRow(NamedTuple):
    tale: int
    scene: str
    title: str
    text: str
    photos: str = ""
    """A line of JSON for each `Photo`, so that damage to one line costs no other."""


class TagRow(NamedTuple):
    tag: str
    card: str


class BoxRow(NamedTuple):
    open_tale: int | None


class SettingRow(NamedTuple):
    """Something that the box remembers of itself, such as its volume. The value is JSON."""

    name: str
    value: str


class ReceiptRow(NamedTuple):
    """A recent edit or move that came with an id. It holds no writing."""

    id: str
    outcome: str


Row = TaleRow | MoveRow | EntryRow | TagRow | BoxRow | SettingRow | ReceiptRow
R = TypeVar("R", bound=Row)


class TableSpec(NamedTuple):
    name: str
    key: int
    """How many of its first columns tell one row from another."""


TABLES: dict[type[Any], TableSpec] = {
    TaleRow: TableSpec("tales", 1),
    MoveRow: TableSpec("moves", 2),
    EntryRow: TableSpec("entries", 2),
    TagRow: TableSpec("tags", 1),
    BoxRow: TableSpec("box", 0),
    SettingRow: TableSpec("settings", 1),
    ReceiptRow: TableSpec("receipts", 1),
}


def checksum(values: Iterable[object]) -> int:
    """It is stored, so it must never change."""
    return zlib.crc32("\x1f".join(map(str, values)).encode())


def row_from(kind: type[R], values: Iterable[Any]) -> R:
    return kind(*values)


def is_intact(stored: Sequence[Any]) -> bool:
    return bool(checksum(stored[:-1]) == stored[-1])


def checksum_sum(entries: Iterable[EntryRow]) -> int:
    return sum(map(checksum, entries))


def insert(database: sqlite3.Connection, row: Row, or_else: str = "ABORT") -> None:
    marks = "?, " * len(row)
    query = f"INSERT OR {or_else} INTO {TABLES[type(row)].name} VALUES ({marks}?)"
    database.execute(query, (*row, checksum(row)))


def update(database: sqlite3.Connection, old: R, new: R) -> None:
    """Only the columns that differ are set, which spares the card the indexes of the rest."""
    table = TABLES[type(old)]
    changes = {f: b for f, a, b in zip(old._fields, old, new, strict=True) if a != b}
    changes["checksum"] = checksum(new)
    columns = ", ".join(f"{column} = ?" for column in changes)
    key = " AND ".join(f"{column} = ?" for column in old._fields[: table.key]) or "TRUE"
    query = f"UPDATE {table.name} SET {columns} WHERE {key}"
    database.execute(query, (*changes.values(), *old[: table.key]))
