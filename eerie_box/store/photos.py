"""The files of photographs. Each is named by its hash, so none changes and damage always shows."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from eerie_box.errors import StoreError
from eerie_box.journal.model import PHOTO_FILE
from eerie_box.store.files import create_private, draft_in, make_private, put_in_place
from eerie_box.system import rename, sync

FOLDER = "photos"
SET_ASIDE = "-photos"
"""After the name of a damaged file, a folder of the photographs that its mending left unclaimed."""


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


def write(folder: Path, content: bytes) -> None:
    """It is on disk when this returns, and has replaced any damaged file of its name."""
    _make(folder)
    with draft_in(folder) as draft:
        create_private(draft)
        draft.write_bytes(content)
        put_in_place(draft, folder / name_of(content))


def files_in(folder: Path) -> list[Path]:
    return [file for file in folder.glob("*.jpg") if re.match(PHOTO_FILE, file.name)]


def move(files: Collection[Path], folder: Path) -> None:
    if files:
        _make(folder)
        for file in files:
            rename(file, folder / file.name)
        sync(folder)


def _make(folder: Path) -> None:
    if not folder.exists():
        folder.mkdir()
        make_private(folder, folder.parent)
        sync(folder.parent)
