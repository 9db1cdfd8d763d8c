"""Finds entries by their words. It reads them all, since an index would keep erased words too."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from eerie_box.errors import Refusal
from eerie_box.store.records import BETWEEN_ENTRIES, Records

LONGEST_SEARCH = 200
MOST_MATCHES = 50
AROUND = 60
"""Characters of an entry that are shown on each side of a match."""

_ASCII = bytes(range(0x80))
_AS_TYPED = {
    **dict.fromkeys(range(0x300, 0x370), ""),  # accents, once they are apart from their letters
    **dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"), ""),
    **dict.fromkeys(map(ord, "‘’‚\N{MODIFIER LETTER APOSTROPHE}"), "'"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "\N{HYPHEN}–—"), "-"),
    **str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}),
    ord("\N{LATIN SMALL LETTER DOTLESS I}"): "i",
}


class Excerpt(NamedTuple):
    before: str
    found: str
    after: str


class Match(Struct, frozen=True):
    tale: int
    identity: str
    title: str
    scene: str
    """Its key."""
    scene_title: str
    excerpt: Excerpt


class Found(Struct, frozen=True):
    matches: list[Match]
    more: bool
    """Whether any were left out."""


def search(records: Records, typed: str) -> Found:
    """The entries that hold every word, whole or as part of another, from the latest tale back."""
    if len(typed) > LONGEST_SEARCH:
        raise Refusal(f"That is too long to look for: the limit is {LONGEST_SEARCH} characters.")
    if not (words := _plain(typed.encode(errors="replace")).replace(b'"', b" ").split()):
        raise Refusal("Give a word to look for.")
    letters = set(b"".join(words).decode())
    with closing(records.all_writing()) as tales:
        likely = (tale for tale, writing in tales if _any_holds(_plain(writing, letters), words))
        matches = (match for tale in likely for match in _matches_in(records, tale, words))
        found = list(islice(matches, MOST_MATCHES + 1))
    return Found(found[:MOST_MATCHES], more=len(found) > MOST_MATCHES)


def _any_holds(entries: bytes, words: list[bytes]) -> bool:
    holders = entries.split(BETWEEN_ENTRIES) if all(word in entries for word in words) else []
    for word in words:
        holders = [entry for entry in holders if word in entry]
    return bool(holders)


def _matches_in(records: Records, number: int, words: list[bytes]) -> Iterator[Match]:
    tale = records.tale(number)
    for scene, (title, text, _) in records.entries(number).items():
        if _any_holds(_plain(text.encode()), words):
            where = "Prologue" if title == (tale.original_title or tale.title) else title
            yield Match(number, tale.identity, tale.title, scene, where, _excerpt(text, words[0]))


def _excerpt(text: str, word: bytes) -> Excerpt:
    def place_of(plain_place: int) -> int:
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, plain_place, key=lambda n: len(_plain(text[:n].encode())))

    at = _plain(text.encode()).index(word)
    start, end = place_of(at), place_of(at + len(word))
    before, after = text[:start], text[end:]
    if len(before) > AROUND:
        before = "…" + before[-AROUND:].split(" ", 1)[-1]
    if len(after) > AROUND:
        after = after[:AROUND].rsplit(" ", 1)[0] + "…"
    return Excerpt(before, text[start:end], after)


def _plain(text: bytes, wanted: set[str] | None = None) -> bytes:
    """UTF-8 with no capitals, accents or curls. As bytes it is many times quicker than as text.

    Each letter to be changed costs a pass, so those that can spell nothing `wanted` are left.
    """
    if not text.isascii():
        for letter in set(text.translate(None, _ASCII).decode(errors="ignore")):
            plain = _plain_letter(letter)
            if plain != letter and not (plain and wanted and wanted.isdisjoint(plain)):
                text = text.replace(letter.encode(), plain.encode())
    return text.lower()


@lru_cache(maxsize=1024)
def _plain_letter(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter).casefold().translate(_AS_TYPED)
