"""Saves that reach the box from a page, and can be sent again without harm."""

from typing import Annotated

from msgspec import Meta, Struct

from eerie_box.errors import Refusal
from eerie_box.store.records import Listing, Records
from eerie_box.system.text import CONTROLS, replace_controls
from eerie_box.table.shelf import Shelf

ID = r"\A[A-Za-z0-9_-]{1,64}\Z"
"""What the id of an edit or of a request is made of."""
EDITS_HELD = 16

Id = Annotated[str, Meta(pattern=ID)]
SceneKey = Annotated[str, Meta(min_length=1, max_length=200, pattern=rf"\A[^{CONTROLS}]*\Z")]
_Count = Annotated[int, Meta(ge=0, le=2**53)]


class Save(Struct):
    scene: SceneKey
    base: str
    """The text that this one was made from."""
    text: str
    identity: Id | None = None
    """The tale's, which is trusted before its number."""
    edit: Id | None = None
    """Names one writer's run of saves to one entry."""
    revision: _Count = 1
    resent: bool = False
    """Some of it may have been saved already, under no id."""
    caret: _Count | None = None

    def caret_in(self, kept: str) -> int | None:
        """The place in `kept` that follows the same words, on its line, as the caret did."""
        if self.caret is None:
            return None
        before = replace_controls(self.text[: self.caret], "")
        line = before if kept.startswith(before) else before.rpartition("\n")[2]
        return kept.index(line) + len(line) if line and line in kept else None


class Edits:
    def __init__(self, shelf: Shelf, records: Records) -> None:
        self._records = records
        self._shelf = shelf
        self._latest: list[Save] = []
        """The last save of each recent edit, in case the next gives the same base again."""

    def tale_of(self, number: int, save: Save) -> Listing:
        records, identity = self._records, save.identity
        if not (listing := records.tale_known_as(identity) if identity else records.tale(number)):
            raise Refusal("That was not saved: its tale is not on this box.")
        return listing

    def save(self, tale: int, save: Save) -> str:
        """Gives what the entry holds afterwards."""
        shelf, scene, edit = self._shelf, save.scene, save.edit
        base, text = replace_controls(save.base, ""), replace_controls(save.text, "")
        if not edit:
            return shelf.save_entry(tale, scene, base, text)
        records, receipt = self._records, f"edit {edit}"
        saved = int(records.receipt(receipt) or 0)
        if save.revision <= saved:
            return shelf.entry(tale, scene).text
        last = next((earlier for earlier in self._latest if earlier.edit == edit), None)
        if last and (last.scene, last.base) == (scene, save.base):
            base = replace_controls(last.text, "")
        is_new = not save.resent and (last is not None or not saved)
        with records.receipted(receipt, str(save.revision)):
            kept = shelf.save_entry(tale, scene, base, text, is_new=is_new)
            if records.receipt(receipt) != str(save.revision):  # it changed nothing
                records.save_receipt()
        self._latest = [save, *(s for s in self._latest if s is not last)][:EDITS_HELD]
        return kept
