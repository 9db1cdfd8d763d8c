"""Any serial device that sends one ID to a line, such as a GM65 or an Arduino."""

import logging

from firmware_bridge.lines import LineDecoder
from hardware.ports import UnreadableScan
from hardware.scanners.serial_port import ReaderPort
from hardware.scanners.stream import StreamScanner
from hardware.tags import Format, from_scan

log = logging.getLogger(__name__)


class LinesScanner(StreamScanner[str]):
    def __init__(self, port: str, baud: int, format: Format) -> None:
        super().__init__()
        self._port = ReaderPort(port, baud)
        self._format: Format = format
        self._decoder = LineDecoder()

    def open(self) -> None:
        self._decoder = LineDecoder()
        self._port.open()

    def close(self) -> None:
        super().close()
        self._port.close()

    def _listen(self, timeout: float) -> list[str]:
        chunk = self._port.read(timeout)
        return self._decoder.feed(chunk) if chunk else self._decoder.flush()

    def _identify(self, scan: str) -> str | None:
        try:
            from_scan(scan, "hex")
        except ValueError:
            # Banners and boot noise are normal, and no fault of the player's.
            log.debug("Passing over %r from %s", scan, self._port.path)
            return None
        try:
            return from_scan(scan, self._format)
        except ValueError as error:
            raise UnreadableScan(f"{error}. Check the scanner's format.") from None
