"""Readers on pseudo-terminals, for trying drivers with no parts."""

from firmware_bridge.emulators.pn532 import Pn532Emulator
from firmware_bridge.emulators.port import EmulatedPort
from firmware_bridge.emulators.talkers import Em4100Emulator, LinesEmulator

__all__ = ["Em4100Emulator", "EmulatedPort", "LinesEmulator", "Pn532Emulator"]
