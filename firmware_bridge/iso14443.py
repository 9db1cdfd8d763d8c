"""How a reader learns the UIDs of ISO 14443 A tags, for chips that leave that to us. No I/O."""

from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import NamedTuple

REQUEST, HALT = 0x26, b"\x50\x00"
CASCADE_LEVELS = (0x93, 0x95, 0x97)
CASCADE_TAG = 0x88
UID_GOES_ON = 0x04
_SELECT = 0x70
_PART_BITS = 40
"""Each cascade level has four bytes of the UID, and their XOR."""


class Answer(NamedTuple):
    data: bytes
    clean_bits: int | None = None
    """If tags talked over each other, how many bits came before they did."""


Transceive = Callable[[bytes, int], Answer | None]
"""Sends a frame whose last byte has only so many bits (0 for all), and gives any answer.

An answer that finishes a split byte has its first bits in their places in that byte.
"""


def with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return data + crc.to_bytes(2, "little")


def any_answers(transceive: Transceive) -> bool:
    """Call the tags that are not halted."""
    return transceive(bytes([REQUEST]), 7) is not None


def take_uid(transceive: Transceive) -> bytes | None:
    """Single out one of the tags that answered, and halt it until it next loses power."""
    uid = b""
    for level in CASCADE_LEVELS:
        part = _single_out(level, transceive)
        answer = part and transceive(with_crc(bytes([level, _SELECT]) + part), 0)
        if not part or not answer:
            return None
        if answer.clean_bits is not None:
            goes_on = True  # Two sorts of tag have this much of their UIDs in common.
        elif answer.data == with_crc(answer.data[:1]):
            goes_on = bool(answer.data[0] & UID_GOES_ON)
        else:
            return None
        if not goes_on:
            transceive(with_crc(HALT), 0)
            return uid + part[:4]
        if part[0] != CASCADE_TAG:
            return None
        uid += part[1:4]
    return None


def _single_out(level: int, transceive: Transceive) -> bytes | None:
    """Name more and more of a UID's first bits, until the tags that have them all agree."""
    value = known = 0
    while known <= _PART_BITS - 8:
        whole, spare = divmod(known, 8)
        named = value.to_bytes(whole + bool(spare), "little")
        if not (answer := transceive(bytes([level, 2 + whole << 4 | spare]) + named, spare)):
            return None
        value |= int.from_bytes(answer.data, "little") >> spare << known
        if answer.clean_bits is None:
            if whole + len(answer.data) != _PART_BITS // 8:
                return None
            part = value.to_bytes(_PART_BITS // 8, "little")
            return None if reduce(xor, part) else part
        # Where tags differ, either value belongs to one of them. Drivers disagree on where a chip
        # counts a clash from once bits are named, so from then on only one more is taken.
        known += 1 if known else answer.clean_bits + 1
        value &= (1 << known) - 1
    return None
