"""Keeps a part working through unplugs, bad wires and late arrivals."""

from collections.abc import Callable
from typing import Generic, TypeVar

from hardware.ports import Part, PartError

P = TypeVar("P", bound=Part, covariant=True)
T = TypeVar("T")

FIRST_WAIT = 0.25
LONGEST_WAIT = 2.0


class Keeper(Generic[P]):
    """Opens a part on first use, and again with back-off after each failure.

    `on_change` hears of a fault once, however often it recurs, and gets None when it clears.
    A part that half works, like a pair of displays with one missing, does not raise: it keeps the
    error in a `fault` attribute, and stays open. One thread at a time may use a keeper.
    """

    def __init__(
        self, part: P, now: Callable[[], float], on_change: Callable[[PartError | None], None]
    ) -> None:
        self.part = part
        self.fault: PartError | None = None
        self._now = now
        self._on_change = on_change
        self._is_open = False
        self._wait = FIRST_WAIT
        self._retry_at = float("-inf")

    @property
    def retry_in(self) -> float:
        """Seconds until `use` will next try a failed part."""
        return max(0.0, self._retry_at - self._now())

    def use(self, action: Callable[[P], T]) -> T | None:
        """Do something with the part, or give None while it is out of order."""
        if not self._is_open and self.retry_in:
            return None
        try:
            if not self._is_open:
                self.part.open()
                self._is_open = True
            result = action(self.part)
        except PartError as fault:
            self._fail(fault)
            return None
        self._wait = FIRST_WAIT
        self._report(getattr(self.part, "fault", None))
        return result

    def close(self) -> None:
        self._is_open = False
        self.part.close()

    def _fail(self, fault: PartError) -> None:
        self.close()
        self._retry_at = self._now() + self._wait
        self._wait = min(2 * self._wait, LONGEST_WAIT)
        self._report(fault)

    def _report(self, fault: PartError | None) -> None:
        previous, self.fault = self.fault, fault
        if fault is not previous and str(fault) != str(previous):
            self._on_change(fault)
