"""The PN532's serial protocol, after NXP's user manual UM0701-02. No I/O."""

from enum import Enum, IntEnum

BAUD = 115200
WAKE_UP = b"\x55\x55" + bytes(14)
"""A sleeping chip loses the bytes that wake it, so these go ahead of the first command."""

TO_CHIP = 0xD4
TO_HOST = 0xD5
SYNTAX_ERROR = 0x7F
HAS_ATS = 0x20
"""The bit of a tag's SAK byte that phones and bank cards set."""

_START = b"\x00\xff"
_EXTENDED = b"\xff\xff"
_LONGEST_BODY = 265


class Command(IntEnum):
    DIAGNOSE = 0x00
    GET_FIRMWARE_VERSION = 0x02
    READ_REGISTER = 0x06
    WRITE_REGISTER = 0x08
    SET_SERIAL_BAUD_RATE = 0x10
    SET_PARAMETERS = 0x12
    SAM_CONFIGURATION = 0x14
    POWER_DOWN = 0x16
    RF_CONFIGURATION = 0x32
    IN_DESELECT = 0x44
    IN_LIST_PASSIVE_TARGET = 0x4A
    IN_RELEASE = 0x52


class RfItem(IntEnum):
    FIELD = 0x01
    MAX_RETRIES = 0x05


class Signal(Enum):
    """A frame with no body to give."""

    ACK = b"\x00\xff"
    NACK = b"\xff\x00"
    DAMAGED = b""


ACK = b"\x00" + _START + Signal.ACK.value + b"\x00"
"""From the chip, "command received". From the host, "abandon that command"."""


def frame(body: bytes) -> bytes:
    """Wrap a body, which starts with its direction byte, for the wire."""
    if len(body) < 256:
        length = _with_checksum(bytes([len(body)]))
    else:
        length = _EXTENDED + _with_checksum(len(body).to_bytes(2))
    return b"\x00" + _START + length + _with_checksum(body) + b"\x00"


def request(command: Command, *arguments: int) -> bytes:
    return frame(bytes([TO_CHIP, command, *arguments]))


def reply_prefix(command: int) -> bytes:
    return bytes([TO_HOST, command + 1])


def listed_uids(reply: bytes) -> list[bytes]:
    """The UIDs in what follows the prefix of a reply to IN_LIST_PASSIVE_TARGET."""
    uids = []
    # After the count, each record is: number, ATQA (2 bytes), SAK, UID length, UID, perhaps ATS.
    records = reply[1:]
    while len(records) > 5:
        sak, size = records[3:5]
        uid, records = records[5 : 5 + size], records[5 + size :]
        if size not in (4, 7, 10) or len(uid) < size:
            break
        uids.append(uid)
        if sak & HAS_ATS and records:
            records = records[records[0] :]
    return uids


class FrameDecoder:
    """Picks frames out of a noisy stream, however it is cut into chunks."""

    def __init__(self) -> None:
        self._held = b""

    def feed(self, chunk: bytes) -> list[bytes | Signal]:
        """The bodies and signals that this chunk completes."""
        data = self._held + chunk
        found: list[bytes | Signal] = []
        # Noise can look like the start of a long frame, so the search goes on past an
        # unfinished one, and a whole frame further on overrules it.
        unfinished: int | None = None
        at = 0
        while (start := data.find(_START, at)) >= 0:
            item, end = _parse(data, start + len(_START))
            at = start + 1
            if end > len(data):
                unfinished = start if unfinished is None else unfinished
            elif isinstance(item, bytes):
                found.append(item)
                unfinished, at = None, end - 1
            elif item and unfinished is None:
                found.append(item)
        self._held = data[-1:] if unfinished is None else data[unfinished:]
        return found


def _parse(data: bytes, at: int) -> tuple[bytes | Signal | None, int]:
    """What follows a start code, if anything, and how much data it takes to be sure of that."""
    length, body_at = data[at : at + 2], at + 2
    if length in (Signal.ACK.value, Signal.NACK.value):
        return Signal(length), body_at
    if length == _EXTENDED:
        length, body_at = data[at + 2 : at + 5], at + 5
    size = int.from_bytes(length[:-1])
    if sum(length) % 256 or not 0 < size <= _LONGEST_BODY:
        return None, body_at
    end = body_at + size + 1
    checked = data[body_at:end]
    if len(checked) <= size or sum(checked) % 256:
        return Signal.DAMAGED, end
    if checked[0] not in (TO_CHIP, TO_HOST, SYNTAX_ERROR):
        return None, end
    return checked[:-1], end


def _with_checksum(data: bytes) -> bytes:
    return data + bytes([-sum(data) % 256])
