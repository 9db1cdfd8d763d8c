"""`eerie-box export`: a tale's journal as something to keep."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from eerie_box.cli.options import data_option
from eerie_box.games.commands import Refusal
from eerie_box.paper.export import FORMATS, export
from eerie_box.store.errors import StoreError
from eerie_box.store.reading import read_journal

OUTPUT_FILE = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)
STANDARD_OUTPUT = Path("-")


@click.command("export")
@click.argument("tale", type=click.IntRange(1, 2**31), required=False)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default, what the name after -o ends in, or else md.",
)
@click.option("--no-mechanics", is_flag=True, help="Leave out targets, rolls, prices and scores.")
@data_option
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    default=STANDARD_OUTPUT,
    help="The file to write. By default, standard output.",
)
def export_command(
    tale: int | None, file_format: str | None, no_mechanics: bool, data: Path, output: Path
) -> None:
    """Write out a tale's journal, by default the latest."""
    suffix = output.suffix.lower().removeprefix(".")
    file_format = file_format or (suffix if suffix in FORMATS else "md")
    try:
        journal = read_journal(data, tale)
    except (Refusal, StoreError) as error:
        raise click.ClickException(str(error)) from None
    deliver(export(journal, file_format, mechanics=not no_mechanics), output)


def deliver(document: bytes, output: Path) -> None:
    """Write the whole document, or leave what was there untouched."""
    try:
        if output == STANDARD_OUTPUT:
            if document.startswith(b"%PDF") and sys.stdout.isatty():
                raise click.UsageError("A PDF would garble the terminal. Add -o FILE.")
            click.echo(document, nl=False)
        elif output.exists() and not output.is_file():
            output.write_bytes(document)  # a pipe or a device, which must not be replaced
        else:
            _replace(output.resolve(), document)
    except BrokenPipeError:
        raise  # the reader has had enough, and click leaves quietly
    except OSError as error:
        where = "standard output" if output == STANDARD_OUTPUT else output
        raise click.ClickException(f"Cannot write {where}: {error.strerror}.") from None


def _replace(file: Path, document: bytes) -> None:
    with TemporaryDirectory(dir=file.parent, prefix=".eerie-box-") as folder:
        draft = Path(folder, file.name)
        with draft.open("wb") as stream:
            stream.write(document)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
