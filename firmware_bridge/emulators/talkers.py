"""Readers that send each scan unasked, and never listen."""

from firmware_bridge import em4100
from firmware_bridge.emulators.port import EmulatedPort


class Em4100Emulator(EmulatedPort):
    def scan(self, uid: str) -> None:
        """Send one frame for an ID of ten hex digits."""
        self.send(em4100.frame(bytes.fromhex(uid)))


class LinesEmulator(EmulatedPort):
    def scan(self, text: str) -> None:
        self.send(text.encode() + b"\r\n")
