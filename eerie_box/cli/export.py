"""`eerie-box export`: a tale's journal as something to keep."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from eerie_box.cli.options import data_option, user_errors
from eerie_box.cli.output import OUTPUT_FILE, STANDARD_OUTPUT, deliver, warn_of
from eerie_box.games.commands import listed
from eerie_box.journal.model import Journal
from eerie_box.paper.export import (
    FORMATS,
    LETTERS_LACKING,
    Options,
    Progress,
    export,
    format_of,
    selected,
)
from eerie_box.paper.printables import PAPER
from eerie_box.store import photos
from eerie_box.store.reading import read_journal

PROGRESS_DELAY = 1.0  # seconds before a terminal is shown any progress
HOW_TO_PRINT = (
    "Print it at actual size on both sides, flipping on the short edge, and fold the pile in half."
)


@click.command("export")
@click.argument("tale", type=click.IntRange(1, 2**31), required=False)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default, what the name after -o ends in, or md if it has no ending.",
)
@click.option("--no-mechanics", is_flag=True, help="Leave out targets, rolls, prices and scores.")
@click.option("--words-only", is_flag=True, help="Keep only your own writing, under its headings.")
@click.option(
    "--markdown", is_flag=True, help="Read your writing as Markdown, so that *this* is italic."
)
@click.option("--booklet", is_flag=True, help=f"Make a PDF to fold. {HOW_TO_PRINT}")
@click.option(
    "--paper",
    type=click.Choice(PAPER.choices, case_sensitive=False),
    help=f"The size of a booklet's sheets. By default, {PAPER.choices[0]}.",
)
@click.option("--every-letter", is_flag=True, help="Make no PDF if its type lacks any letter.")
@click.option("--progress", is_flag=True, help="Write progress to standard error, as lines of 42%.")
@data_option
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    default=STANDARD_OUTPUT,
    help="The file to write. By default, standard output.",
)
def export_command(
    tale: int | None,
    file_format: str | None,
    paper: str | None,
    every_letter: bool,
    progress: bool,
    data: Path,
    output: Path,
    **flags: bool,
) -> None:
    """Write out a tale's journal, by default the latest."""
    options = Options(**flags, paper=paper or PAPER.choices[0])
    file_format = _format_for(output, file_format, "pdf" if options.booklet else "md")
    if options.booklet and file_format != "pdf":
        raise click.UsageError(f"A booklet is always a PDF, so it cannot be {file_format}.")
    if paper and not options.booklet:
        raise click.UsageError("--paper goes with --booklet. Any other PDF is A5.")
    with user_errors():
        journal = read_journal(data, tale)
        warn_of(journal.damage)
        if file_format == "pdf":
            _tell_of_letters(selected(journal, options), every_letter)
        with _progress_display(progress) as show:
            deliver(export(journal, file_format, partial(photos.read, data), options, show), output)
    if options.booklet:
        click.echo(HOW_TO_PRINT, err=True)


def _tell_of_letters(journal: Journal, must_have_all: bool) -> None:
    from eerie_box.paper.formats.pdf import missing_letters

    if missing := missing_letters(journal):
        click.echo(missing, err=True)
        if must_have_all:
            sys.exit(LETTERS_LACKING)


def _format_for(output: Path, asked: str | None, default: str) -> str:
    promised = format_of(output.name)
    if promised in FORMATS and asked not in (None, promised):
        raise click.UsageError(f"--format is {asked}, but {output} is named as {promised}.")
    if (chosen := asked or promised or default) not in FORMATS:
        raise click.UsageError(
            f"There is no {chosen} format. End the name in {listed(list(FORMATS), 'or')}, "
            "or choose one of those with --format."
        )
    return chosen


@contextmanager
def _progress_display(as_lines: bool) -> Iterator[Progress]:
    """Shows a percentage: to a program that asked, or at a terminal that is kept waiting."""
    due, shown = time.monotonic() + PROGRESS_DELAY, ""

    def show(percent: int) -> None:
        nonlocal shown
        if as_lines:
            click.echo(f"{percent}%", err=True)
        elif sys.stderr.isatty() and time.monotonic() >= due:
            shown = f"Setting the pages: {percent}%"
            click.echo(f"\r{shown}", err=True, nl=False)

    try:
        yield show
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)
