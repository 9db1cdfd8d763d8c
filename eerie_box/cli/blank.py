"""`eerie-box blank`: the chips keep their last output when a process is killed."""

import time
from pathlib import Path

import click

from eerie_box.cli.options import CannotStart, config_option, plainly
from eerie_box.config import load_config
from eerie_box.parts import Parts


@click.command("blank")
@config_option
def blank(config_file: Path | None) -> None:
    """Put out the candles and clear the counters."""
    with plainly(CannotStart):
        config = load_config(config_file)
    parts = Parts.build(
        config, time.monotonic, lambda name, e: click.echo(f"{name}: {e}", err=True)
    )
    for output in (parts.candles, parts.counters):
        if output:
            output.use(lambda part: None)
            output.close()
