"""One named part of a box, whose every failure is a fault and never a crash."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from hardware.keeper import Keeper, P
from hardware.ports import PartError, UnreadableScan

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_CALL = 5.0
STUCK = PartError("The driver has stopped answering", "Unplug the part, and plug it in again")


def crash(error: Exception) -> PartError:
    """The fault for an error that a driver did not foresee."""
    problem = f"The driver failed with {type(error).__name__}: {error}".rstrip(":. ")
    return PartError(problem, "Check the part's wires. If they are sound, report the box's log")


class Device(Keeper[P]):
    """A keeper that also answers for a driver that crashes, or that never returns."""

    def __init__(
        self,
        port: str,
        name: str,
        part: P,
        now: Callable[[], float],
        on_change: Callable[["Device[P]", PartError | None], None],
        *,
        frame_rate: float | None = None,
        longest_call: float = LONGEST_CALL,
    ) -> None:
        super().__init__(part, now, partial(on_change, self))
        self.port = port
        self.name = name
        self.frame_rate = frame_rate
        self.longest_call = longest_call
        """Seconds in one call to the driver, after which it counts as stuck."""
        self._busy_since: float | None = None
        self._logged: set[type[Exception]] = set()

    def use(self, action: Callable[[P], T]) -> T | None:
        # Real time, because a simulated box skips its own clock ahead.
        self._busy_since = time.monotonic()
        try:
            return super().use(action)
        except UnreadableScan:
            raise
        except Exception as error:  # noqa: BLE001 - it becomes a fault, and is logged
            self._log_once(error)
            self._fail(crash(error))
            return None
        finally:
            self._busy_since = None

    def close(self) -> None:
        try:
            super().close()
        except Exception as error:  # noqa: BLE001
            self._log_once(error)

    def answers(self) -> bool:
        """Whether its driver is not stuck. One that is gets a fault. Any thread may ask."""
        since = self._busy_since
        if since is None or time.monotonic() < since + self.longest_call:
            return True
        self._report(STUCK)
        return False

    def _log_once(self, error: Exception) -> None:
        if type(error) not in self._logged:
            self._logged.add(type(error))
            log.error("The driver of %s failed", self.name, exc_info=error)
