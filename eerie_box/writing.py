"""Edits to entries. Each says where it belongs, and can be sent again without harm.

An edit is one writer's sitting at one entry. It has an id from its first keystroke, and is sent
whole each time that it grows, with a higher revision. Its receipt holds the last revision that was
saved, so only what is new since then is merged in, whichever tab sends it and however often.
"""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from eerie_box.games.commands import Refusal
from eerie_box.journal import merge_writing
from eerie_box.merging import Splice, merge, sentences
from eerie_box.table.shelf import Shelf

ID = r"\A[A-Za-z0-9_-]{1,64}\Z"
"""What the id of an edit or of a request is made of."""
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"


class Writing(Struct):
    scene: Annotated[str, Meta(min_length=1, max_length=200, pattern=rf"\A[^{_CONTROLS}]*\Z")]
    base: str
    """The text that the edit began from."""
    text: str
    identity: Annotated[str, Meta(pattern=ID)] | None = None
    """The tale's, which is trusted before its number."""
    edit: Annotated[str, Meta(pattern=ID)] | None = None
    revision: Annotated[int, Meta(ge=0, le=2**53)] = 0
    goes_on: bool = False
    """It began where the same writer had left off."""


class _Receipt(Struct, array_like=True):
    revision: int
    change: Splice
    """What turns the edit's base into that revision."""


def save_writing(shelf: Shelf, tale: int, writing: Writing) -> str:
    """Gives the entry as it now stands."""
    records = shelf.records
    if writing.identity:
        if not (listing := records.tale_known_as(writing.identity)):
            raise Refusal("That was not saved: its tale is not on this box.")
        tale = listing.id
    entry = records.entries(tale).get(writing.scene)
    stored = entry.text if entry else ""
    base = stored if writing.base == stored else _plain(writing.base)
    text = _plain(writing.text)
    if not writing.edit:
        return shelf.save_entry(tale, writing.scene, stored, _merge_unnamed(stored, base, text))

    name, goes_on = f"edit {writing.edit}", writing.goes_on
    receipt = _Receipt(writing.revision, Splice.between(writing.base, text))
    if outcome := records.receipt(name):
        last = msgspec.json.decode(outcome, type=_Receipt)
        if writing.revision <= last.revision:
            return stored
        base = last.change.made_in(writing.base)
        goes_on = goes_on or _goes_on_from(last.change, Splice.between(base, text))
    with records.receipted(name, msgspec.json.encode(receipt).decode()):
        kept = shelf.save_entry(tale, writing.scene, stored, merge(stored, base, text, goes_on))
        if kept == stored:
            records.save_receipt()  # or an earlier revision, held up on the way, would pass for new
    return kept


def _goes_on_from(last: Splice, change: Splice) -> bool:
    return bool(last.put.strip()) and last.start <= change.end <= last.start + len(last.put)


def _merge_unnamed(stored: str, base: str, text: str) -> str:
    """With no id to tell a repeat by, words that are there already are taken for one."""
    if text.startswith((base, stored)):
        return merge_writing(stored, base, text)
    added = set(sentences(text)) - set(sentences(base))
    is_repeat = stored != base and added and all(sentence in stored for sentence in added)
    return stored if is_repeat else merge(stored, base, text)


def _plain(text: str) -> str:
    """Without NUL, escapes and their kin. A word processor's breaks become new lines."""
    return re.sub(f"[{_CONTROLS}]", lambda control: "\n" * control[0].isspace(), text)
