"""A journal as one HTML file, which carries its own type and photographs, and fetches nothing."""

import re
from base64 import b64encode
from collections.abc import Iterator

from eerie_box.journal.model import Journal
from eerie_box.paper.export import Options, Progress, ReadPhoto
from eerie_box.paper.formats.templated import Templates
from eerie_box.store.photos import FOLDER

_PHOTO = re.compile(f'(?<=<img src="){FOLDER}/([^"]+)')


def render(
    journal: Journal, options: Options, read: ReadPhoto, progress: Progress
) -> Iterator[bytes]:
    templates = Templates(journal, options.markdown)
    faces = {style: _inline("font/woff", woff) for style, woff in templates.faces().items()}
    first, *rest = _PHOTO.split(templates.fill("page.html", faces=faces))
    yield first.encode()
    for file, text in zip(rest[::2], rest[1::2], strict=True):
        yield (_inline("image/jpeg", read(file)) + text).encode()


def _inline(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
