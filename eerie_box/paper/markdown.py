"""A journal as Markdown."""

import re
from collections.abc import Iterator

from eerie_box.games.view import Person, Scene
from eerie_box.journal import Journal
from eerie_box.paper.markup import as_markdown
from eerie_box.paper.outline import (
    CAST_TITLE,
    SHEETS_TITLE,
    chapters,
    colophon,
    sheet_lines,
)
from eerie_box.paper.symbols import face

_MARKUP = re.compile(r"[\\`*_\[\]#|~$]|^[-+=>]|^:(?=-)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def render(journal: Journal, markdown: bool = False) -> bytes:
    return ("\n\n".join(filter(None, _blocks(journal, markdown))) + "\n").encode()


def _blocks(journal: Journal, markdown: bool) -> Iterator[str]:
    yield f"# {_line(journal.title)}"
    yield _italic(journal.subtitle)
    for chapter in chapters(journal):
        yield f"## {_line(chapter.title)}"
        yield _italic(chapter.note)
        for page in chapter.pages:
            yield from _scene(page.scene)
            yield as_markdown(page.writing) if markdown else _passage(page.writing)
    if journal.cast:
        yield f"## {CAST_TITLE}"
        yield "\n".join(map(_person, journal.cast))
    if journal.sheets:
        yield f"## {SHEETS_TITLE}"
    for sheet in journal.sheets:
        yield f"### {_line(sheet.name)}"
        yield _passage(sheet.about)
        yield "\n".join(f"- {_line(line)}" for line in sheet_lines(sheet))
    yield "---"
    yield from map(_line, colophon(journal))


def _scene(scene: Scene) -> Iterator[str]:
    cards = " ".join(str(face(card)) for card in scene.cards)
    if heading := " · ".join(filter(None, (cards, scene.title))):
        yield f"### {_line(heading)}"
    introductions = (_line(person.introduction) for person in scene.introduces)
    told = "\n\n".join(filter(None, (_passage(scene.prose), *introductions)))
    yield "\n".join(f"> {line}" if line else ">" for line in told.splitlines())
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


def _escape(line: str) -> str:
    line = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    # Entities, because not every dialect lets a backslash disarm HTML.
    line = re.sub(r"&(?=\w+;)", "&amp;", line).replace("<", "&lt;")
    return re.sub(r"^\s+", lambda indent: "&nbsp;" * len(indent[0].expandtabs(4)), line)
