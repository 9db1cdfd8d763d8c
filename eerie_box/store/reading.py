"""Reads a data folder without writing to it, whether or not the service is running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from eerie_box.games.commands import Refusal
from eerie_box.games.history import History
from eerie_box.journal import DAMAGE, Entry, Journal, bind_pages
from eerie_box.store import audit, database, migration, snapshots
from eerie_box.store.errors import HOW_TO_RESTORE, DamagedStore, explained
from eerie_box.store.records import Listing, Records, replayed
from eerie_box.store.rows import MoveRow


class NothingStored(Refusal):
    pass


@contextmanager
def reading(data: Path, thorough: bool = True) -> Iterator[Records]:
    """The records as they stood at one instant, with any damage mended in memory."""
    path = data / database.FILE_NAME
    with explained(f"Cannot open {path}"):
        if not snapshots.latest_first(data):
            if not path.exists():
                raise NothingStored(f"There are no tales yet in {data}.")
            if not path.stat().st_size:
                raise DamagedStore(f"{path} is damaged. Start the box, to mend what it can.")
    records = open_records(data, thorough)
    with closing(records.database):
        if records.damage and not (records.tales(1) or records.tags()):
            raise DamagedStore(f"{records.damage} {HOW_TO_RESTORE}")
        records.database.execute("BEGIN")
        yield records


def needs_salvage(data: Path, thorough: bool) -> bool:
    path = data / database.FILE_NAME
    return audit.is_damaged(path, thorough) if path.exists() else bool(snapshots.latest_first(data))


def open_records(data: Path, thorough: bool) -> Records:
    """The caller closes their database."""
    path = data / database.FILE_NAME
    with explained(f"Cannot open {path}"):
        if needs_salvage(data, thorough):
            from eerie_box.store.salvage import salvage

            saved = salvage(data)
            records = Records(saved.database)
            records.damage = f"The file of tales is damaged. {saved.told()}".strip()
            return records
        connection = database.open_for_reading(path)
        if not migration.is_old(connection):
            return Records(connection)
        with closing(connection):
            connection.execute("BEGIN")
            return Records(migration.migrated(connection))


def read_journal(data: Path, tale: int | None) -> Journal:
    """A tale by its number, or the latest."""
    with suppress(DamagedStore, Refusal), reading(data, thorough=False) as records:
        return journal_of(records, tale)
    with reading(data) as records:
        return journal_of(records, tale)


def journal_of(records: Records, tale: int | None) -> Journal:
    """Its writing is all there even if its moves cannot be played again."""
    listing = records.tale(tale)
    entries, moves = records.entries(listing.id), records.moves(listing.id)
    history, count = _as_far_as_it_goes(listing.game, moves)
    damage = records.damage
    if count < len(moves):
        note = f"Tale {listing.id} cannot be read from move {count} on."
        damage = f"{damage} {note}".strip()
        earlier = [entries[DAMAGE.key].text] if DAMAGE.key in entries else []
        entries[DAMAGE.key] = Entry(DAMAGE.title, "\n".join([*earlier, note]))
    return replace(_journal(listing, history, entries), damage=damage)


def _as_far_as_it_goes(game: str, moves: list[MoveRow]) -> tuple[History | None, int]:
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
    pages, set_aside = bind_pages(view.scenes if view else (), entries)
    told = view or listing
    return Journal(
        tale=listing.id,
        game=listing.game,
        game_title=history.game.title if history else listing.game,
        title=told.title,
        subtitle=told.subtitle,
        credit=view.credit if view else "",
        begun=listing.begun,
        progress=told.progress,
        ended=told.ended,
        pages=pages,
        set_aside=set_aside,
        sheets=view.sheets if view else (),
        cast=view.cast if view else (),
        language=view.language if view else "en",
        state={"game": listing.game, **(history.game.summary(history.state) if history else {})},
    )
