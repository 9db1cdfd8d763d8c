"""`eerie-box play`: a box with no hardware and no set-up."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from eerie_box.cli.options import data_option, seed_option
from eerie_box.cli.run import open_script, serve, serving
from eerie_box.cli.transcript import PlainTranscript
from eerie_box.config import Config, Flame, Web
from eerie_box.games.view import Gesture
from eerie_box.script import read_lines
from eerie_box.service import Service


@click.command("play")
@data_option
@click.option("--terminal", is_flag=True, help="Play here, by typing, instead of in a browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8013, or any if it is taken."
)
@click.option("--no-browser", is_flag=True, help="Print the page's address, and open nothing.")
@click.option("--gentle", is_flag=True, help="Flames that never flash.")
@seed_option
def play(
    data: Path, terminal: bool, port: int | None, no_browser: bool, gentle: bool, seed: int | None
) -> None:
    """Open the virtual box in a browser."""
    web = None if terminal else Web(port=_free_port() if port is None else port)
    config = Config(web=web, flame=Flame(gentle)).simulated()
    with serving(config, data, seed, threading.Event()) as service:
        if not service.web:
            click.echo("Type help for the commands, and quit to leave. Every move is saved.\n")
            serve(service, PlainTranscript(), _typed_lines(service))
            return
        click.echo(f"The box is lit at {service.web.url}\nPress Ctrl+C to put it out.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(service.web.url,), daemon=True).start()
        service.serve()


def _free_port() -> int:
    usual = Web()
    with suppress(OSError), socket.create_server((usual.host, usual.port)):
        return usual.port
    return 0


def _typed_lines(service: Service) -> Iterator[str]:
    lines = read_lines(open_script("-"))
    while True:
        if sys.stdin.isatty():
            click.echo(click.style(service.inbox.ask(lambda: _hints(service)).result(), dim=True))
            click.echo("> ", nl=False)
        line = next(lines, "quit")
        if line.strip().lower() in ("quit", "exit"):
            return
        yield line


def _hints(service: Service) -> str:
    """What could be typed next."""
    screen = service.box.table.screen()
    if screen.mode == "tale":
        commands = (move.command + " …" * bool(move.questions) for move in screen.moves)
        return "  " + "  |  ".join(dict.fromkeys([*commands, "write …"]))
    return "\n".join(f"  {_typed(m.gesture):15}{m.label}" for m in screen.moves if m.gesture)


def _typed(gesture: Gesture) -> str:
    return gesture.replace("-", " ") if "-" in gesture else f"press {gesture}"
