"""Reads a data folder without writing to it, whether or not the service is running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eerie_box.games.commands import Refusal
from eerie_box.journal import Journal, bind_pages
from eerie_box.store import database, migration
from eerie_box.store.errors import explained
from eerie_box.store.records import Records


class NothingStored(Refusal):
    pass


@contextmanager
def reading(data: Path) -> Iterator[Records]:
    """The records as they stood at one instant."""
    path = data / database.FILE_NAME
    with explained(f"Cannot open {path}"):
        if not path.exists():
            raise NothingStored(f"There are no tales yet in {data}.")
        connection = database.open_for_reading(path)
        if migration.is_old(connection):
            with closing(connection) as old:
                connection = migration.migrated(old)
    with closing(connection):
        connection.execute("BEGIN")
        yield Records(connection)


def read_journal(data: Path, tale: int | None) -> Journal:
    """A tale by its number, or the latest."""
    with reading(data) as records:
        return journal_of(records, tale)


def journal_of(records: Records, tale: int | None) -> Journal:
    listing = records.tale(tale)
    history, _ = records.replay(listing)
    view = history.game.view(history.state)
    pages, set_aside = bind_pages(view.scenes, records.entries(listing.id))
    return Journal(
        tale=listing.id,
        game=listing.game,
        game_title=history.game.title,
        title=view.title,
        subtitle=view.subtitle,
        credit=view.credit,
        begun=listing.begun,
        progress=view.progress,
        ended=view.ended,
        pages=pages,
        set_aside=set_aside,
        sheets=view.sheets,
        state={"game": listing.game, **history.game.summary(history.state)},
    )
