"""What the service and the darkroom both know of photographs."""

from typing import NamedTuple

MOST_IN_AN_ENTRY = 12
LARGEST_FILE = 40_000_000
MOST_MEGAPIXELS = {"JPEG": 200, "progressive JPEG": 13, "PNG": 13, "GIF": 13, "WebP": 5}
"""Only an ordinary JPEG can be scaled as it is decoded. The others must fit in memory whole."""
LONGEST_SIDE = 2000
"""Pixels: 300 to the inch, on the chapbook's page."""
REFUSED = 3
"""The darkroom's exit status, when what it printed is a message for the player."""


class Developed(NamedTuple):
    source: bytes
    """Upright and scaled. Every other version is made from this, so no loss piles up."""
    shown: bytes
    width: int
    height: int
    turns: int
    evened: bool
