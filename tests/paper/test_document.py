import pypdfium2
import pytest

from eerie_box.paper.typesetting.document import POINT, Document, Style
from eerie_box.paper.typesetting.letters import lacking
from tests.support.journals import pdf_pages

STYLE = Style(12)


@pytest.fixture
def doc():
    doc = Document("Proof", "a4")
    doc.pdf.add_page()
    return doc


def boxes(pdf):
    """The left, bottom, right and top of each letter, in points."""
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    letters = (n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip())
    return [text.get_charbox(n) for n in letters]


def test_letters_land_where_fpdfs_own_shaping_puts_them(doc):
    text = "“AVAST, Wolf,” office fjord 1907 Tiếng q̣̃"
    doc.put(text, 20, 20, STYLE)
    peer = Document("Proof", "a4").pdf
    peer.add_page()
    peer.set_font("garamond", "", STYLE.size)
    peer.set_text_shaping(features={"onum": True, "pnum": True})
    peer.set_xy(20, 20)
    peer.cell(w=1, h=STYLE.leading, text=text)
    for ours, theirs in zip(boxes(doc.finish()), boxes(bytes(peer.output())), strict=True):
        assert ours == pytest.approx(theirs, abs=0.05)


def test_a_loose_accent_sits_over_its_letter(doc):
    doc.put("x\N{COMBINING ACUTE ACCENT}", 20, 20, STYLE)
    letter, accent = boxes(doc.finish())
    assert letter[0] < accent[0] < accent[2] < letter[2]


def test_a_justified_line_fills_its_measure_and_copies_as_it_was_written(doc):
    text = " ".join(["The affluent officer waved AVAST to them"] * 6)
    first = doc.wrap(text, 100, STYLE)[0]
    doc.set_line(first, 20, 20, 100, STYLE, "justify")
    pdf = doc.finish()
    assert boxes(pdf)[-1][2] * POINT == pytest.approx(120, abs=0.2)
    assert pdf_pages(pdf) == [" ".join(first.words)]


@pytest.mark.parametrize("mark", "\ufffc\ufff9\u034f\u200b\u2060\u3164\ufe0f\ufeff\U000e0100")
def test_invisible_marks_print_nothing(doc, mark):
    assert doc.wrap(f"{mark} So{mark} cold", 100, STYLE)[0].words == ["So", "cold"]
    assert not lacking(mark)


def test_a_suit_is_drawn_and_copies_as_a_suit(doc):
    doc.block("5♠\ufe0f, then Q♥", 20, 20, 100, STYLE)
    pdf = doc.finish()
    assert pdf_pages(pdf) == ["5♠, then Q♥"]
    page = pypdfium2.PdfDocument(pdf)[0]
    spade, heart = (p.get_bounds() for p in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    letters = boxes(pdf)
    assert letters[0][2] < spade[0] < spade[2] < letters[2][0] < heart[0]
    assert not lacking("♠♥")
