"""Finds the ID in what a reader prints for people, as the stock Arduino sketches do."""

import re

_CAPTIONED = re.compile(r"(?:Reader \d+: *)?(?P<caption>[^:=]+)[:=](?P<value>.+)", re.IGNORECASE)
_AFTER_UID = re.compile(r"(?:card |tag )?N?UID +(?P<value>[^:=]+)", re.IGNORECASE)

_UID = {"uid", "nuid", "csn"}
_NOT_THE_UID_ITSELF = {"length", "len", "size", "dec", "decimal", "key", "type"}
# "Chip ID" and "Serial number" are as likely to be the reader's own, so a caption that does not
# say UID may have no word but these.
_A_CARD = {"card", "tag", "id", "rfid", "hex", "barcode"}
_FILLERS = {"the", "a", "is", "in", "new", "nfc", "qr", "code", "number", "no", "value", "serial"}
_FILLERS |= {"found", "read", "scanned", "detected"}

_BYTE = "[0-9A-F]{2}"
_MEMORY_ROW = re.compile(
    rf"\d{{1,3}} {{2,}}{_BYTE}( {_BYTE}){{3}}"  # a page's number, and its four bytes
    rf"|{_BYTE}( {_BYTE}){{3}}  .{{3,4}}"  # a page, and the same as text
    rf"|(\d{{1,3}} +){{0,2}}{_BYTE}( +{_BYTE}){{15}}.*",  # a block of sixteen
    re.IGNORECASE,
)
_PYTHON_LIST = str.maketrans("[]',", "    ")


def captioned_id(line: str) -> str | None:
    """What follows a caption such as `Card UID:`, if the line has one."""
    match = _CAPTIONED.fullmatch(line)
    if not (match and _names_an_id(match["caption"])):
        match = _AFTER_UID.fullmatch(line)
    if not match:
        return None
    value = match["value"].strip()
    return value.translate(_PYTHON_LIST) if value.startswith("[") else value


def is_memory_row(line: str) -> bool:
    """Whether it is from a dump of a tag's memory, which is the same on every new sticker."""
    return bool(_MEMORY_ROW.fullmatch(line))


def _names_an_id(caption: str) -> bool:
    words = set(re.findall("[a-z]+", caption.lower()))
    if words & _UID:
        return not words & _NOT_THE_UID_ITSELF
    return bool(words & _A_CARD) and words <= _A_CARD | _FILLERS
