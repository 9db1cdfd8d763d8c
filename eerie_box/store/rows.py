"""The rows of each table, and the checksum that is stored at the end of every one."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast


class TaleRow(NamedTuple):
    id: int
    game: str
    begun: str
    opened: int
    title: str
    subtitle: str
    progress: str
    ended: int
    identity: str
    moves: int
    writing: int


class MoveRow(NamedTuple):
    tale: int
    number: int
    verb: str
    facts: str
    undoes: int | None
    tag: str | None


class EntryRow(NamedTuple):
    tale: int
    scene: str
    title: str
    text: str


class TagRow(NamedTuple):
    tag: str
    card: str


class BoxRow(NamedTuple):
    open_tale: int | None


class SettingRow(NamedTuple):
    name: str
    value: str


class ReceiptRow(NamedTuple):
    id: str
    outcome: str


Row = TaleRow | MoveRow | EntryRow | TagRow | BoxRow | SettingRow | ReceiptRow
R = TypeVar("R", bound=Row)


class Table(NamedTuple):
    name: str
    key: int
    """How many of its first columns tell one row from another."""


TABLES: dict[type, Table] = {
    TaleRow: Table("tales", 1),
    MoveRow: Table("moves", 2),
    EntryRow: Table("entries", 2),
    TagRow: Table("tags", 1),
    BoxRow: Table("box", 0),
    SettingRow: Table("settings", 1),
    ReceiptRow: Table("receipts", 1),
}


def checksum(values: Iterable[object]) -> int:
    """It is stored, so it must never change."""
    return zlib.crc32("\x1f".join(map(str, values)).encode())


def made(kind: type[R], values: Iterable[Any]) -> R:
    return cast(R, kind._make(values))


def is_intact(stored: Sequence[Any]) -> bool:
    return bool(checksum(stored[:-1]) == stored[-1])


def tally(entries: Iterable[EntryRow]) -> int:
    """What a tale's row keeps of its entries, so that a missing or stale one is noticed."""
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
