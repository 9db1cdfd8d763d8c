"""Reads a data folder without writing to it, whether or not the service is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from eerie_box.errors import DamagedStore, Refusal
from eerie_box.games.history import History
from eerie_box.journal.model import DAMAGE, Entry, Journal, Page, build_pages
from eerie_box.store import database, photos, snapshots
from eerie_box.store.audit import intact_copy
from eerie_box.store.failures import HOW_TO_RESTORE, store_errors
from eerie_box.store.records import Listing, Records, replayed
from eerie_box.store.schema import FORMAT_VERSION, MoveRow

MENDED = "mended.db"
"""A recovered file, from when it is whole until the damaged one is out of its way."""


class NothingStored(Refusal):
    pass


@contextmanager
def read_store(data: Path, scratch: Path | None = None) -> Iterator[Records]:
    """The records as they stood at one instant, with any damage mended in a scratch copy."""
    with store_errors(f"Cannot open {data / database.FILE_NAME}"):
        if is_unused(data):
            raise NothingStored(f"There are no tales yet in {data}.")
        copy, findings = intact_or_recovered(data, scratch)
    with closing(copy):
        records = Records(copy)
        if findings is not None:
            records.damage = f"The file of tales is damaged. {findings}".strip()
            if not (records.tales(1) or records.tags()):
                raise DamagedStore(f"{records.damage} {HOW_TO_RESTORE}")
        yield records


def is_unused(data: Path) -> bool:
    return not (database.files_of(_file_in(data)) or snapshots.latest_first(data))


def intact_or_recovered(
    data: Path, scratch: Path | None = None
) -> tuple[sqlite3.Connection, str | None]:
    """A scratch copy of the tales in today's format and, if they were damaged, the findings."""
    with suppress(DamagedStore):
        return intact_copy(_file_in(data), scratch), None
    from eerie_box.store.recovery import recover

    return recover(_file_in(data))


def _file_in(data: Path) -> Path:
    mended = data / MENDED
    return mended if mended.exists() else data / database.FILE_NAME


def read_journal(data: Path, tale: int | None) -> Journal:
    """A tale by its number, or the latest. Photographs that cannot be shown become `damage`."""
    journal, missing = _stored_journal(data, tale), []

    def with_sound_photos(page: Page) -> Page:
        sound = tuple(photo for photo in page.photos if photos.is_sound(data, photo.file))
        if sound != page.photos:
            missing.append(photos.place_of(page.scene.title, journal.tale))
        return replace(page, photos=sound)

    pages, aside = (tuple(map(with_sound_photos, p)) for p in (journal.pages, journal.set_aside))
    damage = f"{journal.damage} {photos.missing_from(missing)}".strip()
    return replace(journal, pages=pages, set_aside=aside, damage=damage)


def _stored_journal(data: Path, tale: int | None) -> Journal:
    """Of a large file, only that tale is read."""
    if database.is_large(path := _file_in(data)):
        with (
            suppress(DamagedStore, Refusal),
            store_errors(f"Cannot open {path}"),
            closing(database.open_to_read(path)) as file,
        ):
            file.execute("BEGIN")
            if database.format_of(file) == FORMAT_VERSION:
                return journal_of(Records(file), tale)
    with read_store(data) as records:
        return journal_of(records, tale)


def journal_of(records: Records, tale: int | None) -> Journal:
    """Its writing is all there even if its moves cannot be played again."""
    listing = records.tale(tale)
    entries, moves = records.entries(listing.id), records.moves(listing.id)
    history, count = _last_readable(listing.game, moves)
    damage = records.damage
    if count < len(moves):
        note = f"Tale {listing.id} cannot be read from move {count} on."
        damage = f"{damage} {note}".strip()
        notes = entries.get(DAMAGE.key, Entry(DAMAGE.title, ""))
        entries[DAMAGE.key] = notes._replace(text=f"{notes.text}\n{note}".lstrip("\n"))
    return replace(_journal(listing, history, entries), damage=damage)


def _last_readable(game: str, moves: list[MoveRow]) -> tuple[History | None, int]:
    """A tale at the last move that can be shown, and how many moves that is."""
    histories: list[History] = []
    # Whatever a game makes of a bad move, the words must come out.
    with suppress(Exception):
        histories.extend(replayed(game, moves))
    for count in range(len(histories), 0, -1):
        history = histories[count - 1]
        with suppress(Exception):
            history.game.view(history.state)
            return history, count
    return None, 0


def _journal(listing: Listing, history: History | None, entries: dict[str, Entry]) -> Journal:
    view = history.game.view(history.state) if history else None
    pages, set_aside = build_pages(view.scenes if view else (), entries)
    summary = view or listing
    return Journal(
        tale=listing.id,
        game=listing.game,
        game_title=history.game.title if history else listing.game,
        title=listing.own_title or summary.title,
        original_title=listing.original_title,
        author=listing.author,
        subtitle=summary.subtitle,
        credit=view.credit if view else "",
        begun=listing.begun,
        progress=summary.progress,
        ended=summary.ended,
        pages=pages,
        set_aside=set_aside,
        sheets=view.sheets if view else (),
        cast=view.cast if view else (),
        language=view.language if view else "en",
        state={"game": listing.game, **(history.game.summary(history.state) if history else {})},
    )
