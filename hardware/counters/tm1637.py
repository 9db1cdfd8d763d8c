"""A four-digit display on a TM1637, whose two wires are like I2C with no address, low bit first."""

import time
from contextlib import suppress

from gpiozero import InputDevice, OutputDevice

from hardware import gpio
from hardware.ports import PartError

WRITE_IN_SEQUENCE = 0x40
FIRST_DIGIT = 0xC0
DISPLAY_OFF, DISPLAY_ON = 0x80, 0x88

# The chip needs 0.4 µs between edges. Common modules also hang 10 nF on each wire, which a pin
# charges in a few microseconds, but their 10 kΩ pull-up in 120.
DRIVEN_EDGE = 10e-6
PULLED_EDGE = 150e-6


class Tm1637:
    def __init__(self, side: str, clk: int, dio: int, brightness: int) -> None:
        self._side = side
        self._clk = clk
        self._dio = dio
        self._brightness = brightness
        self._wires: list[OutputDevice | InputDevice] = []

    def open(self) -> None:
        self._wires.append(gpio.claim(OutputDevice, self._clk, initial_value=True))
        # With no module the Pi's own pull-up keeps DIO high, so no false acknowledgement is read.
        self._wires.append(gpio.claim(InputDevice, self._dio, pull_up=True))

    def draw(self, digits: bytes) -> None:
        self._send(WRITE_IN_SEQUENCE)
        self._send(FIRST_DIGIT, *digits)
        self._send(DISPLAY_ON | self._brightness)

    def close(self) -> None:
        if len(self._wires) == 2:
            with suppress(PartError):
                self._send(DISPLAY_OFF)
        gpio.release(self._wires)

    def _send(self, *message: int) -> None:
        with gpio.blaming(self._dio):
            self._set_data(False)  # Start: DIO falls while CLK is high.
            acknowledged = all(self._send_byte(byte) for byte in message)
            self._clock_out(False)
            self._set_data(True)  # Stop: DIO rises while CLK is high.
        if not acknowledged:
            raise PartError(
                f"The {self._side} counter does not answer"
                f" on GPIO{self._clk} (CLK) and GPIO{self._dio} (DIO)",
                "Check its four wires, and that CLK and DIO are not swapped",
            )

    def _send_byte(self, byte: int) -> bool:
        for bit in range(8):
            self._clock_out(bool(byte >> bit & 1))
        self._clock_out(True)
        return not self._wires[1].pin.state

    def _clock_out(self, bit: bool) -> None:
        self._set_clock(False)
        self._set_data(bit)
        self._set_clock(True)

    def _set_clock(self, high: bool) -> None:
        self._wires[0].pin.state = high
        time.sleep(DRIVEN_EDGE)

    def _set_data(self, high: bool) -> None:
        """DIO is open-drain: we pull it low or let it go, so we never fight the chip for it."""
        pin = self._wires[1].pin
        # Each 1 gets the long wait, since it may be the chip that has only now let go.
        if high:
            pin.function = "input"
        else:
            pin.output_with_state(False)
        time.sleep(PULLED_EDGE if high else DRIVEN_EDGE)
