"""Candles, counters and a speaker that remember what they were last given."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from hardware.mock.part import MockPart
from hardware.ports import Face

BLANK = Face("    ")


class MockCandles(MockPart):
    def __init__(self) -> None:
        super().__init__()
        self.levels: Sequence[float] = (0.0,) * 4

    def show(self, levels: Sequence[float]) -> None:
        self._check()
        self.levels = levels

    def close(self) -> None:
        super().close()
        self.levels = (0.0,) * len(self.levels)


class MockCounters(MockPart):
    def __init__(self) -> None:
        super().__init__()
        self.faces = (BLANK, BLANK)

    def show(self, left: Face, right: Face) -> None:
        self._check()
        self.faces = (left, right)

    def close(self) -> None:
        super().close()
        self.faces = (BLANK, BLANK)


class MockSpeaker(MockPart):
    """Plays in no time. A `listener`, such as a browser, gets each clip, and None for a stop."""

    def __init__(self) -> None:
        super().__init__()
        self.played: deque[Path] = deque(maxlen=64)
        self.listener: Callable[[Path | None], None] | None = None

    @property
    def is_heard(self) -> bool:
        return self.listener is not None

    def play(self, clip: Path) -> None:
        self._check()
        self.played.append(clip)
        if self.listener:
            self.listener(clip)

    def stop(self) -> None:
        if self.listener:
            self.listener(None)
