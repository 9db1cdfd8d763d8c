"""Brings a database of an earlier format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256

from eerie_box.store import database, rows
from eerie_box.store.rows import BoxRow, EntryRow, MoveRow, Row, TagRow, TaleRow


def is_old(connection: sqlite3.Connection) -> bool:
    """Format 1 is known by its tables too, since one flipped bit could change its number."""
    query = "SELECT count(*) FROM pragma_table_info('moves') WHERE name = 'checksum'"
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return bool(version == 1 and connection.execute(query).fetchone() == (0,))


def migrated(old: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in memory, in today's format."""
    return database.in_memory(_rows_of(old))


def migrate(connection: sqlite3.Connection) -> None:
    """It is one transaction, so a kill leaves the old format or the new, whole."""
    with closing(migrated(connection)) as copy:
        copy.backup(connection)


def identity_of(tale: int, game: str, begun: str, opening: str) -> str:
    """Made only of what no move changes, so that every backup of a tale gives the same."""
    return sha256(f"{tale} {game} {begun} {opening}".encode()).hexdigest()[:32]


def _rows_of(old: sqlite3.Connection) -> Iterator[Row]:
    for tale, game, begun, *listed in old.execute("SELECT * FROM tales ORDER BY id").fetchall():
        query = "SELECT * FROM moves WHERE tale = ? ORDER BY number"
        moves = [MoveRow(*row) for row in old.execute(query, (tale,))]
        query = "SELECT * FROM entries WHERE tale = ? ORDER BY rowid"
        entries = [EntryRow(*row) for row in old.execute(query, (tale,))]
        identity = identity_of(tale, game, begun, moves[0].facts if moves else "")
        yield TaleRow._make((tale, game, begun, *listed, identity, len(moves), rows.tally(entries)))
        yield from moves
        yield from entries
    yield from (TagRow(*row) for row in old.execute("SELECT * FROM tags ORDER BY rowid"))
    yield from (BoxRow(*row) for row in old.execute("SELECT * FROM box"))
