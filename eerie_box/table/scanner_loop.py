"""The thread that watches the lid."""

import threading
from functools import partial
from operator import methodcaller

from eerie_box.clock import Now
from eerie_box.table.box import Box
from eerie_box.table.inbox import Inbox
from hardware.keeper import Keeper
from hardware.mock import MockScanner
from hardware.ports import Scanner, UnreadableScan

FIRST_LOOK = 0.15
"""A card seen this soon after the first read was already lying there, and must be lifted."""
LONGEST_FIRST_LOOK = 3.0


class ScannerLoop:
    def __init__(self, scanner: Keeper[Scanner], box: Box, inbox: Inbox, now: Now) -> None:
        self._scanner = scanner
        self._box = box
        self._inbox = inbox
        self._now = now
        self._looked = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scanner", daemon=True)
        if isinstance(scanner.part, MockScanner):  # nothing can be lying on it yet
            self._looked.set()

    def start(self) -> None:
        """Returns once it is known what is resting on the lid."""
        self._thread.start()
        self._looked.wait(LONGEST_FIRST_LOOK)
        self._looked.set()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=2)

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def read(self) -> bool:
        """Pass on one answer from the scanner. Says whether it is working."""
        try:
            tags = self._scanner.use(methodcaller("read"))
        except UnreadableScan as hint:
            self._inbox.post(partial(self._box.refuse, f"{str(hint).rstrip('.')}.", "scanner"))
            return True
        if tags is not None:
            resting = not self._looked.is_set()
            self._inbox.post(partial(self._box.read, tags, self._now(), resting))
        return tags is not None

    def _look_first(self) -> None:
        if self.read():
            until = self._now() + FIRST_LOOK
            while self._now() < until and self.read():
                pass
        else:
            self._inbox.post(self._box.presume_resting)
        self._looked.set()

    def _run(self) -> None:
        if not self._looked.is_set():
            self._look_first()
        while not self._stopping.is_set():
            if not self.read():
                self._stopping.wait(self._scanner.retry_in)
        self._scanner.close()
