"""Merges the work of several writers in one entry.

A `Manuscript` numbers every letter, and leaves in place those that are struck out. What a writer
sees is a list of its letters, so a change made to an old text lands exactly where it was meant.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

_STOP = r"""[.!?…。！？]["'”’»)]*"""
_SENTENCE = re.compile(rf"\S.*?(?:{_STOP}(?=\s|$)|$)", re.MULTILINE)
"""One that is still being typed runs to the end of its line."""
_FINISHED = re.compile(rf"{_STOP}\Z")

MOST_SPLICES = 50
"""A text that differs in more places is taken to be rewritten from the first to the last."""


class Splice(NamedTuple):
    """A change to a text: `put` stands in place of what lay from `start` to `end`."""

    start: int
    end: int
    put: str

    @classmethod
    def between(cls, before: str, after: str, offset: int = 0) -> "Splice":
        start = _letters_alike(before, after)
        tail = _letters_alike(before[start:][::-1], after[start:][::-1])
        return cls(offset + start, offset + len(before) - tail, after[start : len(after) - tail])


@dataclass(slots=True, eq=False)
class Letter:
    number: int
    """The manuscript's clock when it was written."""
    char: str
    struck: int | None = None
    """The clock when it was struck out, or 0 if only its writer ever saw it."""


Sentence = re.Match[str]
Sight = list[Letter]
"""The letters that one writer has before them."""


class Manuscript:
    def __init__(self, letters: Iterable[Letter] = (), clock: int = 1) -> None:
        self.letters = list(letters)
        self.clock = clock

    @property
    def text(self) -> str:
        return _standing(self.letters)

    def sight(self, clock: int | None = None) -> Sight:
        """What stands, or what stood when the clock read so."""
        then = clock or self.clock
        written = (letter for letter in self.letters if letter.number < then)
        return [letter for letter in written if letter.struck is None or letter.struck >= then]

    def place_after(self, letter: Letter) -> int:
        return len(_standing(self.letters[: self.letters.index(letter) + 1]))

    def guess_sight(self, text: str, like: Sight) -> Sight:
        """The sight of a text that the manuscript never held, from one that is near to it."""
        for start, end, put in reversed(_splices(spelt(like), text)):
            unseen = self._write(self._gap(like, start)[0], put, struck=0)
            like = [*like[:start], *unseen, *like[end:]]
        return like

    def change(
        self, sight: Sight, text: str, caret: int | None = None, goes_on: bool = False
    ) -> Sight:
        """Make the changes by which a writer turned `sight` into `text`. Gives their new sight.

        Where others have added words at the same place, theirs come first, unless this writer
        `goes_on` from words of their own, which must not be parted from the rest of their sentence.
        """
        for splice in reversed(_splices(spelt(sight), text, caret)):
            sight = self._splice(sight, splice, goes_on)
        if any(letter.struck == self.clock for letter in self.letters):
            self.clock += 1
        return sight

    def _splice(self, sight: Sight, splice: Splice, goes_on: bool) -> Sight:
        start, end, put = splice
        text = spelt(sight)
        near = [s for s in _SENTENCE.finditer(text) if s.start() <= end and start <= s.end()]
        altered = [s for s in near if s.start() < end and start < s.end()]
        if contested := [s for s in near if self._is_contested(sight, s, splice, goes_on)]:
            return self._restate(sight, splice, altered, contested)
        self._strike(sight[start:end])
        left, right = self._gap(sight, end)
        theirs, words = _standing(self.letters[left:right]), put.strip()
        is_in_sentence = any(s.start() < start and end < s.end() for s in altered)
        is_there = words in theirs if _FINISHED.search(words) else is_in_sentence and put == theirs
        if is_there and not goes_on:  # both have made the same change
            return [*sight[:start], *self._write(right, put, struck=0), *sight[end:]]
        goes_first = goes_on or (theirs.startswith("\n") and not put.startswith("\n"))
        written = self._write(left if goes_first else right, put)
        if words and theirs.strip():
            self._keep_apart(left + len(put) if goes_first else right, text[end:])
        return [*sight[:start], *written, *sight[end:]]

    def _restate(
        self, sight: Sight, splice: Splice, altered: list[Sentence], contested: list[Sentence]
    ) -> Sight:
        """Leave contested sentences as the other writer has them, and add this one's, whole."""
        text, whole = spelt(sight), [*altered, *contested]
        start = min(splice.start, *(s.start() for s in whole))
        end = max(splice.end, *(s.end() for s in whole))
        put = text[start : splice.start] + splice.put + text[splice.end : end]
        for sentence in set(altered).difference(contested):
            self._strike(sight[sentence.start() : sentence.end()])
        left, right = self._gap(sight, start)[0], self._gap(sight, end)[1]
        is_there = put.strip() in _standing(self.letters[left:right])
        written = self._write(right, put, struck=0 if is_there else None)
        if not is_there and _standing(self.letters[:right]).strip():
            self._keep_apart(right, text[end:])
        return [*sight[:start], *written, *sight[end:]]

    def _is_contested(
        self, sight: Sight, sentence: Sentence, splice: Splice, goes_on: bool
    ) -> bool:
        """Whether this change and another writer's would together make nonsense of a sentence."""
        start, end = max(splice.start, sentence.start()), min(splice.end, sentence.end())
        adds_words = bool(splice.put.strip())
        if cut := [letter for letter in sight[start:end] if not letter.char.isspace()]:
            among = self.letters[self.letters.index(cut[0]) : self.letters.index(cut[-1])]
            if _standing(_without(among, cut)).strip():
                return True
            if adds_words and any(letter.struck is not None for letter in cut):
                return True
            is_left_open = end == sentence.end() and not _FINISHED.search(sentence[0])
            if is_left_open and not goes_on:
                after = _standing(self.letters[slice(*self._gap(sight, end))])
                return bool(after.partition("\n")[0].strip())
        is_inside = sentence.start() < start and (goes_on or end < sentence.end())
        goes_into_it = is_inside and not _FINISHED.search(sentence[0][: start - sentence.start()])
        is_gone = not _standing(sight[sentence.start() : sentence.end()]).strip()
        return adds_words and goes_into_it and is_gone

    def _gap(self, sight: Sight, place: int) -> tuple[int, int]:
        """The stretch of the manuscript that lies, unseen by the writer, at a place in a sight."""
        left = self.letters.index(sight[place - 1]) + 1 if place else 0
        return left, self.letters.index(sight[place]) if place < len(sight) else len(self.letters)

    def _write(self, at: int, text: str, struck: int | None = None) -> list[Letter]:
        letters = [Letter(self.clock + n, char, struck) for n, char in enumerate(text)]
        self.letters[at:at] = letters
        self.clock += len(letters)
        return letters

    def _strike(self, letters: Iterable[Letter]) -> None:
        for letter in letters:
            if letter.struck is None:
                letter.struck = self.clock

    def _keep_apart(self, seam: int, rest: str) -> None:
        """See that two writers' words do not run together. `rest` is the text that follows both."""
        gap = " " if rest.partition("\n")[0].strip() else "\n\n"
        before, after = _standing(self.letters[:seam]), _standing(self.letters[seam:])
        space = before[len(before.rstrip()) :], after[: len(after) - len(after.lstrip())]
        if not {gap[0], "\n"}.intersection("".join(space)):
            following = (letter for letter in self.letters[seam:] if letter.struck is None)
            self._strike(letter for letter, _ in zip(following, space[1], strict=False))
            self._write(seam, gap)


def merge(stored: str, base: str, text: str) -> str:
    """Three texts, of which nothing else is known: `stored` and `text` both began as `base`."""
    manuscript = Manuscript()
    shared = manuscript.change([], base)
    manuscript.change(shared, stored)
    manuscript.change(shared, text)
    return manuscript.text


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def spelt(sight: Sight) -> str:
    return "".join(letter.char for letter in sight)


def _standing(letters: Iterable[Letter]) -> str:
    return "".join(letter.char for letter in letters if letter.struck is None)


def _without(letters: Sight, others: Sight) -> Iterator[Letter]:
    left_out = set(others)
    return (letter for letter in letters if letter not in left_out)


def _splices(before: str, after: str, caret: int | None = None) -> list[Splice]:
    """What has changed, in order. Typing leaves alone all that follows the `caret`."""
    if caret is not None and before.endswith(tail := after[caret:]):
        before, after = before.removesuffix(tail), after[:caret]
    if before == after:
        return []
    whole = Splice.between(before, after)
    if after.startswith(before) or before.startswith(after):
        return [whole]
    old, new = list(_SENTENCE.finditer(before)), list(_SENTENCE.finditer(after))
    runs = SequenceMatcher(None, [s[0] for s in old], [s[0] for s in new]).get_matching_blocks()
    kept = [(old[i + n].span(), new[j + n].span()) for i, j, size in runs for n in range(size)]
    splices, b, a = [], 0, 0
    for (b_start, b_end), (a_start, a_end) in [*kept, ((len(before), 0), (len(after), 0))]:
        if before[b:b_start] != after[a:a_start]:
            splices.append(Splice.between(before[b:b_start], after[a:a_start], b))
        b, a = b_end, a_end
    return splices if len(splices) <= MOST_SPLICES else [whole]


def _letters_alike(one: str, other: str) -> int:
    """How many the two begin with."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
