"""Journals to export, and ways to read back what was printed."""

from contextlib import nullcontext
from io import BytesIO
from random import Random
from unittest.mock import patch
from zipfile import ZipFile

import pypdfium2
from msgspec.structs import replace

from eerie_box.games import load_game
from eerie_box.games.commands import parse
from eerie_box.games.history import History
from eerie_box.games.view import Scene, Sheet, Tile, Track
from eerie_box.journal.model import Entry, Journal, Page, Photo, build_pages
from eerie_box.paper.export import Options, export
from eerie_box.store.photos import name_of

WORKED_EXAMPLE = ("card 5H", "card 6D", "roll 5", "card 7S", "card QS", "pay resolve")
WRITING = {
    "prologue": "Tuesday. Arrived at six, with my head full of the road and my boots full of rain. "
    "Mrs Bristle gave me tea in the kitchen, the drawing-room being, as she put it, not fit; and "
    "I noticed that she set my chair with its back to the window, and her own facing it.\n"
    "I have not yet seen Cunningham. I have heard him.",
    "5H": "Zoë’s café, naïve Łódź, Tiếng Việt, Ελλάδα, Москва.",
    "4C": "I ought not to have opened the gate.",
}
SHEET = Sheet(
    "Ann",
    "A night porter.",
    stats=(("Fight", "3"), ("Flee", "2")),
    tracks=(Track("Strain", 2, 5),),
    board=(Tile("circle"), Tile("waves", "covered")),
    notes=("Secret: she left the door unlocked.",),
)
JPEGS = {}


def journal(writing=WRITING, moves=WORKED_EXAMPLE, **changes):
    game, dice = load_game("english-eerie"), Random(1)
    opening = parse("begin beast-on-the-moor resolve=3 spirit=7 name=Edith")
    history = History.begin(game, game.begin(opening, {}, dice))
    for number, command in enumerate(map(parse, moves), 1):
        history = history.after(number, command.verb, game.decide(history.state, command, dice))
    view = game.view(history.state)
    entries = {key: Entry("An undone scene", text) for key, text in writing.items()}
    pages, set_aside = build_pages(view.scenes, entries)
    told = Journal(
        tale=1,
        game="english-eerie",
        game_title=game.title,
        title=view.title,
        subtitle=view.subtitle,
        credit=view.credit,
        begun="2026-10-31",
        progress=view.progress,
        ended=view.ended,
        pages=pages,
        set_aside=set_aside,
        sheets=(SHEET,),
        state=game.summary(history.state),
    )
    return replace(told, **changes)


def journal_saying(text, **scene):
    """A journal whose only matter is one piece of writing."""
    page = Page(Scene(**{"key": "k", "chapter": "Day 1", "title": "", **scene}), text)
    return journal(moves=(), pages=(page,), set_aside=(), sheets=())


def photo(colour, size=(600, 800), mode="RGB"):
    """A photograph of one colour, which `exported` can read."""
    from PIL import Image  # late, since a benchmark counts this import

    Image.new(mode, size, colour).save(jpeg := BytesIO(), "JPEG")
    JPEGS[name := name_of(jpeg.getvalue())] = jpeg.getvalue()
    return Photo(str(colour), name, *size, source=name)


def exported(told, file_format, real_type=False, **options):
    """Cutting down the type is most of the time that a web page takes, so it must be asked for."""
    is_skipped = file_format in ("html", "epub") and not real_type
    no_type = patch("eerie_box.paper.formats.templated._subset", return_value=b"")
    with no_type if is_skipped else nullcontext():
        return b"".join(export(told, file_format, JPEGS.__getitem__, Options(**options)))


def unzipped(epub):
    with ZipFile(BytesIO(epub)) as book:
        return {name: book.read(name) for name in book.namelist()}


def pdf_pages(document):
    """The words of each page, with single spaces between them."""
    pages = pypdfium2.PdfDocument(document)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def stray_ink(document, margin=8):
    """The numbers of the pages that have marks within `margin` millimetres of an edge."""
    strays = []
    for number, page in enumerate(pypdfium2.PdfDocument(document), 1):
        pixels = page.render(scale=25.4 / 72, grayscale=True).to_numpy().copy()  # one per mm
        pixels[margin:-margin, margin:-margin] = 255
        if pixels.min() < 255:
            strays.append(number)
    return strays
