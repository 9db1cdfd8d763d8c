"""Counters as two rows of plain LEDs, one lit for each token."""

from collections.abc import Sequence

from gpiozero import OutputDevice

from hardware import gpio
from hardware.ports import Face


class LedCounters:
    def __init__(self, left: Sequence[int], right: Sequence[int]) -> None:
        self._rows = (left, right)
        self._pins = (*left, *right)
        self._leds: list[OutputDevice] = []

    def open(self) -> None:
        for pin in self._pins:
            self._leds.append(gpio.claim(OutputDevice, pin))

    def show(self, left: Face, right: Face) -> None:
        lit = [
            place < (face.tokens or 0)
            for row, face in zip(self._rows, (left, right), strict=True)
            for place in range(len(row))
        ]
        for pin, led, is_lit in zip(self._pins, self._leds, lit, strict=True):
            with gpio.blaming(pin):
                led.value = is_lit

    def close(self) -> None:
        gpio.release(self._leds)
