"""A backup's photographs: a ZIP archive that follows its database, in the same file.

SQLite reads no further than its last page, and a ZIP is read from its end. So the database stays
small enough to copy and check whole, and the photographs pass through memory one at a time.
"""

import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from eerie_box.errors import StoreError
from eerie_box.store import photos

LARGEST_PHOTO = 32 << 20
_UNREADABLE = (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error, OSError)


def append(backup: Path, data: Path, names: Collection[str]) -> set[str]:
    """Gives those that it holds: the rest are missing or damaged."""
    held = set()
    if names:
        with backup.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            with ZipFile(file, "w") as archive:
                for name in names:
                    member = ZipInfo(f"{photos.FOLDER}/{name}")
                    with suppress(StoreError):
                        archive.writestr(member, photos.read(data, name))
                        held.add(name)
    return held


def is_in(backup: Path) -> bool:
    with suppress(*_UNREADABLE), ZipFile(backup):
        return True
    return False


def sound_in(backup: Path, names: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """Each of these that it has, and whose hash is its name. No other member is ever opened."""
    if names and is_in(backup):
        with ZipFile(backup) as archive:
            for name in names:
                with suppress(*_UNREADABLE), archive.open(f"{photos.FOLDER}/{name}") as member:
                    if photos.name_of(content := member.read(LARGEST_PHOTO)) == name:
                        yield name, content
