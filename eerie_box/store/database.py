"""The SQLite file: its format, and how it is made, opened and set aside."""

import itertools
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

from eerie_box.store import image, rows
from eerie_box.store.errors import HOW_TO_RESTORE, DamagedStore, NewerFormat, explained
from eerie_box.store.files import put_in_place
from eerie_box.system import rename

FILE_NAME = "tales.db"
SUFFIXES = ("-wal", "-shm", "")
APPLICATION_ID = int.from_bytes(b"EERI")
FORMAT_VERSION = 2
"""Kept in `user_version`. Raising it takes a migration, and a test on a file of the old format."""
LONGEST_LOG = 128
"""Pages, after which the log is folded in even though play goes on."""

# A file whose tables differ from these by so much as a comment is taken to be damaged.
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE tales (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    begun TEXT NOT NULL,
    -- The Pi has no battery clock, so this counts openings: the latest tale has the highest.
    opened INTEGER NOT NULL UNIQUE,
    -- Copied from the tale's view, so that a list of tales replays none of them.
    title TEXT NOT NULL,
    subtitle TEXT NOT NULL,
    progress TEXT NOT NULL,
    ended INTEGER NOT NULL,
    -- A restore can give a tale's number to another, but never this.
    identity TEXT NOT NULL UNIQUE,
    -- How many moves it has, and the sum of its entries' checksums: so a lost row is missed.
    moves INTEGER NOT NULL,
    writing INTEGER NOT NULL,
    checksum INTEGER
);
CREATE TABLE moves (
    tale INTEGER NOT NULL REFERENCES tales,
    number INTEGER NOT NULL,
    verb TEXT NOT NULL,
    -- JSON: the opening in move 0, and a list of events in any other.
    facts TEXT NOT NULL,
    undoes INTEGER,
    -- The real card that made the move, if one did.
    tag TEXT,
    checksum INTEGER,
    PRIMARY KEY (tale, number)
);
CREATE TABLE entries (
    tale INTEGER NOT NULL REFERENCES tales,
    scene TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    checksum INTEGER,
    PRIMARY KEY (tale, scene)
);
CREATE TABLE tags (tag TEXT PRIMARY KEY, card TEXT NOT NULL, checksum INTEGER);
CREATE TABLE box (open_tale INTEGER REFERENCES tales, checksum INTEGER);
-- What the box remembers of itself, such as its volume. Each value is JSON.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER);
-- The latest edits and moves that came with an id, and what became of each.
CREATE TABLE receipts (id TEXT PRIMARY KEY, outcome TEXT NOT NULL, checksum INTEGER);
"""


def open_for_writing(path: Path, alone: bool = False) -> sqlite3.Connection:
    """`alone` shuts out all readers, and so does without the file of shared memory."""
    if not path.exists():
        _create(path)
    database = _open(path, "rw", "EXCLUSIVE" if alone else "NORMAL")
    try:
        # With NORMAL, a power cut loses the last seconds of commits that the player was shown.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")  # macOS's plain sync stops at the drive's cache
        database.execute("PRAGMA journal_mode = WAL")
        database.execute(f"PRAGMA wal_autocheckpoint = {LONGEST_LOG}")
        database.execute("PRAGMA journal_size_limit = 0")
        database.execute("PRAGMA user_version")  # the first read makes the log
    except BaseException:
        database.close()
        raise
    return database


def open_shared(path: Path) -> sqlite3.Connection:
    """To read beside the writer, which takes a little room on the disk."""
    return _open(path, "ro")


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Works on a full or read-only disk too."""
    if os.access(path.parent, os.W_OK) or image.log_of(path).exists():
        with suppress(sqlite3.OperationalError):
            return open_shared(path)
    if image.has_log(path):
        return _checked(image.connect(image.image_of(path)), path)
    return _open(path, "ro&immutable=1")


def fold(database: sqlite3.Connection) -> bool:
    """Move the log into the file itself. False if a reader or the disk prevents that for now."""
    with suppress(sqlite3.Error):
        database.execute("PRAGMA busy_timeout = 0")
        try:
            return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            database.execute("PRAGMA busy_timeout = 5000")
    return False


@contextmanager
def copied(source: sqlite3.Connection, draft: Path) -> Iterator[sqlite3.Connection]:
    """A copy that stands alone, with no log. It is not synced until it is put in place."""
    draft.unlink(missing_ok=True)
    draft.touch(0o666)  # SQLite's own mode would shut out the rest of the service's group
    with closing(sqlite3.connect(draft)) as copy:
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;")
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        yield copy


def in_memory(content: Iterable[rows.Row] = (rows.BoxRow(None),)) -> sqlite3.Connection:
    """A database of today's format that is on no disk."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.executescript(SCHEMA)
    with database:
        for row in content:
            rows.insert(database, row)
    return database


def unwritable(path: Path) -> list[str]:
    """Which of the file, and of those that SQLite keeps beside it, this user may not change."""
    files = (path.parent, *(Path(f"{path}{suffix}") for suffix in SUFFIXES))
    return [str(file) for file in files if file.exists() and not os.access(file, os.W_OK)]


def has_schema(database: sqlite3.Connection) -> bool:
    return _tables_of(database) == _todays_tables()


def has_bad_header(path: Path) -> bool:
    """Whether the bytes are wrong that say who may write, which no reader notices."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(20)[18:] not in (b"\1\1", b"\2\2")
    return False


def _tables_of(database: sqlite3.Connection) -> list[tuple[object, ...]]:
    query = "SELECT name, type, sql FROM sqlite_master WHERE tbl_name != 'own_files' ORDER BY name"
    return database.execute(query).fetchall()


@cache
def _todays_tables() -> list[tuple[object, ...]]:
    with closing(in_memory()) as database:
        return _tables_of(database)


def _open(path: Path, mode: str, locking: str = "NORMAL") -> sqlite3.Connection:
    if not path.stat().st_size:
        raise _not_ours(path)  # before SQLite sees it, and deletes a log that may hold everything
    # Not `as_uri`, which gives a Windows share a host name that SQLite refuses.
    uri = f"file:{quote(bytes(path.absolute()), safe='')}?mode={mode}"
    # The service opens it on one thread and may hand it to another, but never shares it.
    return _checked(sqlite3.connect(uri, uri=True, check_same_thread=False), path, locking)


def _checked(
    database: sqlite3.Connection, path: Path, locking: str = "NORMAL"
) -> sqlite3.Connection:
    try:
        database.execute(f"PRAGMA locking_mode = {locking}")
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID or version < 1:
            raise _not_ours(path)
        if version > FORMAT_VERSION:
            is_one_bit_out = (version ^ FORMAT_VERSION).bit_count() == 1
            if is_one_bit_out and version > FORMAT_VERSION + 1 and has_schema(database):
                raise _not_ours(path)
            raise NewerFormat(f"{path} was made by a newer eerie-box. Upgrade this one to open it.")
    except BaseException:
        database.close()
        raise
    return database


def _not_ours(path: Path) -> DamagedStore:
    return DamagedStore(f"{path} is damaged, or is not from eerie-box. {HOW_TO_RESTORE}")


def _create(path: Path) -> None:
    """The file appears whole or not at all, so an empty one can only mean damage."""
    # SQLite would replay the log of a file that has been taken away onto this one.
    with suppress(FileNotFoundError):
        Path(f"{path}-wal").replace(path.with_name("orphaned-wal"))
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with closing(in_memory()) as database:
        draft.write_bytes(database.serialize())
    put_in_place(draft, path)


def is_sound(path: Path) -> bool:
    """Reads every page of the file. Only `audit` checks what the rows say."""
    with (
        suppress(DamagedStore),
        explained(f"Cannot read {path}"),
        closing(open_for_reading(path)) as database,
    ):
        return pages_are_sound(database)
    return False


def pages_are_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}.db" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path, stem: str = "damaged") -> Path:
    """Move a damaged file out of the way, with the log that belongs to it."""
    aside = unused_name(path.parent, stem)
    for suffix in SUFFIXES:
        with suppress(FileNotFoundError):
            rename(Path(f"{path}{suffix}"), Path(f"{aside}{suffix}"))
    return aside
