"""Opens a data folder for the service, which is its only writer, and looks after it meanwhile."""

import logging
import math
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eerie_box.store import database, image, migration, snapshots
from eerie_box.store.audit import CHECKED_WHOLE
from eerie_box.store.errors import HOW_TO_RESTORE, FullDisk, NewerFormat, StoreError, explained
from eerie_box.store.files import put_in_place, write_whole
from eerie_box.store.lock import locked
from eerie_box.store.reading import needs_salvage, open_records
from eerie_box.store.records import Records

log = logging.getLogger(__name__)

QUIET = 30.0
"""Seconds without a save, after which the log is folded in and a snapshot may be taken."""
BETWEEN_SNAPSHOTS = 15 * 60.0
"""A player with a pen is quiet after every card, and the card should not be worn for each."""
MENDED = "mended.db"
READ_ONLY = "the tales are read-only. Run `eerie-box doctor` to see why"


@contextmanager
def writing(data: Path) -> Iterator[tuple[Records, str]]:
    """The folder's records, and any news for the player about how they were found."""
    with locked(data), closing(TendedRecords(data)) as records:
        yield records, records.news


class TendedRecords(Records):
    """Records that fold in their log, take snapshots, and mend themselves."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._path = data / database.FILE_NAME
        self._snapshot: threading.Thread | None = None
        self._fold_at = self._snapshot_at = math.inf
        self._no_snapshot_before = -math.inf
        self._saves_seen = 0
        self._files: list[int] = []
        self._unsaveable = ""
        """Why nothing can be saved, if that is so."""
        was_killed = image.has_log(self._path)
        connection, self.news = self._open(thorough=False)
        super().__init__(connection)
        if was_killed or (self._path.exists() and self._holds_play_but_no_snapshot()):
            self._snapshot_at = -math.inf

    def check_saved(self) -> None:
        if self._unsaveable:
            raise StoreError(f"Nothing can be saved: {self._unsaveable}.")
        # The system lets a deleted file be written to, and then throws it away.
        if self._files_now() != self._files:
            raise StoreError(
                "Nothing can be saved: the data folder, or the file of tales in it, has gone. "
                "Put it back, or restart the box."
            )
        if not os.access(self._path, os.W_OK):
            raise StoreError(f"Nothing can be saved: {READ_ONLY}.")

    def tend(self, now: float) -> str:
        if self._unsaveable:
            return ""
        if self.saves != self._saves_seen:
            self._saves_seen = self.saves
            self._fold_at = now + QUIET
            self._snapshot_at = max(self._fold_at, self._no_snapshot_before)
        if now >= self._fold_at:
            self._fold_at = math.inf if database.fold(self.database) else now + QUIET
        if now >= self._snapshot_at:
            if self.saves:
                self._no_snapshot_before = now + BETWEEN_SNAPSHOTS
            self._start_snapshot()
        return self.mend() if self.is_suspect else ""

    def mend(self) -> str:
        self._finish_snapshot()
        self.is_suspect = False
        if self._unsaveable or self._files_now() != self._files:
            return ""
        self.database.close()
        try:
            self.database, news = self._open(thorough=True)
        except StoreError as error:
            self.database, news = database.in_memory(), str(error)
            self._unsaveable = "the tales cannot be opened. Restart the box"
        if news:
            self._snapshot_at = -math.inf
        return news

    def close(self) -> None:
        self._finish_snapshot()
        is_due = self._snapshot_at < math.inf or self.saves != self._saves_seen
        if is_due and not self._unsaveable and self._files_now() == self._files:
            snapshots.take(self._data)
        self._snapshot_at, self._saves_seen = math.inf, self.saves
        self.database.close()

    def _open(self, thorough: bool) -> tuple[sqlite3.Connection, str]:
        """The candles should light whatever has become of the disk."""
        if database.unwritable(self._path):
            return self._open_unsaveable(READ_ONLY)
        news = ""
        try:
            with explained(f"Cannot open {self._path}"):
                news = _mend_if_damaged(self._data, thorough)
            connection, is_full = _open_to_write(self._path)
        except NewerFormat:
            raise
        except StoreError as error:
            log.error("%s", error)
            why = "the disk is full or failing. Run `eerie-box doctor`, and then restart the box"
            connection, more = self._open_unsaveable(why)
            return connection, f"{news} {more}".strip()
        self._files = self._files_now()
        if is_full:
            news += " The disk is full. Free some space, and restart the box."
        return connection, news.strip()

    def _open_unsaveable(self, why: str) -> tuple[sqlite3.Connection, str]:
        self._unsaveable = why
        if self._path.exists() or snapshots.latest_first(self._data):
            records = open_records(self._data, thorough=False)
        else:
            records = Records(database.in_memory())
        return records.database, f"Nothing can be saved: {why}. {records.damage}".strip()

    def _holds_play_but_no_snapshot(self) -> bool:
        """As after an upgrade."""
        with suppress(StoreError):
            return not snapshots.latest_first(self._data) and bool(self.tales(1))
        return False

    def _files_now(self) -> list[int]:
        try:
            return [file.stat().st_ino for file in (self._path, image.log_of(self._path))]
        except OSError:
            return []

    def _start_snapshot(self) -> None:
        def take() -> None:
            if not snapshots.take(self._data):
                self.is_suspect = True

        self._finish_snapshot()
        self._snapshot_at = math.inf
        if self._files_now() != self._files:
            return
        if self._path.stat().st_size <= CHECKED_WHOLE:
            take()
        else:  # too slow to keep the table waiting for
            self._snapshot = threading.Thread(target=take, name="snapshot")
            self._snapshot.start()

    def _finish_snapshot(self) -> None:
        if self._snapshot:
            self._snapshot.join()
            self._snapshot = None


def _open_to_write(path: Path) -> tuple[sqlite3.Connection, bool]:
    """In today's format, with its log folded in. Also says whether the disk was full."""
    failure = f"Cannot open {path}"
    try:
        with explained(failure):
            connection, is_full = database.open_for_writing(path), False
    except FullDisk:
        # Sharing the file with readers takes a little room.
        with explained(failure):
            connection, is_full = database.open_for_writing(path, alone=True), True
    try:
        with explained(failure):
            if migration.is_old(connection):
                migration.migrate(connection)
    except StoreError:
        connection.close()
        raise
    database.fold(connection)
    return connection, is_full


def _mend_if_damaged(data: Path, thorough: bool) -> str:
    """The mended file is on disk before the damaged one is touched, so a kill loses neither."""
    path, mended = data / database.FILE_NAME, data / MENDED
    found, outcome = "", "the box has mended what it could"
    if not mended.exists():
        if not (needs_salvage(data, thorough) or database.has_bad_header(path)):
            return ""
        from eerie_box.store.salvage import salvage

        saved = salvage(data)
        with closing(saved.database):
            write_whole(mended, saved.database.serialize())
        found = saved.told()
        outcome = "the box has started afresh" if saved.is_empty else outcome
    was_there, aside = path.exists(), database.set_aside(path)
    put_in_place(mended, path)
    if was_there:
        what = f"damaged. It is kept as {aside.name} in the data folder, and {outcome}"
    else:
        what = f"missing, and {outcome}"
    return " ".join(filter(None, (f"The file of tales was {what}.", found, HOW_TO_RESTORE)))
