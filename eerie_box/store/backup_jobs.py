"""The slow work of backups. `run` does each job in a process of its own, away from the flames.

A job leaves its unfinished files in `folder`, which its caller removes however the job ends.
"""

import logging
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, get_type_hints

import msgspec

from eerie_box.errors import NewerFormat, NotABackup, Refusal, StoreError
from eerie_box.store import backups, photos
from eerie_box.store.files import draft_in
from eerie_box.store.own_files import UNFINISHED, own_paths
from eerie_box.store.reading import read_store
from eerie_box.store.records import Records
from eerie_box.system import BACKGROUND
from eerie_box.system.subprocesses import at_idle_priority, python_module

log = logging.getLogger(__name__)

T = TypeVar("T")

FILE = "backup.db"
"""The backup, in a job's folder."""
NO_BACKUP = "That file is damaged, or is not an eerie-box backup. Nothing has changed."
LONGEST_JOB = 2 * 3600.0
MOST_NAMED = 5
REFUSED, FAILED = 3, 4
"""A job's exit status, when what it printed is a message for the player."""


class Contents(msgspec.Struct):
    tales: int
    cards: int
    scenarios: int
    photos: int
    latest: str
    """The title of the tale that was last played, and how far it had got."""


class Account(msgspec.Struct):
    """What a restore would do."""

    box: Contents
    backup: Contents
    lacking: int
    """How many of the box's tales the backup does not have."""
    differing: int
    """How many it has with other moves, entries or titles."""
    named: list[str]
    """The latest few of both sorts."""
    missing: str
    """A sentence, if the backup names photographs of which neither it nor the box has a copy."""


def save(data: Path, folder: Path) -> backups.BackedUp:
    return backups.back_up(data, folder / FILE)


def examine(data: Path, folder: Path) -> Account:
    with draft_in(folder) as scratch, backups.checked(folder / FILE, scratch) as copy:
        records = Records(copy.database)
        names = [name for name, _ in backups.own_files_in(copy.database)]
        backup = _contents(records, sum(not n.endswith(UNFINISHED.encode()) for n in names))
        theirs, lacks = _states(records), records.photo_files()
        for name, _ in copy.photos():
            del lacks[name]
    missing = photos.missing_from(lacks[n] for n in lacks if not photos.is_sound(data, n))
    with draft_in(folder) as scratch, read_store(data, scratch) as records:
        ours = _states(records)
        changed = [t for t in records.tales() if theirs.get(t.identity) != ours[t.identity]]
        lacking = len(ours.keys() - theirs.keys())
        named = [f"{tale.title} (tale {tale.id})" for tale in changed[:MOST_NAMED]]
        box = _contents(records, len(own_paths(data)))
    return Account(box, backup, lacking, len(changed) - lacking, named, missing)


def prepare(data: Path, folder: Path) -> None:
    """Leave the box's `restore` command little to do but rename files."""
    with draft_in(folder) as scratch, backups.checked(folder / FILE, scratch) as copy:
        backups.save_incoming(copy, data)
    backups.save_outgoing(data, folder)


def run(job: Callable[[Path, Path], T], data: Path, folder: Path) -> T:
    """Waits for the job, and gives or raises what it did."""
    command = at_idle_priority([*python_module(__name__), job.__name__, str(data), str(folder)])
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=LONGEST_JOB,
            check=False,
            **BACKGROUND,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        log.error("A backup job failed: %s", error)
    else:
        if not done.returncode:
            result: T = msgspec.json.decode(done.stdout, type=get_type_hints(job)["return"])
            return result
        if kind := {REFUSED: Refusal, FAILED: StoreError}.get(done.returncode):
            raise kind(done.stdout.decode())
        log.error("A backup job ended with status %d: %r", done.returncode, done.stderr)
    raise StoreError("The box could not do that. Its log says why.")


def _contents(records: Records, scenarios: int) -> Contents:
    tales = records.tales()
    latest = f"{tales[0].title}, {tales[0].progress}" if tales else ""
    pictures = sum(len(entry.photos) for t in tales for entry in records.entries(t.id).values())
    return Contents(len(tales), len(set(records.tags().values())), scenarios, pictures, latest)


def _states(records: Records) -> dict[str, list[object]]:
    rows = records.database.execute("SELECT identity, moves, writing, own_title, author FROM tales")
    return {identity: state for identity, *state in rows}


def _main(name: str, data: str, folder: str) -> tuple[int, bytes]:
    job = {job.__name__: job for job in (save, examine, prepare)}[name]
    try:
        return 0, msgspec.json.encode(job(Path(data), Path(folder)))
    except NotABackup:
        if job is save:
            return FAILED, b"The backup was damaged when it was read back: the disk is failing."
        return REFUSED, NO_BACKUP.encode()
    except (Refusal, NewerFormat) as refusal:
        return REFUSED, str(refusal).encode(errors="replace")
    except StoreError as error:
        return FAILED, str(error).encode(errors="replace")


if __name__ == "__main__":
    status, output = _main(*sys.argv[1:])
    sys.stdout.buffer.write(output)
    sys.exit(status)
