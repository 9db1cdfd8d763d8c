"""A journal in each format that it can leave the box in.

A new format is a row of `FORMATS`, and a module in `formats/` with a `render` like the others.
The command and the page's routes follow. Its button's label is in `web/static/downloads.js`.
"""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from typing import NamedTuple

from eerie_box.journal.model import Journal
from eerie_box.paper.formats.outline import only_words, photo_files, without_mechanics
from eerie_box.paper.printables import PAPER

LETTERS_LACKING = 3
"""The exit status of an export that was asked for every letter, and cannot give them."""


class Format(NamedTuple):
    media_type: str
    endings: tuple[str, ...]
    renderer: str
    """A module in `formats/`, imported when wanted: a Pi Zero takes seconds to load the PDF's."""


FORMATS = {
    "md": Format("text/markdown; charset=utf-8", ("md", "markdown"), "markdown"),
    "html": Format("text/html; charset=utf-8", ("html", "htm"), "html"),
    "pdf": Format("application/pdf", ("pdf",), "pdf"),
    "epub": Format("application/epub+zip", ("epub",), "epub"),
    "json": Format("application/json", ("json",), "json"),
}


class Options(NamedTuple):
    """Each is an option of `eerie-box export`, and a word in a download's query."""

    no_mechanics: bool = False
    words_only: bool = False
    markdown: bool = False
    """Read the player's writing as Markdown."""
    booklet: bool = False
    paper: str = PAPER.choices[0]
    """The sheets that a booklet is folded from."""


Progress = Callable[[int], None]
"""Called with the percentage done, by a renderer that is slow."""
ReadPhoto = Callable[[str], bytes]
"""Gives a JPEG by its name. A renderer holds one at a time: all may not fit in memory."""


def format_of(file_name: str) -> str:
    """The format that a name's ending promises, if any. It may be none of ours."""
    found = re.search(r"\.(?!\d+$)([a-z\d]+)$", file_name.lower())
    ending = found[1] if found else ""
    return next((name for name, row in FORMATS.items() if ending in row.endings), ending)


def selected(journal: Journal, options: Options) -> Journal:
    """The journal, less what the options leave out."""
    if options.no_mechanics:
        journal = without_mechanics(journal)
    return only_words(journal) if options.words_only else journal


def export(
    journal: Journal,
    file_format: str,
    read: ReadPhoto,
    options: Options = Options(),  # noqa: B008
    progress: Progress = lambda percent: None,
) -> Iterator[bytes]:
    """The file, piece by piece. If there are photographs, they are the second half of the work."""
    journal = selected(journal, options)
    photos, done = len(photo_files(journal)), count()

    def laid_out(percent: int) -> None:
        progress(percent // 2 if photos else percent)

    def read_next(file: str) -> bytes:
        progress(min(99, 50 + 50 * next(done) // photos))
        return read(file)

    renderer = import_module(f"{__package__}.formats.{FORMATS[file_format].renderer}")
    yield from renderer.render(journal, options, read_next, laid_out)
