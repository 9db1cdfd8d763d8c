"""A journal as a chapbook: a small printed book."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from eerie_box.games.commands import listed
from eerie_box.games.view import Person, Scene, Sheet
from eerie_box.journal.model import Journal, Page, Photo
from eerie_box.paper.export import Options, Progress, ReadPhoto
from eerie_box.paper.formats.outline import (
    CAST_TITLE,
    SHEETS_TITLE,
    chapters,
    colophon,
    language,
    said,
    sheet_lines,
)
from eerie_box.paper.formats.typography import typeset
from eerie_box.paper.symbols import face
from eerie_box.paper.typesetting.book import Book
from eerie_box.paper.typesetting.document import FLEURON, GREY, RED, Style
from eerie_box.paper.typesetting.flow import Column, Flow
from eerie_box.paper.typesetting.letters import lacking
from eerie_box.paper.typesetting.text import Span

if TYPE_CHECKING:
    from eerie_box.paper.formats.markup import Block

A5 = (148, 210)
HALF_SHEETS = {"a4": (148.5, 210), "letter": (139.7, 215.9)}
TEXT_WIDTH, INNER_MARGIN, TOP, BOTTOM = 106, 18, 24, 186
CHAPTER_DROP = 14
CHAPTER_HEAD = 54  # at most, from the top of its drop to the foot of its first scene's heading
CARD_HEIGHT, CARD_PITCH = 9, 7.5
CONTENTS = range(3, 25)  # chapters: enough to be worth a page, and as many as one can list
SPARSE = TOP + 72  # a page that is filled no further than this is shared with what comes next
LINE_PITCH, FEWEST_LINES = 8, 5  # of the lines to write on
ROOM_FOR_A_SCENE = 85  # with its prompt, its question and the fewest lines
LEAST_SCALE = 0.6  # to which a photograph shrinks, to stay on the page of its scene
LARGEST_PIXEL = 0.25  # so that a small picture is not blown up
PHOTO_GAP = 3.5
MOST_LETTERS_NAMED = 12
INSET = 6  # of each level of a list or quotation
LAYOUT_SHARE = 90  # per cent of the work; the rest is embedding the type

TITLE = Style(30)
AUTHOR = Style(15, small_caps=True)
SUBTITLE = Style(13, italic=True)
CHAPTER = Style(20, lining=True, ink=RED)
HEADING = Style(11.5, small_caps=True)
WRITING = Style(11.5)
PROSE = Style(11.5, italic=True)
QUESTION = PROSE._replace(ink=RED)
INTRODUCTION = Style(10)
SMALL = Style(9, ink=GREY)
# Scores take lining figures, since an old-style 0 reads as the letter o.
MECHANICS = SMALL._replace(lining=True)
SCORES = WRITING._replace(lining=True)
RUNNING_HEAD = Style(9, small_caps=True, ink=GREY)
ORNAMENT = Style(15, ink=RED)


def render(
    journal: Journal, options: Options, read: ReadPhoto, progress: Progress
) -> Iterator[bytes]:
    book = _Chapbook(typeset(journal, options.markdown), options, progress).set()
    if options.booklet:
        book.impose()
    return book.pieces(read)


def missing_letters(journal: Journal) -> str:
    """What to tell the player first, if the type has not got all that the journal needs."""
    if not (spelt := _lacking(journal)):
        return ""
    named = list(spelt)[:MOST_LETTERS_NAMED]
    more = [f"{len(spelt) - len(named):,} more"] if len(spelt) > len(named) else []
    return (
        f"The PDF’s type lacks {listed(named + more, 'and')}, so {named[0]} prints as "
        f"{spelt[named[0]]}. The e-book (EPUB) and the web page (HTML) keep every letter."
    )


def _lacking(journal: Journal) -> dict[str, str]:
    return lacking(msgspec.json.encode(replace(journal, state={}, damage="")).decode())


def _is_told(scene: Scene) -> bool:
    return bool(scene.prose or scene.introduces or scene.mechanics or scene.question)


def _kept_with_heading(page: Page) -> float:
    """How much of a scene must be on the page that has its heading."""
    if page.photos and not (_is_told(page.scene) or page.writing):
        return PHOTO_GAP + LEAST_SCALE * _depth_of(page.photos[0])
    return 3 * WRITING.leading


def _depth_of(photo: Photo) -> float:
    """At its largest."""
    scale = min(TEXT_WIDTH / photo.width, (BOTTOM - TOP) / photo.height, LARGEST_PIXEL)
    return scale * photo.height


class _Chapbook:
    def __init__(self, journal: Journal, options: Options, progress: Progress) -> None:
        self._journal = journal
        self._markdown = options.markdown
        self._progress = progress
        self._words = sum(
            len(f"{page.scene.prose} {page.writing}".split())
            for page in journal.pages + journal.set_aside
        )
        self._doc = Book(journal.title, HALF_SHEETS[options.paper] if options.booklet else A5)
        self._doc.pdf.set_lang(language(journal))
        if journal.author:
            self._doc.pdf.set_author(journal.author)
        self._running_head = ""
        """The open chapter's title. A page that opens one has no head."""
        self._sections: list[tuple[str, int]] = []
        """Each chapter's title and page."""
        self._flow = Flow(self._doc, self._pages())

    def set(self) -> Book:
        journal, flow = self._journal, self._flow
        all_chapters = chapters(journal)
        has_contents = len(all_chapters) + bool(journal.cast) + bool(journal.sheets) in CONTENTS
        self._title_page()
        flow.turn()
        if has_contents:
            flow.turn()
        for chapter in all_chapters:
            self._open_chapter(*chapter.heading, _kept_with_heading(chapter.pages[0]))
            flow.paragraph(chapter.note, SMALL, "centre")
            for page in chapter.pages:
                self._scene(page)
                if chapter.is_ruled(page):
                    self._lines_to_write_on(is_last=page is chapter.pages[-1])
        if journal.cast:
            self._open_chapter(said(journal, CAST_TITLE))
            for person in journal.cast:
                self._person(person)
        if journal.sheets:
            self._open_chapter(SHEETS_TITLE)
            for sheet in journal.sheets:
                self._sheet(sheet)
        self._colophon()
        if has_contents:
            self._contents()
        return self._doc

    def _pages(self) -> Iterator[Column]:
        doc = self._doc
        while True:
            doc.pdf.add_page()
            column = self._column()
            if self._running_head:
                head = self._running_head if doc.pdf.page % 2 else self._journal.title
                style = doc.fitted(head, TEXT_WIDTH, RUNNING_HEAD)
                doc.put(head, column.x + TEXT_WIDTH / 2, TOP - 11, style, "centre")
                self._page_number(column)
            yield column
            self._progress(
                min(LAYOUT_SHARE, LAYOUT_SHARE * self._flow.words_set // (self._words or 1))
            )

    def _column(self) -> Column:
        is_right_hand = self._doc.pdf.page % 2
        x = INNER_MARGIN if is_right_hand else self._doc.width - INNER_MARGIN - TEXT_WIDTH
        return Column(x, TOP, TEXT_WIDTH, BOTTOM)

    def _page_number(self, column: Column) -> None:
        number = str(self._doc.pdf.page)
        self._doc.put(number, column.x + TEXT_WIDTH / 2, BOTTOM + 6, SMALL, "centre")

    def _title_page(self) -> None:
        doc, journal = self._doc, self._journal
        middle = doc.width / 2
        for margin, ink in ((12, RED), (13.2, GREY)):
            doc.frame(margin, margin, doc.width - 2 * margin, doc.height - 2 * margin, ink)
        style = doc.boxed(journal.title, 100, 45, TITLE)
        y = doc.block(journal.title, middle - 50, 54, 100, style, "centre")
        doc.put(FLEURON, middle, y + 7, ORNAMENT._replace(size=22), "centre")
        y += 24
        if journal.author:
            style = doc.boxed(journal.author, 84, 14, AUTHOR)
            y = doc.block(journal.author, middle - 42, y, 84, style, "centre") + 5
        style = doc.boxed(journal.subtitle, 84, 166 - y, SUBTITLE)
        doc.block(journal.subtitle, middle - 42, y, 84, style, "centre")
        doc.rule(middle - 10, 172, 20, RED)
        doc.put(journal.game_title, middle, 175, HEADING, "centre")

    def _contents(self) -> None:
        doc, pdf = self._doc, self._doc.pdf
        pdf.page = 2
        left, width, y = self._column().x + 20, TEXT_WIDTH - 40, TOP + CHAPTER_DROP
        doc.put(said(self._journal, "Contents"), left + width / 2, y, CHAPTER, "centre")
        for row, (title, page) in enumerate(self._sections):
            top = y + 16 + 5.8 * row
            doc.put(title, left, top, doc.fitted(title, width - 8, HEADING))
            doc.put(str(page), left + width, top, WRITING, "right")
            pdf.link(left, top, width, HEADING.leading, pdf.add_link(page=page))

    def _open_chapter(self, title: str, day: str = "", follows: float = 0) -> None:
        flow, pdf = self._flow, self._doc.pdf
        self._end_chapter()
        flow.keep(CHAPTER_HEAD + follows)
        self._running_head = day or title
        if flow.y == TOP:
            self._page_number(flow.column)
        pdf.set_y(flow.y)
        pdf.start_section(title)
        self._sections.append((title, pdf.page))
        flow.y += CHAPTER_DROP
        flow.paragraph(title, CHAPTER, "centre")
        flow.paragraph(day, PROSE, "centre")
        self._doc.rule(flow.column.x + TEXT_WIDTH / 2 - 6, flow.y + 2, 12, RED)
        flow.skip(5)

    def _end_chapter(self) -> None:
        self._running_head = ""
        if self._flow.y > SPARSE:
            self._flow.turn()

    def _scene(self, page: Page) -> None:
        flow, scene = self._flow, page.scene
        self._heading(scene.title, scene.cards, _kept_with_heading(page))
        flow.passage(scene.prose.replace("\n\n", "\n"), PROSE)
        for person in scene.introduces:
            flow.skip(1)
            words = (Span(f"{person.name}. ", strong=True), Span(person.about))
            flow.paragraph(words, INTRODUCTION, inset=WRITING.leading)
        if scene.mechanics:
            flow.skip(1)
            flow.paragraph(" ".join(scene.mechanics), MECHANICS)
        if scene.question:
            flow.skip(1.5)
            flow.paragraph(scene.question, QUESTION)
        if page.writing:
            flow.skip(WRITING.leading / 2 if _is_told(scene) else 0)
            if self._markdown:
                from eerie_box.paper.formats.markup import read_markup

                self._marked_up(read_markup(page.writing))
            else:
                flow.passage(page.writing, WRITING)
        for photo in page.photos:
            self._photo(photo)

    def _photo(self, photo: Photo) -> None:
        flow, depth = self._flow, _depth_of(photo)
        flow.skip(PHOTO_GAP)
        flow.keep(LEAST_SCALE * depth)
        depth = min(depth, BOTTOM - flow.y)
        width = depth * photo.width / photo.height
        self._doc.photo(photo.file, flow.column.x + (TEXT_WIDTH - width) / 2, flow.y, width, depth)
        flow.y += depth

    def _lines_to_write_on(self, is_last: bool) -> None:
        """To the foot of the page, unless another scene can follow on it."""
        flow = self._flow
        flow.keep(FEWEST_LINES * LINE_PITCH)
        lines = int((BOTTOM - flow.y) // LINE_PITCH)
        if not is_last and (lines - FEWEST_LINES) * LINE_PITCH >= ROOM_FOR_A_SCENE:
            lines = FEWEST_LINES
        for _ in range(lines):
            flow.y += LINE_PITCH
            self._doc.rule(flow.column.x, flow.y, TEXT_WIDTH)

    def _marked_up(self, blocks: Sequence["Block"], inset: float = 0) -> None:
        from eerie_box.paper.formats.markup import as_lines

        flow = self._flow
        for number, block in enumerate(blocks):
            if number and block.kind != "item":
                flow.skip(WRITING.leading / 2)
            if block.kind != "text":
                flow.keep(3 * WRITING.leading)  # so that what follows starts on this page
            match block.kind:
                case "text":
                    flow.paragraphs(as_lines(block.words), WRITING, inset=inset)
                case "heading":
                    flow.paragraphs(as_lines(block.words), HEADING, "centre", inset)
                case "code":
                    lines = block.words[0].content.split("\n")
                    flow.paragraphs(lines, WRITING, inset=inset + INSET)
                case "break":
                    flow.paragraph(FLEURON, WRITING._replace(ink=RED), "centre")
                case "quotation" | "list":
                    self._marked_up(block.blocks, inset + INSET)
                case "item":
                    self._item(block, inset)

    def _item(self, item: "Block", inset: float) -> None:
        flow, marker = self._flow, item.marker if item.marker[0].isdigit() else "•"
        style = self._doc.fitted(marker, INSET, WRITING)
        self._doc.put(marker, flow.column.x + inset - 1.5, flow.y, style, "right")
        start = self._doc.pdf.page, flow.y
        self._marked_up(item.blocks, inset)
        if (self._doc.pdf.page, flow.y) == start:
            flow.y += WRITING.leading

    def _heading(self, title: str, cards: Sequence[str], follows: float) -> None:
        """It stays on one page with as much as `follows`."""
        flow = self._flow
        flow.skip(WRITING.leading * 1.2)
        flow.keep(CARD_HEIGHT + 2 + follows)
        if cards:
            pitch = min(CARD_PITCH, TEXT_WIDTH / 2 / len(cards))
            height = CARD_HEIGHT * pitch / CARD_PITCH
            for place, card in enumerate(cards):
                self._doc.card(face(card), flow.column.x + place * pitch, flow.y, height)
            below = flow.y + height + 2
            flow.y += max(0, (height - HEADING.leading) / 2)
            flow.paragraph(title, HEADING, inset=len(cards) * pitch + 1.5)
            flow.y = max(flow.y, below)
        elif title:
            flow.paragraph(title, HEADING)
            flow.skip(1)

    def _person(self, person: Person) -> None:
        flow, met = self._flow, person.met
        flow.skip(WRITING.leading * 0.7)
        flow.keep(3 * WRITING.leading)
        x, _, width, _ = flow.column
        self._doc.put(met, x + width, flow.y + 0.85, MECHANICS, "right")  # on the name's baseline
        room = width - self._doc.measure(met, MECHANICS) - 4
        flow.paragraph(person.name, self._doc.fitted(person.name, room, HEADING))
        flow.paragraph(person.about, PROSE)

    def _sheet(self, sheet: Sheet) -> None:
        self._heading(sheet.name, (), 3 * WRITING.leading)
        self._flow.passage(sheet.about, PROSE)
        for line in sheet_lines(sheet):
            self._flow.paragraph(line, SCORES, indent=-5, inset=5)

    def _colophon(self) -> None:
        flow = self._flow
        lines = [*colophon(self._journal), "Set in EB Garamond."]
        if _lacking(self._journal):
            lines.append(
                "Characters that this type lacks are named or numbered in square brackets. "
                "The EPUB, HTML and Markdown exports keep them as they were written."
            )
        self._end_chapter()
        flow.column = flow.column._replace(x=flow.column.x + 12, width=TEXT_WIDTH - 24)
        flow.y = 112
        flow.paragraph(FLEURON, ORNAMENT, "centre")
        for line in lines:
            flow.skip(2.5)
            flow.paragraph(line, SMALL._replace(size=9.5), "centre")
