"""One spelling for each tag, whichever reader saw it.

A canonical ID is text, never a number: upper-case hex with its leading zeros, or a label that
names its own meaning, such as `EERIE:5H`.
"""

import re
from collections.abc import Container
from functools import reduce
from operator import xor
from typing import Literal, get_args

LABEL_PREFIX = "EERIE:"
MAX_LENGTH = 64
FEWEST_SCANNED_DIGITS = 6
"""No reader sends a shorter ID, so anything shorter is a fragment or a stray word."""

Format = Literal["hex", "hex-reversed", "decimal", "decimal-reversed", "decimal-with-check"]
"""How a reader that sends text spells an ID."""

# A barcode scanner may put a few characters of its own first, to say what sort of code it read.
_LABEL = re.compile(rf"\S{{0,8}}?({LABEL_PREFIX}[ -~]+)", re.ASCII | re.IGNORECASE)
_AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z]")
_FACILITY_AND_NUMBER = re.compile(r"([0-9]{1,5}), ?([0-9]{5})")
_SEPARATORS = re.compile(r"[\s:-]+")
_HEX_GROUP = re.compile(r"(?:0[xX])?([0-9A-Fa-f]+)")
_ID_SIZES = (4, 5, 7, 8, 10)


def canonical(text: str) -> str:
    """Spell a hex ID or a label the one way, or raise `ValueError`."""
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise ValueError(f"A tag ID has at most {MAX_LENGTH} characters")
    if label := _LABEL.fullmatch(text):
        return label[1].upper()
    digits = _as_one_number(_AIM_PREFIX.sub("", text))
    matches = [_HEX_GROUP.fullmatch(group) for group in _SEPARATORS.split(digits) if group]
    if not matches or not all(matches):
        raise ValueError(
            f"{text!r} is neither a hex ID such as 04A1B2C3 nor a label such as {LABEL_PREFIX}5H"
        )
    groups = [match[1].upper() for match in matches if match]
    if len(groups) > 1 and all(len(group) <= 2 for group in groups):
        # Arduino's print(byte, HEX) drops the leading zero of each byte.
        groups = [group.zfill(2) for group in groups]
    return "".join(groups)


def from_scan(text: str, format: Format) -> str:
    """The canonical ID behind a reader's text, or `ValueError`. Labels suit every format."""
    tag = canonical(text)
    if tag.startswith(LABEL_PREFIX):
        return tag
    if len(tag) < FEWEST_SCANNED_DIGITS:
        raise ValueError(f"{text!r} is too short to be a whole ID")
    try:
        return _respell(tag, format)
    except ValueError:
        raise ValueError(f"{text!r} is not an ID in the format {format!r}") from None


def work_out_format(scan: str, enrolled: Container[str]) -> Format | None:
    """The format under which a scan is one of the enrolled IDs, if there is one.

    Decimal digits are hex digits too, so the format "hex" hands on any reader's digits as they
    came, and what a scanner reads in that format can be given here.
    """
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        try:
            if from_scan(scan, format) in enrolled:
                return format
        except ValueError:
            continue
    return None


def is_phantom(tag: str) -> bool:
    """Radio noise can read as all zeros or all ones, and both pass an XOR checksum."""
    return set(tag) in ({"0"}, {"F"})


def is_random_uid(tag: str) -> bool:
    """Phones and some bank cards make up a new ID each time, which ISO 14443 marks with 08."""
    return len(tag) == 8 and tag.startswith("08")


def is_cut_short(tag: str) -> bool:
    """Whether it is only the start of a longer UID, which ISO 14443 marks with 88.

    Some readers add the check byte that follows it.
    """
    if not re.fullmatch("88([0-9A-F]{2}){3,4}", tag):
        return False
    return len(tag) == 8 or reduce(xor, bytes.fromhex(tag)) == 0


def _as_one_number(text: str) -> str:
    """A 125 kHz tag is printed two ways: `018,54919` is the two halves of `0001234567`."""
    if halves := _FACILITY_AND_NUMBER.fullmatch(text):
        facility, number = map(int, halves.groups())
        if max(facility, number) <= 0xFFFF:
            return f"{facility << 16 | number:010}"
    return text


def _respell(digits: str, format: Format) -> str:
    match format:
        case "hex":
            return digits
        case "hex-reversed":
            uid = bytes.fromhex(digits)[::-1]
        case "decimal":
            uid = _as_bytes(int(digits))
        case "decimal-reversed":
            uid = _as_bytes(int(digits))[::-1]
        case "decimal-with-check":
            number, check = divmod(int(digits), 256)
            uid = _as_bytes(number)
            if reduce(xor, uid) != check:
                raise ValueError("wrong check byte")
    return uid.hex().upper()


def _as_bytes(number: int) -> bytes:
    """A number has lost its leading zeros, so give it the least size that real IDs come in."""
    for size in _ID_SIZES:
        if number < 256**size:
            return number.to_bytes(size)
    raise ValueError("too large")
