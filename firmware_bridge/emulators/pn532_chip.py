"""What a PN532 answers, and when. No I/O: the caller brings the clock."""

import math
from typing import NamedTuple

from firmware_bridge import pn532
from firmware_bridge.pn532 import Command, RfItem

RADIO_TIME = 0.005
"""Assumed, not measured: how long one look for a tag takes, whether or not it finds one."""

_BYTES_LOST_IN_WAKING = 10
_FOR_EVER = 0xFF
_BAUD_RATES = (9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600, 1288000)
_VERSION = bytes([0x32, 1, 6, 7])
_FIFO_REGISTER = b"\x63\x39"
_REQA = 0x26
_ATS = bytes.fromhex("0578807002")


class _Search(NamedTuple):
    most_tags: int
    starts: float
    gives_up: float


class Chip:
    """Freshly powered, and so asleep. `tags` maps each UID in the field to when it came."""

    def __init__(self, tags: dict[bytes, float]) -> None:
        self.baud = pn532.BAUD
        self.searches = 0
        self.field_is_on = False
        self._tags = tags
        self._decoder = pn532.FrameDecoder()
        self._retries = _FOR_EVER
        self._search: _Search | None = None
        self._selected: set[tuple[bytes, float]] = set()
        self._last_reply = b""
        self._next_baud = self.baud
        self._sleep()

    def hear(self, data: bytes, now: float) -> list[bytes]:
        """Take bytes from the host, and give the frames that go straight back."""
        lost = min(self._still_to_lose, len(data))
        self._still_to_lose -= lost
        frames = []
        for item in self._decoder.feed(data[lost:]):
            if item is pn532.Signal.ACK:
                self._search = None
                self.baud = self._next_baud
            elif item is pn532.Signal.NACK:
                frames.append(self._last_reply)
            elif isinstance(item, bytes) and len(item) > 1 and item[0] == pn532.TO_CHIP:
                frames += self._obey(item[1], item[2:], now)
        return frames

    def search_ends(self) -> float:
        """When the search in hand will have its answer, as the field is now."""
        if not self._search:
            return math.inf
        if tags := self._answering(self._search):
            return max(self._search.starts, tags[0][1]) + RADIO_TIME
        return self._search.gives_up

    def end_search(self) -> bytes:
        assert self._search
        tags = self._answering(self._search)
        self._search = None
        self.searches += 1
        # A tag that has been selected sits out the next search, unless it loses power first.
        self._selected = set(tags)
        records = (_record(number, uid) for number, (uid, _) in enumerate(tags, 1))
        return self._reply(Command.IN_LIST_PASSIVE_TARGET, bytes([len(tags)]) + b"".join(records))

    def _answering(self, search: _Search) -> list[tuple[bytes, float]]:
        tags = [tag for tag in self._tags.items() if tag not in self._selected]
        return [tag for tag in tags if tag[1] <= search.gives_up][: search.most_tags]

    def _sleep(self) -> None:
        self._still_to_lose = _BYTES_LOST_IN_WAKING
        self._is_set_up = self.field_is_on = False
        self._selected.clear()

    def _obey(self, command: int, arguments: bytes, now: float) -> list[bytes]:
        self._search = None
        if command == Command.SAM_CONFIGURATION:
            self._is_set_up = True
        if not self._is_set_up and command != Command.GET_FIRMWARE_VERSION:
            return []
        match command, *arguments:
            case Command.IN_LIST_PASSIVE_TARGET, 1 | 2 as most_tags, modulation, *_:
                looks = math.inf if self._retries == _FOR_EVER else self._retries + 1
                is_type_a = modulation == 0
                self._search = _Search(most_tags if is_type_a else 0, now, now + looks * RADIO_TIME)
                self.field_is_on = True
                return [pn532.ACK]
        answer = self._answer(command, arguments)
        if answer is None:
            return [pn532.ACK, pn532.frame(bytes([pn532.SYNTAX_ERROR]))]
        return [pn532.ACK, self._reply(command, answer)]

    def _answer(self, command: int, arguments: bytes) -> bytes | None:
        match command, *arguments:
            case Command.DIAGNOSE, 0, *_:
                return arguments
            case (Command.GET_FIRMWARE_VERSION,):
                return _VERSION
            case Command.READ_REGISTER, *_:
                # nfcpy takes a request left in the FIFO to mean that no tag answered it.
                addresses = (arguments[at : at + 2] for at in range(0, len(arguments), 2))
                return bytes(_REQA if address == _FIFO_REGISTER else 0 for address in addresses)
            case Command.IN_DESELECT | Command.IN_RELEASE, _:
                return b"\x00"
            case Command.POWER_DOWN, *_:
                self._sleep()
                return b"\x00"
            case Command.SET_SERIAL_BAUD_RATE, rate if rate < len(_BAUD_RATES):
                self._next_baud = _BAUD_RATES[rate]
            case Command.RF_CONFIGURATION, RfItem.FIELD, flags if not flags & 1:
                self.field_is_on = False
                self._selected.clear()
            case Command.RF_CONFIGURATION, RfItem.MAX_RETRIES, _, _, retries:
                self._retries = retries
            case Command.RF_CONFIGURATION | Command.SAM_CONFIGURATION, _, *_:
                pass
            case Command.WRITE_REGISTER | Command.SET_PARAMETERS, _, *_:
                pass
            case _:
                return None
        return b""

    def _reply(self, command: int, answer: bytes) -> bytes:
        self._last_reply = pn532.frame(pn532.reply_prefix(command) + answer)
        return self._last_reply


def _record(number: int, uid: bytes) -> bytes:
    if len(uid) > 4:
        atqa, sak, ats = 0x44, 0x00, b""  # an NTAG sticker
    elif uid[0] == 0x08:
        atqa, sak, ats = 0x04, pn532.HAS_ATS, _ATS  # a phone
    else:
        atqa, sak, ats = 0x04, 0x08, b""  # a MIFARE Classic card
    return bytes([number, 0, atqa, sak, len(uid)]) + uid + ats
