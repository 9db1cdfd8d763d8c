"""GPIO pins through gpiozero, with errors that a maker can act on."""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from gpiozero import Device, GPIOPinInUse, GPIOZeroError, PinPWMUnsupported, PinUnknownPi
from gpiozero.pins import local

from hardware.ports import PartError

D = TypeVar("D")

_choosing_factory = threading.Lock()


def claim(device: Callable[..., D], pin: int, **options: object) -> D:
    """Make a gpiozero device on a pin, or raise `PartError`."""
    factory = _factory()
    with blaming(pin):
        # A device reserves its pin before it asks the kernel. If the kernel refused, the traceback
        # would keep that reservation alive, and the next try would find the pin taken by ourselves.
        factory.pin(pin)
        return device(pin, **options)


def release(devices: list[Any]) -> None:
    """Close the devices and empty the list. A closed pin is an input, so its LED is dark."""
    while devices:
        with suppress(*_pin_errors()):
            devices.pop().close()


@contextmanager
def blaming(pin: int) -> Iterator[None]:
    """Turn whatever gpiozero or lgpio raises into a `PartError` that names the pin."""
    try:
        yield
    except _pin_errors() as error:
        raise _explain(pin, error) from error


def lgpio_chip() -> int | None:
    """lgpio's handle on the header's pins, if it is lgpio that gpiozero is using."""
    backend = sys.modules.get("gpiozero.pins.lgpio")
    if backend and isinstance(Device.pin_factory, backend.LGPIOFactory):
        # gpiozero has no public name for it, and a second handle could not share the pins.
        return int(Device.pin_factory._handle)
    return None


def _factory() -> Any:
    """The user's choice of pin factory, or lgpio. gpiozero's own search hides why lgpio failed."""
    with _choosing_factory:
        if Device.pin_factory is not None:
            return Device.pin_factory
        chosen = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio")
        if chosen.lower() == "lgpio":
            Device.pin_factory = _lgpio_factory()
            return Device.pin_factory
        try:
            Device.ensure_pin_factory()
        except (GPIOZeroError, ImportError, OSError) as error:
            raise PartError(
                f"The pin factory {chosen!r} does not start ({error})",
                "Correct or unset GPIOZERO_PIN_FACTORY",
            ) from error
        return Device.pin_factory


def _lgpio_factory() -> Any:
    try:
        local.get_pi_revision()
    except (PinUnknownPi, OSError) as error:
        raise PartError(
            "This machine is not a Raspberry Pi, so it has no GPIO pins",
            "Take the parts that need pins out of the config, and use --simulate in their place",
        ) from error
    try:
        with _in_scratch_folder():
            from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError) as error:  # One release of lgpio is an empty module.
        raise PartError(
            f"The lgpio library is missing or unusable ({error})",
            "Install eerie-box again with its `pi` extra",
        ) from error
    except OSError as error:
        raise PartError(
            f"lgpio cannot make its pipe ({error})",
            "Unset LG_WD, or set it to a folder that this user can write to",
        ) from error
    try:
        return LGPIOFactory()
    except _pin_errors() as error:
        raise PartError(
            f"This user may not open /dev/gpiochip0 ({error})",
            "Join the gpio group with `sudo adduser $USER gpio`, then log in again",
        ) from error


@contextmanager
def _in_scratch_folder() -> Iterator[None]:
    """Importing lgpio makes a FIFO of a fixed name in the working directory, and opens it.

    The real one may be read-only, or hold another process's FIFO. Once open, it needs no name.
    """
    with tempfile.TemporaryDirectory(prefix="lgpio-") as scratch:
        home = Path.cwd()
        os.chdir(scratch)
        try:
            yield
        finally:
            # Under `sudo -u`, a process can start in a folder that it may not enter.
            with suppress(PermissionError):
                os.chdir(home)


def _pin_errors() -> tuple[type[Exception], ...]:
    return GPIOZeroError, OSError, getattr(sys.modules.get("lgpio"), "error", OSError)


def _explain(pin: int, error: Exception) -> PartError:
    if isinstance(error, GPIOPinInUse):
        return PartError(f"GPIO{pin} is used twice", "Give each part its own pins in the config")
    if isinstance(error, PinPWMUnsupported):
        return PartError(
            f"The chosen pin factory cannot dim GPIO{pin}",
            "Unset GPIOZERO_PIN_FACTORY, or for mock pins set GPIOZERO_MOCK_PIN_CLASS=mockpwmpin",
        )
    if "busy" not in str(error):
        return PartError(f"GPIO{pin} cannot be used ({error})", "Choose another pin in the config")
    match _consumer(pin):
        case "lg":
            return PartError(
                f"GPIO{pin} is in use by another lgpio program, most likely another eerie-box",
                "Stop it first, for the service with `sudo systemctl stop eerie-box`",
            )
        case consumer:
            return PartError(
                f"GPIO{pin} is in use by {consumer or 'a kernel driver or another program'}",
                "Choose another pin, stop that program, or remove the overlay that takes the pin"
                " from /boot/firmware/config.txt",
            )


def _consumer(pin: int) -> str:
    """The label that the pin's holder gave the kernel, or nothing."""
    if (chip := lgpio_chip()) is not None:
        with suppress(*_pin_errors()):
            return str(sys.modules["lgpio"].gpio_get_line_info(chip, pin)[-1])
    return ""
