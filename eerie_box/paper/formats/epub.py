"""A journal as an e-book, in EPUB 3."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from html import unescape
from io import BytesIO
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from markupsafe import escape

from eerie_box.journal.model import Journal
from eerie_box.paper.export import FORMATS, Options, Progress, ReadPhoto
from eerie_box.paper.formats.outline import photo_files
from eerie_box.paper.formats.templated import Templates
from eerie_box.store.photos import FOLDER

CONTAINER = """<?xml version="1.0"?>
<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles>
<rootfile full-path="package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>
"""
_LINK = re.compile(r'(?s)<a href="([^"]*)">(.*?)</a>')
_HOST = r"(?:[a-z\d]+(?:-+[a-z\d]+)*\.)+[a-z]+"
_SOUND_ADDRESS = re.compile(
    rf"(?ai)https?://{_HOST}(?::\d{{1,4}})?(?:[/?][^#]*)?(?:#[^#]*)?|mailto:[\w.+-]+@{_HOST}"
)


def render(
    journal: Journal, options: Options, read: ReadPhoto, progress: Progress
) -> Iterator[bytes]:
    spool = _Spool()
    with ZipFile(spool, "w") as book:
        for name, content in _members(journal, options, read):
            book.writestr(
                ZipInfo(name), content, ZIP_DEFLATED if isinstance(content, str) else ZIP_STORED
            )
            yield spool.take()
    yield spool.take()


def _members(
    journal: Journal, options: Options, read: ReadPhoto
) -> Iterator[tuple[str, str | bytes]]:
    templates = Templates(journal, options.markdown)
    files = {f"part-{number}.xhtml": section for number, section in enumerate(templates.sections)}
    woffs = templates.faces()
    faces = {style: f"{style}.woff" for style in woffs}
    # The same in every copy of a tale, so that a reader takes a later one for a new edition.
    identifier = uuid5(NAMESPACE_URL, f"eerie-box:{journal.game}/{journal.tale}/{journal.begun}")
    package = {"files": files, "faces": faces, "identifier": identifier, "now": datetime.now(UTC)}
    yield "mimetype", FORMATS["epub"].media_type.encode()
    yield "META-INF/container.xml", CONTAINER
    yield "package.opf", templates.fill("package.opf", **package)
    yield (
        "contents.xhtml",
        templates.fill("contents.xhtml", files=files, section=files["part-0.xhtml"]),
    )
    yield "style.css", templates.fill("book.css.jinja", faces=faces)
    for style, file in faces.items():
        yield file, woffs[style]
    for file, section in files.items():
        yield file, _LINK.sub(_sound_link, templates.fill("section.xhtml", section=section))
    for file in photo_files(journal):
        yield f"{FOLDER}/{file}", read(file)


def _sound_link(link: re.Match[str]) -> str:
    """A browser makes what it can of a mistyped address, but here one would spoil the book."""
    address = quote(unescape(link[1]), safe="%/:?#@!$&'()*+,;=")
    if _SOUND_ADDRESS.fullmatch(address) and not re.search("%(?![0-9A-Fa-f]{2})", address):
        return f'<a href="{escape(address)}">{link[2]}</a>'
    return link[2] if link[1] == link[2] else f"{link[2]} ({link[1]})"


class _Spool(BytesIO):
    """A file of which only the end is held. `ZipFile` goes back no further than its last member.

    Given a pipe, it would put each size after its member, which an EPUB's first may not have.
    """

    _taken = 0

    def tell(self) -> int:
        return self._taken + super().tell()

    def seek(self, place: int, whence: int = 0, /) -> int:
        return self._taken + super().seek(place - self._taken)

    def take(self) -> bytes:
        piece = self.getvalue()
        self._taken += len(piece)
        self.truncate(super().seek(0))
        return piece
