"""Writes files so that a power cut leaves either all of one or none of it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from eerie_box.system import rename
from eerie_box.system import sync as sync


def write_whole(path: Path, content: bytes) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".eerie-box-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    """Give a finished file its name."""
    sync(draft)
    rename(draft, path)
    sync(path.parent)
