"""A USB card reader or barcode scanner that acts as a keyboard."""

import errno
import select
import sys
from contextlib import suppress
from typing import Any

from firmware_bridge.keyboard import KEY_MAPS, UNKNOWN, KeyDecoder, Layout, Stroke, spell
from hardware.ports import PartError, UnreadableScan
from hardware.scanners.discovery import Keyboard, keyboards, leads_to
from hardware.scanners.printouts import captioned_id
from hardware.scanners.stream import StreamScanner
from hardware.tags import FEWEST_SCANNED_DIGITS, Format, from_scan

_EV_SYN, _EV_KEY = 0, 1
_SYN_DROPPED = 3


class WedgeScanner(StreamScanner[list[Stroke]]):
    def __init__(self, device: str, layout: Layout, format: Format) -> None:
        super().__init__()
        self._identity = device
        self._layout: Layout = layout
        self._format: Format = format
        self._decoder = KeyDecoder()
        self._device: Any = None

    def open(self) -> None:
        self.close()
        try:
            import evdev
        except ImportError:
            fix = "Install the evdev package" if sys.platform == "linux" else "Use a serial reader"
            raise PartError("A wedge scanner needs Linux and evdev", fix) from None
        node = self._find().node
        try:
            self._device = evdev.InputDevice(str(node))
            # Otherwise each scan is also typed at the login prompt. Closing lets go again.
            self._device.grab()
        except OSError as error:
            self.close()
            raise self._fault(error) from error
        self._decoder = KeyDecoder()

    def close(self) -> None:
        super().close()
        device, self._device = self._device, None
        if device is not None:
            with suppress(OSError):
                device.close()

    def _find(self) -> Keyboard:
        chosen = [keyboard for keyboard in keyboards() if self._is_chosen(keyboard)]
        if not chosen:
            raise self._missing()
        if len({keyboard.socket for keyboard in chosen}) > 1:
            raise PartError(
                f"More than one device goes by {self._identity!r}",
                "Name the scanner by its path under /dev/input/by-id or /dev/input/by-path",
            )
        return chosen[0]

    def _is_chosen(self, keyboard: Keyboard) -> bool:
        return (
            leads_to(self._identity, keyboard.node)
            or self._identity.lower() == keyboard.usb_id
            or self._identity.split() == keyboard.name.split()
        )

    def _listen(self, timeout: float) -> list[list[Stroke]]:
        if self._device is None:
            raise self._missing()
        try:
            if not select.select([self._device.fd], [], [], timeout)[0]:
                return [self._decoder.flush()]
            events = list(self._device.read())
        except BlockingIOError:
            return []
        except OSError as error:
            raise self._fault(error) from error
        scans = []
        for event in events:
            if event.type == _EV_KEY:
                scans.append(self._decoder.feed(event.code, event.value))
            elif (event.type, event.code) == (_EV_SYN, _SYN_DROPPED):
                self._decoder.lose_events()
        return scans

    def _identify(self, scan: list[Stroke]) -> str | None:
        text = spell(scan, self._layout)
        if len(text) < FEWEST_SCANNED_DIGITS and UNKNOWN not in text:
            return None
        try:
            return from_scan(captioned_id(text) or text, self._format)
        except ValueError as error:
            raise UnreadableScan(self._hint(scan, error)) from None

    def _hint(self, scan: list[Stroke], error: ValueError) -> str:
        for layout in KEY_MAPS:
            with suppress(ValueError):
                from_scan(spell(scan, layout), self._format)
                return f'The scanner seems to type in another layout. Try layout = "{layout}".'
        if UNKNOWN in spell(scan, self._layout):
            return (
                f"The scan had a key missing, or one that the {self._layout!r} layout lacks. "
                "Scan again, and check the scanner's layout and any prefix that it adds."
            )
        return f"{error}. Check the scanner's layout and format."

    def _missing(self) -> PartError:
        return PartError(
            f"No keyboard-like device goes by {self._identity!r}",
            "Plug the scanner in, or run `eerie-box doctor` to list the devices",
        )

    def _fault(self, error: OSError) -> PartError:
        if isinstance(error, PermissionError):
            return PartError(
                f"This user may not read {self._identity!r}",
                "Run `sudo usermod -aG input $USER` and log in again",
            )
        if error.errno == errno.EBUSY:
            return PartError(
                f"Another program has grabbed {self._identity!r}",
                "Stop it first: it may be the eerie-box service",
            )
        return self._missing()
