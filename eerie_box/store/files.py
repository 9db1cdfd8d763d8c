"""Writes files so that a power cut leaves all of one or none of it, and keeps them private."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from eerie_box.system import rename, sync

DRAFT = ".eerie-box-"
"""How the name of a file begins until it is finished."""
GIVEN_TO_A_GROUP = 0o2770


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if all goes well."""
    with draft_in(path.parent) as draft:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        put_in_place(draft, path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name for an unfinished file, which is removed unless it has been put in place."""
    draft = folder / f"{DRAFT}{os.urandom(6).hex()}"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def work_folder(parent: Path, name: str = "") -> Iterator[Path]:
    """An empty folder for unfinished files. Given a `name`, it replaces any that a kill left."""
    folder = parent / f"{DRAFT}{name or os.urandom(6).hex()}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        make_private(folder, parent)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def put_in_place(draft: Path, path: Path) -> None:
    """Give a finished file its name."""
    sync(draft)
    rename(draft, path)
    sync(path.parent)


def clear_drafts(data: Path) -> None:
    """Those that a kill has left. Format 2 drafted each file in a folder of its own."""
    for draft in (*data.glob(f"{DRAFT}*"), *data.glob(f"*/{DRAFT}*")):
        with suppress(OSError):
            shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def create_private(file: Path) -> None:
    file.touch(0o600, exist_ok=False)
    make_private(file, file.parent)


def make_private(path: Path, folder: Path) -> None:
    """Shut out all but the owner, and the group that `folder` is given to, as it is on a Pi."""
    with suppress(OSError):  # FAT has no modes, and only a file's owner may change them
        mode = stat.S_IMODE(path.stat().st_mode)
        wanted = mode & stat.S_IRWXU
        if stat.S_IMODE(folder.stat().st_mode) == GIVEN_TO_A_GROUP:
            wanted |= wanted >> 3 | mode & stat.S_ISGID
        # A sticky folder, such as /tmp, is everyone's, and not the box's to close.
        if mode != wanted and not mode & stat.S_ISVTX:
            path.chmod(wanted)
