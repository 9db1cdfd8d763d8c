"""Lines of text from a serial reader. No I/O."""

import re

LONGEST_LINE = 256

_ENDING = re.compile(rb"[\r\n\t\x03]")
_GARBLE = re.compile(rb"[^ -~\r\n\t\x02\x03]")
_UNPRINTABLE = bytes([*range(0x20), *range(0x7F, 0x100)])
# A GM65 sends this ahead of a scan that it was told to make. It ends in the digits "31".
_GM65_TRIGGERED = b"\x02\x00\x00\x01\x00\x33\x31"


def is_garbled(chunk: bytes) -> bool:
    """Whether it has a byte that no reader of text sends, as most do at the wrong baud rate."""
    return bool(_GARBLE.search(chunk.replace(_GM65_TRIGGERED, b"")))


class LineDecoder:
    """Splits on CR, LF, tab or ETX, and drops lines that are blank or too long."""

    def __init__(self) -> None:
        self._held = b""

    def feed(self, chunk: bytes) -> list[str]:
        *lines, rest = _ENDING.split(self._held + chunk)
        # One byte over the limit is enough to have the line dropped when it ends.
        self._held = rest[: LONGEST_LINE + 1]
        texts = (_text(line) for line in lines if len(line) <= LONGEST_LINE)
        return [text for text in texts if text]

    def flush(self) -> list[str]:
        """End the line in hand, because the reader has gone quiet."""
        return self.feed(b"\n")


def _text(line: bytes) -> str:
    """Noise around a line is shed. Noise within it stays, so that it cannot pass for an ID."""
    line = line.replace(_GM65_TRIGGERED, b"").strip(_UNPRINTABLE + b" ")
    return line.decode("ascii", errors="replace")
