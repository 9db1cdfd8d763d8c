"""The header's SPI port, written through the kernel's spidev with no library."""

import fcntl
import struct
from pathlib import Path
from typing import BinaryIO

from hardware.ports import PartError

DEVICE = Path("/dev/spidev0.0")
SPI_IOC_WR_MAX_SPEED_HZ = 0x40046B04


def open_port(hertz: int) -> BinaryIO:
    """A file whose every `write` is one unbroken transfer on GPIO10."""
    try:
        port = DEVICE.open("r+b", buffering=0)
    except PermissionError as error:
        raise PartError(
            f"This user may not open {DEVICE}",
            "Join the spi group with `sudo adduser $USER spi`, then log in again",
        ) from error
    except OSError as error:
        raise PartError(
            "SPI is off, or this machine has none",
            "On a Raspberry Pi, run `sudo raspi-config nonint do_spi 0` and reboot",
        ) from error
    try:
        fcntl.ioctl(port, SPI_IOC_WR_MAX_SPEED_HZ, struct.pack("I", hertz))
    except OSError as error:
        port.close()
        raise failure(error) from error
    return port


def failure(error: OSError) -> PartError:
    return PartError(
        f"{DEVICE} does not work ({error.strerror})",
        "Remove any overlay for another SPI device from /boot/firmware/config.txt and reboot",
    )
