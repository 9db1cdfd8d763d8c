"""What the readers that send scans unasked have in common."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import Generic, TypeVar

from hardware.tags import is_phantom

QUIET = 0.3
"""Seconds of silence that end a read, and end a scan that came with no Enter or newline."""

Scan = TypeVar("Scan")


class StreamScanner(ABC, Generic[Scan]):
    """Gives scans one to a read: two that arrive together were still made one after the other."""

    def __init__(self) -> None:
        self._waiting: deque[Scan] = deque()

    def read(self) -> tuple[str, ...]:
        deadline = time.monotonic() + QUIET
        while True:
            while self._waiting:
                tag = self._identify(self._waiting.popleft())
                if tag and not is_phantom(tag):
                    return (tag,)
            if time.monotonic() >= deadline:
                return ()
            self._waiting.extend(self._listen(QUIET))

    def close(self) -> None:
        self._waiting.clear()

    @abstractmethod
    def _listen(self, timeout: float) -> Iterable[Scan]:
        """Wait for the reader to send something, and give any scans that are now whole."""

    @abstractmethod
    def _identify(self, scan: Scan) -> str | None:
        """The canonical ID, or None to pass over the scan. May raise `UnreadableScan`."""
