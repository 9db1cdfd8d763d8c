"""Brings a database of format 1 up to date."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

import msgspec

from eerie_box.store import database, rows
from eerie_box.store.errors import HOW_TO_RESTORE, DamagedStore
from eerie_box.store.rows import BoxRow, EntryRow, MoveRow, R, Row, TagRow, TaleRow

Scan = Callable[[str], list[Any]]
"""Gives the rows of a table, by its name."""


def is_old(connection: sqlite3.Connection) -> bool:
    """Format 1 is known by its tables, since one flipped bit could change its number."""
    query = "SELECT count(*) FROM sqlite_master WHERE name IN ('settings', 'receipts')"
    return bool(connection.execute(query).fetchone() == (0,))


def migrated(old: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in memory, in today's format. A row that makes no sense raises `DamagedStore`."""

    def scan(table: str) -> list[Any]:
        return old.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()

    content = list(upgraded(scan))
    counts = (f"SELECT count(*) FROM {table}" for table in ("tales", "moves", "entries", "tags"))
    if len(content) != 1 + sum(old.execute(count).fetchone()[0] for count in counts):
        raise DamagedStore(f"Some of the stored tales are damaged. {HOW_TO_RESTORE}")
    return database.in_memory(content)


def migrate(connection: sqlite3.Connection) -> None:
    """It is one transaction, so a kill leaves the old format or the new, whole."""
    with closing(migrated(connection)) as copy:
        copy.backup(connection)


def upgraded(scan: Scan) -> Iterator[Row]:
    moves, entries = defaultdict(list), defaultdict(list)
    for move in _typed(MoveRow, scan("moves")):
        moves[move.tale].append(move)
        yield move
    for entry in _typed(EntryRow, scan("entries")):
        entries[entry.tale].append(entry)
        yield entry
    for tale in _typed(TaleRow, [(*row, "", 0, 0) for row in scan("tales")]):
        opening = next((move.facts for move in moves[tale.id] if move.number == 0), "")
        yield tale._replace(
            identity=_identity(tale, opening),
            moves=len(moves[tale.id]),
            writing=rows.tally(entries[tale.id]),
        )
    yield from _typed(TagRow, scan("tags"))
    yield from _typed(BoxRow, scan("box"))


def _identity(tale: TaleRow, opening: str) -> str:
    """Made only of what no move changes, so that every backup of a tale gives the same."""
    from hashlib import sha256  # it loads OpenSSL, which a box has no other use for

    return sha256(f"{tale.id} {tale.game} {tale.begun} {opening}".encode()).hexdigest()[:32]


def _typed(kind: type[R], found: list[Any]) -> Iterator[R]:
    for values in found:
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(values, kind)
