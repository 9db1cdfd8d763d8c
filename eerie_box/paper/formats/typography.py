"""A printer's quotation marks and dashes for a keyboard's, in the formats that are typeset.

Only ', " and -- ever change. Where their meaning is in doubt, they stay as they were typed.
"""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from eerie_box.games.phrasebook import translated
from eerie_box.games.playing_cards import card_name, read_card
from eerie_box.games.view import Scene, without_region
from eerie_box.journal.model import Journal

QUOTES = {
    language: marks
    for marks, languages in {
        "“”‘’": "af ca cy en eo es eu ga gd gl id it la nl pt tr vi",
        "„“‚‘": "bg cs de et is lt sk sl",
        "„”‚’": "hr hu pl ro",
        "””’’": "fi sv",
        "«»‘’": "el fr nb nn no ru uk",
    }.items()
    for language in languages.split()
}
"""Double marks, then single. Any other language keeps the ones that were typed."""

_ADDRESS = r"(?:https?://|www\.|mailto:)[^\s\"<>]*[\w/]|(?<![\w.+-])\w[\w.+'-]{,63}@[\w.-]+"
_HEBREW_WORD = "[\u05d0-\u05ea]['\"](?=\\w)"
_MARK = rf"{_ADDRESS}|{_HEBREW_WORD}|['\"“”‘’]|(?<![-<!|])---?(?![->|])"
_MARKDOWN = (
    r"(?s:(?P<fence>```|~~~)[`~]*+ *[\w+#-]*\n.*?(?P=fence))"
    r"|(?P<ticks>`++).+?(?P=ticks)|\\.|(?m:^[\d.)>*+\t -]+---$)"
)
"""Code, what follows a backslash, and a rule in a list."""
_ELISION = re.compile(
    r"(?:[Tt](?:is|was|were|will|would|il|ain|other|wixt|ween)|em|neath|n|\d0s)\b"
    r"|[st] |\d\d[,.;:!?)](?!\S)"
)
_CLOSING = re.compile(r"(?<=\S)['’](?!\w)")
_LETTER = re.compile(r"[^\W_]")
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u052f\u1e00-\u1fff]")
"""A letter that is not Latin, Greek or Cyrillic."""


def typeset(journal: Journal, markdown: bool) -> Journal:
    """The journal as it is printed, with no card named under a picture of itself."""
    language = without_region(journal.language)
    quotes = QUOTES.get(language, "\"\"''")

    def reworded(value: Any, name: str = "") -> Any:
        if isinstance(value, Scene):
            value = replace(value, mechanics=_besides_cards(value, language))
        match value:
            case str() if name != "key":
                return punctuated(value, quotes, markdown and name == "writing")
            case tuple():
                return tuple(map(reworded, value))
            case Struct():
                return replace(value, **{k: reworded(v, k) for k, v in asdict(value).items()})
        return value

    result: Journal = reworded(journal)
    return result


def _besides_cards(scene: Scene, language: str) -> tuple[str, ...]:
    names = set()
    for name in map(card_name, filter(None, map(read_card, scene.cards))):
        rank, _, suit = (translated(word, language) for word in name.partition(" of "))
        names |= {f"{name}.", translated("{} of {}.", language).format(rank, suit)}
    return tuple(line for line in scene.mechanics if line.lower() not in names)


def punctuated(text: str, quotes: str = QUOTES["en"], markdown: bool = False) -> str:
    """Addresses are left alone, and with `markdown` so is all that it takes literally."""
    if not re.search("['\"]|--", text):
        return text
    return re.sub(
        f"{_MARKDOWN}|{_MARK}" if markdown else _MARK, _Compositor(text, quotes).set, text
    )


class _Compositor:
    """Takes a text's marks in order, and remembers which quotations are open in the paragraph."""

    def __init__(self, text: str, quotes: str) -> None:
        self._text = text
        self._pairs = {'"': tuple(quotes[:2]), "'": tuple(quotes[2:])}
        self._last_closing = max((found.start() for found in _CLOSING.finditer(text)), default=0)
        self._open: set[str] = set()
        self._line_end, self._is_left_alone = -1, False

    def set(self, found: re.Match[str]) -> str:
        mark, (start, end) = found[0], found.span()
        if start > self._line_end:
            self._begin_line(start)
        if self._is_left_alone:
            return mark
        # Emphasis may come between a mark and its word.
        before = self._text[max(0, start - 4) : start].rstrip("*_")[-1:] or " "
        after = self._text[end : end + 4].lstrip("*_")[:1] or " "
        match mark:
            case "--" | "---":
                return "–" if before.isdigit() and after.isdigit() else "—"
            case "'" | '"':
                return self._quote(mark, before, after, end)
            case "“" | "‘":
                self._open.add('"' if mark == "“" else "'")
            case "”" | "’" if not after.isalnum():
                self._open.discard('"' if mark == "”" else "'")
        return mark

    def _begin_line(self, place: int) -> None:
        rest = self._text[place:].partition("\n")[0]
        line = self._text[:place].rpartition("\n")[2] + rest
        self._line_end = place + len(rest)
        self._open.clear()
        # Other scripts have marks of their own, and a line with no letter is a divider.
        self._is_left_alone = 2 * len(_OTHER_SCRIPT.findall(line)) >= len(_LETTER.findall(line))

    def _quote(self, mark: str, before: str, after: str, end: int) -> str:
        opening, closing = self._pairs[mark]
        is_single, is_open = mark == "'", mark in self._open
        if before in "0123456789¼½¾" and not after.isalpha() and self._is_measure(mark, end):
            return "′" if is_single else "″"
        if is_single and before.isalnum() and (after.isalnum() or not is_open):
            return "’"
        if before.isspace() and after.isspace():
            return mark
        follows_mark = before in "([{<>/=:-–—“‘„«¿¡'\"" and (after.isalnum() or not is_open)
        if after.isspace() or not (before.isspace() or follows_mark):
            self._open.discard(mark)
            return closing
        if is_single and self._is_elision(after, end):
            return "’"
        self._open.add(mark)
        return opening

    def _is_measure(self, mark: str, end: int) -> bool:
        """After a figure: feet or inches, unless it ends a quotation."""
        is_both = re.search(r"\d' ?\d+[¼½¾]?\"$", self._text[max(0, end - 8) : end])
        return bool(is_both) or mark not in self._open or self._text[end : end + 1].isdigit()

    def _is_elision(self, after: str, end: int) -> bool:
        """As in 'tis and '90s, or the 'orse that no later mark closes."""
        is_unpaired = "'" in self._open or self._last_closing < end
        return bool(_ELISION.match(self._text, end)) or (is_unpaired and not after.isupper())
