"""Where a box's nightly backups go, what they are called, and which of them are its own.

Looking at a stick or a network folder can take seconds, so none of this is for the table's thread.
"""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from eerie_box.store.files import write_whole

Note = TypeVar("Note", bound="Ledger | LastCopy")

STICK = "EERIE_BOX_STICK"
"""The environment variable that says where a Pi mounts a stick labelled EERIE."""
NAME = re.compile(r"eerie-box-(?P<box>[0-9a-f]{8})-(?P<number>[0-9]{1,9})-(?P<date>[0-9-]{10})\.db")


class Ledger(msgspec.Struct, frozen=True):
    """It is no part of a backup, so a box that is restored from another's stays itself."""

    box: str = ""
    """Random, and in the name of each of its backups."""
    number: int = 0
    name: str = ""
    mark: str = ""
    """These three are of the latest backup."""
    damaged: frozenset[str] = frozenset()
    """The files that had been set aside as damaged by then."""
    spared: int = 0
    """Backups up to this number may hold what a mending lost, or a photograph since damaged."""
    missing: frozenset[str] = frozenset()
    """The entries that lacked a photograph in the latest backup."""


class LastCopy(msgspec.Struct, frozen=True):
    """The latest backup to leave the box."""

    to: str = ""
    """Either "stick", "folder" or "download"."""
    date: str = ""
    mark: str = ""


NOTES: dict[type, str] = {Ledger: "backups.json", LastCopy: "last-copy.json"}


class Backup(NamedTuple):
    path: Path
    box: str = ""
    number: int = 0
    date: str = ""
    """These three are from its name, if a box gave it that."""


def places(folder: str) -> dict[str, Path]:
    """The "stick" if one is in, and the "folder" if the config names one."""
    found = {}
    if (stick := os.environ.get(STICK)) and os.path.ismount(stick):
        found["stick"] = Path(stick)
    if folder:
        found["folder"] = Path(folder).expanduser()
    return found


def backups_in(place: Path) -> list[Backup]:
    """Whatever may be a backup. Dates can be wrong, so the highest number comes first."""
    files = (path for path in place.iterdir() if path.suffix.lower() == ".db")
    found = (_from_name(p) for p in files if p.name.isprintable() and not p.name.startswith("."))
    # By length first, so that replaced-10 comes before replaced-9.
    return sorted(found, key=lambda b: (b.number, len(b.path.name), b.path), reverse=True)


def own_backups(data: Path, folder: str) -> list[Path]:
    """Those that this box has made, in each place that can be read just now."""
    box = read_note(data, Ledger).box
    own: list[Path] = []
    for place in places(folder).values() if box else ():
        with suppress(OSError):
            own += (backup.path for backup in backups_in(place) if backup.box == box)
    return own


def name_for(box: str, number: int) -> str:
    return f"eerie-box-{box}-{number:04}-{date.today()}.db"


def read_note(data: Path, kind: type[Note]) -> Note:
    with suppress(OSError, ValueError):
        return msgspec.json.decode((data / NOTES[kind]).read_bytes(), type=kind)
    return msgspec.convert({}, kind)


def keep_note(data: Path, note: Ledger | LastCopy) -> None:
    with suppress(OSError):  # a card that cannot be written needs its backup most of all
        write_whole(data / NOTES[type(note)], msgspec.json.encode(note))


def _from_name(path: Path) -> Backup:
    if not (named := NAME.fullmatch(path.name)):
        return Backup(path)
    return Backup(path, named["box"], int(named["number"]), named["date"])
