"""A journal as Markdown."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from eerie_box.games.view import Person, Scene
from eerie_box.journal.model import Journal
from eerie_box.paper.export import Options, Progress, ReadPhoto
from eerie_box.paper.formats.markup import Block, read_markup
from eerie_box.paper.formats.outline import (
    CAST_TITLE,
    SHEETS_TITLE,
    chapters,
    colophon,
    photo_files,
    said,
    sheet_lines,
)
from eerie_box.paper.symbols import face
from eerie_box.store.photos import FOLDER
from eerie_box.system.text import terminal_safe

WHERE_PHOTOS_ARE = (
    f"The photographs are in the folder “{FOLDER}”, which is in the box’s data folder, "
    "and in this tale’s EPUB if you open that as a zip file."
)
_MARKUP = re.compile(r"[\\`*_\[\]#|~$]")
_OPENING_MARKUP = re.compile(r"^[-+=>]|^:(?=-)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def render(
    journal: Journal, options: Options, read: ReadPhoto, progress: Progress
) -> Iterator[bytes]:
    blocks = filter(None, _blocks(journal, options.markdown))
    yield terminal_safe("\n\n".join(blocks) + "\n").encode()


def _blocks(journal: Journal, markdown: bool) -> Iterator[str]:
    yield f"# {_line(journal.title)}"
    yield journal.author and _line(said(journal, "by {}").format(journal.author))
    yield _italic(journal.subtitle)
    for chapter in chapters(journal):
        yield f"## {_line(chapter.title)}"
        yield _italic(chapter.note)
        for page in chapter.pages:
            yield from _scene(page.scene)
            yield _marked_up(read_markup(page.writing)) if markdown else _passage(page.writing)
            yield from (f"![Photograph {p.file}]({FOLDER}/{p.file})" for p in page.photos)
    if journal.cast:
        yield f"## {said(journal, CAST_TITLE)}"
        yield "\n".join(map(_person, journal.cast))
    if journal.sheets:
        yield f"## {SHEETS_TITLE}"
    for sheet in journal.sheets:
        yield f"### {_line(sheet.name)}"
        yield _passage(sheet.about)
        yield "\n".join(f"- {_line(line)}" for line in sheet_lines(sheet))
    yield "---"
    yield from map(_line, colophon(journal))
    if photo_files(journal):
        yield WHERE_PHOTOS_ARE


def _scene(scene: Scene) -> Iterator[str]:
    cards = " ".join(str(face(card)) for card in scene.cards)
    if heading := " · ".join(filter(None, (cards, scene.title))):
        yield f"### {_line(heading)}"
    introductions = (_line(person.introduction) for person in scene.introduces)
    prose = "\n\n".join(filter(None, (_passage(scene.prose), *introductions)))
    yield prose and _quoted(prose)
    yield _italic(" ".join(scene.mechanics))
    yield scene.question and f"> {_italic(scene.question)}"


def _person(person: Person) -> str:
    return f"- {_line(person.introduction)} {_italic(person.met and f'({person.met})')}".rstrip()


def _italic(text: str) -> str:
    return f"*{_line(text)}*" if text.strip() else ""


def _line(text: str) -> str:
    return _escape(" ".join(text.split()))


def _passage(text: str) -> str:
    """Text with its paragraphs, line breaks and indents kept."""
    lines = "\n".join(_escape(line.rstrip()) for line in text.splitlines())
    return "\n\n".join(p.replace("\n", "  \n") for p in re.split("\n{2,}", lines.strip("\n")))


def _quoted(source: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in source.split("\n"))


def _marked_up(blocks: Sequence[Block]) -> str:
    """Written afresh, for a reader would find more Markdown in what was typed than we do."""
    return "\n\n".join(map(_marked_block, blocks))


def _marked_block(block: Block) -> str:
    match block.kind:
        case "text":
            return "  \n".join(map(_escape_opening, _marked_lines(block.words)))
        case "heading":
            return " ".join([block.marker, *_marked_lines(block.words)])
        case "code":
            code = block.words[0].content
            fence = max(["``", *re.findall("`+", code)], key=len) + "`"
            return f"{fence}\n{code}\n{fence}"
        case "break":
            return "___"  # since - and * are also bullets
        case "quotation":
            return _quoted(_marked_up(block.blocks))
        case "list":
            return "\n".join(map(_marked_block, block.blocks))
        case "item":
            indent = " " * (len(block.marker) + 1)
            inside = re.sub("\n(?!\n)", f"\n{indent}", _marked_up(block.blocks))
            return f"{block.marker} {inside}".rstrip()


def _marked_lines(words: Sequence[Token]) -> list[str]:
    source, address, is_bare = "", "", False
    for token in words:
        match token.type:
            case "softbreak" | "hardbreak":
                source += "\n"
            case "code_inline":
                pad = " " * ("`" in token.content)
                source += f"{token.markup}{pad}{token.content}{pad}{token.markup}"
            case "link_open":
                address, is_bare = str(token.attrs["href"]), token.info == "auto"
                source += "<" if is_bare else "["
            case "link_close":
                source += ">" if is_bare else f"]({address})"
                is_bare = False
            case "text":
                source += token.content if is_bare else _escape_marks(token.content)
            case _:
                source += token.markup
    return [line for line in source.split("\n") if line.strip()]


def _escape(line: str) -> str:
    return _escape_opening(_escape_marks(line))


def _escape_marks(text: str) -> str:
    # Entities, because not every dialect lets a backslash disarm HTML.
    return re.sub(r"&(?=\w+;)", "&amp;", _MARKUP.sub(r"\\\g<0>", text)).replace("<", "&lt;")


def _escape_opening(line: str) -> str:
    line = _LIST_NUMBER.sub(r"\1\\\2", _OPENING_MARKUP.sub(r"\\\g<0>", line))
    return re.sub(r"^\s+", lambda indent: "&nbsp;" * len(indent[0].expandtabs(4)), line)
