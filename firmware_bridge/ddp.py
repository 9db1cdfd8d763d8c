"""DDP, the Distributed Display Protocol, as WLED reads it: a frame of pixels in a few datagrams."""

import struct
from collections.abc import Iterator
from itertools import cycle

PORT = 4048
LONGEST_DATA = 1440
"""480 pixels, which with their headers fit in one Ethernet frame."""

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH = 0x40, 0x01
_RGB_8_BITS = 0x0B
_DISPLAY = 1


class Encoder:
    def __init__(self) -> None:
        self._numbers = cycle(range(1, 16))  # 0 would mean that packets are not numbered

    def packets(self, colours: bytes) -> Iterator[bytes]:
        """Red, green and blue for each pixel. The last packet has the whole frame shown."""
        for offset in range(0, len(colours), LONGEST_DATA):
            data = colours[offset : offset + LONGEST_DATA]
            flags = _VERSION_1 | (_PUSH if offset + len(data) == len(colours) else 0)
            number = next(self._numbers)
            yield _HEADER.pack(flags, number, _RGB_8_BITS, _DISPLAY, offset, len(data)) + data
