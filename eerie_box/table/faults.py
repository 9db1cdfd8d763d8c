"""Which parts are out of order, and when that is worth saying."""

import logging

from eerie_box.clock import Now
from eerie_box.table.replies import Fault
from hardware.ports import PartError

log = logging.getLogger(__name__)

FACES = {"scanner": "SCAn", "buttons": "butn", "candles": "CAnd", "counters": "dISP"}
"""A silent speaker raises no alarm: the counters give prompt numbers instead."""
QUIET_TIME = 60.0
"""A loose wire that comes and goes is mentioned no more often than this."""


class Faults:
    def __init__(self, now: Now) -> None:
        self._now = now
        self._faults: dict[str, Fault] = {}
        self._quiet_until: dict[str, float] = {}
        self._mentioned: set[str] = set()

    def all(self) -> tuple[Fault, ...]:
        return tuple(self._faults.values())

    def faces(self) -> list[str]:
        return [FACES[part] for part in self._faults if part in FACES]

    def update(self, part: str, fault: PartError | None) -> str:
        """Note a change and log it. Gives what to tell the player, if anything."""
        if fault:
            self._faults[part] = Fault(part, fault.problem, fault.fix)
            if self._now() < self._quiet_until.get(part, float("-inf")):
                return ""
            self._quiet_until[part] = self._now() + QUIET_TIME
            self._mentioned.add(part)
            log.warning("%s: %s", part, fault)
            return f"Something is wrong with the {part}. The tale is safe."
        self._faults.pop(part, None)
        if part not in self._mentioned:
            return ""
        self._mentioned.remove(part)
        log.info("%s: working again", part)
        return f"All is well with the {part} again."
