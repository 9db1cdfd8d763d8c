"""A backup is one file: the database with the player's scenarios, and then any photographs."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from eerie_box.errors import DamagedStore, NotABackup, StoreError
from eerie_box.store import database, photos, schema
from eerie_box.store.audit import intact_copy
from eerie_box.store.failures import store_errors
from eerie_box.store.files import DRAFT, draft_in, put_in_place, write_whole
from eerie_box.store.lock import wait_for_lock
from eerie_box.store.opening import INCOMING, Store
from eerie_box.store.own_files import FOLDER, backed_up_paths
from eerie_box.store.reading import NothingStored, read_store
from eerie_box.store.records import Records
from eerie_box.system import uncache

OUTGOING = f"{DRAFT}outgoing-"
"""With their mark, the name of a backup of the tales that a restore is about to replace."""
INCOMING_PHOTOS = f"{DRAFT}incoming-photos"


class BackedUp(NamedTuple):
    tales: int
    tags: int
    damage: str
    """If the tales were damaged, the backup holds what could be saved."""
    mark: str
    missing: list[str]
    """The entries that have a photograph which is missing or damaged, and so was left out."""


class Checked(NamedTuple):
    file: Path
    database: sqlite3.Connection
    """A copy, in today's format."""

    def photos(self) -> Iterator[tuple[str, bytes]]:
        """Those that its entries name, as far as they are sound."""
        from eerie_box.store import photo_archive

        return photo_archive.sound_in(self.file, Records(self.database).photo_files())


def mark_of(records: Records, data: Path) -> str:
    """It changes with any move, writing, photograph, card or scenario, but not with a setting."""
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
    from eerie_box.store import photo_archive

    with store_errors("A scenario cannot be read, so nothing was backed up or replaced"):
        files = [(os.fsencode(path.name), path.read_bytes()) for path in backed_up_paths(data)]
    with store_errors(f"Cannot write {destination}"), draft_in(destination.parent) as draft:
        with draft_in(destination.parent) as scratch, read_store(data, scratch) as records:
            with records.database as copy:
                copy.execute("DROP TABLE IF EXISTS own_files")
                copy.execute("CREATE TABLE own_files (name BLOB, content BLOB, checksum)")
                sealed = [(*file, schema.checksum(file)) for file in files]
                copy.executemany("INSERT INTO own_files VALUES (?, ?, ?)", sealed)
            database.save_as(copy, draft)
            counts, named = (len(records.tales()), len(records.tags())), records.photo_files()
            mark = mark_of(records, data)
        packed = photo_archive.append(draft, data, named)
        missing = {name: place for name, place in named.items() if name not in packed}
        if missing and missing.keys() - _photos_named_now(data, destination.parent):
            draft.unlink()
            return back_up(data, destination)  # one was turned or removed meanwhile
        put_in_place(draft, destination)
        uncache(destination)  # so that what is checked is what the disk kept
        with draft_in(destination.parent) as scratch, checked(destination, scratch) as backup:
            if {name for name, _ in backup.photos()} != packed:
                raise NotABackup(f"{destination} was damaged when it was read back.")
    return BackedUp(*counts, records.damage, mark, list(missing.values()))


def _photos_named_now(data: Path, room: Path) -> set[str]:
    with draft_in(room) as scratch, read_store(data, scratch) as records:
        return set(records.photo_files())


@contextmanager
def checked(backup: Path, scratch: Path | None = None) -> Iterator[Checked]:
    """Raises `StoreError` unless its database is intact, and the file is not cut short."""
    from eerie_box.store import photo_archive

    try:
        copy = intact_copy(backup, scratch)
        with database.closed_on_error(copy), store_errors(f"Cannot read {backup}"):
            own_files_in(copy)
            had_photos = _has_own_files(copy) and Records(copy).photo_files()
            if had_photos and not photo_archive.is_in(backup):
                raise DamagedStore("The backup is cut short.")
    except DamagedStore:
        raise NotABackup(f"{backup} is damaged, or is not an eerie-box backup.") from None
    with closing(copy):
        yield Checked(backup, copy)


@contextmanager
def restoring(data: Path) -> Iterator[None]:
    """Wait for any other restore to finish, and leave no backup waiting afterwards."""
    with wait_for_lock(data / "restore.lock"):
        try:
            yield
        finally:
            shutil.rmtree(data / INCOMING_PHOTOS, ignore_errors=True)
            for file in (data / INCOMING, *data.glob(f"{OUTGOING}*")):
                with suppress(OSError):
                    file.unlink()


def save_incoming(backup: Checked, data: Path) -> None:
    """Leave a `checked` backup where `restore` will find it."""
    with store_errors(f"Cannot copy the backup into {data}"):
        for _, content in backup.photos():
            photos.write(data / INCOMING_PHOTOS, content)
        database.save_as(backup.database, data / INCOMING)


def save_outgoing(data: Path, folder: Path) -> None:
    """Do the slow part of `restore` beforehand, in `folder`. Another process can do this."""
    # If the tales are damaged or gone, the box must first see to that.
    with suppress(DamagedStore, NothingStored), store_errors("The backup was not restored"):
        if not (held := back_up(data, folder / "outgoing.db")).damage:
            put_in_place(folder / "outgoing.db", data / f"{OUTGOING}{held.mark}")


def restore(store: Store) -> str:
    """Replace everything with the incoming backup. Says where what was there is kept."""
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
        photos.move(photos.files_in(data / INCOMING_PHOTOS), data / photos.FOLDER)
        store.take_over(incoming)
    # Files that the backup lacks stay. Any that it overwrites are in the replaced backup.
    with store_errors("The tales were restored, but not all of the scenarios"):
        for name, content in own_files:
            (data / FOLDER).mkdir(exist_ok=True)
            write_whole(data / FOLDER / Path(os.fsdecode(name)).name, content)
    named = store.photo_files()
    missing = photos.missing_from(
        named[n] for n in named if not (data / photos.FOLDER / n).exists()
    )
    return f"What was here before is in {replaced.name}, in the data folder. {missing}".strip()


def _outgoing(store: Store) -> Path | None:
    """What `save_outgoing` left, if nothing has been played or written since."""
    with suppress(StoreError):
        store.check_saved()
        file = store.data / f"{OUTGOING}{mark_of(store, store.data)}"
        return file if file.exists() else None
    return None


def own_files_in(backup: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    """Those of format 1 have no checksums."""
    if not _has_own_files(backup):
        return []
    files = backup.execute("SELECT * FROM own_files").fetchall()
    if not all(len(file) == 2 or schema.is_intact(file) for file in files):
        raise DamagedStore("A scenario in the backup is damaged.")
    return [(name, content) for name, content, *_ in files]


def _has_own_files(backup: sqlite3.Connection) -> bool:
    """A plain copy of the database, such as a snapshot, has neither those nor photographs."""
    return bool(backup.execute("SELECT * FROM sqlite_master WHERE name = 'own_files'").fetchall())
