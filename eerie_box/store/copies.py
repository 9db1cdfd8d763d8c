"""The copies of the tales that the box keeps for the player, which outlast a deleted tale."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from eerie_box.errors import Refusal, StoreError
from eerie_box.store import database, photos
from eerie_box.store.backup_places import own_backups
from eerie_box.store.failures import store_errors
from eerie_box.system import sync

KINDS = {
    "replaced-*.db": "what a restore replaced",
    "newer-*.db": "the tales of a newer release, which a restore replaced",
    "damaged-*.db": "a damaged file, as it was found",
    "before-upgrade.db": "the tales before the latest upgrade",
    "snapshots-before-upgrade/*.db": "a snapshot from before an unfinished upgrade",
}


def kept_copies(data: Path, backups: str, identity: str | None = None) -> dict[Path, str]:
    """Each file, and what it is. With a tale's `identity`, only those that may hold that tale.

    `backups` is the config's folder for them. Not for the table's thread: a stick is slow.
    """
    copies = {
        file.with_suffix(".db"): kind
        for pattern, kind in KINDS.items()
        for ending in ("", photos.SET_ASIDE, *database.SIDE_FILES)
        for file in sorted(data.glob(pattern + ending))
    }
    copies |= {file: f"a nightly backup, in {file.parent}" for file in own_backups(data, backups)}
    return {
        file: kind for file, kind in copies.items() if not identity or _may_hold(file, identity)
    }


def remove_copy(data: Path, backups: str, name: str) -> None:
    """By its name or its whole path. No other file can be named."""
    found = [file for file in kept_copies(data, backups) if name in (file.name, str(file))]
    if not found:
        raise Refusal(f"The box keeps no copy called “{name}”.")
    if len(found) > 1:
        raise Refusal(f"{len(found)} copies are called “{name}”. Give the whole path of one.")
    with store_errors(f"{name} was not removed"):
        for file in database.files_of(found[0]):
            file.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.rmtree(f"{found[0]}{photos.SET_ASIDE}")
        sync(found[0].parent)


def _may_hold(file: Path, identity: str) -> bool:
    """Only a sound file of a known format is taken at its word."""
    if file.match("damaged-*") or database.files_of(file) != [file]:
        return True
    with suppress(StoreError, sqlite3.DatabaseError), closing(database.open_to_read(file)) as copy:
        database.format_of(copy)
        return bool(copy.execute("SELECT id FROM tales WHERE identity = ?", (identity,)).fetchall())
    return True
