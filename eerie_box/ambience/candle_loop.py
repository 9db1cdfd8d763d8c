"""The thread that carries the flame's frames to one set of candles."""

import time
from collections.abc import Sequence
from operator import methodcaller

from hardware.device import Device
from hardware.ports import Candles
from hardware.worker import Worker


class CandleLoop(Worker[Candles]):
    """Its mailbox holds one frame, so slow candles skip frames and never fall behind."""

    def __init__(self, candles: Device[Candles]) -> None:
        super().__init__(candles, candles.name)
        self._period = 1 / candles.frame_rate if candles.frame_rate else 0.0
        self._due = float("-inf")
        self._mailbox: Sequence[float] | None = None

    def offer(self, levels: Sequence[float]) -> None:
        """Called for every frame, on the flame's thread. Returns at once."""
        self._mailbox = levels
        if (now := time.monotonic()) >= self._due:
            # Counted from when the last was due, or each would wait for part of a frame too long.
            self._due = max(self._due + self._period, now + self._period / 2)
            self.wake()

    def turn(self) -> None:
        if self._mailbox is not None:
            self.device.use(methodcaller("show", self._mailbox))
