"""The files of photographs. Each is named by its hash, so none changes and damage always shows."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from eerie_box.errors import StoreError
from eerie_box.games.commands import listed
from eerie_box.journal.model import PHOTO_FILE
from eerie_box.store.files import create_private, draft_in, make_private, put_in_place
from eerie_box.system import rename, sync

FOLDER = "photos"
SET_ASIDE = "-photos"
"""After the name of a damaged file, a folder of the photographs that its mending left unclaimed."""
MOST_NAMED = 4


def name_of(content: bytes) -> str:
    from hashlib import sha256  # it loads OpenSSL, which most boxes have no other use for

    return f"{sha256(content).hexdigest()}.jpg"


def read(data: Path, name: str) -> bytes:
    """From any thread or process. Raises `StoreError` unless the file is there, and sound."""
    with suppress(OSError):
        if re.match(PHOTO_FILE, name):
            content = (data / FOLDER / name).read_bytes()
            if name_of(content) == name:
                return content
    raise StoreError("That photograph is missing or damaged.")


def is_sound(data: Path, name: str) -> bool:
    with suppress(StoreError):
        return bool(read(data, name))
    return False


def place_of(title: str, tale: int) -> str:
    """An entry, as the player is told of it."""
    return f"“{title[:80]}” (tale {tale})"


def missing_from(places: Iterable[str]) -> str:
    """A sentence, unless there are no such entries."""
    named = list(dict.fromkeys(places))
    if len(named) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [f"{len(named) - MOST_NAMED} more entries"]
    what = "Photographs are" if len(named) > 1 else "A photograph is"
    return f"{what} missing or damaged in {listed(named)}." if named else ""


def write(folder: Path, content: bytes) -> None:
    """It is on disk when this returns, and has replaced any damaged file of its name."""
    _make(folder)
    with draft_in(folder) as draft:
        create_private(draft)
        draft.write_bytes(content)
        put_in_place(draft, folder / name_of(content))


def files_in(folder: Path) -> list[Path]:
    return [file for file in folder.glob("*.jpg") if re.match(PHOTO_FILE, file.name)]


def size(data: Path) -> int:
    """Of them all, in bytes."""
    total = 0
    for file in files_in(data / FOLDER):
        with suppress(FileNotFoundError):  # it has just been removed
            total += file.stat().st_size
    return total


def move(files: Collection[Path], folder: Path) -> None:
    if files:
        _make(folder)
        for file in files:
            rename(file, folder / file.name)
        for each in {folder, *(file.parent for file in files)}:
            sync(each)


def _make(folder: Path) -> None:
    if not folder.exists():
        folder.mkdir()
        make_private(folder, folder.parent)
        sync(folder.parent)
