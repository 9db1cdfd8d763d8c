"""`eerie-box backup` and `eerie-box restore`."""

from datetime import date
from pathlib import Path

import click

from eerie_box.cli.options import data_option, plainly
from eerie_box.client import reach
from eerie_box.games.commands import Refusal
from eerie_box.store import backups, database
from eerie_box.store.errors import NewerFormat, StoreError
from eerie_box.store.lock import locked
from eerie_box.store.opening import writing
from eerie_box.store.own_files import own_paths
from eerie_box.store.reading import reading
from eerie_box.table.replies import Reply


@click.command("backup")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path | None, data: Path) -> None:
    """Copy every tale, enrolled card and scenario of your own into one new file."""
    file = file or database.unused_name(Path(), f"eerie-box-{date.today()}")
    if own_paths(data) and not (data / database.FILE_NAME).exists():
        with plainly(), writing(data):
            pass  # a backup is a database, even when there are only scenarios to put in it
    with plainly(), reading(data) as records:
        if file.exists():
            raise Refusal(f"{file} is already there. Choose another name.")
        backups.back_up(records, data, file)
        try:
            backups.check(file)
        except StoreError:
            raise StoreError(
                f"{file} is written, but is damaged. Keep your older backups."
            ) from None
        if records.damage:
            raise StoreError(
                f"{records.damage} What could be saved is in {file}. Keep your older backups."
            )
        tales, tags = len(records.tales()), len(records.tags())
    click.echo(f"Backed up to {file}. Tales: {tales}. Enrolled tags: {tags}.")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Bring back a backup. What it replaces is backed up first."""
    with plainly():
        backups.check(file)
        with backups.restoring(data):
            backups.bring_in(file, data)
            try:
                reply = _restore(data)
            except NewerFormat:
                with locked(data):
                    aside = database.set_aside(data / database.FILE_NAME, "newer")
                click.echo(f"The tales of a newer eerie-box are kept as {aside.name}.")
                reply = _restore(data)
    if reply.error:
        raise click.ClickException(reply.error)
    click.echo(reply.says)


def _restore(data: Path) -> Reply:
    with reach(data) as box:
        box.ask("state")  # a frozen service would be waited on for ever for a restore
        return box.ask("restore")
