"""What `eerie-box doctor` has to say of a data folder."""

import shutil
from pathlib import Path
from typing import NamedTuple

from eerie_box.errors import DamagedStore, StoreError
from eerie_box.games.commands import listed
from eerie_box.store import database, photos
from eerie_box.store.failures import HOW_TO_RESTORE, store_errors
from eerie_box.store.reading import NothingStored, read_store
from eerie_box.system import is_on_read_only_disk

LEAST_SPACE = 20_000_000


class Health(NamedTuple):
    text: str
    fix: str = ""
    """Empty if nothing is wrong."""


def health(data: Path) -> Health:
    """It only reads, and needs no service."""
    try:
        with store_errors(f"Cannot use {data}"):
            return _cannot_save(data) or _damage(data) or _undamaged(data)
    except StoreError as error:
        return Health(str(error), "Put that right, and restart the box")


def _cannot_save(data: Path) -> Health | None:
    if not data.is_dir():
        return Health(
            f"The data folder {data} is not there",
            "If it is on a stick or another disk, put that back. Then restart the box",
        )
    if is_on_read_only_disk(data):
        return Health(
            f"Nothing can be saved, for the disk that holds {data} is read-only",
            "A failing card turns read-only. Run `eerie-box backup` to another disk at once, "
            "and restore it on a new card",
        )
    if locked := database.unwritable(data / database.FILE_NAME):
        return Health(
            f"Nothing can be saved, for these are read-only: {listed(locked)}",
            "Make them writable, and restart the box. If the card is failing, back up at once",
        )
    if (free := shutil.disk_usage(data).free) < LEAST_SPACE:
        return Health(
            f"The disk that holds {data} has only {free // 1_000_000} MB free",
            "Free some space. The box can make the .wav files there again, so those may go",
        )
    return None


def _damage(data: Path) -> Health | None:
    try:
        with read_store(data) as records:
            damage, named = records.damage, records.photo_files()
    except NothingStored:
        return None
    except DamagedStore as error:
        damage = str(error)
    if damage:
        return Health(damage, "Restart the box, and it will mend what it can")
    missing = photos.missing_from(named[n] for n in named if not photos.is_sound(data, n))
    return Health(missing, "Photograph it again, or restore a backup") if missing else None


def _undamaged(data: Path) -> Health:
    text = f"Undamaged, in {data}, with {shutil.disk_usage(data).free // 1_000_000:,} MB free"
    if aside := sorted(file.name for file in data.glob("damaged-*.db")):
        return Health(f"{text}. Set aside there as damaged: {listed(aside)}. {HOW_TO_RESTORE}")
    return Health(text)
