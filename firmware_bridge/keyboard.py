"""Turns the Linux key codes of a reader that acts as a keyboard into text. No I/O."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Layout = Literal["us", "uk", "fr", "de"]

ENTER = 28
LEFT_SHIFT = 42
LONGEST_SCAN = 256
UNKNOWN = "\N{REPLACEMENT CHARACTER}"

_SHIFTS = {LEFT_SHIFT, 54}
_CTRL_ALT_META = {29, 97, 56, 100, 125, 126}
_LOCKS = {58, 69, 70}  # Caps, Num and Scroll. IDs have no case, and the keypad is always digits.
_ENDINGS = {ENTER, 96, 15, 108}  # Keypad Enter, Tab, and Down, which some readers type for LF.
_RELEASED, _PRESSED = 0, 1

_CTRLS, _ALTS = {29, 97}, {56, 100}
_STX = 2
_ENDING_CHARACTERS = {3, 4, 9, 10, 13}  # ETX, EOT, tab, LF and CR.
# What Ctrl makes of B, C, D, I, J and M, the last also where AZERTY has it.
_CONTROL_CHARACTERS = {48: _STX, 46: 3, 32: 4, 23: 9, 36: 10, 50: 13, 39: 13}
_ALT_CODES = 0x1000
"""Added to a character's number, for the stroke that types it in any layout. No key is so high."""

# The four rows of the main block, then the key beside Enter and the one beside left Shift.
_CODES = (*range(2, 14), *range(16, 28), *range(30, 42), *range(44, 54), 43, 86)
_PLAIN_AND_SHIFTED: dict[Layout, tuple[str, str]] = {
    "us": (
        "1234567890-= qwertyuiop[] asdfghjkl;'` zxcvbnm,./ \\<",
        '!@#$%^&*()_+ QWERTYUIOP{} ASDFGHJKL:"~ ZXCVBNM<>? |>',
    ),
    "uk": (
        "1234567890-= qwertyuiop[] asdfghjkl;'` zxcvbnm,./ #\\",
        '!"£$%^&*()_+ QWERTYUIOP{} ASDFGHJKL:@¬ ZXCVBNM<>? ~|',
    ),
    "fr": (
        "&é\"'(-è_çà)= azertyuiop^$ qsdfghjklmù² wxcvbn,;:! *<",
        "1234567890°+ AZERTYUIOP¨£ QSDFGHJKLM%~ WXCVBN?./§ µ>",
    ),
    "de": (
        "1234567890ß´ qwertzuiopü+ asdfghjklöä^ yxcvbnm,.- #<",
        "!\"§$%&/()=?` QWERTZUIOPÜ* ASDFGHJKLÖÄ° YXCVBNM;:_ '>",
    ),
}
_KEYPAD_AND_SPACE = dict(zip((*range(71, 83), 57), "789-456+1230 ", strict=True))


class Stroke(NamedTuple):
    code: int
    shifted: bool = False


_SPOILT = Stroke(0)


def _key_map(layout: Layout) -> dict[Stroke, str]:
    key_map: dict[Stroke, str] = {}
    for shifted, rows in zip((False, True), _PLAIN_AND_SHIFTED[layout], strict=True):
        keys = dict(zip(_CODES, rows.replace(" ", ""), strict=True)) | _KEYPAD_AND_SPACE
        key_map |= {Stroke(code, shifted): character for code, character in keys.items()}
    return key_map


KEY_MAPS = {layout: _key_map(layout) for layout in _PLAIN_AND_SHIFTED}


def spell(strokes: Iterable[Stroke], layout: Layout) -> str:
    """The text of a scan, with `UNKNOWN` for each key that types nothing."""
    return "".join(
        chr(stroke.code - _ALT_CODES)
        if stroke.code >= _ALT_CODES
        else KEY_MAPS[layout].get(stroke, UNKNOWN)
        for stroke in strokes
    )


class KeyDecoder:
    """Gathers key events into scans. It knows no layout, so a scan can be tried in each."""

    def __init__(self) -> None:
        self._strokes: list[Stroke] = []
        self._modifiers: set[int] = set()
        self._alt_code = ""

    def feed(self, code: int, value: int) -> list[Stroke]:
        """Take one key event, and give the scan that it ends, if any."""
        if code in _SHIFTS or code in _CTRL_ALT_META:
            if value == _RELEASED:
                self._modifiers.discard(code)
            else:
                self._modifiers.add(code)
            if self._alt_code and not self._modifiers & _ALTS:
                number, self._alt_code = int(self._alt_code), ""
                return self._type_character(number)
        elif value == _PRESSED and code not in _LOCKS:
            return self._press(code)
        return []

    def lose_events(self) -> None:
        """Spoil the scan in hand, because some of its keys never arrived."""
        self._modifiers.clear()
        self._alt_code = ""
        self._add(_SPOILT)

    def flush(self) -> list[Stroke]:
        """End the scan in hand, as when the reader has gone quiet."""
        strokes, self._strokes = self._strokes, []
        return strokes

    def _press(self, code: int) -> list[Stroke]:
        if code in _ENDINGS:
            return self.flush()
        held = self._modifiers - _SHIFTS
        digit = _KEYPAD_AND_SPACE.get(code, "")
        if not held:
            self._add(Stroke(code, shifted=bool(self._modifiers)))
        elif held <= _CTRLS and code in _CONTROL_CHARACTERS:
            return self._type_character(_CONTROL_CHARACTERS[code])
        elif held <= _ALTS and digit.isdigit() and len(self._alt_code) < len("0058"):
            self._alt_code += digit
        else:
            self._add(_SPOILT)
        return []

    def _type_character(self, number: int) -> list[Stroke]:
        """One that has no key of its own, but came by Ctrl, or by its number with Alt held."""
        if number in _ENDING_CHARACTERS:
            return self.flush()
        if number != _STX or self._strokes:
            is_printable = ord(" ") <= number <= ord("~")
            self._add(Stroke(_ALT_CODES + number) if is_printable else _SPOILT)
        return []

    def _add(self, stroke: Stroke) -> None:
        if len(self._strokes) < LONGEST_SCAN:
            self._strokes.append(stroke)
        else:
            self._strokes[-1] = _SPOILT
