"""Edits to entries. Each says where it belongs, and can be sent again without harm.

An edit is a run of typing at one place in one entry. It has an id from its first keystroke, and is
sent whole each time that it grows, with a higher revision. The entry's ledger, which is saved with
it, holds the last revision of each, so only what is new since then is merged in.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from eerie_box.games.commands import Refusal
from eerie_box.journal import merge_writing
from eerie_box.merging import Letter, Manuscript, Sight, Splice, merge, sentences, spelt
from eerie_box.table.shelf import LONGEST_ENTRY, Shelf

ID = r"\A[A-Za-z0-9_-]{1,64}\Z"
"""What the id of an edit or of a request is made of."""
EDITS_KEPT = 64
VERSIONS_KEPT = 128
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"

_Id = Annotated[str, Meta(pattern=ID)]
_Count = Annotated[int, Meta(ge=0, le=2**53)]


class Writing(Struct):
    scene: Annotated[str, Meta(min_length=1, max_length=200, pattern=rf"\A[^{_CONTROLS}]*\Z")]
    base: str
    """The text that the edit began from."""
    text: str
    identity: _Id | None = None
    """The tale's, which is trusted before its number."""
    edit: _Id | None = None
    revision: _Count = 1
    """Revision 0 is never new, so it only asks where the edit left off."""
    after: _Id | None = None
    """The edit whose text is the `base`, if that did not come from the box."""
    caret: _Count | None = None
    """Where the last keystroke left off in `text`, in code points."""
    goes_on: bool = False
    """It began at the end of words that the same writer had typed."""


class Kept(NamedTuple):
    text: str
    caret: int | None = None
    """Where the edit left off, in that text."""


def save_writing(shelf: Shelf, tale: int, writing: Writing) -> Kept:
    records = shelf.records
    listing = records.tale_known_as(writing.identity) if writing.identity else records.tale(tale)
    if not listing:
        raise Refusal("That was not saved: its tale is not on this box.")
    entry = records.entries(listing.id).get(writing.scene)
    stored = entry.text if entry else ""
    base = stored if writing.base == stored else _plain(writing.base)
    writing = msgspec.structs.replace(writing, base=base, text=_plain(writing.text))

    def put(text: str) -> str:
        return shelf.save_entry(listing.id, writing.scene, stored, text)

    if len(writing.text) > LONGEST_ENTRY:
        return Kept(put(writing.text))  # which refuses it, with no time spent on a merge
    if not writing.edit:
        return Kept(put(_merge_unnamed(stored, base, writing.text)))
    name = f"ledger {listing.identity} {writing.scene}"
    ledger = _Ledger(records.receipt(name), stored)
    if ledger.take(writing.edit, writing):
        with records.receipted(name, ledger.encoded()):
            if put(ledger.manuscript.text) == stored:
                records.save_receipt()  # or an earlier revision, held up, would pass for new
    return Kept(ledger.manuscript.text, ledger.caret_of(writing.edit))


class _Edit(Struct, array_like=True):
    revision: int
    sight: list[tuple[int, int]]
    """The letters of its text, as ranges of their numbers."""
    pen: int | None
    """The number of the letter before its caret."""


class _Stored(Struct):
    clock: int = 1
    letters: list[tuple[int, str, int | None]] = []
    """Runs of them: the first one's number, their text, and when they were struck out."""
    versions: list[tuple[int, int]] = []
    """Each text that a page may have been given: its CRC, and the clock then."""
    edits: dict[str, _Edit] = {}
    """The latest is last."""


class _Ledger:
    """An entry's manuscript, with what each recent edit has done to it."""

    def __init__(self, encoded: str | None, text: str) -> None:
        stored = msgspec.json.decode(encoded or "{}", type=_Stored)
        self._versions, self._edits = stored.versions, stored.edits
        self._letters = {
            number: Letter(number, char, struck)
            for first, run, struck in stored.letters
            for number, char in enumerate(run, first)
        }
        self.manuscript = Manuscript(self._letters.values(), stored.clock)
        if text != self.manuscript.text or not self._versions:  # it was written some other way
            self.manuscript.change(self.manuscript.sight(), text)
            self._note_version()

    def take(self, id: str, writing: Writing) -> bool:
        """Says whether there was anything new in it."""
        last, goes_on = self._edits.get(id), writing.goes_on
        if writing.revision <= (last.revision if last else 0):
            return False
        if last:
            sight = self._sight_of(self._edits.pop(id))
            goes_on = goes_on or bool(Splice.between(writing.base, spelt(sight)).put.strip())
        else:
            sight = self._sight_of_base(writing)
        sight = self.manuscript.change(sight, writing.text, writing.caret, goes_on)
        typed = sight[: writing.caret or 0]
        numbers = [(run[0].number, run[-1].number + 1) for run in _runs(sight)]
        self._edits[id] = _Edit(writing.revision, numbers, typed[-1].number if typed else None)
        self._note_version()
        return True

    def caret_of(self, id: str) -> int | None:
        pen = self._edits[id].pen if id in self._edits else None
        letter = next((letter for letter in self.manuscript.letters if letter.number == pen), None)
        return self.manuscript.place_after(letter) if letter else None

    def encoded(self) -> str:
        """Without the struck letters that no page can still be showing."""
        versions = self._versions[-VERSIONS_KEPT:]
        edits = dict(list(self._edits.items())[-EDITS_KEPT:])
        ranges = {span for edit in edits.values() for span in edit.sight}
        seen, oldest = set[int]().union(*(range(*span) for span in ranges)), versions[0][1]
        wanted = [
            letter
            for letter in self.manuscript.letters
            if letter.struck is None or letter.struck >= oldest or letter.number in seen
        ]
        letters = [(run[0].number, spelt(run), run[0].struck) for run in _runs(wanted)]
        stored = _Stored(self.manuscript.clock, letters, versions, edits)
        return msgspec.json.encode(stored).decode()

    def _sight_of(self, edit: _Edit) -> Sight:
        return [self._letters[number] for span in edit.sight for number in range(*span)]

    def _sight_of_base(self, writing: Writing) -> Sight:
        if earlier := self._edits.get(writing.after or ""):
            near = self._sight_of(earlier)
        else:
            near = self.manuscript.sight(dict(self._versions).get(crc32(writing.base.encode())))
        return self.manuscript.guess_sight(writing.base, near)

    def _note_version(self) -> None:
        self._versions.append((crc32(self.manuscript.text.encode()), self.manuscript.clock))


def _runs(letters: Sight) -> Iterator[Sight]:
    """Letters that were written one after another, and have fared alike since."""
    for _, run in groupby(enumerate(letters), lambda at: (at[1].number - at[0], at[1].struck)):
        yield [letter for _, letter in run]


def _merge_unnamed(stored: str, base: str, text: str) -> str:
    """With no id to tell a repeat by, words that are there already are taken for one."""
    if stored == base or text.startswith((base, stored)):
        return merge_writing(stored, base, text)
    added = set(sentences(text)) - set(sentences(base))
    is_repeat = added and all(sentence in stored for sentence in added)
    return stored if is_repeat else merge(stored, base, text)


def _plain(text: str) -> str:
    """Without NUL, escapes and their kin. A word processor's breaks become new lines."""
    return re.sub(f"[{_CONTROLS}]", lambda control: "\n" * control[0].isspace(), text)
