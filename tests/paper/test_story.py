"""What the exports make of a tale's cast, dates and questions, and of the player's Markdown."""

import json
import re

import pypdfium2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from eerie_box.games.view import Person, Scene
from eerie_box.journal import Page
from eerie_box.paper import markup
from eerie_box.paper.export import FORMATS, export
from eerie_box.paper.spans import Span, plain
from tests.paper.samples import journal, journal_saying, pdf_pages, stray_ink
from tests.paper.test_export import COMMONMARK, MARKUP, PIECES, Parsed, as_read

to_read = pytest.mark.parametrize("file_format", ["md", "html", "pdf"])
BUTLER = Person("Mr Douglas", "The butler.", "Day 1")
SCENE = Scene(
    "5H",
    "Day 1, Thursday 4 April 1907",
    "A clue",
    "The well is dry.",
    mechanics=("Rolled 5.",),
    question="Who drank it?",
    introduces=(BUTLER,),
    date="1907-04-04",
)


def dated(**changes):
    cast = (BUTLER, Person("Ms Enfield", "The maid."))
    return journal(pages=(Page(SCENE, "I did."),), cast=cast, **changes)


@to_read
def test_a_scene_has_its_date_its_newcomers_and_its_question(file_format):
    assert re.search(
        r"Day 1,? Thursday 4 April 1907 A clue The well is dry\. Mr Douglas\. The butler\. "
        r"Rolled 5\. Who drank it\? I did\. .*Cast Mr Douglas.*Day 1.* Ms Enfield\.? The maid\.",
        as_read(dated(), file_format),
    )


@pytest.mark.parametrize("file_format", FORMATS)
def test_words_only_keeps_headings_and_writing(file_format):
    text = as_read(dated(), file_format, words_only=True)
    assert not re.search("well is dry|Douglas|Rolled|drank|porter", text)
    for kept in ("4 April 1907", "A clue", "I did.", "opened the gate"):
        assert kept in text


def test_json_keeps_the_question_apart_from_the_prompt():
    scene = json.loads(export(dated(), "json"))["pages"][0]["scene"]
    assert (scene["prose"], scene["question"]) == ("The well is dry.", "Who drank it?")


def test_a_tale_is_marked_with_its_language():
    assert b'<html lang="es">' in export(dated(language="es"), "html")
    assert b"/Lang (es)" in export(dated(language="es"), "pdf")


@to_read
def test_nothing_but_the_writing_is_ever_markdown(file_format):
    who = Person("Ann", MARKUP)
    page = Page(Scene("k", "Day 1", "", MARKUP, question=MARKUP, introduces=(who,)))
    text = as_read(journal(pages=(page,), cast=(who,)), file_format, markdown=True)
    assert text.count(MARKUP) == 4


def test_emphasis_is_italic_in_each_format():
    told = journal_saying("It was un*believ*able,\nand *so* cold.")
    assert b"It was un*believ*able,  \nand *so* cold." in export(told, "md", markdown=True)
    assert b"un<em>believ</em>able,<br />" in export(told, "html", markdown=True)
    document = pypdfium2.PdfDocument(export(told, "pdf", markdown=True))
    page = document[2].get_textpage()
    assert "It was unbelievable, and so cold." in " ".join(page.get_text_range().split())
    italic = (
        page.get_text_range(n, 1)
        for n in range(page.count_chars())
        if (run := page.get_textobj(n)) and "Italic" in run.get_font().get_base_name()
    )
    assert "".join(italic).replace(" ", "") == "believso"


def test_lists_and_quotations_become_blocks():
    assert markup.as_blocks("a\n\n**b**\n\n> c\n\n3. d\n\n---")[1:] == [
        markup.Block("text", [(Span("c"),)], 1),
        markup.Block("text", [(Span("d"),)], 1, "3."),
        markup.Block("break", []),
    ]


@to_read
def test_markdown_hides_nothing_that_looks_like_prose(file_format):
    writing = "[Later]: nothing\n\n<!-- aside\n\n```\nleft open"
    text = as_read(journal_saying(writing), file_format, markdown=True)
    for words in ("[Later]: nothing", "<!-- aside", "left open", "game."):
        assert words in text
    assert "---" not in text


ACTIVE = ["<script>", "<img src=x>", "![a](https://a.example/b)", "[a](javascript:b)", "<a:b>"]


@given(st.lists(st.sampled_from(PIECES + ACTIVE), max_size=25).map("".join))
@example("[a](data:image/png;base64,AA) [b](//a.example) [c](JAVASCRIPT:d)")
def test_markdown_runs_nothing_and_fetches_nothing(writing):
    source = markup.as_html(writing)
    harmless = "p br em strong a code pre ul ol li blockquote hr h4 h5 h6"
    assert set(Parsed(source).tags) <= set(harmless.split())
    assert set(re.findall('<a href="([^:"]*)', source)) <= {"https"}
    set_out = (plain(line) for block in markup.as_blocks(writing) for line in block.lines)
    assert "".join(set_out).count("<script>") == Parsed(source).text.count("<script>")


def test_html_in_markdown_stays_text_but_for_code_and_addresses():
    source = markup.as_markdown("<b>a</b> `<i>` <https://a.example>")
    assert Parsed(COMMONMARK.render(source)).tags == ["p", "code", "a"]


def test_no_markdown_runs_off_the_page():
    writing = f"{'> ' * 40}deep\n\n{'- ' * 30}x\n\n999999999. *{'W' * 200}*{'W' * 90}\n\n-\n\n#"
    document = export(journal_saying(writing), "pdf", markdown=True)
    assert stray_ink(document) == []
    assert "".join(pdf_pages(document)).count("W") == 290
