"""A backup is one SQLite file: the whole database, plus the player's own scenario files.

Both directions use SQLite's backup API. A plain copy of the file would miss whatever is still in
its write-ahead log, and one put back beside a stale log would show the old rows.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eerie_box.store import audit, database, migration, rows, snapshots
from eerie_box.store.errors import DamagedStore, StoreError, explained
from eerie_box.store.files import put_in_place, write_whole
from eerie_box.store.lock import in_turn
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
            with database.copied(records.database, draft) as copy, copy:
                copy.execute("DROP TABLE IF EXISTS own_files")
                copy.execute(
                    "CREATE TABLE own_files (name BLOB PRIMARY KEY, content BLOB, checksum)"
                )
                sealed = [(*file, rows.checksum(file)) for file in files]
                copy.executemany("INSERT INTO own_files VALUES (?, ?, ?)", sealed)
            put_in_place(draft, destination)
        finally:
            draft.unlink(missing_ok=True)


def check(path: Path) -> None:
    """Raise `StoreError` unless every page and row of the file is sound."""
    with suppress(DamagedStore), explained(f"Cannot read {path}"):
        if not audit.is_damaged(path):
            with closing(database.open_for_reading(path)) as backup:
                _own_files(backup)
            return
    raise StoreError(f"{path} is damaged, or is not an eerie-box backup.")


@contextmanager
def restoring(data: Path) -> Iterator[None]:
    """Wait for any other restore to finish, and leave no backup waiting afterwards."""
    with in_turn(data / "restore.lock"):
        try:
            yield
        finally:
            with suppress(OSError):
                (data / INCOMING).unlink()


def bring_in(backup: Path, data: Path) -> None:
    """Leave a backup where `restore` will find it."""
    with (
        explained(f"Cannot copy {backup} into {data}"),
        closing(database.open_for_reading(backup)) as source,
        database.copied(source, data / INCOMING),
    ):
        pass


def restore(records: Records, data: Path) -> Path:
    """Replace everything with the incoming backup. Gives a backup of what was there."""
    incoming = data / INCOMING
    if not incoming.exists():
        raise StoreError("No backup is waiting. Run: eerie-box restore FILE")
    check(incoming)
    records.mend()
    records.check_saved()
    replaced = database.unused_name(data, "replaced")
    back_up(records, data, replaced)
    with explained("The backup was not restored"), closing(sqlite3.connect(incoming)) as source:
        own_files = _own_files(source)
        source.execute("DROP TABLE IF EXISTS own_files")
        if migration.is_old(source):
            migration.migrate(source)
        snapshots.forget(data)  # or a later mending would bring the replaced tales back
        source.backup(records.database)
    records.saves += 1
    # Files that the backup lacks stay. Any that it overwrites are in the replaced backup.
    with explained("The tales were restored, but not all of the scenarios"):
        incoming.unlink()
        for name, content in own_files:
            (data / FOLDER).mkdir(exist_ok=True)
            write_whole(data / FOLDER / Path(os.fsdecode(name)).name, content)
    return replaced


def _own_files(backup: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    """A copy of the database itself has none, and those of format 1 have no checksums."""
    if not backup.execute("SELECT * FROM sqlite_master WHERE name = 'own_files'").fetchall():
        return []
    files = backup.execute("SELECT * FROM own_files").fetchall()
    if not (migration.is_old(backup) or all(map(rows.is_intact, files))):
        raise DamagedStore("A scenario in the backup is damaged.")
    return [(name, content) for name, content, *_ in files]
