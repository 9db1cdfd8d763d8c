"""`eerie-box candle`: the flames with no game at all."""

import gc
import math
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click

from eerie_box.cli.options import CannotStart, config_option, data_option, on_signals, plainly
from eerie_box.config import load_config

if TYPE_CHECKING:
    from eerie_box.ambience.candlelight import Candlelight
    from eerie_box.ambience.flame_loop import FlameLoop
    from hardware.device import Device
    from hardware.ports import PartError

DRAUGHTS = {"still": 0.0, None: 0.3, "draught": 1.0}
LONGEST_TRACE = 86_400


def _trace_length(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= LONGEST_TRACE:
        raise click.BadParameter(f"give more than 0 seconds and at most {LONGEST_TRACE} (a day).")
    return seconds


@click.command()
@config_option
@data_option
@click.option(
    "--air",
    type=click.Choice(["still", "draught"], case_sensitive=False),
    help="The air in the room. By default, a little draught.",
)
@click.option("--gentle", is_flag=True, help="Flicker too softly to flash.")
@click.option(
    "--trace",
    type=float,
    callback=_trace_length,
    metavar="SECONDS",
    help="Light nothing, but print this much of one flame as CSV.",
)
@click.option("--seed", type=int, metavar="N", help="Burn the same way every time.")
def candle(
    config_file: Path | None,
    data: Path,
    air: str | None,
    gentle: bool,
    trace: float | None,
    seed: int | None,
) -> None:
    """Light the candles as a lamp, until Ctrl-C.

    If the config names no candles, they burn in the terminal.
    """
    with plainly(CannotStart):
        config = load_config(config_file)
    candlelight = _candlelight(air, gentle or config.flame.gentle, seed)
    if trace is not None:
        _print_trace(candlelight, trace)
        return

    from eerie_box.ambience.candle_loop import CandleLoop
    from eerie_box.ambience.flame_loop import FlameLoop
    from eerie_box.parts import Devices

    if "candles" in config.real_parts:
        _leave_the_service_be(data)
    devices = Devices(config.only("candles"), time.monotonic, _report)
    candles = [CandleLoop(device) for device in devices]
    flame = FlameLoop(candlelight, None, [loop.offer for loop in candles])

    # A handler that raised could break into the clean-up and leave the candles lit.
    ending = threading.Event()
    on_signals(ending.set)
    gc.freeze()
    with closing(devices), ExitStack() as stack:
        for loop in candles:
            loop.start()
            stack.callback(loop.stop)
        flame.start()
        stack.callback(flame.stop)
        if candles:
            click.echo("The candles are lit. Ctrl-C puts them out.", err=True)
            while not ending.is_set():
                time.sleep(0.2)
        else:
            _burn_in_terminal(flame, ending)


def _leave_the_service_be(data: Path) -> None:
    """Nothing keeps two programs off one I2C chip, and two flames in turn would strobe."""
    from eerie_box.client import is_running

    with plainly(CannotStart):
        if is_running(data):
            raise CannotStart(
                "The running service has the candles. Shelve its tale for a lamp, or stop it first."
            )


def _candlelight(air: str | None, gentle: bool, seed: int | None) -> "Candlelight":
    from eerie_box.ambience.candlelight import Candlelight
    from eerie_box.games.view import Mood

    candlelight = Candlelight(Random(seed), gentle)
    candlelight.set_mood(Mood(draught=DRAUGHTS[air]))
    return candlelight


def _print_trace(candlelight: "Candlelight", seconds: float) -> None:
    from eerie_box.ambience.flame import FRAME_RATE

    sys.stdout.write("seconds,level\n")
    sys.stdout.writelines(
        f"{frame / FRAME_RATE:.6f},{candlelight.frame()[0]:.6f}\n"
        for frame in range(math.ceil(seconds * FRAME_RATE))
    )
    sys.stdout.flush()  # Here, click can still hush a closed pipe.


def _burn_in_terminal(loop: "FlameLoop", ending: threading.Event) -> None:
    from rich.live import Live

    from eerie_box.ambience.terminal_candles import draw

    click.echo("No [candles] are configured, so these burn here. Ctrl-C puts them out.", err=True)
    with Live(auto_refresh=False, transient=True) as live:
        while not ending.is_set():
            time.sleep(1 / 30)
            if loop.recent:
                live.update(draw(loop.recent[-1][1]), refresh=True)


def _report(device: "Device[Any]", fault: "PartError | None") -> None:
    which = "" if device.name == device.port else f"{device.name}: "
    click.echo(f"{which}{fault or 'The candles work again.'}", err=True)
