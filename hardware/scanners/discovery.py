"""Lists what might be a scanner, without opening any of it."""

import os
from pathlib import Path
from typing import NamedTuple

from hardware.scanners.settings import HEADER_UARTS

DEV = Path("/dev")
INPUT_CLASS = Path("/sys/class/input")

_DIGIT_KEYS = sum(1 << code for code in range(2, 12))


class SerialPort(NamedTuple):
    port: str
    """For the config file: the name most likely to survive a reboot."""
    node: Path


class Keyboard(NamedTuple):
    """An input device that can type digits. A reader and a real keyboard look just alike."""

    device: str
    """For the config file: the name most likely to survive a reboot."""
    name: str
    usb_id: str
    node: Path
    socket: str
    """Where it is plugged in. The nodes of one gadget share this."""


def serial_ports() -> list[SerialPort]:
    """USB serial adapters, then the UART on the Pi's header."""
    patterns = ("serial/by-id/*", "ttyUSB*", "ttyACM*", "cu.usb*")
    paths = [path for pattern in patterns for path in sorted(DEV.glob(pattern))]
    paths += [DEV / Path(uart).name for uart in HEADER_UARTS]
    ports: dict[Path, SerialPort] = {}
    for path in filter(Path.exists, paths):
        ports.setdefault(path.resolve(), SerialPort(str(path), path.resolve()))
    return list(ports.values())


def keyboards() -> list[Keyboard]:
    links = [*sorted(DEV.glob("input/by-id/*")), *sorted(DEV.glob("input/by-path/*"))]
    found = []
    for entry in sorted(INPUT_CLASS.glob("event*"), key=lambda entry: int(entry.name[5:])):
        try:
            name, vendor, product, phys, keys = (
                (entry / "device" / fact).read_text(errors="replace").strip()
                for fact in ("name", "id/vendor", "id/product", "phys", "capabilities/key")
            )
        except OSError:
            continue  # unplugged just now
        # A bitmap in words, with the lowest key codes in the last.
        if int(keys.split()[-1], 16) & _DIGIT_KEYS == _DIGIT_KEYS:
            node = DEV / "input" / entry.name
            device = next((str(link) for link in links if leads_to(str(link), node)), name)
            socket = phys.partition("/input")[0] or entry.name
            found.append(Keyboard(device, name, f"{vendor}:{product}", node, socket))
    return found


def leads_to(path: str, node: Path) -> bool:
    return path.startswith("/") and os.path.realpath(path) == os.path.realpath(node)
