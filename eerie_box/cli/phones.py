"""`eerie-box phones`: the phones that may open the page."""

from pathlib import Path

import click
from click.core import ParameterSource

from eerie_box.cli.options import data_option, plainly
from eerie_box.web.phones import Phones


@click.group("phones", invoke_without_command=True)
@data_option
@click.pass_context
def phones(context: click.Context, data: Path) -> None:
    """List and revoke paired phones."""
    context.obj = data
    if not context.invoked_subcommand:
        context.invoke(list_phones, data=data)


@phones.command("list")
@data_option
def list_phones(data: Path) -> None:
    """Show each phone's ID, the day that it was paired, and its name."""
    with plainly():
        paired = _phones_in(data).all()
    for phone in paired:
        click.echo(f"{phone.id}  {phone.paired:10}  {phone.name}")
    if not paired:
        click.echo("No phones are paired.")


@phones.command("revoke")
@click.argument("phone", nargs=-1)
@click.option("--all", "every_phone", is_flag=True, help="Revoke every phone.")
@data_option
def revoke(phone: tuple[str, ...], every_phone: bool, data: Path) -> None:
    """Unpair a PHONE at once, by its ID or its name."""
    if bool(phone) == every_phone:
        raise click.UsageError("Give one phone's ID or name, or else --all.")
    paired = _phones_in(data)
    with plainly():
        for wanted in [each.id for each in paired.all()] if every_phone else [" ".join(phone)]:
            click.echo(f"{paired.revoke(wanted).name} is no longer paired.")


def _phones_in(data: Path) -> Phones:
    """`--data` may come before the subcommand or after it, and either outranks the environment."""
    context = click.get_current_context()
    is_given_here = context.get_parameter_source("data") == ParameterSource.COMMANDLINE
    return Phones(data if is_given_here else context.obj)
