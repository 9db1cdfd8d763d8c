"""A PN532 module on a pseudo-terminal, in real time."""

import os
import random
import select
import socket
import threading
import time
from contextlib import suppress

from firmware_bridge.emulators.pn532_chip import Chip
from firmware_bridge.emulators.port import EmulatedPort

_BITS_PER_BYTE = 10


class Pn532Emulator(EmulatedPort):
    """Lay tags on it from any thread. They stay where they are through an unplugging."""

    def __init__(self) -> None:
        super().__init__()
        self.deaf = False
        """While true, the chip hears nothing, as if its RX wire had come off."""
        self.noise = 0.0
        """The chance that each byte to the host has a bit flipped."""
        self._random = random.Random(0)
        self._lock = threading.Lock()
        self._tags: dict[bytes, float] = {}
        self._chip = Chip(self._tags)
        self._nudge: socket.socket | None = None

    @property
    def searches(self) -> int:
        """How many polls the chip has answered since it last lost power."""
        return self._chip.searches

    @property
    def baud(self) -> int:
        return self._chip.baud

    @property
    def field_is_on(self) -> bool:
        return self._chip.field_is_on

    def lay(self, uid: str) -> None:
        """Bring a tag of 4, 7 or 10 bytes, given in hex, into the field."""
        tag = bytes.fromhex(uid)
        if len(tag) not in (4, 7, 10):
            raise ValueError(f"A UID has 4, 7 or 10 bytes, and {uid!r} has {len(tag)}")
        with self._lock:
            self._tags.setdefault(tag, time.monotonic())
            self._look_again()

    def lift(self, uid: str) -> None:
        with self._lock:
            self._tags.pop(bytes.fromhex(uid), None)
            self._look_again()

    def brown_out(self) -> None:
        """Reset the chip with the port still there. It ignores polls until it is set up again."""
        with self._lock:
            self._chip = Chip(self._tags)

    def _look_again(self) -> None:
        if self._nudge:
            # A full socket already holds nudges enough.
            with suppress(BlockingIOError):
                self._nudge.send(b"!")

    def _power_on(self, wire: int) -> None:
        self.brown_out()
        self._nudge, nudged = socket.socketpair()
        self._nudge.setblocking(False)
        self._thread = threading.Thread(
            target=self._run, args=(wire, nudged), name="pn532-emulator", daemon=True
        )
        self._thread.start()

    def _power_off(self) -> None:
        with self._lock:
            assert self._nudge
            self._nudge.close()
            self._nudge = None
        self._thread.join()

    def _run(self, wire: int, nudged: socket.socket) -> None:
        with nudged:
            while True:
                with self._lock:
                    wait = self._chip.search_ends() - time.monotonic()
                ready, _, _ = select.select([wire, nudged.fileno()], [], [], min(max(wait, 0), 60))
                if nudged.fileno() in ready and not nudged.recv(1024):
                    return
                if wire in ready:
                    self._receive(os.read(wire, 1024))
                with self._lock:
                    ends = self._chip.search_ends()
                    frames = [self._chip.end_search()] if ends <= time.monotonic() else []
                self._transmit(frames, ends)

    def _receive(self, data: bytes) -> None:
        arrived = time.monotonic() + self._wire_time(data)
        if not self.deaf:
            with self._lock:
                frames = self._chip.hear(data, arrived)
            self._transmit(frames, arrived)

    def _transmit(self, frames: list[bytes], at: float) -> None:
        """Hand over each frame when its last byte would arrive. Late wake-ups do not add up."""
        for frame in frames:
            at += self._wire_time(frame)
            time.sleep(max(0, at - time.monotonic()))
            self.send(bytes(map(self._through_noise, frame)) if self.noise else frame)

    def _wire_time(self, data: bytes) -> float:
        return len(data) * _BITS_PER_BYTE / self._chip.baud

    def _through_noise(self, byte: int) -> int:
        if self._random.random() < self.noise:
            return byte ^ (1 << self._random.randrange(8))
        return byte
