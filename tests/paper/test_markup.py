"""A player's writing keeps every word and number in every format, read as Markdown or not."""

import re
from itertools import count
from random import Random

import pypdfium2
import pytest

from eerie_box.games.view import Scene
from eerie_box.journal.model import Page
from tests.paper.test_export import COMMONMARK, Parsed, as_read
from tests.support.journals import exported, journal, journal_saying, pdf_pages, stray_ink

to_read = pytest.mark.parametrize("file_format", ["md", "html", "epub", "pdf"])
on_screen = pytest.mark.parametrize("file_format", ["md", "html"])

# Each W becomes a word of its own, and each N a number.
OPENINGS = [
    *(
        "",
        "",
        "",
        "\n",
        "  ",
        "   ",
        "    ",
        "\t",
        "\N{NO-BREAK SPACE}",
        "> ",
        ">",
        "- ",
        "* ",
        "+ ",
    ),
    *("1. ", "1. ", "2. ", "2) ", "007. ", "0. ", "N. ", "N) ", "# ", "###### "),
    *("> " * 60, "- " * 60, "1. " * 12),
]
PIECES = [
    *("W", "W", "W ", " ", "N", "*", "**", "_", "`", "``", "\\", "[", "]", "(", ")", "<", ">", "!"),
    *("```", "~~~", "```W", "~~~ W W ~~~", "---", "===", "***", "| W | W |", "|-|", "$$", "N*N*N"),
    *("<!-- W", "-->", "<script>", "<W W='W'>", "<pre>", "<?W", "<![CDATA[W", "<img src=W>"),
    *("[W]: W", "[W]: https://a.example 'W'", "[^W]: W", "[W][W]", "[W]", "[](https://W.example)"),
    *("[W](https://a.example)", '[W](https://a.example "W")', "[W](javascript:W)", "[W]()"),
    *("[W`]: W`](https://a.example)", "![W](https://W.example/W)", "<https://W.example>", "<W:W>"),
    *("&W;", "&#N;", "&copy;", "\r", "\x85", "\x1c", "\N{LINE SEPARATOR}"),
]
TYPED = r"qz[a-j]{4}|copy|\d"
HARMLESS = {"p", "br", "em", "strong", "a", "code", "pre", "ul", "ol", "li", "blockquote", "hr"}


def hostile_entries(seed, entries):
    dice, words = Random(seed), (f"qz{n:04}" for n in count())
    letters = str.maketrans("0123456789", "abcdefghij")

    def filled(blank):
        return next(words).translate(letters) if blank[0] == "W" else str(dice.randint(3, 2000))

    def line():
        parts = dice.choices(OPENINGS, k=dice.randint(0, 2))
        return "".join(parts + dice.choices(PIECES, k=dice.randint(0, 3)))

    texts = ("\n".join(line() for _ in range(dice.randint(1, 7))) for _ in range(entries))
    return [re.sub("[WN]", filled, text) for text in texts]


def journal_with(entries):
    pages = (Page(Scene(str(n), "Night", "Scene"), text) for n, text in enumerate([*entries, ""]))
    return journal(title="Tale", pages=tuple(pages), set_aside=(), sheets=())


def shown(told, file_format, markdown=True):
    """The HTML that a reader is shown for each entry."""
    source = exported(told, file_format, markdown=markdown).decode()
    source = COMMONMARK.render(source) if file_format == "md" else source
    return re.split(r"<h3>\s*(?:<span[^>]*>)?Scene(?:</span>)?\s*</h3>", source)[1:-1]


def printed(told, markdown):
    """The words of each entry, without the pages' heads and numbers."""
    pages = pdf_pages(exported(told, "pdf", markdown=markdown))[1:]
    text = " ".join(re.sub(r"^(Tale |Night )?\d+", "", page) for page in pages)
    return text.split("Scene")[1:-1]


@pytest.mark.parametrize("markdown", [True, False])
@on_screen
def test_no_entry_loses_a_word_changes_a_number_or_reaches_another(file_format, markdown):
    entries = hostile_entries(seed=1, entries=300)
    sources = shown(journal_with(entries), file_format, markdown)
    for typed, source in zip(entries, sources, strict=True):
        read = Parsed(source)
        assert re.findall(TYPED, read.text) == re.findall(TYPED, typed), typed
        assert set(read.tags) <= HARMLESS | {"h4", "h5", "h6", "div"}, typed
        assert set(re.findall('<a href="([^:"]*)', source)) <= {"https"}, typed


@pytest.mark.parametrize("markdown", [True, False])
def test_nor_does_any_in_print(markdown):
    entries = hostile_entries(seed=2, entries=150)
    for typed, text in zip(entries, printed(journal_with(entries), markdown), strict=True):
        uncut = text.replace(" ", "")  # a word that is longer than its line is cut
        assert re.findall(TYPED, uncut) == re.findall(TYPED, typed), typed


@to_read
def test_what_only_looks_like_markdown_stays_as_it_was_typed(file_format):
    writing = (
        "Dusk.\n~~~ Towards midnight ~~~\nDark.\n~~~\n```\nleft open\n\n"
        "1843. Born.\n1851. Wed.\n1866. Drowned.\n\nAnd:\n\n1. One.\n1. One again.\n007. 2*3*4\n\n"
        '[Later]: nothing <!-- &copy; ![a](https://a.example) [b](https://b.example "c")'
    )
    text = as_read(journal_saying(writing), file_format, markdown=True)
    assert " ".join(writing.split()) in re.sub("[“”]", '"', text)


@on_screen
def test_all_that_the_manual_promises_is_read(file_format):
    writing = (
        "# Late\n\n*a* **b** `<i>` [c](https://c.example/(d)) <https://e.example>\nf\n\n"
        "> g\n\n3. h\n4. i\n   - j\n\n---\n\n```\n*k*\n```"
    )
    (source,) = shown(journal_with([writing]), file_format)
    tags = [tag for tag in Parsed(source).tags if tag not in ("p", "div")]
    assert " ".join(tags) == "h4 em strong code a a br blockquote ol li li ul li hr pre code"
    assert (
        " ".join(Parsed(source).text.split())
        == "Late a b <i> c https://e.example f g 3. h 4. i j *k*"
    )
    assert 'href="https://c.example/(d)"' in source


def test_emphasis_may_nest_to_any_depth():
    assert "deep" in as_read(journal_saying(f"{'*' * 3000}deep{'*' * 3000}"), "md", markdown=True)


def test_each_line_of_the_html_takes_its_own_direction():
    source = exported(journal_saying("שלום עולם!\nGood night."), "html").decode()
    assert re.search(r"\bp, .*\{ unicode-bidi: plaintext; \}", source)


def test_print_gives_a_list_its_numbers_and_a_link_its_address():
    writing = "3. [Moscow](https://a.example/Москва)\n4. ---\n5.\n6. - end"
    (text,) = printed(journal_with([writing]), markdown=True)
    assert text.strip() == "3. Moscow (https://a.example/Москва) 4. ❦ 5. 6. • end"


def test_emphasis_is_italic_in_each_format():
    told = journal_saying("It was un*believ*able,\nand *so* cold.")
    assert b"It was un*believ*able,  \nand *so* cold." in exported(told, "md", markdown=True)
    assert b"un<em>believ</em>able,<br />" in exported(told, "html", markdown=True)
    document = pypdfium2.PdfDocument(exported(told, "pdf", markdown=True))
    page = document[1].get_textpage()
    assert "It was unbelievable, and so cold." in " ".join(page.get_text_range().split())
    italic = (
        page.get_text_range(n, 1)
        for n in range(page.count_chars())
        if (run := page.get_textobj(n)) and "Italic" in run.get_font().get_base_name()
    )
    assert "".join(italic).replace(" ", "") == "believso"


def test_no_markdown_runs_off_the_page():
    writing = f"{'> ' * 40}deep\n\n{'- ' * 30}x\n\n999999999. *{'W' * 200}*{'W' * 90}\n\n-\n\n#"
    document = exported(journal_saying(writing), "pdf", markdown=True)
    assert stray_ink(document) == []
    assert "".join(pdf_pages(document)).count("W") == 290
