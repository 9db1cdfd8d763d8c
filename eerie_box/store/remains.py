"""Gets every row that can still be read out of a damaged file."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any

from eerie_box.store import database, image, migration, rows
from eerie_box.store.rows import R, Row

UNREADABLE = (sqlite3.Error, UnicodeError, MemoryError)
"""The ways in which a query fails on a damaged page."""
MOST_ON_A_PAGE = 200
LONGEST_GAP = 2000
"""After so many row numbers with no row, a table is taken to have ended."""


class Remains:
    def __init__(self, content: bytearray) -> None:
        self.doubted: set[type[Row]] = set()
        """Tables that may have lost rows."""
        self._sound: dict[type, dict[tuple[Any, ...], Any]] = defaultdict(dict)
        self._broken: dict[type[Row], dict[tuple[Any, ...], None]] = defaultdict(dict)
        if not self._read(content):
            self._read(_with_new_first_page(content))

    def sound(self, kind: type[R]) -> list[R]:
        return list(self._sound[kind].values())

    def broken(self, kind: type[Row]) -> list[tuple[Any, ...]]:
        """Rows that fail their checksums, as stored. Any value may be of any type."""
        return list(self._broken[kind])

    def _read(self, content: bytearray) -> bool:
        """Says whether the first page, which describes the rest, could be trusted."""
        self.doubted = set(rows.TABLES)
        with closing(image.connect(content)) as file, suppress(*UNREADABLE):
            file.text_factory = partial(bytes.decode, errors="replace")
            file.execute("PRAGMA writable_schema = ON")  # which also forgives a file cut short
            if migration.is_old(file):
                for row in migration.upgraded(partial(_scan, file)):
                    self._keep(row)
                return bool(self._sound)
            if database.has_schema(file):
                for kind in rows.TABLES:
                    self._read_table(file, kind)
                return not self.doubted
        return False

    def _read_table(self, file: sqlite3.Connection, kind: type[Row]) -> None:
        table = rows.TABLES[kind].name
        for stored in _scan(file, table):
            if rows.is_intact(stored):
                self._keep(rows.made(kind, stored[:-1]))
            else:
                self._broken[kind][stored] = None
        with suppress(*UNREADABLE):
            verdict = file.execute(f"PRAGMA integrity_check({table})").fetchall()
            if verdict == [("ok",)] and not self._broken[kind]:
                self.doubted.remove(kind)

    def _keep(self, row: Row) -> None:
        self._sound[type(row)].setdefault(row[: rows.TABLES[type(row)].key], row)


def _with_new_first_page(content: bytearray) -> bytearray:
    """Every file is made the same way, so its tables begin on the same pages as a new one's."""
    with closing(database.in_memory()) as new:
        page = bytearray(new.serialize()[: image.PAGE])
    page[28:32] = bytes(4)  # the count of pages, which SQLite then takes from the size
    return page + content[image.PAGE :]


def _scan(file: sqlite3.Connection, table: str) -> list[Any]:
    """A plain scan stops at the first bad row or page, so there are two ways past one."""
    everything = f"SELECT * FROM {table} NOT INDEXED"
    found: list[Any] = []
    with suppress(*UNREADABLE):
        found.extend(file.execute(everything))
        return found
    for place in range(len(found), len(found) + MOST_ON_A_PAGE):
        with suppress(*UNREADABLE):
            found += file.execute(f"{everything} LIMIT 1 OFFSET ?", (place,)).fetchall()
    return list(dict.fromkeys([*found, *_by_number(file, table)]))


def _by_number(file: sqlite3.Connection, table: str) -> Iterator[Any]:
    number = latest = 0
    while (number := number + 1) < latest + LONGEST_GAP:
        with suppress(*UNREADABLE):
            for row in file.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,)).fetchall():
                latest = number
                yield row
