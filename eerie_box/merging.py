"""Three-way merging of prose: what to keep when two writers have changed one entry.

Whole sentences are compared first. Only where both writers were at work in the same stretch are
letters compared, and if their changes cannot be told apart there, both sentences are kept.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_STOP = r"""[.!?…。！？]["'”’»)]*"""
_SENTENCE = re.compile(rf"\S.*?(?:{_STOP}(?=\s|$)|$)", re.MULTILINE)
"""One that is still being typed runs to the end of its line."""
_FINISHED = re.compile(rf"{_STOP}\s*\Z")

MOST_COMPARISONS = 2_000_000
"""Of letter with letter. Past this, a stretch is merged by whole sentences."""
TELLING_RUN = 4
"""Any two sentences have shorter runs of letters in common, by chance."""


class Splice(NamedTuple):
    """A change to a text: `put` stands in place of what lay from `start` to `end`."""

    start: int
    end: int
    put: str

    @classmethod
    def between(cls, before: str, after: str) -> "Splice":
        start = _letters_alike(before, after)
        tail = _letters_alike(before[start:][::-1], after[start:][::-1])
        return cls(start, len(before) - tail, after[start : len(after) - tail])

    def made_in(self, text: str) -> str:
        return text[: self.start] + self.put + text[self.end :]


def merge(stored: str, base: str, text: str, goes_on: bool = False) -> str:
    """Make in `stored` the changes that turned `base` into `text`.

    Where both have added words at one place, the stored words come first, unless this writer
    `goes_on` from words of their own, which must not be parted from the rest of their sentence.
    """
    if stored == base:
        return text
    return "".join(_settle(*stretch, goes_on) for stretch in _stretches(stored, base, text))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def _letters_alike(one: str, other: str) -> int:
    """How many the two begin with."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _stretches(stored: str, base: str, text: str) -> Iterator[tuple[str, str, str]]:
    """The three texts side by side, cut before and after each sentence that they all have."""
    in_stored, in_text = _sentences_kept(base, stored), _sentences_kept(base, text)
    s = b = t = 0
    for start, end in sorted(in_stored.keys() & in_text.keys()):
        shared, next_s, next_t = base[start:end], in_stored[start, end], in_text[start, end]
        yield stored[s:next_s], base[b:start], text[t:next_t]
        yield shared, shared, shared
        s, b, t = next_s + len(shared), end, next_t + len(shared)
    yield stored[s:], base[b:], text[t:]


def _sentences_kept(base: str, other: str) -> dict[tuple[int, int], int]:
    """Where each sentence of `base`, known by its span, starts in `other`."""
    old, new = list(_SENTENCE.finditer(base)), list(_SENTENCE.finditer(other))
    runs = SequenceMatcher(None, [s[0] for s in old], [s[0] for s in new]).get_matching_blocks()
    return {old[i + n].span(): new[j + n].start() for i, j, size in runs for n in range(size)}


def _settle(stored: str, base: str, text: str, goes_on: bool) -> str:
    if base in (stored, text):
        return text if base == stored else stored
    change = Splice.between(base, text)
    is_contested = bool(set(sentences(base)) - set(sentences(stored)) - set(sentences(text)))
    if (is_contested or change.start == change.end) and len(base) * len(stored) < MOST_COMPARISONS:
        woven = _by_letters(stored, base, change, goes_on)
        if woven is not None:
            return woven
    return _by_sentences(stored, base, text)


def _by_letters(stored: str, base: str, change: Splice, goes_on: bool) -> str | None:
    """Gives None if the other writer has rewritten the very words that are changed."""
    start, end, put = change
    places, telling = _letters_kept(base, stored)
    touched = [
        place
        for sentence in _SENTENCE.finditer(base)
        if sentence.start() <= end and start <= sentence.end()
        for place in range(*sentence.span())
        if not base[place].isspace()
    ]
    only_grew = places.keys() >= set(touched)
    if not only_grew and 2 * len(telling.intersection(touched)) < len(touched):
        return None
    left = 1 + max((to for at, to in places.items() if at < start), default=-1)
    right = min((to for at, to in places.items() if at >= end), default=len(stored))
    cut, between = base[start:end], stored[left:right]
    if cut and between != cut and not (goes_on and between.startswith(cut)):
        return None
    theirs = between.removeprefix(cut)
    is_mid_line = bool(base[end:].partition("\n")[0].strip())
    if put.strip() and put.strip() in theirs and (is_mid_line or _FINISHED.search(put)):
        return stored[:left] + theirs + stored[right:]
    has_line_to_itself = theirs.startswith("\n") and not put.startswith("\n")
    first, second = (put, theirs) if goes_on or has_line_to_itself else (theirs, put)
    both = _side_by_side(first, second) if is_mid_line else _apart(first, second)
    return stored[:left] + both + stored[right:]


def _letters_kept(base: str, stored: str) -> tuple[dict[int, int], set[int]]:
    """Where each letter of `base` is in `stored`, and which of them are there by more than chance.

    Both are given a line's end, since that is where a writer's latest letters are found.
    """
    runs = SequenceMatcher(None, f"\n{base}\n", f"\n{stored}\n", False).get_matching_blocks()
    places, telling = {}, set()
    for i, j, size in runs:
        for at, to in zip(range(i - 1, i - 1 + size), range(j - 1, j - 1 + size), strict=True):
            if 0 <= at < len(base) and 0 <= to < len(stored):
                places[at] = to
            if size >= TELLING_RUN:
                telling.add(at)
    return places, telling


def _by_sentences(stored: str, base: str, text: str) -> str:
    """A new sentence takes the place of the one that it replaces, or else goes last."""
    old, new = sentences(base), _with_gaps(text)
    kept, theirs, added = _with_gaps(stored), set(sentences(stored)) - set(old), ""
    changes = SequenceMatcher(None, old, [piece.lstrip() for piece in new]).get_opcodes()
    for kind, old_from, old_to, new_from, new_to in changes:
        if kind == "equal":
            continue
        put = "".join(piece for piece in new[new_from:new_to] if piece.lstrip() not in theirs)
        replaced = set(old[old_from:old_to])
        for place in [n for n, piece in enumerate(kept) if piece.lstrip() in replaced]:
            kept[place], put = put, ""
        added += put
    if not (words := _apart("".join(kept), added).lstrip()):
        return min(_edges(stored)[0], _edges(text)[0], key=len)
    (lead, trail), (own_lead, own_trail) = _edges(stored), _edges(text)
    ends_with_own = bool(new) and words.endswith(new[-1].lstrip())
    return (lead if kept else own_lead) + words + (own_trail if ends_with_own else trail)


def _with_gaps(text: str) -> list[str]:
    """Each sentence, with the space before it."""
    ends = [sentence.end() for sentence in _SENTENCE.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _edges(text: str) -> tuple[str, str]:
    """The space before the first sentence, and after the last."""
    return text.removesuffix(text.lstrip()), text.removeprefix("".join(_with_gaps(text)))


def _apart(first: str, second: str) -> str:
    if not (first.strip() and second.strip()):
        return first + second
    return first.rstrip("\n") + "\n\n" + second.lstrip()


def _side_by_side(first: str, second: str) -> str:
    would_touch = first[-1:].strip() and second[:1].strip()
    return f"{first} {second}" if would_touch else first + second
