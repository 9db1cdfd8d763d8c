"""Writes files so that a power cut leaves either all of one or none of it."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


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
    draft.replace(path)
    sync(path.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_on_read_only_disk(path: Path) -> bool:
    return bool(os.statvfs(path).f_flag & os.ST_RDONLY)
