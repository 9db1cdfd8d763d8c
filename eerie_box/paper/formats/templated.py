"""What the web page and the e-book share: a journal's sections as markup, and its type."""

import re
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import Markup

from eerie_box.journal.model import Journal
from eerie_box.paper import fonts, symbols
from eerie_box.paper.formats import markup, outline
from eerie_box.paper.formats.typography import typeset
from eerie_box.store.photos import FOLDER
from eerie_box.system.text import terminal_safe

_NO_CHARACTER = re.compile("[\N{OBJECT REPLACEMENT CHARACTER}\ufffe\uffff]")


class Section(NamedTuple):
    title: str
    body: Markup


class Templates:
    """Those in `templates/`, each of which knows the journal."""

    def __init__(self, journal: Journal, markdown: bool) -> None:
        self._journal = journal = typeset(journal, markdown)
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters["visible"] = _visible
        self._templates.globals.update(
            journal=journal,
            outline=outline,
            symbols=symbols,
            markup=markup if markdown else None,
            photo_folder=FOLDER,
        )

    def fill(self, template: str, **values: object) -> str:
        text = self._templates.get_template(template).render(values, sections=self.sections)
        return terminal_safe(_NO_CHARACTER.sub("", text))

    @cached_property
    def sections(self) -> list[Section]:
        """From the title page to the colophon."""
        journal = self._journal
        parts: Any = self._templates.get_template("parts.html").module
        sections = [Section(_visible(journal.title) or journal.game_title, parts.title_page())]
        sections += [Section(each.title, parts.chapter(each)) for each in outline.chapters(journal)]
        if journal.cast:
            sections.append(Section(outline.said(journal, outline.CAST_TITLE), parts.cast()))
        if journal.sheets:
            sections.append(Section(outline.SHEETS_TITLE, parts.sheets()))
        return [*sections, Section(outline.said(journal, "About this tale"), parts.colophon())]

    def faces(self) -> dict[str, bytes]:
        """The type as WOFF, by its style, cut down to the journal's letters."""
        letters = "".join(section.body.unescape() for section in self.sections)
        return {"normal": _subset(fonts.REGULAR, letters), "italic": _subset(fonts.ITALIC, letters)}


def _visible(text: str) -> str:
    return _NO_CHARACTER.sub("", text).strip()


def _subset(font_file: Path, letters: str) -> bytes:
    woff = BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=["*"], name_IDs=["*"]))
    subsetter.populate(text=letters + "0123456789")  # a list's numbers are in no text
    with TTFont(font_file, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(woff)
    return woff.getvalue()
