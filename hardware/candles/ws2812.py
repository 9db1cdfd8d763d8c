"""Candles as a chain of WS2812 or SK6812 pixels, with the SPI port making their waveform."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

from hardware import spi
from hardware.candles.levels import fit
from hardware.ports import PartError

# One SPI byte is one bit of the pixels' code: high for 0.34 µs for a 0, and 0.67 µs for a 1.
# The usual 6.4 MHz would leave a 1 short of the 0.65 µs that the first WS2812B asks for.
HERTZ = 6_000_000
ZERO, ONE = 0b1100_0000, 0b1111_0000
WAVEFORMS = [
    bytes(ONE if value >> bit & 1 else ZERO for bit in reversed(range(8))) for value in range(256)
]
# The newest pixels need 280 µs of quiet to end a frame. It goes first too, in case the line idled
# high, or a killed process left half a frame behind.
LATCH = bytes(240)


class Ws2812Candles:
    """Pixels cannot answer, so a missing chain goes unnoticed; any frame relights it."""

    def __init__(self, count: int, order: str) -> None:
        self._count = count
        self._order = order
        self._port: BinaryIO | None = None

    def open(self) -> None:
        self._port = spi.open_port(HERTZ)
        self.show(())

    def show(self, levels: Sequence[float]) -> None:
        assert self._port
        colours = map(flame_colour, fit(levels, self._count))
        waves = [WAVEFORMS[colour[primary]] for colour in colours for primary in self._order]
        try:
            self._port.write(b"".join((LATCH, *waves, LATCH)))
        except OSError as error:
            raise spi.failure(error) from error

    def close(self) -> None:
        if self._port:
            with suppress(PartError):
                self.show(())
            self._port.close()
            self._port = None


def flame_colour(level: float) -> dict[str, int]:
    """Red carries the level. Green and blue fall faster, as in a flame that cools as it sinks."""
    red = 255 * level
    return {
        "R": round(red),
        "G": round(red * (0.12 + 0.26 * math.sqrt(level))),
        "B": round(red * 0.04 * level),
        "W": 0,
    }
