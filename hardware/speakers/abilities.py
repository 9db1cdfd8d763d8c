"""What a speaker may be able to do besides playing clips."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable


@runtime_checkable
class Mixing(Protocol):
    """It has a volume, and can play one sound under another. Any thread may set its attributes."""

    gain: float
    """What every sample is multiplied by, from 0 to 1."""
    backdrop: Iterator[bytes] | None
    """Endless blocks of `samples.BLOCK` samples at `samples.RATE`, to go under the clips."""

    def start_backdrop(self) -> None:
        """Have the backdrop fade in, if there is one and it is not playing already."""


@runtime_checkable
class Pluggable(Protocol):
    def is_stale(self) -> bool:
        """Whether to open it afresh, because a sound card has come or gone. Quick."""
