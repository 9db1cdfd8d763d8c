"""Which characters the type has, and what is printed for those that it lacks."""

import re
import unicodedata
from functools import cache

import uharfbuzz  # type: ignore[import-untyped]

from eerie_box.paper import fonts
from eerie_box.paper.typesetting.shaping import PIPS
from eerie_box.system.text import replace_controls

# Besides Unicode's format characters: the mark that dictation leaves where an object was, the
# grapheme joiner, fillers, variation selectors, the keycap, skin tones and non-characters.
SHAPELESS = re.compile(
    "[\ufffc\u034f\u115f\u1160\u3164\uffa0\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f"
    "\U000e0100-\U000e01ef\u20e3\U0001f3fb-\U0001f3ff\ufdd0-\ufdef\ufffe\uffff]"
)
_UNCOMMON = re.compile("[^ -~]")


def printable(text: str) -> str:
    """The text on one line, with each character that the type lacks spelt out in brackets."""
    return _UNCOMMON.sub(lambda found: _printed(found[0]), unicodedata.normalize("NFC", text))


def lacking(text: str) -> dict[str, str]:
    """The characters that would be spelt out, in order, and how. Controls are not letters."""
    characters = dict.fromkeys(
        _UNCOMMON.findall(unicodedata.normalize("NFC", replace_controls(text, "")))
    )
    return {each: spelt for each in characters if len(spelt := _printed(each)) > 1}


def _printed(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or SHAPELESS.match(character):
        return ""  # joiners, soft hyphens and direction marks have no shape of their own
    if character in _in_the_type():
        return character
    if character.isspace():
        return " "
    if category == "So":
        return f"[{unicodedata.name(character).lower()}]"
    return f"[U+{ord(character):04X}]"


@cache
def _in_the_type() -> set[str]:
    faces = (uharfbuzz.Face(file.read_bytes()) for file in (fonts.REGULAR, fonts.ITALIC))
    return {*map(chr, set.intersection(*(set(face.unicodes) for face in faces))), *PIPS}
