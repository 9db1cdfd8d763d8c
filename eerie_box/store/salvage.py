"""Makes a sound database, in memory, out of a damaged one and the box's snapshots.

Every sound row of the damaged file is kept, since it is the newest there is. Snapshots only fill
the holes. What cannot be made good is written into its tale, where every export will show it.
"""

import errno
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from eerie_box.games import game_names
from eerie_box.journal import DAMAGE
from eerie_box.store import database, image, rows, snapshots
from eerie_box.store.errors import explained
from eerie_box.store.records import listed, replayed
from eerie_box.store.remains import Remains
from eerie_box.store.rows import (
    BoxRow,
    EntryRow,
    MoveRow,
    ReceiptRow,
    Row,
    SettingRow,
    TagRow,
    TaleRow,
)
from eerie_box.terminal_text import harmless

MOST_NAMED = 4


class Salvage(NamedTuple):
    database: sqlite3.Connection
    findings: list[str]
    """What was damaged, and what became of it, in sentences."""
    is_empty: bool

    def told(self) -> str:
        more = len(self.findings) - MOST_NAMED
        rest = [f"There is more: see “{DAMAGE.title}” in each journal."] if more > 0 else []
        return " ".join([*self.findings[:MOST_NAMED], *rest])


@dataclass
class _Tale:
    """What one file holds of one tale."""

    row: TaleRow | None = None
    moves: dict[int, MoveRow] = field(default_factory=dict)
    entries: dict[str, EntryRow] = field(default_factory=dict)


def salvage(data: Path) -> Salvage:
    """Writes nothing, so it works on a full or read-only card."""
    path = data / database.FILE_NAME
    with explained(f"Cannot read {path}"):
        now = _remains(path)
        before = list(_back_to_a_sound_snapshot(data))
        findings = []
        if image.log_is_damaged(path):
            findings.append("Its log of the latest play was damaged, so check the last moves.")
            before.insert(0, _remains(path, with_log=False))
        if before and not now.sound(MoveRow):
            findings.append("The tales are as they were at the latest snapshot.")
        content = _tales(now, before, findings)
        content += _the_rest(now, before, content, findings)
        return Salvage(database.in_memory(content), findings, is_empty=len(content) == 1)


def _back_to_a_sound_snapshot(data: Path) -> Iterator[Remains]:
    for snapshot in snapshots.latest_first(data):
        yield (remains := _remains(snapshot))
        if not remains.doubted:
            return


def _remains(path: Path, with_log: bool = True) -> Remains:
    try:
        return Remains(image.image_of(path, with_log))
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        return Remains(bytearray())


def _by_tale(remains: Remains) -> defaultdict[int, _Tale]:
    tales: defaultdict[int, _Tale] = defaultdict(_Tale)
    for row in remains.sound(TaleRow):
        tales[row.id].row = row
    for move in remains.sound(MoveRow):
        tales[move.tale].moves[move.number] = move
    for entry in remains.sound(EntryRow):
        tales[entry.tale].entries[entry.scene] = entry
    return tales


def _tales(now: Remains, before: list[Remains], findings: list[str]) -> list[Row]:
    present, *past = map(_by_tale, (now, *before))
    numbers = sorted(set(present).union(*past))
    mendings = {n: _Mending(n, present[n], [copy[n] for copy in past]) for n in numbers}
    short = [mending for mending in mendings.values() if mending.lacks_writing()]
    for stored in now.broken(EntryRow) if short else ():
        # The damage may be to the very number that says whose it is.
        next((m for m in short if m.number == stored[0]), short[0]).broken.append(stored)
    hints = {stored[0]: TaleRow._make(stored[:-1]) for stored in now.broken(TaleRow)}

    tales: list[TaleRow] = []
    content: list[Row] = []
    for number, mending in mendings.items():
        row, others = mending.mended(hints.get(number))
        tales.append(row)
        content += others
        findings += mending.losses + mending.repairs
    tales.sort(key=lambda row: row.opened)
    return [*(row._replace(opened=n) for n, row in enumerate(tales, 1)), *content]


class _Mending:
    """One tale, put together again."""

    def __init__(self, number: int, now: _Tale, before: list[_Tale]) -> None:
        self.number = number
        self.broken: list[tuple[Any, ...]] = []
        self.repairs: list[str] = []
        self.losses: list[str] = []
        self._now = now
        self._row = now.row or next((copy.row for copy in before if copy.row), None)
        identity = self._row and self._row.identity
        self._before = [copy for copy in before if not copy.row or copy.row.identity == identity]

    def lacks_writing(self) -> bool:
        return not (self._now.row and self._adds_up(self._now.entries))

    def mended(self, hint: TaleRow | None) -> tuple[TaleRow, list[Row]]:
        """Its own row, and all the others. `hint` is its row as it reads if that is damaged."""
        moves, entries = self._moves(), self._entries()
        row = self._row
        if not row:
            self.losses.append(f"The record of tale {self.number} was damaged: check its date.")
            row = self._guessed(hint)
        if not self._row or row.moves != len(moves):
            row = _relisted(row, moves)
        if self.losses:
            earlier = [entries[DAMAGE.key].text] if DAMAGE.key in entries else []
            text = "\n".join([*earlier, *self.losses])
            entries[DAMAGE.key] = EntryRow(self.number, DAMAGE.key, DAMAGE.title, text)
        row = row._replace(moves=len(moves), writing=rows.tally(entries.values()))
        return row, [*moves, *entries.values()]

    def _moves(self) -> list[MoveRow]:
        """As far as the first that is lost, since each builds on the last."""
        count = max(self._row.moves if self._row else 0, max(self._now.moves, default=-1) + 1)
        moves, filled = [], []
        for number in range(count):
            copies = (copy.moves.get(number) for copy in (self._now, *self._before))
            if not (move := next(filter(None, copies), None)):
                left = "It goes back to the move before" if number else "Only its writing is left"
                self.losses.append(f"Tale {self.number} cannot be read at move {number}. {left}.")
                break
            moves.append(move)
            if number not in self._now.moves:
                filled.append(number)
        if filled and self._now.moves:
            self.repairs.append(
                f"Tale {self.number} cannot be read at move {filled[0]}, but a snapshot has it."
            )
        return moves

    def _entries(self) -> dict[str, EntryRow]:
        sound = self._now.entries
        if not self.lacks_writing():
            return dict(sound)
        older = {s: entry for copy in self._before[::-1] for s, entry in copy.entries.items()}
        entries = older | sound
        known = {rows.checksum(entry) for entry in entries.values()}
        is_whole = self._adds_up(entries)
        broken = (
            [] if is_whole and self._now.row else [b for b in self.broken if b[-1] not in known]
        )
        for _, *values, _ in broken:
            scene, title, text = map(_text, values)
            if scene in entries and entries[scene].text == text:
                continue
            if scene in sound:
                scene += "-damaged"
            elif copy := older.get(scene):
                aside = copy._replace(scene=f"{scene}-earlier", title=f"{copy.title}, earlier")
                entries[aside.scene] = aside
            entries[scene] = EntryRow(self.number, scene, title, text)
            self.losses.append(f"{self._entry(title)} is damaged, and may not read as written.")
        if not (is_whole or broken):
            self.losses.append(f"Some of the latest writing in tale {self.number} may be missing.")
        elif not broken and self._now.moves:
            filled = [entry.title for scene, entry in older.items() if scene not in sound]
            self.repairs += (f"{self._entry(t)} is damaged, but a snapshot has it." for t in filled)
        return entries

    def _adds_up(self, entries: dict[str, EntryRow]) -> bool:
        return bool(self._row and self._row.writing == rows.tally(entries.values()))

    def _entry(self, title: str) -> str:
        return f"The entry “{harmless(title[:80])}” in tale {self.number}"

    def _guessed(self, hint: TaleRow | None) -> TaleRow:
        begun, game = date.today(), ""
        if hint:
            game = _text(hint.game)
            with suppress(ValueError):
                begun = date.fromisoformat(_text(hint.begun))
        title, identity = f"Tale {self.number}", os.urandom(16).hex()
        return TaleRow(self.number, game, str(begun), self.number, title, "", "", 0, identity, 0, 0)


def _relisted(row: TaleRow, moves: list[MoveRow]) -> TaleRow:
    """With what the shelf says of a tale made again from its moves."""
    for game in (row.game, *game_names()):
        with suppress(Exception):  # one game can make anything of another's moves
            *_, history = replayed(game, moves)
            return row._replace(game=game, **listed(history.game.view(history.state)))
    return row._replace(progress="Damaged", ended=1)


def _the_rest(
    now: Remains, before: list[Remains], tales: list[Row], findings: list[str]
) -> Iterator[Row]:
    for kind in (TagRow, SettingRow, ReceiptRow):
        # What is absent from a sound table was taken out on purpose.
        copies = [*before[:1], now] if kind in now.doubted else [now]
        yield from {row[0]: row for copy in copies for row in copy.sound(kind)}.values()
    if TagRow in now.doubted and tales:
        findings.append("Cards that were enrolled lately may need enrolling again.")
    playable = {row.id for row in tales if isinstance(row, TaleRow) and row.moves}
    box = next((row for copy in (now, *before) for row in copy.sound(BoxRow)), BoxRow(None))
    yield box if box.open_tale in playable else BoxRow(None)


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value or "")
