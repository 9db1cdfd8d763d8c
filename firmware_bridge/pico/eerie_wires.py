"""What the host can open on the board's pins. The host has already checked that the pins suit."""

import struct
import time

import eerie_frames as frames
import machine
from machine import Pin

SAMPLE_MS = 4


class Wires:
    def send(self, message: bytes) -> bytes:
        """Act on one message from the host, and give the answer to it."""
        return b""

    def news(self, is_asked: bool) -> bytes:
        """What the host has yet to hear. With `is_asked`, also what it may have missed."""
        return b""

    def close(self) -> None:
        """Go dark."""


class Inputs(Wires):
    """Tells how often each switch has changed, so that news may be lost or repeated without harm.

    An odd count is a closed switch. A change counts once two samples in a row have shown it.
    """

    def __init__(self, _number: int, _rate: int, pins: bytes) -> None:
        self._pins = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in pins]
        time.sleep_ms(1)  # The pull-ups have long wires to charge.
        self._last = [1 - pin.value() for pin in self._pins]
        self._counts = bytearray(self._last)
        self._sampled = time.ticks_ms()

    def send(self, message: bytes) -> bytes:
        return bytes(self._counts)

    def news(self, is_asked: bool) -> bytes:
        now = time.ticks_ms()
        if time.ticks_diff(now, self._sampled) >= SAMPLE_MS:
            self._sampled = now
            for at in range(len(self._pins)):
                closed = 1 - self._pins[at].value()
                if closed == self._last[at] and closed != self._counts[at] & 1:
                    self._counts[at] = (self._counts[at] + 1) & 0xFF
                    is_asked = True
                self._last[at] = closed
        return bytes(self._counts) if is_asked else b""


class Outputs(Wires):
    def __init__(self, _number: int, _rate: int, pins: bytes) -> None:
        self._pins = [Pin(pin, Pin.OUT, value=0) for pin in pins]

    def send(self, message: bytes) -> bytes:
        for at in range(len(self._pins)):
            self._pins[at].value(message[at])
        return b""

    def close(self) -> None:
        # Left as an input, a Pico 2's pin leaks enough to make an LED glow.
        self.send(bytes(len(self._pins)))


class Dimmers(Wires):
    def __init__(self, _number: int, _rate: int, pins: bytes) -> None:
        self._waves = [machine.PWM(Pin(pin)) for pin in pins]
        self._format = "<" + "H" * len(pins)
        self.close()
        for wave in self._waves:
            # The fastest wave that still takes all 16 bits: 1.9 kHz, or 2.3 on a Pico 2.
            wave.freq(machine.freq() // 65533 + 1)

    def send(self, message: bytes) -> bytes:
        for at, duty in enumerate(struct.unpack(self._format, message)):
            self._waves[at].duty_u16(duty)
        return b""

    def close(self) -> None:
        # To `deinit` one would also stop its neighbour, which may be another part's.
        for wave in self._waves:
            wave.duty_u16(0)


class I2c(Wires):
    """A message starts with how many bytes to read once the rest of it has been written."""

    def __init__(self, address: int, rate: int, pins: bytes) -> None:
        sda, scl = pins
        self._bus = machine.I2C(sda >> 1 & 1, sda=Pin(sda), scl=Pin(scl), freq=rate)
        self._address = address

    def send(self, message: bytes) -> bytes:
        wanted = message[0]
        if self._bus.writeto(self._address, message[1:], not wanted) < len(message) - 1:
            raise OSError(5)
        return self._bus.readfrom(self._address, wanted) if wanted else b""


class Spi(Wires):
    """An empty message is a pause of a millisecond."""

    def __init__(self, number: int, rate: int, pins: bytes) -> None:
        sck, mosi, miso, select = pins
        self._select = Pin(select, Pin.OUT, value=1)
        self._bus = machine.SPI(number, rate, sck=Pin(sck), mosi=Pin(mosi), miso=Pin(miso))
        self._rate = rate

    def send(self, message: bytes) -> bytes:
        if not message:
            time.sleep_us(1000)
            return message
        answer = bytearray(len(message))
        self._bus.init(baudrate=self._rate)  # Another chip on the bus may go at another.
        self._select.value(0)
        self._bus.write_readinto(message, answer)
        self._select.value(1)
        return bytes(answer)


class Uart(Wires):
    def __init__(self, number: int, rate: int, pins: bytes) -> None:
        tx, rx = pins
        self._port = machine.UART(number, rate, tx=Pin(tx), rx=Pin(rx), rxbuf=1024)

    def send(self, message: bytes) -> bytes:
        self._port.write(message)
        return b""

    def news(self, is_asked: bool) -> bytes:
        waiting = min(self._port.any(), frames.LONGEST_PAYLOAD)
        return (self._port.read(waiting) or b"") if waiting else b""

    def close(self) -> None:
        self._port.flush()
        self._port.deinit()


class Pixels(Wires):
    # High and low for a 0, then for a 1, in nanoseconds: what every WS2812 and SK6812 accepts.
    TIMING = (340, 910, 700, 550)

    def __init__(self, _number: int, _rate: int, pins: bytes) -> None:
        self._pin = Pin(pins[0], Pin.OUT, value=0)
        self._length = 0

    def send(self, message: bytes) -> bytes:
        self._length = len(message)
        time.sleep_us(300)  # The quiet that ends the frame before.
        machine.bitstream(self._pin, 0, self.TIMING, message)
        return b""

    def close(self) -> None:
        self.send(bytes(self._length))


class TwoWire(Wires):
    """Like I2C with no address, low bit first. The answer is 1 if each byte was acknowledged."""

    def __init__(self, _number: int, _rate: int, pins: bytes) -> None:
        self._clock = Pin(pins[0], Pin.OUT, value=1)
        self._data = Pin(pins[1], Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)

    def send(self, message: bytes) -> bytes:
        acknowledged = True
        self._set_data(0)
        for byte in message:
            for bit in range(9):
                self._clock_out((byte | 0x100) >> bit & 1)
            acknowledged = acknowledged and not self._data.value()
        self._clock_out(0)
        self._set_data(1)
        return bytes((acknowledged,))

    def _clock_out(self, bit: int) -> None:
        self._clock.value(0)
        time.sleep_us(10)
        self._set_data(bit)
        self._clock.value(1)
        time.sleep_us(10)

    def _set_data(self, bit: int) -> None:
        self._data.value(bit)
        # Common modules hang 10 nF on the wire, which their pull-up is slow to charge.
        time.sleep_us(150 if bit else 10)


KINDS = {
    frames.INPUTS: Inputs,
    frames.OUTPUTS: Outputs,
    frames.DIMMERS: Dimmers,
    frames.I2C: I2c,
    frames.SPI: Spi,
    frames.UART: Uart,
    frames.PIXELS: Pixels,
    frames.TWO_WIRE: TwoWire,
}
