"""The far end of a serial port that can be unplugged."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self


class EmulatedPort:
    """Plugged in for the length of a `with` block.

    Each plugging-in makes a new pseudo-terminal. `port` is a link to the current one, as a name
    under /dev/serial/by-id would be.
    """

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="reader-")
        self._link = Path(self._folder.name, "port")
        self.port = str(self._link)
        self._ends: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        self.plug_in()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
        self._folder.cleanup()

    def plug_in(self) -> None:
        if self._ends:
            return
        import tty  # which Windows lacks

        # Holding the host's end too keeps ours usable while no driver has the port open.
        ours, hosts = self._ends = os.openpty()
        tty.setraw(hosts)
        os.set_blocking(ours, False)
        self._link.symlink_to(os.ttyname(hosts))
        self._power_on(ours)

    def unplug(self) -> None:
        if not self._ends:
            return
        self._power_off()
        self._link.unlink()
        ends, self._ends = self._ends, None
        for end in ends:
            os.close(end)

    def send(self, data: bytes) -> None:
        """Put raw bytes on the wire. As on a real one, what nobody takes in time is lost."""
        if self._ends:
            with suppress(BlockingIOError):
                os.write(self._ends[0], data)

    def _power_on(self, wire: int) -> None:
        """For a reader that listens as well as talks."""

    def _power_off(self) -> None:
        """Must stop all use of the wire before it returns."""
