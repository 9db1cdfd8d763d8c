"""Two four-digit displays as one pair of counters, either of which may be missing."""

from typing import Protocol

from hardware.counters.segments import encode
from hardware.ports import Face, Part, PartError


class Display(Part, Protocol):
    """`open` only claims the wires. It is `draw` that finds out whether a display is there."""

    def draw(self, digits: bytes) -> None:
        """Set the chip up from scratch and show these segments, with no blink if it was on."""


class DisplayPair:
    """Raises only when both displays are out, and keeps the fault of just one in `fault`.

    A part that raises is closed and left alone for a while, which would black out the good one.
    """

    def __init__(self, left: Display, right: Display) -> None:
        self._displays = (left, right)
        self.fault: PartError | None = None

    def open(self) -> None:
        for display in self._displays:
            display.open()
        self.show(Face("    "), Face("    "))

    def show(self, left: Face, right: Face) -> None:
        faults = []
        for display, face in zip(self._displays, (left, right), strict=True):
            try:
                display.draw(encode(face.text))
            except PartError as fault:
                faults.append(fault)
        self.fault = faults[0] if len(faults) == 1 else None
        if len(faults) == 2:
            raise PartError(
                ". ".join(dict.fromkeys(fault.problem for fault in faults)),
                ". ".join(dict.fromkeys(fault.fix for fault in faults)),
            )

    def close(self) -> None:
        for display in self._displays:
            display.close()
