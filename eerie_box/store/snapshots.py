"""The box's own copies of its database, from which it mends itself."""

import logging
import shutil
from contextlib import closing
from pathlib import Path

from eerie_box.store import audit, database
from eerie_box.store.errors import DamagedStore, StoreError, explained
from eerie_box.store.files import put_in_place

log = logging.getLogger(__name__)

FOLDER = "snapshots"
KEPT = 3
SPARE_ROOM = 8 << 20
"""A snapshot never takes the room that tonight's tale needs."""


def latest_first(data: Path) -> list[Path]:
    found = (path for path in (data / FOLDER).glob("*.db") if path.stem.isdecimal())
    return sorted(found, key=lambda path: int(path.stem), reverse=True)


def take(data: Path) -> bool:
    """False if the database is damaged, for then no snapshot is taken and none is dropped."""
    try:
        with explained("No snapshot was taken"):
            _take(data)
    except DamagedStore:
        return False
    except StoreError as error:
        log.warning("%s", error)
    return True


def forget(data: Path) -> None:
    for path in latest_first(data):
        path.unlink()


def _take(data: Path) -> None:
    path, draft = data / database.FILE_NAME, data / FOLDER / "draft"
    if shutil.disk_usage(data).free < path.stat().st_size + SPARE_ROOM:
        raise StoreError("No snapshot was taken: the disk is nearly full.")
    draft.parent.mkdir(exist_ok=True)
    earlier = latest_first(data)
    try:
        with closing(database.open_shared(path)) as file, database.copied(file, draft) as copy:
            if not audit.is_sound(copy):
                raise DamagedStore(f"{path} is damaged.")
        put_in_place(draft, draft.with_name(f"{int(earlier[0].stem) + 1 if earlier else 1}.db"))
    finally:
        draft.unlink(missing_ok=True)
    for oldest in earlier[KEPT - 1 :]:
        oldest.unlink()
