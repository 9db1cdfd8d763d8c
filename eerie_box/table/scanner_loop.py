"""The thread that watches one scanner."""

import threading
from functools import partial
from operator import methodcaller

from eerie_box.clock import Now
from eerie_box.table.box import Box
from eerie_box.table.inbox import Inbox
from hardware.keeper import Keeper
from hardware.ports import Scanner, UnreadableScan
from hardware.worker import Worker

FIRST_LOOK = 0.15
"""A card seen this soon after the first read was already lying there, and must be lifted."""
LONGEST_FIRST_LOOK = 3.0


class ScannerLoop(Worker[Scanner]):
    def __init__(
        self, scanner: Keeper[Scanner], box: Box, inbox: Inbox, now: Now, name: str = "scanner"
    ) -> None:
        super().__init__(scanner, name)
        self._name = name
        self._box = box
        self._inbox = inbox
        self._now = now
        self._looked = threading.Event()
        if getattr(scanner.part, "starts_bare", False):
            self._looked.set()

    def start(self) -> None:
        """Returns once it is known what is resting on the lid."""
        super().start()
        self._looked.wait(LONGEST_FIRST_LOOK)
        self._looked.set()

    def turn(self) -> float:
        if self._looked.is_set():
            self.read()
        else:
            self._look_first()
        return self.device.retry_in

    def read(self) -> bool:
        """Pass on one answer from the scanner. Says whether it is working."""
        try:
            tags = self.device.use(methodcaller("read"))
        except UnreadableScan as hint:
            self._inbox.post(partial(self._box.refuse, f"{str(hint).rstrip('.')}.", "scanner"))
            return True
        if tags is not None:
            resting = not self._looked.is_set()
            self._inbox.post(partial(self._box.read, tags, self._now(), resting, self._name))
        return tags is not None

    def _look_first(self) -> None:
        if self.read():
            until = self._now() + FIRST_LOOK
            while self._now() < until and self.read():
                pass
        else:
            self._inbox.post(partial(self._box.presume_resting, self._name))
        self._looked.set()
