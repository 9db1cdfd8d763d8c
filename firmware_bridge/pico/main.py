"""eerie-box's bridge, for a Raspberry Pi Pico or Pico 2. `eerie-box bridge flash` installs it.

The computer does the thinking. This only moves pins for it, and goes dark when it falls silent.
"""

import select
import struct
import sys
import time

import eerie_frames as frames
from eerie_frames import Frame
from eerie_wires import KINDS, SAMPLE_MS, Wires
from machine import Timer

# A write to a sleeping host can block for 500 ms more, and the two must stay under 2 s.
PATIENCE_MS = 1250
CALL_MS = 200
STAND_IN_MS = 100


class Slot:
    def __init__(self, payload: bytes) -> None:
        setup, pins, *self.farewell = frames.unpack(payload)
        kind, number, rate = struct.unpack(frames.SETUP, setup)
        self.wires: Wires = KINDS[kind](number, rate, pins)
        self.news_sent = 0

    def close(self) -> None:
        try:
            self.wires.close()
            for message in self.farewell:
                self.wires.send(message)
        except OSError:
            pass  # A chip that does not answer has no power, so is dark already.


class Bridge:
    def __init__(self) -> None:
        self._slots: dict[int, Slot] = {}
        self._has_host = self._is_reading = False
        self._why_alone = frames.STARTED
        self._heard = self._called = time.ticks_ms()
        self._answered = Frame(0, frames.HELLO)

    def run(self) -> None:
        host = select.poll()
        host.register(sys.stdin, select.POLLIN)
        while True:
            if host.poll(SAMPLE_MS if self._has_host else CALL_MS):
                self._is_reading = True
                line = sys.stdin.buffer.readline(frames.LONGEST_LINE)
                self._is_reading = False
                self._hear(frames.parse(line, frames.FROM_HOST))
            self._keep_watch()

    def stand_in(self, _timer: Timer) -> None:
        """`readline` is ten times as fast as a loop of ours, but waits for ever on half a line."""
        if self._is_reading:
            self._keep_watch()

    def release(self, why: int) -> None:
        self._has_host, self._why_alone = False, why
        while self._slots:
            self._slots.popitem()[1].close()

    def _keep_watch(self) -> None:
        now = time.ticks_ms()
        if not self._has_host:
            # Calling out lets a host tell this board from others without writing to any of them.
            if not 0 <= time.ticks_diff(now, self._called) < CALL_MS:
                self._called = now
                say(Frame(0, frames.CALLING, 0, bytes((self._why_alone,))))
        elif time.ticks_diff(now, self._heard) > PATIENCE_MS:
            self.release(frames.DESERTED)
        else:
            self._pass_on_news(False)

    def _pass_on_news(self, is_asked: bool) -> None:
        for number in self._slots:
            slot = self._slots[number]
            if news := slot.wires.news(is_asked):
                say(Frame(slot.news_sent, frames.NEWS, number, news))
                slot.news_sent = (slot.news_sent + 1) & 0xFF

    def _hear(self, frame: Frame | None) -> None:
        if not frame or not (self._has_host or frame.verb == frames.HELLO):
            return
        self._heard = time.ticks_ms()
        if frame.verb == frames.POST:
            if frame.slot in self._slots:
                self._slots[frame.slot].wires.send(frame.payload)
        elif frame.verb == frames.PING:
            self._pass_on_news(True)
            say(frame)
        else:
            # A request that comes again has lost its answer, and must not be carried out twice.
            if frame.verb == frames.HELLO or frame.sequence != self._answered.sequence:
                self._answered = self._answer(frame)
            say(self._answered)

    def _answer(self, frame: Frame) -> Frame:
        try:
            return Frame(frame.sequence, frame.verb, frame.slot, self._obey(frame))
        except (OSError, ValueError, LookupError) as error:
            return Frame(frame.sequence, frames.FAILED, frame.slot, repr(error).encode())

    def _obey(self, frame: Frame) -> bytes:
        if frame.verb == frames.SEND:
            send = self._slots[frame.slot].wires.send
            return frames.pack([send(message) for message in frames.unpack(frame.payload)])
        if frame.verb == frames.OPEN:
            self._slots[frame.slot] = Slot(frame.payload)
        elif frame.verb == frames.CLOSE:
            self._slots.pop(frame.slot).close()
        elif frame.verb == frames.BYE:
            self.release(frames.DISMISSED)
        elif frame.verb == frames.HELLO:
            self.release(frames.DISMISSED)
            self._has_host = True
            return bytes((frames.VERSION,)) + sys.implementation._machine.encode()
        return b""


def say(frame: Frame) -> None:
    sys.stdout.buffer.write(frame.line(frames.FROM_BOARD))


if __name__ == "__main__":
    bridge = Bridge()
    timer = Timer(-1, mode=Timer.PERIODIC, period=STAND_IN_MS, callback=bridge.stand_in)
    try:
        bridge.run()
    finally:
        timer.deinit()
        bridge.release(frames.DISMISSED)
