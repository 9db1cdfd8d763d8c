"""Finds out whether a database is damaged."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from eerie_box.games.commands import Refusal
from eerie_box.store import database, image, migration, rows
from eerie_box.store.errors import DamagedStore, explained
from eerie_box.store.records import Records
from eerie_box.store.rows import BoxRow, EntryRow, MoveRow, TaleRow

CHECKED_WHOLE = 4 << 20
"""Up to this size every row is checked at start-up and for an export. Past it, so that both stay
quick, only the rows that they use are: the rest wait for the next snapshot or backup."""


def is_damaged(path: Path, thorough: bool = True) -> bool:
    """Look on a read-only connection, which cannot make matters worse."""
    try:
        with explained(f"Cannot read {path}"):
            if not path.is_file() or image.log_is_damaged(path):
                return True
            size = path.stat().st_size
            # SQLite pads a cut page with zeros. Only an unfinished checkpoint excuses one.
            if size % image.PAGE and not image.has_log(path):
                return True
            with closing(database.open_for_reading(path)) as file:
                file.execute("BEGIN")
                if thorough or size <= CHECKED_WHOLE or migration.is_old(file):
                    return not is_sound(file)
                _read_what_is_open(Records(file))
                return not database.has_schema(file)
    except DamagedStore:
        return True


def is_sound(file: sqlite3.Connection) -> bool:
    """Reads every page and every row."""
    try:
        with explained("Cannot check the tales"):
            if not database.pages_are_sound(file):
                return False
            if migration.is_old(file):
                with closing(migration.migrated(file)) as copy:
                    return _rows_agree(copy)
            return database.has_schema(file) and _rows_agree(file)
    except DamagedStore:
        return False


def _rows_agree(file: sqlite3.Connection) -> bool:
    """Each row matches its checksum, and each tale has the rows that it says it has."""
    owed: Counter[tuple[type, int]] = Counter({(BoxRow, 0): 1})
    for kind, table in rows.TABLES.items():
        for stored in file.execute(f"SELECT * FROM {table.name}"):
            if not rows.is_intact(stored):
                return False
            if kind is TaleRow:
                tale = TaleRow._make(stored[:-1])
                owed[MoveRow, tale.id] += sum(range(1, tale.moves + 1))
                owed[EntryRow, tale.id] += tale.writing
            elif kind is MoveRow:
                owed[MoveRow, stored[0]] -= stored[1] + 1  # so that a gap shows too
            elif kind is EntryRow:
                owed[EntryRow, stored[0]] -= stored[-1]
            elif kind is BoxRow:
                owed[BoxRow, 0] -= 1
    return not any(owed.values())


def _read_what_is_open(records: Records) -> None:
    records.tags()
    with suppress(Refusal):
        tale = records.tale(records.open_tale()).id
        records.moves(tale)
        records.entries(tale)
