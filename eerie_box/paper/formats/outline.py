"""What goes into a journal, and in what order, whatever the format."""

from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from eerie_box.games.phrasebook import translated
from eerie_box.games.view import Scene, Sheet, without_region
from eerie_box.journal.model import DAMAGE, Journal, Page

CAST_TITLE = "Cast"
SHEETS_TITLE = "Characters"
OWN_LANGUAGE = "en-GB"
SET_ASIDE_NOTE = "These were written for scenes that were afterwards undone."
DAMAGE_NOTE = "These belong to no scene of the tale as it now stands."


class Chapter(NamedTuple):
    title: str
    pages: tuple[Page, ...]
    note: str = ""

    @property
    def heading(self) -> tuple[str, str]:
        """The title in two parts: its name, and the date in the story if there is one."""
        name, _, day = self.title.partition(", ")
        return (name, day) if self.pages[0].scene.date else (self.title, "")

    def is_ruled(self, page: Page) -> bool:
        """A day with nothing written has lines to write on, under each question and at its end."""
        is_blank = not any(map(is_written, self.pages))
        return is_blank and (bool(page.scene.question) or page is self.pages[-1])


def is_written(page: Page) -> bool:
    return bool(page.writing.strip() or page.photos)


def photo_files(journal: Journal) -> list[str]:
    """The name of each, once."""
    pages = journal.pages + journal.set_aside
    return list(dict.fromkeys(photo.file for page in pages for photo in page.photos))


def chapters(journal: Journal) -> list[Chapter]:
    """The tale's chapters, then any writing that was set aside."""
    # A prologue that is named after the tale would only repeat the title page.
    pages = (
        replace(page, scene=replace(page.scene, title=""))
        if page.scene.title in (journal.title, journal.original_title, page.scene.chapter)
        else page
        for page in journal.pages
    )
    found = [Chapter(title, tuple(run)) for title, run in groupby(pages, lambda p: p.scene.chapter)]
    if journal.set_aside:
        is_damaged = any(page.scene.key == DAMAGE.key for page in journal.set_aside)
        note = DAMAGE_NOTE if is_damaged else SET_ASIDE_NOTE
        title = said(journal, journal.set_aside[0].scene.chapter)
        found.append(Chapter(title, journal.set_aside, said(journal, note)))
    return found


def language(journal: Journal) -> str:
    return OWN_LANGUAGE if journal.language == "en" else journal.language


def said(journal: Journal, english: str) -> str:
    """One of the box's own headings, in the tale's language if the box has it."""
    return translated(english, without_region(journal.language)) or english


def sheet_lines(sheet: Sheet) -> list[str]:
    """All that is on a character's sheet under the name and description."""
    board = ", ".join(f"{t.symbol} ({t.token})" if t.token else t.symbol for t in sheet.board)
    lines = (
        ", ".join(f"{label} {value}" for label, value in sheet.stats),
        ", ".join(f"{track.label} {track.filled} of {track.boxes}" for track in sheet.tracks),
        board and f"Board: {board}",
        *sheet.notes,
    )
    return [line for line in lines if line]


def colophon(journal: Journal) -> list[str]:
    begun = ""
    with suppress(ValueError):  # format 1 had no checksums, so this may have rotted
        day = date.fromisoformat(journal.begun[:10])
        begun = f", begun on {day.day} {day:%B %Y}"
    was_called = journal.original_title
    scenario = f" ({was_called})" if was_called.lower() not in journal.game_title.lower() else ""
    lines = (
        f"A tale of {journal.game_title}{scenario}{begun}.",
        "" if journal.ended else "It is not yet ended.",
        journal.credit,
        "Kept by eerie-box, an unofficial companion to the game.",
    )
    return [line for line in lines if line]


def without_mechanics(journal: Journal) -> Journal:
    """The journal as a story only: no targets, rolls, prices or scores."""
    return replace(
        journal,
        pages=tuple(map(_as_story, journal.pages)),
        sheets=tuple(replace(sheet, stats=(), tracks=(), board=()) for sheet in journal.sheets),
        state={},
    )


def _as_story(page: Page) -> Page:
    scene = page.scene
    return replace(page, scene=replace(scene, prose=scene.prose or scene.gist, mechanics=()))


def only_words(journal: Journal) -> Journal:
    """What the player wrote, under its headings, with nothing that the box told or asked."""
    written = filter(is_written, journal.pages)
    pages = tuple(replace(page, scene=_heading_of(page.scene)) for page in written)
    return replace(journal, pages=pages, sheets=(), cast=(), state={})


def _heading_of(scene: Scene) -> Scene:
    return Scene(scene.key, scene.chapter, scene.title, cards=scene.cards, date=scene.date)
