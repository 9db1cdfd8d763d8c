"""Opens a data folder for the service, which is its only writer, and looks after it meanwhile."""

import logging
import math
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from eerie_box.errors import DamagedStore, NewerFormat, Refusal, StoreError
from eerie_box.journal.model import Entry
from eerie_box.store import database, photos, snapshots
from eerie_box.store.failures import HOW_TO_RESTORE, store_errors
from eerie_box.store.files import clear_drafts, make_private, put_in_place
from eerie_box.store.lock import locked
from eerie_box.store.reading import MENDED, intact_or_recovered, is_unused
from eerie_box.store.records import Records
from eerie_box.store.schema import FORMAT_VERSION

log = logging.getLogger(__name__)

QUIET = 30.0
"""Seconds without a save, after which a snapshot may be taken."""
BETWEEN_SNAPSHOTS = 15 * 60.0
"""A player with a pen is quiet after every card, and the card should not be worn for each."""
INCOMING = "incoming.db"
"""Where a backup waits to be restored, since the sandboxed service can read little else."""
READ_ONLY = "the tales are read-only. Run `eerie-box doctor` to see why"
FAILING = "the disk is full or failing. Run `eerie-box doctor`, and then restart the box"
GONE = "the data folder, or the file of tales in it, has gone. Put it back, or restart the box"


@contextmanager
def open_store(data: Path) -> Iterator["Store"]:
    """Hold the folder. This is quick, and `prepare` must follow before anything is saved."""
    with locked(data), closing(Store(data)) as store:
        yield store


class Store(Records):
    """The records in a data folder, which take snapshots and mend themselves."""

    def __init__(self, data: Path) -> None:
        super().__init__(database.blank())
        self.data = data
        self.long_job: Callable[[], AbstractContextManager[object]] = nullcontext
        """Stands around whatever may keep its caller waiting for seconds."""
        self._path = data / database.FILE_NAME
        self._version: int | None = None
        self._inode: int | None = None
        """Of the file that is open for writing, if one is."""
        self._unsaveable = ""
        """Why nothing can be saved, if that is so."""
        self._snapshot: threading.Thread | None = None
        self._snapshot_at = math.inf
        self._no_snapshot_before = -math.inf
        self._saves_seen = self._saves_scrubbed = 0
        try:
            self._open()
        except NewerFormat:
            raise
        except DamagedStore:
            pass  # for `prepare` to mend
        except StoreError as error:
            log.error("%s", error)
            self._unsaveable = self._unsaveable or FAILING

    def prepare(self) -> str:
        """Check, migrate and mend. Gives any news for the player."""
        self._tidy()
        news = "" if database.is_large(self._path) and self._reads_well() else self.mend()
        if not snapshots.latest_first(self.data) and self._reads_well() and self.has_had_tales():
            self._snapshot_at = -math.inf
            self._saves_scrubbed = -1  # a deletion may have been cut short
        self._sweep()
        return f"{self._why_not()} {news}".strip()

    def check_saved(self) -> None:
        """Raise `StoreError` if what is saved would not be there at the next start."""
        if why := self._why_not():
            raise StoreError(why)

    def maintain(self, now: float) -> str:
        """Do any upkeep that is due. Gives news if the tales had to be mended."""
        if self.saves != self._saves_seen:
            self._saves_seen = self.saves
            self._snapshot_at = max(now + QUIET, self._no_snapshot_before)
        if now >= self._snapshot_at:
            if self.saves:
                self._no_snapshot_before = now + BETWEEN_SNAPSHOTS
            self._start_snapshot()
        if not self.is_suspect or self._why_not():
            return ""
        news = self.mend()
        return f"{self._why_not()} {news}".strip()

    def mend(self) -> str:
        """Check the whole file, and put a new one in its place if it is damaged or old."""
        with self.long_job():
            self._finish_snapshot()
            self.is_suspect = False
            try:
                with store_errors(f"Cannot open {self._path}"):
                    return self._mend()
            except StoreError as error:
                log.error("%s", error)
                self._unsaveable = FAILING
                return ""

    def take_over(self, file: Path) -> None:
        """Put another whole database, from the data folder, in the place of the tales."""
        self._finish_snapshot()
        snapshots.forget(self.data)  # or a later mending would bring the replaced tales back
        self._use(database.blank())
        try:
            put_in_place(file, self._path)
        finally:
            self.saves += 1
            self._open()
        self._sweep()

    def put_photos(self, tale: int, scene: str, entry: Entry, files: Iterable[bytes]) -> None:
        """Save an entry whose photographs have changed, after the new `files` that it names."""
        self._check_photos_saved()
        try:
            with store_errors("That was not saved"):
                for content in files:
                    photos.write(self.data / photos.FOLDER, content)
            self.put_entry(tale, scene, entry)
        finally:
            self._sweep()

    def delete_tale(self, tale: int) -> None:
        """The snapshots go first, so that no mending can bring it back, whenever power is cut.

        So `mend` must come just before, while there are still snapshots to mend from.
        """
        self._check_photos_saved()
        with self.long_job():
            self._finish_snapshot()
            with store_errors("The tale was not deleted"):
                snapshots.forget(self.data)
            self._snapshot_at = -math.inf
            super().delete_tale(tale)
            self._sweep()
            self._scrub()
            self._start_snapshot()
            self._saves_seen = self.saves

    def close(self) -> None:
        self._finish_snapshot()
        if self._snapshot_at < math.inf or self.saves != self._saves_seen:
            self._take_snapshot()
        self._scrub()
        self._snapshot_at, self._saves_seen = math.inf, self.saves
        self.database.close()

    @contextmanager
    def _saving(self) -> Iterator[sqlite3.Connection]:
        self.check_saved()
        with super()._saving() as connection:
            yield connection

    def _open(self) -> None:
        """Take the file as it is. The candles should light whatever has become of the disk."""
        self._unsaveable = READ_ONLY if database.unwritable(self._path) else ""
        with store_errors(f"Cannot open {self._path}"):
            opener = database.open_to_read if self._unsaveable else database.open_to_write
            self._use(opener(self._path))
            self._version = database.format_of(self.database)
            self._inode = self._path.stat().st_ino

    def _use(self, connection: sqlite3.Connection) -> None:
        self.database.close()
        self.database, self._version = connection, None

    def _mend(self) -> str:
        was_unused, was_there = is_unused(self.data), self._path.exists()
        mended = self.data / MENDED
        copy, findings = (database.blank(), None) if was_unused else intact_or_recovered(self.data)
        is_damaged = findings is not None or mended.exists()
        if self._version == FORMAT_VERSION and not is_damaged:
            copy.close()
            return ""
        self._use(copy)  # which is what the box reads, if it cannot be written
        news = f"The file of tales is damaged. {findings}" if findings is not None else ""
        if self._unsaveable:
            return news
        unclaimed = Path(f"{database.unused_name(self.data, 'damaged')}{photos.SET_ASIDE}")
        if is_damaged or was_unused:  # what is lost may have named them, so they are no litter
            photos.move(self._unnamed_photos(), unclaimed)
        if not is_damaged:
            database.save_as(copy, self._path)
            self._open()
            if not was_unused:
                self._snapshot_at = -math.inf
            return ""
        # The mended file is on disk before the damaged one is touched, so a kill loses neither.
        database.save_as(copy, mended)
        aside = database.set_aside(self._path, "damaged")
        put_in_place(mended, self._path)
        self._open()
        self._snapshot_at = -math.inf
        what = f"damaged. It is kept as {aside.name} in the data folder" if was_there else "missing"
        done = "mended what it could" if self.tales(1) or self.tags() else "started afresh"
        news = f"The file of tales was {what}, and the box has {done}."
        spare = f"Photographs that no entry now has are in {unclaimed.name}." * unclaimed.exists()
        return " ".join(filter(None, (news, findings, spare, HOW_TO_RESTORE)))

    def _tidy(self) -> None:
        clear_drafts(self.data)
        with suppress(OSError):
            (self.data / INCOMING).unlink()
        folder = self.data / snapshots.FOLDER
        for path in (self.data, *self.data.glob("*.db*"), folder, *folder.glob("*")):
            make_private(path, self.data)

    def _reads_well(self) -> bool:
        """Whether what is needed first is sound. The rest waits for a snapshot or for its turn."""
        if self._version != FORMAT_VERSION or (self.data / MENDED).exists():
            return False
        with suppress(StoreError, Refusal):
            self.tags()
            self.tales(1)
            if (tale := self.open_tale()) is not None:
                self.moves(tale)
                self.entries(tale)
            return True
        return False

    def _why_not(self) -> str:
        why = self._unsaveable or self._lately_wrong()
        return why and f"Nothing can be saved: {why}."

    def _lately_wrong(self) -> str:
        with suppress(OSError):
            if self._path.stat().st_ino == self._inode:
                return READ_ONLY if database.unwritable(self._path) else ""
        return GONE

    def _start_snapshot(self) -> None:
        self._finish_snapshot()
        self._snapshot_at = math.inf
        if database.is_large(self._path):
            self._snapshot = threading.Thread(target=self._take_snapshot, name="snapshot")
            self._snapshot.start()
        else:
            self._take_snapshot()
            self._scrub()

    def _take_snapshot(self) -> None:
        try:
            if not self._why_not():
                snapshots.take(self.data)
        except DamagedStore:
            self.is_suspect = True
        except StoreError as error:
            log.warning("%s", error)

    def _finish_snapshot(self) -> None:
        if self._snapshot:
            self._snapshot.join()
            self._snapshot = None

    def _check_photos_saved(self) -> None:
        """No photograph may be called gone while its file has to stay."""
        self.check_saved()
        folder = self.data / photos.FOLDER
        if folder.exists() and not os.access(folder, os.W_OK):
            raise StoreError(f"Nothing was changed: {folder} is read-only.")

    def _unnamed_photos(self) -> list[Path]:
        files = photos.files_in(self.data / photos.FOLDER)
        named = self.photo_files() if files else {}
        return [file for file in files if file.name not in named]

    def _sweep(self) -> None:
        """Remove the photographs that no entry has. What a kill leaves goes at the next start."""
        with suppress(StoreError, OSError):
            self.check_saved()
            for file in self._unnamed_photos():
                file.unlink()

    def _scrub(self) -> None:
        """SQLite overwrites what it erases, but not a copy that it left when it moved a row."""
        if self.saves != self._saves_scrubbed and not (self.is_suspect or self._why_not()):
            with suppress(sqlite3.Error):  # with no room, it waits for the next snapshot
                self.database.execute("VACUUM")
                self._saves_scrubbed = self.saves
