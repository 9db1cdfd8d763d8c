"""A backup is one SQLite file: the whole database, plus the player's own scenario files.

Both directions use SQLite's backup API. A plain copy of the file would miss whatever is still in
its write-ahead log, and one put back beside a stale log would show the old rows.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from eerie_box.store import database, migration
from eerie_box.store.errors import StoreError, explained
from eerie_box.store.files import put_in_place, write_whole
from eerie_box.store.own_files import FOLDER, own_paths
from eerie_box.store.records import Records

INCOMING = "incoming.db"
"""Where a backup waits in the data folder, since the sandboxed service can read little else."""


def back_up(records: Records, data: Path, destination: Path) -> None:
    with explained("A scenario cannot be read, so nothing was backed up or replaced"):
        files = [(os.fsencode(path.name), path.read_bytes()) for path in own_paths(data)]
    draft = destination.with_name(f".{destination.name}.part")
    with explained(f"Cannot write {destination}"):
        try:
            draft.write_bytes(b"")
            with closing(sqlite3.connect(draft)) as copy:
                records.database.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                with copy:
                    copy.execute("DROP TABLE IF EXISTS own_files")
                    copy.execute("CREATE TABLE own_files (name BLOB PRIMARY KEY, content BLOB)")
                    copy.executemany("INSERT INTO own_files VALUES (?, ?)", files)
            put_in_place(draft, destination)
        finally:
            draft.unlink(missing_ok=True)


def check(path: Path) -> None:
    """Raise `StoreError` unless every page of the file is sound."""
    if not database.is_sound(path):
        raise StoreError(f"{path} is damaged, or is not an eerie-box backup.")


def bring_in(backup: Path, data: Path) -> None:
    """Leave a backup where `restore` will find it."""
    with explained(f"Cannot copy {backup} into {data}"):
        (data / INCOMING).unlink(missing_ok=True)
        (data / INCOMING).touch(0o666)
        with (
            closing(database.open_for_reading(backup)) as source,
            closing(sqlite3.connect(data / INCOMING)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")


def restore(records: Records, data: Path) -> Path:
    """Replace everything with the incoming backup. Gives a backup of what was there."""
    incoming = data / INCOMING
    if not incoming.exists():
        raise StoreError("No backup is waiting. Run: eerie-box restore FILE")
    check(incoming)
    replaced = database.unused_name(data, "replaced")
    back_up(records, data, replaced)
    with explained("The backup was not restored"), closing(sqlite3.connect(incoming)) as source:
        own_files = _take_own_files(source)
        if migration.is_old(source):
            migration.migrate(source)
        source.backup(records.database)
    # Files that the backup lacks stay. Any that it overwrites are in the replaced backup.
    with explained("The tales were restored, but not all of the scenarios"):
        incoming.unlink()
        for name, content in own_files:
            (data / FOLDER).mkdir(exist_ok=True)
            write_whole(data / FOLDER / Path(os.fsdecode(name)).name, content)
    return replaced


def _take_own_files(backup: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    files = []
    with suppress(sqlite3.OperationalError):  # a copy of the database itself has no such table
        files = backup.execute("SELECT name, content FROM own_files").fetchall()
    backup.execute("DROP TABLE IF EXISTS own_files")
    return files
