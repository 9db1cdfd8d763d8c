import asyncio
import re
import subprocess
import sys
from unittest.mock import AsyncMock
from urllib.parse import unquote

import pytest

from eerie_box.paper.export import FORMATS
from eerie_box.web import downloads
from tests.support.evening import BEAST
from tests.support.stored_photos import add_photos

STALLS = "import sys; print('42%', file=sys.stderr, flush=True); import time; time.sleep(600)"


def test_a_download_takes_the_exports_options(box):
    box.play(BEAST, "write I *did* come.")
    text = box.get("/api/tales/1/journal.md?words-only&markdown").body.decode()
    assert "I *did* come." in text
    assert "Cunningham" not in text
    assert box.get("/api/tales/1/journal.pdf/progress").json == {"percent": None}


def exporting(tmp_path, monkeypatch, code, send):
    """An export by a program that runs `code`, to a phone that is sent its answer by `send`."""
    monkeypatch.setattr(downloads, "python_module", lambda _: [sys.executable, "-c", code])
    monkeypatch.setattr(downloads, "at_idle_priority", list)
    exports = downloads.Downloads(tmp_path)
    return exports, exports.export(3, "pdf", {})({"type": "http"}, asyncio.Event().wait, send)


def test_progress_is_known_while_an_export_runs_and_then_forgotten(tmp_path, monkeypatch):
    exports, answer = exporting(tmp_path, monkeypatch, STALLS, AsyncMock())

    async def watch():
        making = asyncio.create_task(answer)
        while not (exports.progress or making.done()):
            await asyncio.sleep(0.01)
        seen = dict(exports.progress)
        making.cancel()
        await asyncio.wait([making])
        return seen, exports.progress

    assert asyncio.run(watch()) == ({"tale-3.pdf": 42}, {})


@pytest.mark.parametrize("status", [0, 1])
def test_a_file_goes_in_chunks_and_is_finished_only_if_it_is_whole(tmp_path, monkeypatch, status):
    code, send = f"print('x' * 299_999); exit({status})", AsyncMock()
    asyncio.run(exporting(tmp_path, monkeypatch, code, send)[1])
    _, *chunks = (call.args[0] for call in send.call_args_list)
    sizes = [len(chunk.get("body", "")) for chunk in chunks]
    assert max(sizes) <= downloads.CHUNK < 300_000 <= sum(sizes)
    assert chunks[-1].get("more_body", False) == bool(status)


def test_a_phone_that_stops_reading_ends_its_export(tmp_path, monkeypatch):
    async def send(message):
        if "body" in message:
            await asyncio.Event().wait()

    monkeypatch.setattr(downloads, "LONGEST_PAUSE", 0.05)
    exports, answer = exporting(tmp_path, monkeypatch, "while True: print('x' * 9999)", send)
    asyncio.run(asyncio.wait_for(answer, 30))
    assert not exports._one_at_a_time.locked()


def test_the_page_hears_of_missing_letters_in_place_of_the_pdf(box):
    box.play(BEAST, "write Mr 李 came.")
    refused = box.get("/api/tales/1/journal.pdf?every-letter&booklet&paper=Letter")
    assert (refused.status, refused.error[:22]) == (409, "The PDF’s type lacks 李")
    assert "always a PDF" in box.get("/api/tales/1/journal.md?booklet").error
    assert "a4 or letter" in box.get("/api/tales/1/journal.pdf?booklet&paper=a3").error


def test_a_copy_that_lacks_a_photograph_comes_with_a_warning(box):
    box.play(BEAST)
    name = box.on_table(lambda: add_photos(box.service.table.shelf, 1, "prologue", b"JPEG"))
    (box.data / "photos" / name).unlink()
    copy = box.get("/api/tales/1/journal.md")
    assert copy.body.startswith(b"# The Beast")
    assert "photograph" in unquote(copy.headers["eerie-box-warning"])


def test_a_computer_that_can_make_no_pdf_says_so_on_the_page(box, monkeypatch):
    code = "import sys; sys.modules['uharfbuzz'] = None; import eerie_box.cli as c; c.main()"
    monkeypatch.setattr(downloads, "python_module", lambda _: [sys.executable, "-c", code])
    monkeypatch.setattr(downloads, "at_idle_priority", list)
    box.play(BEAST)
    assert b"none for Windows on ARM" in box.get("/api/tales/1/journal.pdf").body


def test_the_page_has_a_button_for_every_format(box):
    script = box.get("/static/downloads.js").body.decode()
    labels = re.search(r"(?s)const FORMATS = \{(.*?)\}", script)[1]
    assert set(re.findall(r'(\w+): "', labels)) == set(FORMATS)


def test_the_page_loads_no_renderer():
    script = "import sys, eerie_box.web.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "eerie_box.paper.export" in loaded
    assert not {"fpdf", "uharfbuzz", "fontTools", "jinja2", "markdown_it"} & set(loaded)
