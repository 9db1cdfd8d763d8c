"""A backup is one SQLite file: the whole database, plus the player's own scenario files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from eerie_box.errors import DamagedStore, NotABackup, StoreError
from eerie_box.store import database, schema
from eerie_box.store.audit import intact_copy
from eerie_box.store.failures import store_errors
from eerie_box.store.files import DRAFT, draft_in, put_in_place, write_whole
from eerie_box.store.lock import wait_for_lock
from eerie_box.store.opening import INCOMING, Store
from eerie_box.store.own_files import FOLDER, backed_up_paths
from eerie_box.store.reading import read_store
from eerie_box.store.records import Records
from eerie_box.system import uncache

OUTGOING = f"{DRAFT}outgoing-"
"""With their mark, the name of a backup of the tales that a restore is about to replace."""


class BackedUp(NamedTuple):
    tales: int
    tags: int
    damage: str
    """If the tales were damaged, the backup holds what could be saved."""
    mark: str


def mark_of(records: Records, data: Path) -> str:
    """It changes with any move, writing, card or scenario, but not with a setting."""
    with store_errors("Cannot read the tales"):
        sums = [
            records.database.execute(f"SELECT count(*), sum(checksum) FROM {table}").fetchone()
            for table in ("tales", "tags")
        ]
        files = [
            (os.fsencode(path.name), path.stat().st_mtime_ns) for path in backed_up_paths(data)
        ]
    return f"{schema.checksum([*sums, *files]):08x}"


def back_up(data: Path, destination: Path) -> BackedUp:
    """It needs room only where it is going."""
    with store_errors("A scenario cannot be read, so nothing was backed up or replaced"):
        files = [(os.fsencode(path.name), path.read_bytes()) for path in backed_up_paths(data)]
    with store_errors(f"Cannot write {destination}"):
        with draft_in(destination.parent) as scratch, read_store(data, scratch) as records:
            with records.database as copy:
                copy.execute("DROP TABLE IF EXISTS own_files")
                copy.execute("CREATE TABLE own_files (name BLOB, content BLOB, checksum)")
                sealed = [(*file, schema.checksum(file)) for file in files]
                copy.executemany("INSERT INTO own_files VALUES (?, ?, ?)", sealed)
            database.save_as(copy, destination)
            mark = mark_of(records, data)
            held = BackedUp(len(records.tales()), len(records.tags()), records.damage, mark)
        uncache(destination)  # so that what is checked is what the disk kept
        with draft_in(destination.parent) as scratch, checked(destination, scratch):
            return held


@contextmanager
def checked(backup: Path, scratch: Path | None = None) -> Iterator[sqlite3.Connection]:
    """A copy of a backup in today's format. Raises `StoreError` unless all of it is intact."""
    try:
        copy = intact_copy(backup, scratch)
        with database.closed_on_error(copy), store_errors(f"Cannot read {backup}"):
            own_files_in(copy)
    except DamagedStore:
        raise NotABackup(f"{backup} is damaged, or is not an eerie-box backup.") from None
    with closing(copy):
        yield copy


@contextmanager
def restoring(data: Path) -> Iterator[None]:
    """Wait for any other restore to finish, and leave no backup waiting afterwards."""
    with wait_for_lock(data / "restore.lock"):
        try:
            yield
        finally:
            for file in (data / INCOMING, *data.glob(f"{OUTGOING}*")):
                with suppress(OSError):
                    file.unlink()


def save_incoming(backup: sqlite3.Connection, data: Path) -> None:
    """Leave a `checked` backup where `restore` will find it."""
    with store_errors(f"Cannot copy the backup into {data}"):
        database.save_as(backup, data / INCOMING)


def save_outgoing(data: Path, folder: Path) -> None:
    """Do the slow part of `restore` beforehand, in `folder`. Another process can do this."""
    held = back_up(data, folder / "outgoing.db")
    if not held.damage:  # or else the box must first set the damaged file aside
        with store_errors("The backup was not restored"):
            put_in_place(folder / "outgoing.db", data / f"{OUTGOING}{held.mark}")


def restore(store: Store) -> Path:
    """Replace everything with the incoming backup. Gives a backup of what was there."""
    data = store.data
    incoming, replaced = data / INCOMING, database.unused_name(data, "replaced")
    if not incoming.exists():
        raise StoreError("No backup is waiting. Run: eerie-box restore FILE")
    with store.long_job(), store_errors("The backup was not restored"):
        if outgoing := _outgoing(store):
            put_in_place(outgoing, replaced)
        else:
            store.mend()
            store.check_saved()
            back_up(data, replaced)
        with closing(database.open_to_write(incoming)) as backup:
            own_files = own_files_in(backup)
            backup.execute("DROP TABLE IF EXISTS own_files")
        store.take_over(incoming)
    # Files that the backup lacks stay. Any that it overwrites are in the replaced backup.
    with store_errors("The tales were restored, but not all of the scenarios"):
        for name, content in own_files:
            (data / FOLDER).mkdir(exist_ok=True)
            write_whole(data / FOLDER / Path(os.fsdecode(name)).name, content)
    return replaced


def _outgoing(store: Store) -> Path | None:
    """What `save_outgoing` left, if nothing has been played or written since."""
    with suppress(StoreError):
        store.check_saved()
        file = store.data / f"{OUTGOING}{mark_of(store, store.data)}"
        return file if file.exists() else None
    return None


def own_files_in(backup: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    """A copy of the database itself has none, and those of format 1 have no checksums."""
    if not backup.execute("SELECT * FROM sqlite_master WHERE name = 'own_files'").fetchall():
        return []
    files = backup.execute("SELECT * FROM own_files").fetchall()
    if not all(len(file) == 2 or schema.is_intact(file) for file in files):
        raise DamagedStore("A scenario in the backup is damaged.")
    return [(name, content) for name, content, *_ in files]
