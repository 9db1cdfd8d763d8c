"""What several commands share: where the config and the data are, and how to fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from eerie_box.games.commands import Refusal
from eerie_box.store.errors import StoreError


class CannotStart(click.ClickException):
    """Ends the command with a message and exit status 2."""

    exit_code = 2


@contextmanager
def plainly(failure: type[click.ClickException] = click.ClickException) -> Iterator[None]:
    """Turn a refusal or a storage fault into its message, with no traceback."""
    try:
        yield
    except (Refusal, StoreError) as error:
        raise failure(str(error)) from None


def _users_data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("eerie-box")


# Both paths are made absolute, because lgpio may change the working directory.
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    envvar="EERIE_BOX_DATA",
    default=_users_data_folder,
    metavar="DIR",
    help="Where tales are kept. By default, your own data folder.",
)
config_option = click.option(
    "--config",
    "config_file",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    envvar="EERIE_BOX_CONFIG",
    metavar="FILE",
    help="The TOML file that names the box's parts.",
)
