"""A journal in each format that it can leave the box in."""

from importlib import import_module

import msgspec

from eerie_box.journal import Journal
from eerie_box.paper.outline import without_mechanics
from eerie_box.terminal_text import harmless, harmless_json

# Imported when wanted, because a Pi Zero takes seconds to load the PDF library.
_RENDERERS = {"md": "markdown", "html": "html", "pdf": "chapbook"}
FORMATS = (*_RENDERERS, "json")


def export(journal: Journal, file_format: str, mechanics: bool = True) -> bytes:
    if not mechanics:
        journal = without_mechanics(journal)
    if file_format == "json":
        return harmless_json(msgspec.json.format(msgspec.json.encode(journal))) + b"\n"
    document: bytes = import_module(f"{__package__}.{_RENDERERS[file_format]}").render(journal)
    return document if file_format == "pdf" else harmless(document.decode()).encode()
