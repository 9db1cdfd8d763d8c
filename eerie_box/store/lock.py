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
