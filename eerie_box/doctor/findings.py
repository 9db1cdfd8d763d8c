"""What the doctor has to say about one part."""

from typing import NamedTuple


class Finding(NamedTuple):
    text: str
    fix: str = ""
    """Only a failure has one."""


RESTART = "restart the service with `sudo systemctl restart eerie-box`"
