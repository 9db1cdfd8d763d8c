"""A box backs itself up after each night's play, to its stick and to its folder.

A backup is owed wherever the latest one is missing or out of date, so a night that was cut short
at the wall needs no note of its own: the next start finds it owed.
"""

import errno
import logging
import math
import os
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from eerie_box.errors import Refusal, StoreError
from eerie_box.store import backup_jobs, backups, database, photos
from eerie_box.store.backup_places import (
    LastCopy,
    Ledger,
    backups_in,
    keep_note,
    name_for,
    places,
    read_note,
)
from eerie_box.store.files import put_in_place, work_folder
from eerie_box.store.opening import Store
from eerie_box.store.own_files import backed_up_paths
from eerie_box.system import sync

log = logging.getLogger(__name__)

KEPT = 5
SETTLING = 20.0
"""Seconds from the start, or from the last save if no tale is in play, until a backup."""
LULL = 5 * 60.0
"""Seconds from the last save in the middle of a tale."""
BETWEEN_NIGHTS = 6 * 3600.0
LONGEST_GOODBYE = 20.0
"""Seconds for which switching off waits for a backup."""


class Nightly:
    """`tick`, `back_up` and `finish` are for the table's thread."""

    def __init__(
        self,
        store: Store,
        folder: str,
        now: float,
        is_playing: Callable[[], bool],
        report: Callable[[str], None],
    ) -> None:
        """`report` hears, on another thread, what went wrong with each try, or else ""."""
        self._store = store
        self._data = store.data
        self._folder = folder
        self._is_playing = is_playing
        self._report = report
        self._due = now + SETTLING
        self._saves, self._saved_at = store.saves, -math.inf
        self._night = 0
        """Counts the nights played since the start."""
        self._made_on: dict[str, int] = {}
        """By its name, the night of each backup that was made since the start."""
        self._one_at_a_time = threading.Lock()

    def tick(self, now: float) -> None:
        if self._store.saves != self._saves:
            self._night += now > self._saved_at + BETWEEN_NIGHTS
            self._saves, self._saved_at = self._store.saves, now
            self._due = now + (LULL if self._is_playing() else SETTLING)
        if now >= self._due:
            self.back_up()

    def back_up(self) -> Future[str]:
        """Start on whatever is owed. The result is what `report` hears."""
        self._due = math.inf
        done: Future[str] = Future()
        job = self._mark(), self._night, done
        threading.Thread(target=self._work, args=job, name="backup", daemon=True).start()
        return done

    def finish(self) -> None:
        self.wait_for(self.back_up())

    def wait_for(self, backup: Future[str]) -> None:
        wait([backup], LONGEST_GOODBYE)

    def _mark(self) -> str | None:
        """None if there is nothing to keep. A blank box must not crowd out any backup."""
        store = self._store
        try:
            is_blank = not (store.tales(1) or store.tags() or backed_up_paths(self._data))
            return None if is_blank else backups.mark_of(store, self._data)
        except (StoreError, OSError):
            return os.urandom(4).hex()  # the job will save what it can

    def _work(self, mark: str | None, night: int, done: Future[str]) -> None:
        problems: list[str] = []
        missing: list[str] = []
        with self._one_at_a_time:
            for name, place in places(self._folder).items() if mark else ():
                try:
                    missing += self._keep_up(name, place, str(mark), night)
                except (OSError, StoreError, Refusal) as error:
                    log.info("No backup to %s: %s", place, error)
                    problems.append(self._explain(name, place, error))
            if lacks := photos.missing_from(missing):
                problems.append(f"{lacks[0].lower()}{lacks[1:-1]}, but all else was backed up")
            self._report(problem := "; and ".join(problems))
        done.set_result(problem)

    def _keep_up(self, name: str, place: Path, mark: str, night: int) -> list[str]:
        """Gives the entries whose photographs the backup there lacks."""
        data, ledger = self._data, read_note(self._data, Ledger)
        if name == "folder":
            place.mkdir(parents=True, exist_ok=True)
        there = backups_in(place)
        if ledger.mark == mark and place / ledger.name in (backup.path for backup in there):
            return sorted(ledger.missing)
        if ledger.mark != mark:
            ledger = self._next(ledger, mark, there[0].number if there else 0)
        self._made_on.setdefault(ledger.name, night)
        with work_folder(place, ledger.box) as folder:
            needed = 2 * (data / database.FILE_NAME).stat().st_size + photos.size(data)
            if shutil.disk_usage(place).free < needed:
                raise OSError(errno.ENOSPC, "No room")
            held = backup_jobs.run(backup_jobs.save, data, folder)
            put_in_place(folder / backup_jobs.FILE, place / ledger.name)
            sync(place / ledger.name)  # FAT keeps the times of a file in its folder
        keep_note(data, LastCopy(name, str(date.today()), held.mark))
        if (missing := frozenset(held.missing)) != ledger.missing:
            spared = ledger.spared if missing <= ledger.missing else ledger.number - 1
            keep_note(data, ledger := replace(ledger, missing=missing, spared=spared))
        if not held.damage:
            self._prune(place, ledger)
        return held.missing

    def _next(self, last: Ledger, mark: str, highest_there: int) -> Ledger:
        box, number = last.box or os.urandom(4).hex(), max(last.number, highest_there) + 1
        damaged = frozenset(file.name for file in self._data.glob("damaged-*.db"))
        spared = last.spared if damaged <= last.damaged else last.number
        ledger = Ledger(box, number, name_for(box, number), mark, damaged, spared, last.missing)
        keep_note(self._data, ledger)
        return ledger

    def _prune(self, place: Path, latest: Ledger) -> None:
        """Keep the last backup of each of the latest nights."""
        own = (b for b in backups_in(place) if b.box == latest.box and b.number > latest.spared)
        nights: set[int | str] = set()
        for backup in own:
            night = self._made_on.get(backup.path.name, backup.path.name)
            if night in nights or len(nights) >= KEPT:
                backup.path.unlink()
            nights.add(night)
        sync(place)

    def _explain(self, name: str, place: Path, error: Exception) -> str:
        where = "the USB stick" if name == "stick" else str(place)
        if name not in places(self._folder):
            return f"{where} was pulled out before its backup was finished"
        match error:
            case OSError(errno=errno.ENOSPC):
                return f"{where} is full"
            case OSError(errno=errno.ENODEV) if name == "stick":
                return f"{where} cannot be read, and may need formatting as FAT or exFAT"
            case OSError():
                return f"{where} cannot be written ({error.strerror})"
        return f"{where} could not take the latest, and may be full or failing"
