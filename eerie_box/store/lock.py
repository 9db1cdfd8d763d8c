"""One writer to a data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eerie_box.store.errors import StoreError, explained


@contextmanager
def locked(data: Path) -> Iterator[None]:
    """Make the folder if need be, and hold it. The kernel lets go however the process ends."""
    with explained("Cannot use the data folder"):
        data.mkdir(parents=True, exist_ok=True)
        folder = os.open(data, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StoreError(
                f"Another eerie-box is already using {data}. Stop it, or give this one --data."
            ) from None
        yield
    finally:
        os.close(folder)


@contextmanager
def in_turn(file: Path) -> Iterator[None]:
    """Wait until no other process holds this file, and then hold it."""
    with explained("Cannot use the data folder"):
        file.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(file, os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
