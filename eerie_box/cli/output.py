"""Where a command's document goes: to a file, or to standard output."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

import click

from eerie_box.store.files import replacing
from eerie_box.system.text import terminal_safe

OUTPUT_FILE = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)
STANDARD_OUTPUT = Path("-")


def warn_of(damage: str) -> None:
    if damage:
        click.echo(f"Warning: {terminal_safe(damage)}", err=True)


def deliver(pieces: Iterable[bytes], output: Path) -> None:
    """Write the whole document, or leave what was there untouched."""
    if output.suffix.lower().startswith(".db"):
        raise click.UsageError(f"{output} is named like a file of tales. Choose another name.")
    try:
        if output == STANDARD_OUTPUT:
            for piece in pieces:
                if piece.startswith((b"%PDF", b"PK\3\4")) and sys.stdout.isatty():
                    raise click.UsageError("That format would garble the terminal. Add -o FILE.")
                click.echo(piece, nl=False)
        else:
            is_device = output.exists() and not output.is_file()  # or a pipe: not to be replaced
            place = nullcontext(output) if is_device else replacing(output.resolve())
            with place as path, path.open("wb") as file:
                file.writelines(pieces)
    except BrokenPipeError:
        raise  # the reader has had enough, and click leaves quietly
    except OSError as error:
        where = "standard output" if output == STANDARD_OUTPUT else output
        raise click.ClickException(f"Cannot write {where}: {error.strerror}.") from None
