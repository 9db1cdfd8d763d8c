import json
import re
import unicodedata
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from itertools import count

import msgspec
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from eerie_box.games.view import Scene, Sheet
from eerie_box.journal.model import Journal, Page
from eerie_box.paper.export import FORMATS
from eerie_box.paper.symbols import face
from tests.support.journals import (
    WRITING,
    exported,
    journal,
    journal_saying,
    pdf_pages,
    stray_ink,
    unzipped,
)

MARKUP = "<script>alert(1)</script> *a* [b](c) &amp; {{ 7*7 }} {nb} **d** ~e~ \\"
COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text, self._counts = [], "", []
        self.feed(re.sub("(?s)<style>.*</style>", "", source))

    def handle_starttag(self, tag, attrs):
        """An item of a numbered list gets the number that a browser would give it."""
        self.tags.append(tag)
        if tag in ("ol", "ul"):
            self._counts.append(count(int(dict(attrs).get("start", 1))) if tag == "ol" else None)
        elif tag == "li" and self._counts[-1]:
            self.text += f" {next(self._counts[-1])}. "

    def handle_endtag(self, tag):
        if tag in ("ol", "ul"):
            self._counts.pop()

    def handle_data(self, data):
        self.text += data


def as_read(told, file_format, **options):
    """What a reader of the export would see, with single spaces between the words."""
    document = exported(told, file_format, **options)
    match file_format:
        case "pdf":
            text = " ".join(pdf_pages(document))
        case "md":
            text = Parsed(COMMONMARK.render(document.decode())).text
        case "html":
            text = Parsed(document.decode()).text
        case "epub":
            parts = (text for name, text in unzipped(document).items() if name.startswith("part-"))
            text = " ".join(Parsed(part.decode()).text for part in parts)
        case "json":
            text = json.dumps(json.loads(document), ensure_ascii=False).replace("\\\\", "\\")
    return " ".join(text.split())


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_format_holds_the_whole_tale(file_format):
    text = as_read(journal(), file_format)
    for expected in (
        "The Beast on the Moor",
        "Day 2",
        "you understand that it has blinked",
        "Target 6",
        WRITING["5H"],
        WRITING["4C"],
        "Secret: she left the door unlocked.",
        "Scott Malthouse",
        "Powered by the Eerie Engine",
    ):
        assert expected in text


@pytest.mark.parametrize("file_format", FORMATS)
def test_without_mechanics_only_the_story_is_left(file_format):
    text = as_read(journal(), file_format, no_mechanics=True)
    assert not re.search("Target|Rolled|(?i:resolve)|Fight|Strain", text)
    assert WRITING["5H"] in text
    assert "A night porter." in text


@pytest.mark.parametrize("file_format", FORMATS)
def test_markup_stays_text_wherever_it_is_typed(file_format):
    page = Page(Scene("k", "Day 1", "A scene", MARKUP, mechanics=(MARKUP,)), MARKUP)
    sheet = Sheet("Ann", MARKUP, notes=(MARKUP,))
    told = journal(subtitle=MARKUP, credit=MARKUP, pages=(page,), sheets=(sheet,))
    assert as_read(told, file_format).count(MARKUP) == 7


def test_json_reads_back_as_the_same_journal():
    assert msgspec.json.decode(exported(journal(), "json"), type=Journal) == journal()


PIECES = [*"\\`*_[]()<>&#|~-+=:!.1a \t\n", "    ", "&lt;", "&#33;", "1. ", "---", "<b>", "```"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@example("a\n===\n\n    code\n1) b\n> c\n[d]: e")
def test_no_writing_becomes_markdown(text):
    source = exported(journal_saying(text), "md").decode()
    written = source.split("## Day 1\n")[1].rsplit("\n---\n", 1)[0]
    parsed = Parsed(COMMONMARK.render(written))
    assert set(parsed.tags) <= {"p", "br"}
    assert parsed.text.split() == text.split()


def test_markdown_keeps_line_breaks_and_paragraphs():
    source = exported(journal_saying("one\r\ntwo\n\nthree"), "md").decode()
    assert "<p>one<br />\ntwo</p>\n<p>three</p>" in COMMONMARK.render(source)


def test_html_is_one_file_that_keeps_any_character():
    text = "蝋燭 🕯️\n  <i>"
    source = exported(journal_saying(text), "html", real_type=True).decode()
    assert re.search(">蝋燭 🕯️</p>\\s*<p[^>]*>  &lt;i&gt;</p>", source)
    assert re.findall(r"url\((.{15})|(?:src|href)=", source) == ["data:font/woff;"] * 2
    woff = TTFont(BytesIO(b64decode(re.search("base64,([^)]+)", source)[1])))
    assert {*map(ord, "<i>Moor")} < set(woff.getBestCmap())


@pytest.mark.parametrize(
    ("card", "shown"), [("10H", "10♥"), ("QS", "Q♠"), ("CIRCLE-3", "○"), ("rune", "rune")]
)
def test_cards_of_any_game_have_a_face(card, shown):
    assert str(face(card)) == shown


def test_the_chapbook_is_a5_with_contents_that_are_right():
    document = exported(journal(), "pdf")
    pages = pdf_pages(document)
    assert pypdfium2.PdfDocument(document)[0].get_size() == pytest.approx((419.5, 595.3), abs=0.1)
    assert pages[1] == "Contents Prologue 3 Day 1 4 Day 2 5 Set aside 7 Characters 7"
    assert pages[4].startswith("5 Day 2")


def test_a_long_entry_runs_on_under_running_heads_and_loses_no_word():
    words = [f"w{number}" for number in range(1200)]
    pages = pdf_pages(exported(journal_saying(" ".join(words)), "pdf"))
    assert re.findall(r"\bw\d+", " ".join(pages)) == words
    assert pages[2].startswith("Day 1 3 ")
    assert pages[3].startswith("The Beast on the Moor 4 ")


def test_what_the_font_lacks_is_spelt_out_and_owned_up_to():
    text = as_read(journal_saying("A 🕯️ and 日.\tSo\N{SOFT HYPHEN}ft\x07"), "pdf")
    assert "A [candle] and [U+65E5]. Soft[U+0007]" in text
    assert "square brackets" in text
    assert "square brackets" not in as_read(journal(), "pdf")


def test_accents_typed_as_separate_marks_print_the_same():
    assert WRITING["5H"] in as_read(
        journal_saying(unicodedata.normalize("NFD", WRITING["5H"])), "pdf"
    )


def test_nothing_runs_off_the_page():
    cards = ("CIRCLE-1", "waves", "10H", "unheard-of") * 5
    pages = tuple(
        Page(Scene(str(n), f"Chapter {n}", "Long " * 40, cards=cards), "A" * 300) for n in range(24)
    )
    told = journal(title="蝋燭" * 40, subtitle="Name " * 60, pages=pages)
    assert stray_ink(exported(told, "pdf")) == []
