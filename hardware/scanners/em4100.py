"""A 125 kHz module, such as the RDM6300, ID-12 or ID-20, on a serial port."""

from firmware_bridge import em4100
from hardware.buses import OWN, Buses
from hardware.scanners.stream import StreamScanner


class Em4100Scanner(StreamScanner[bytes]):
    def __init__(self, port: str, buses: Buses = OWN) -> None:
        super().__init__()
        self._port = buses.uart(port, em4100.BAUD)
        self._decoder = em4100.FrameDecoder()

    @property
    def bad_checksums(self) -> int:
        """Frames dropped since the port was opened. Many mean a noisy supply or a bad wire."""
        return self._decoder.bad_checksums

    def open(self) -> None:
        self._decoder = em4100.FrameDecoder()
        self._port.open()

    def close(self) -> None:
        super().close()
        self._port.close()

    def _listen(self, timeout: float) -> list[bytes]:
        return self._decoder.feed(self._port.read(timeout))

    def _identify(self, scan: bytes) -> str:
        return scan.hex().upper()
