"""`eerie-box backup` and `eerie-box restore`."""

from datetime import date
from pathlib import Path

import click

from eerie_box.cli.options import data_option, user_errors
from eerie_box.client import reach
from eerie_box.errors import NewerFormat, Refusal, StoreError
from eerie_box.store import backups, database, photos
from eerie_box.store.failures import store_errors
from eerie_box.store.files import work_folder
from eerie_box.store.lock import locked
from eerie_box.store.opening import open_store
from eerie_box.store.own_files import backed_up_paths
from eerie_box.store.reading import is_unused
from eerie_box.table.replies import Reply


@click.command("backup")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path | None, data: Path) -> None:
    """Copy every tale, photograph, enrolled card and scenario of your own into one new file."""
    file = file or database.unused_name(Path(), f"eerie-box-{date.today()}")
    with user_errors():
        if file.exists():
            raise Refusal(f"{file} is already there. Choose another name.")
        if backed_up_paths(data) and is_unused(data):
            with open_store(data) as store:
                store.prepare()  # a backup is a database, even with only scenarios to put in it
        tales, tags, damage, _, missing = backups.back_up(data, file)
        if damage := f"{damage} {photos.missing_from(missing)}".strip():
            raise StoreError(f"{damage} What could be saved is in {file}. Keep your older backups.")
    click.echo(f"Backed up to {file}. Tales: {tales}. Enrolled tags: {tags}.")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Bring back a backup. What it replaces is backed up first."""
    with user_errors(), backups.checked(file) as backup, backups.restoring(data):
        try:
            reply = _restore(backup, data)
        except NewerFormat:
            with locked(data):
                aside = database.set_aside(data / database.FILE_NAME, "newer")
            click.echo(f"The tales of a newer eerie-box are kept as {aside.name}.")
            reply = _restore(backup, data)
    if reply.error:
        raise click.ClickException(reply.error)
    click.echo(reply.says)


def _restore(backup: backups.Checked, data: Path) -> Reply:
    with reach(data) as box:
        box.ask("state")  # a frozen service would be waited on for ever for a restore
        backups.save_incoming(backup, data)
        with store_errors("The backup was not restored"), work_folder(data) as folder:
            backups.save_outgoing(data, folder)
        return box.ask("restore")
