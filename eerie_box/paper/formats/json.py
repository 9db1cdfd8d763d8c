"""A journal as JSON, for programs."""

from collections.abc import Iterator

import msgspec

from eerie_box.journal.model import Journal
from eerie_box.paper.export import Options, Progress, ReadPhoto
from eerie_box.system.text import terminal_safe_json


def render(
    journal: Journal, options: Options, read: ReadPhoto, progress: Progress
) -> Iterator[bytes]:
    yield terminal_safe_json(msgspec.json.format(msgspec.json.encode(journal))) + b"\n"
