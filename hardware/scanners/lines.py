"""Any serial device that sends one ID to a line, such as a GM65 or an Arduino."""

import logging
import time

from firmware_bridge.lines import LineDecoder, is_garbled
from hardware.ports import PartError, UnreadableScan
from hardware.scanners.serial_port import ReaderPort
from hardware.scanners.stream import StreamScanner
from hardware.tags import Format, from_scan

log = logging.getLogger(__name__)

BOOT_NOISE = 1.0
"""Seconds for which a reader may babble as it powers up."""


class LinesScanner(StreamScanner[str]):
    """If only garble comes it sets `fault`, but listens on, since one good ID clears that."""

    def __init__(self, port: str, baud: int, format: Format) -> None:
        super().__init__()
        self._port = ReaderPort(port, baud)
        self._baud = baud
        self._format: Format = format
        self._decoder = LineDecoder()
        self._has_read_an_id = False
        self._first_garble: float | None = None
        self.fault: PartError | None = None

    def open(self) -> None:
        self._decoder = LineDecoder()
        self._has_read_an_id = False
        self._first_garble = self.fault = None
        self._port.open()

    def close(self) -> None:
        super().close()
        self._port.close()

    def _listen(self, timeout: float) -> list[str]:
        chunk = self._port.read(timeout)
        if not self._has_read_an_id and is_garbled(chunk):
            self._doubt_the_baud_rate()
        return self._decoder.feed(chunk) if chunk else self._decoder.flush()

    def _doubt_the_baud_rate(self) -> None:
        if self._first_garble is None:
            self._first_garble = time.monotonic()
        elif time.monotonic() - self._first_garble > BOOT_NOISE:
            self.fault = PartError(
                f"What comes from {self._port.path} is not text at {self._baud} baud",
                "Set the scanner's baud to the reader's own, most often 9600 or 115200",
            )

    def _identify(self, scan: str) -> str | None:
        try:
            from_scan(scan, "hex")
        except ValueError:
            # Banners and boot noise are normal, and no fault of the player's.
            log.debug("Passing over %r from %s", scan, self._port.path)
            return None
        self._has_read_an_id, self.fault = True, None
        try:
            return from_scan(scan, self._format)
        except ValueError as error:
            raise UnreadableScan(f"{error}. Check the scanner's format.") from None
