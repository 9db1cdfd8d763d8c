"""The pins and buses that a driver is handed: a Pi's own, or those of a Pico on a bridge.

A driver asks for its wires in its constructor, which touches no device, and opens and closes them
as it is opened and closed itself. Any other call may raise `PartError`. Pins go by the board's own
numbers, and each set of wires is for one thread at a time.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from hardware.ports import Part

PinListener = Callable[[int, bool], None]

MILLISECOND = b""
"""Among the messages of an SPI transfer, a pause."""


class Inputs(Part, Protocol):
    def check(self) -> None:
        """Raise if edges can no longer arrive, which silence alone would never show."""


class Outputs(Part, Protocol):
    def set(self, levels: Sequence[float]) -> None:
        """One level for each pin, from 0 to 1. They are low once open, and dark once closed."""


class Chip(Part, Protocol):
    def farewell(self, *messages: bytes) -> None:
        """Before opening: what a bridge is to send if it loses the box, to put the chip out."""


class I2c(Chip, Protocol):
    @property
    def place(self) -> str:
        """Such as "address 0x40 on I2C bus 1"."""

    @property
    def is_open(self) -> bool: ...

    def read(self, register: int) -> int: ...

    def send(self, *messages: bytes) -> None:
        """Write each in turn: a command, or a register and up to 32 values."""


class Spi(Chip, Protocol):
    @property
    def place(self) -> str:
        """Such as "SPI bus 0, selected by GPIO8"."""

    def transfer(self, *messages: bytes) -> list[bytes]:
        """Select the chip once for each message, and give what it sent meanwhile.

        On a bridge each call is a round trip, so put in it all that does not hang on an answer.
        """


class Uart(Part, Protocol):
    @property
    def path(self) -> str:
        """What to call the port in a message."""

    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, as soon as anything has. Nothing, if the time runs out."""

    def write(self, data: bytes) -> None: ...


class PixelString(Part, Protocol):
    def write(self, values: bytes) -> None:
        """One frame: a byte for each colour of each pixel, in the order that the pixels take."""


class TwoWire(Chip, Protocol):
    """Like I2C with no address, low bit first."""

    def write(self, *messages: bytes) -> bool:
        """Send each between a start and a stop. False as soon as a byte is not acknowledged."""


class Buses(Protocol):
    def pin_name(self, pin: int) -> str:
        """Such as "GPIO17", or "the Pico's GP17"."""

    def inputs(self, pins: Sequence[int], on_edge: PinListener) -> Inputs:
        """Switches to ground. `on_edge(pin, is_closed)` is called on any thread while open."""

    def outputs(self, pins: Sequence[int]) -> Outputs:
        """Pins that are high at any level above 0."""

    def pwm(self, pins: Sequence[int]) -> Outputs: ...

    def i2c(self, name: str, bus: int, address: int, advice: str) -> I2c:
        """`name` is what the chip is to a maker, and `advice` the fix if it does not answer."""

    def spi(self, bus: int, select: int | None, hertz: int) -> Spi:
        """Mode 0, high bit first. `select` is the chip's select pin, or None for the usual one."""

    def uart(self, port: str, baud: int) -> Uart:
        """8N1. A bridge's ports are "uart0" and "uart1"."""

    def pixels(self, pin: int | None) -> PixelString:
        """WS2812 pixels and their like. None is the usual pin, which on a Pi is the only one."""

    def two_wire(self, clk: int, dio: int) -> TwoWire: ...


class OwnChip:
    def farewell(self, *messages: bytes) -> None:
        """Nothing on a Pi's own buses outlives the box to send them."""


class OwnBuses:
    """This computer's. Each kind is imported when it is asked for, as most need Linux."""

    def pin_name(self, pin: int) -> str:
        return f"GPIO{pin}"

    def inputs(self, pins: Sequence[int], on_edge: PinListener) -> Inputs:
        from hardware.pins import PinInputs

        return PinInputs(pins, on_edge)

    def outputs(self, pins: Sequence[int]) -> Outputs:
        from hardware.pins import PinOutputs

        return PinOutputs(pins)

    def pwm(self, pins: Sequence[int]) -> Outputs:
        from hardware.pins import SoftwarePwm

        return SoftwarePwm(pins)

    def i2c(self, name: str, bus: int, address: int, advice: str) -> I2c:
        from hardware.i2c import I2cChip

        return I2cChip(name, bus, address, advice)

    def spi(self, bus: int, select: int | None, hertz: int) -> Spi:
        from hardware.spi import SpiChip

        return SpiChip(bus, select, hertz)

    def uart(self, port: str, baud: int) -> Uart:
        from hardware.scanners.serial_port import ReaderPort

        return ReaderPort(port, baud)

    def pixels(self, pin: int | None) -> PixelString:
        from hardware.spi import SpiPixels

        return SpiPixels(pin)

    def two_wire(self, clk: int, dio: int) -> TwoWire:
        from hardware.pins import PinTwoWire

        return PinTwoWire(clk, dio)


OWN: Buses = OwnBuses()
