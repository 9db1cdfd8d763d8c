"""Candles as a chain of WS2812 or SK6812 pixels: one to a candle, or a ring or strip each."""

import math
from collections.abc import Sequence
from contextlib import suppress

from hardware.buses import OWN, Buses
from hardware.candles.lean import Lean, Shape
from hardware.candles.levels import fit
from hardware.moved import moved_to
from hardware.ports import PartError

__getattr__ = moved_to("hardware.spi", "HERTZ", "ZERO", "ONE", "WAVEFORMS", "LATCH")

# What the hungriest pixels draw, in milliamps: for each colour at its full, and when dark.
FULL_COLOUR, DARK_PIXEL = 20, 1


class Ws2812Candles:
    """Pixels cannot answer, so a missing chain goes unnoticed; any frame relights it."""

    def __init__(
        self,
        count: int,
        order: str,
        buses: Buses = OWN,
        *,
        pin: int | None = None,
        pixels: int = 1,
        shape: Shape = "ring",
        milliamps: float = math.inf,
    ) -> None:
        self._string = buses.pixels(pin)
        self._order = order
        self._flames = [Lean(pixels, shape) for _ in range(count)]
        self._peak = _peak_within(milliamps / (count * pixels))
        self._is_open = False

    def open(self) -> None:
        self._string.open()
        self._is_open = True
        self.show(())

    def show(self, levels: Sequence[float]) -> None:
        colours = (
            flame_colour(share, self._peak)
            for flame, level in zip(self._flames, fit(levels, len(self._flames)), strict=True)
            for share in flame.spread(level)
        )
        self._string.write(bytes(colour[primary] for colour in colours for primary in self._order))

    def close(self) -> None:
        if self._is_open:
            with suppress(PartError):
                self.show(())
        self._is_open = False
        self._string.close()


def flame_colour(level: float, peak: int = 255) -> dict[str, int]:
    """Red carries the level. Green and blue fall faster, as in a flame that cools as it sinks."""
    red = peak * level
    return {
        "R": round(red),
        "G": round(red * (0.12 + 0.26 * math.sqrt(level))),
        "B": round(red * 0.04 * level),
        "W": 0,
    }


def _peak_within(milliamps: float) -> int:
    """The most red that keeps a pixel within its share of the current.

    Dimming only the frames that are too bright would flatten the flicker, so all are dimmed alike.
    """
    allowed = (milliamps - DARK_PIXEL) * 255 / FULL_COLOUR
    fitting = (peak for peak in range(256) if sum(flame_colour(1, peak).values()) <= allowed)
    return max(fitting, default=0)
