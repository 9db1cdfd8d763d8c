"""`eerie-box print`: sheets, labels and cards as PDFs."""

from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import click

from eerie_box.cli.options import data_option, user_errors
from eerie_box.cli.output import OUTPUT_FILE, STANDARD_OUTPUT, deliver
from eerie_box.paper import printables
from eerie_box.paper.export import format_of
from eerie_box.paper.printables import OPTIONS, PAPER, PRINTABLES, Option
from eerie_box.store.own_files import read_own_files

OUTPUT = "The file to write, or - for standard output. By default, eerie-NAME.pdf."


def _parameter(option: Option) -> click.Option:
    flag = [f"--{option.name}"]
    if not option.choices:
        return click.Option(flag, is_flag=True, help=option.about)
    choice, default = click.Choice(option.choices, case_sensitive=False), option.choices[0]
    return click.Option(flag, type=choice, default=default, show_default=True, help=option.about)


COMMON = [_parameter(PAPER), click.Option(["-o", "--output"], type=OUTPUT_FILE, help=OUTPUT)]


@click.group("print")
def print_group() -> None:
    """Make PDFs of cards, labels, journal pages, scenario sheets and guides."""


def _write_pdf(document: bytes, output: Path | None, name: str) -> None:
    output = output or Path(f"eerie-{name}.pdf")
    if format_of(output.name) not in ("", "pdf"):
        raise click.UsageError(f"A printable is always a PDF, so it cannot be named {output}.")
    deliver([document], output)
    if output != STANDARD_OUTPUT:
        click.echo(f"Wrote {click.format_filename(output)}.", err=True)


@print_group.command(params=[*COMMON])
@click.argument("name")
@data_option
def scenario(name: str, data: Path, paper: str, output: Path | None) -> None:
    """A scenario's numbered prompts, for a box with no voice."""
    from eerie_box.games.english_eerie.library import find_scenario, scenario_id
    from eerie_box.paper.printables.scenario_sheet import scenario_sheet

    with user_errors():
        chosen = find_scenario(name, read_own_files(data))
    _write_pdf(scenario_sheet(chosen, paper), output, scenario_id(name))


def _print(name: str, output: Path | None, **options: object) -> None:
    draw = resolve_name(f"{printables.__name__}.{PRINTABLES[name][0]}")
    _write_pdf(draw(**options), output, name)


for _name, (_, _about) in PRINTABLES.items():
    _params = [*map(_parameter, OPTIONS.get(_name, [])), *COMMON]
    print_group.command(_name, params=_params, help=_about)(partial(_print, _name))
