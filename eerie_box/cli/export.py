"""`eerie-box export`: a tale's journal as something to keep."""

from pathlib import Path

import click

from eerie_box.cli.options import data_option, plainly
from eerie_box.cli.output import OUTPUT_FILE, STANDARD_OUTPUT, deliver, warn_of
from eerie_box.paper.export import FORMATS, export
from eerie_box.store.reading import read_journal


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
    suffix = "html" if suffix == "htm" else suffix
    file_format = file_format or (suffix if suffix in FORMATS else "md")
    with plainly():
        journal = read_journal(data, tale)
    warn_of(journal.damage)
    deliver(export(journal, file_format, mechanics=not no_mechanics), output)
