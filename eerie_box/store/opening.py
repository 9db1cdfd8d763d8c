"""Opens a data folder for the service, which is its only writer."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eerie_box.games.commands import Refusal
from eerie_box.store import database, migration
from eerie_box.store.errors import HOW_TO_RESTORE, DamagedStore, FullDisk, explained
from eerie_box.store.lock import locked
from eerie_box.store.records import Records

CHECKED_WHOLE = 4 << 20
"""Up to this size every page is checked at start-up. Past it, so that start-up stays quick, damage
is reported when the tale that it touches is opened, and by `eerie-box backup`."""


@contextmanager
def writing(data: Path) -> Iterator[tuple[Records, str]]:
    """The folder's records, and any news for the player about how they were found."""
    path = data / database.FILE_NAME
    with locked(data):
        try:
            connection, news = _open_sound(path)
        except FullDisk:
            # Sharing the file with readers takes a little room. The candles should light anyway.
            with explained(f"Cannot open {path}"):
                connection = database.open_for_writing(path, alone=True)
            news = "The disk is full. Free some space, and restart the box before you export."
        with closing(connection):
            with explained(f"Cannot open {path}"):
                if migration.is_old(connection):
                    migration.migrate(connection)
            yield Records(connection), news


def _open_sound(path: Path) -> tuple[sqlite3.Connection, str]:
    news = ""
    with explained(f"Cannot open {path}"):
        if path.exists() and _is_damaged(path):
            news = (
                f"The file of tales was damaged. It is kept as {database.set_aside(path).name} in "
                f"the data folder, and the box has started afresh. {HOW_TO_RESTORE}"
            )
        return database.open_for_writing(path), news


def _is_damaged(path: Path) -> bool:
    """Look on a read-only connection, which cannot make matters worse."""
    size, log = path.stat().st_size, Path(f"{path}-wal")
    try:
        with explained("Cannot check the tales"), closing(database.open_for_reading(path)) as file:
            # SQLite pads a cut page with zeros. Only an unfinished checkpoint excuses one.
            (page,) = file.execute("PRAGMA page_size").fetchone()
            if size % page and not (log.exists() and log.stat().st_size):
                return True
            if size <= CHECKED_WHOLE or migration.is_old(file):
                return bool(file.execute("PRAGMA quick_check").fetchone() != ("ok",))
            records = Records(file)
            records.tags()
            with suppress(Refusal):
                records.entries(records.tale(records.open_tale()).id)
    except DamagedStore:
        return True
    return False
