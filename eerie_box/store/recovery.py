"""Makes an intact database out of a damaged one and a snapshot, a tale at a time.

Every intact row of the damaged file is kept, since it is the newest there is. The snapshot only
fills the holes. What cannot be made good is written into its tale, where every export shows it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from eerie_box.errors import DamagedStore
from eerie_box.games import game_names
from eerie_box.journal.model import DAMAGE
from eerie_box.store import audit, database, schema, snapshots
from eerie_box.store.migrations import MIGRATIONS, migrate
from eerie_box.store.records import delete_rows_of, listed, replayed
from eerie_box.store.schema import BoxRow, EntryRow, MoveRow, R, Row, TagRow, TaleRow
from eerie_box.system.text import terminal_safe

MOST_NAMED = 4
LONGEST_GAP = 2000
"""After so many row numbers that cannot be read, a table is taken to have ended."""
UNREADABLE = (sqlite3.DatabaseError, UnicodeError, MemoryError, DamagedStore)
"""The ways in which reading a damaged file fails."""

Database = sqlite3.Connection
Stored = tuple[Any, ...]
"""A row as it reads, with its checksum. If it is damaged, any value may be of any type."""
Broken = dict[type, list[Stored]]
"""The rows of each table that fail their checksums."""


def recover(path: Path) -> tuple[Database, str]:
    """A scratch database of all that can be saved, and what was lost, in sentences."""
    with (
        database.closed_on_error(database.blank()) as new,
        closing(snapshots.newest_intact(path.parent) or database.blank()) as snapshot,
        new,
    ):
        new.execute("DELETE FROM box")
        broken: Broken = {kind: [] for kind in schema.TABLES}
        intact: list[type] = []
        with suppress(*UNREADABLE), closing(database.open_to_read(path)) as file:
            file.text_factory = partial(bytes.decode, errors="replace")
            _copy_rows(file, new, broken)
            intact = [
                kind
                for kind in schema.TABLES
                if not broken[kind] and _passes_integrity_check(file, kind)
            ]

        losses = []
        if _rows(snapshot, MoveRow, "LIMIT 1") and not _rows(new, MoveRow, "LIMIT 1"):
            losses.append("The tales are as they were at the latest snapshot.")
        damaged_tales = audit.incomplete_tales(new)
        damaged_tales |= {row.id for row in _rows(snapshot, TaleRow) if not _tale(new, row.id)}
        for number in sorted(damaged_tales):
            losses += _mend_tale(new, snapshot, number, broken, damaged_tales)
        _mend_the_rest(new, snapshot, intact)

    if len(losses) > MOST_NAMED:
        losses[MOST_NAMED:] = [f"There is more: see “{DAMAGE.title}” in each journal."]
    if TagRow not in intact:
        losses.append("Cards that were enrolled lately may need enrolling again.")
    return new, " ".join(losses)


def _copy_rows(file: Database, new: Database, broken: Broken) -> None:
    with closing(database.scratch()) as old:
        with suppress(*UNREADABLE):  # if it cannot be migrated, its version is what is damaged
            if (version := file.execute("PRAGMA user_version").fetchone()[0]) in MIGRATIONS:
                _copy_tables(file, old)
                migrate(old, version)
                file = old
        for kind, table in schema.TABLES.items():
            for stored in _scan(file, table.name):
                if schema.is_intact(stored):
                    schema.insert(new, schema.row_from(kind, stored[:-1]), or_else="IGNORE")
                elif len(stored) == len(kind._fields) + 1:
                    broken[kind].append(stored)


def _copy_tables(file: Database, copy: Database) -> None:
    for name, sql in file.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"):
        with suppress(*UNREADABLE):
            copy.execute(sql)
            for stored in _scan(file, name):
                marks = ", ".join("?" * len(stored))
                copy.execute(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", stored)


def _scan(file: Database, table: str) -> Iterator[Stored]:
    """A query stops at the first bad row or page, so another is begun from the next row."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid"
    place = latest = 0
    while place < latest + LONGEST_GAP:
        with suppress(*UNREADABLE):
            for number, *stored in file.execute(f"{query} > ?", (place,)):
                place = latest = max(place, number)
                yield tuple(stored)
            return
        place += 1
        # The row before a bad one is lost with it, unless it is asked for alone.
        with suppress(*UNREADABLE):
            yield from (row[1:] for row in file.execute(f"{query} = ?", (place,)))


def _passes_integrity_check(file: Database, kind: type) -> bool:
    with suppress(*UNREADABLE):
        check = file.execute(f"PRAGMA integrity_check({schema.TABLES[kind].name})")
        return check.fetchall() == [("ok",)]
    return False


def _mend_tale(
    new: Database, snapshot: Database, number: int, broken: Broken, damaged_tales: set[int]
) -> list[str]:
    """Gives what it has lost."""
    losses = []
    own, earlier = _tale(new, number), _tale(snapshot, number)
    damaged_row = next((TaleRow._make(s[:-1]) for s in broken[TaleRow] if s[0] == number), None)
    if not (row := own or earlier):
        row = _guessed(number, damaged_row)
        losses.append(f"The record of tale {number} was damaged: check its date.")
    in_tale = f"WHERE tale = {number} ORDER BY rowid"
    copies = (snapshot, new) if earlier and earlier.identity == row.identity else (new,)

    # Each move builds on the last, so they are kept as far as the first that is lost.
    found = {move.number: move for copy in copies for move in _rows(copy, MoveRow, in_tale)}
    count = next(n for n in range(len(found) + 1) if n not in found)
    moves = [found[n] for n in range(count)]
    if count < max(row.moves, len(found)):
        left = "It goes back to the move before" if count else "Only its writing is left"
        losses.append(f"Tale {number} cannot be read at move {count}. {left}.")

    entries = {entry.scene: entry for copy in copies for entry in _rows(copy, EntryRow, in_tale)}
    known = set(map(schema.checksum, entries.values()))
    # The damage may be to the very number that says whose an entry is.
    unmatched = [s for s in broken[EntryRow] if s[0] == number or s[0] not in damaged_tales]
    unmatched = [s for s in unmatched if s[-1] not in known]
    sums = [each.writing for each in (row, damaged_row) if each]
    if schema.checksum_sum(entries.values()) not in sums or (unmatched and not own):
        for entry in (EntryRow(number, *map(_text, stored[1:-1])) for stored in unmatched):
            if (other := entries.get(entry.scene)) and other[3:] != entry[3:]:
                aside = other._replace(
                    scene=f"{other.scene}-earlier", title=f"{other.title}, earlier"
                )
                entries[aside.scene] = aside
            entries[entry.scene] = entry
            named = f"The entry “{terminal_safe(entry.title[:80])}” in tale {number}"
            losses.append(f"{named} is damaged, and may not read as written.")
        if not unmatched:
            losses.append(f"Some of the latest writing in tale {number} may be missing.")

    if losses:
        notes = entries.get(DAMAGE.key, EntryRow(number, DAMAGE.key, DAMAGE.title, ""))
        entries[DAMAGE.key] = notes._replace(text="\n".join([notes.text, *losses]).lstrip("\n"))
    _replace_tale(new, row, moves, list(entries.values()))
    return losses


def _guessed(number: int, damaged: TaleRow | None) -> TaleRow:
    """A tale's row, from the damaged one if that can be read. It goes last on the shelf."""
    game, begun = "", date.today()
    if damaged:
        with suppress(ValueError):
            game, begun = _text(damaged.game), date.fromisoformat(_text(damaged.begun))
    identity = os.urandom(16).hex()
    return TaleRow(number, game, str(begun), -number, f"Tale {number}", "", "", 0, identity, 0, 0)


def _replace_tale(
    new: Database, row: TaleRow, moves: list[MoveRow], entries: list[EntryRow]
) -> None:
    if not moves or row.moves != len(moves):
        row = row._replace(progress="Damaged", ended=1)
        for game in (row.game, *game_names()):
            with suppress(Exception):  # one game can make anything of another's moves
                *_, history = replayed(game, moves)
                row = row._replace(game=game, **listed(history.game.view(history.state)))
                break
    delete_rows_of(new, row.id)
    if _rows(new, TaleRow, f"WHERE opened = {row.opened}"):
        row = row._replace(opened=-row.id)
    row = row._replace(moves=len(moves), writing=schema.checksum_sum(entries))
    for each in list[Row]([row, *moves, *entries]):
        schema.insert(new, each)


def _mend_the_rest(new: Database, snapshot: Database, intact: list[type]) -> None:
    # What is absent from an intact table was taken out on purpose.
    for kind in schema.TABLES.keys() - {TaleRow, MoveRow, EntryRow, BoxRow, *intact}:
        for row in _rows(snapshot, kind):
            schema.insert(new, row, or_else="IGNORE")
    box, *_ = *_rows(new, BoxRow), *_rows(snapshot, BoxRow)
    tale = _tale(new, box.open_tale or 0)
    new.execute("DELETE FROM box")
    schema.insert(new, box if tale and tale.moves else BoxRow(None))


def _tale(source: Database, number: int) -> TaleRow | None:
    return next(iter(_rows(source, TaleRow, f"WHERE id = {number}")), None)


def _rows(source: Database, kind: type[R], clause: str = "") -> list[R]:
    found = source.execute(f"SELECT * FROM {schema.TABLES[kind].name} {clause}")
    return [schema.row_from(kind, stored[:-1]) for stored in found]


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value or "")
