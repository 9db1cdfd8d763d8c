"""Photographs, a tale's own title, days with nothing written, the booklet and the e-book."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH

from eerie_box.games.view import Scene
from eerie_box.journal.model import Page
from eerie_box.paper.export import export
from tests.paper.test_export import as_read
from tests.support.journals import JPEGS, exported, journal, pdf_pages, photo, stray_ink, unzipped

PHOTOS = photo("red"), photo("blue", (800, 600)), photo(90, (20, 900), "L"), photo("green")
SHOWN = [*PHOTOS[:3], PHOTOS[0], PHOTOS[3]]


def day(number, writing="", photos=(), **scene):
    return Page(Scene(str(number), f"Day {number}", f"Scene {number}", **scene), writing, photos)


def tale(*pages, **changes):
    return journal(**{"pages": pages, "set_aside": (), "sheets": (), **changes})


def illustrated(**changes):
    pages = day(1, "Words.", PHOTOS[:3], cards=("5H",)), day(2), day(3, photos=PHOTOS[:1])
    return tale(*pages, set_aside=(day(4, photos=PHOTOS[3:]),), **changes)


def drawn(document, kind):
    pages = pypdfium2.PdfDocument(document)
    return [list(page.get_objects([kind])) for page in pages]


def test_the_pdf_has_every_photograph_as_it_is_stored_and_in_its_own_shape():
    document = exported(illustrated(), "pdf", words_only=True)
    images = [image for page in drawn(document, FPDF_PAGEOBJ_IMAGE) for image in page]
    for image, shown in zip(images, SHOWN, strict=True):
        left, bottom, right, top = image.get_bounds()
        assert bytes(image.get_data()) == JPEGS[shown.file]
        assert (right - left) / (top - bottom) == pytest.approx(shown.width / shown.height, 0.01)
    assert images[2].get_bitmap().to_pil().convert("L").getpixel((5, 5)) == 90
    assert stray_ink(document) == []


def test_the_other_formats_hold_or_name_every_photograph():
    told, files = illustrated(), [each.file for each in SHOWN]
    inlined = re.findall(rb'src="data:image/jpeg;base64,([^"]+)', exported(told, "html"))
    assert list(map(b64decode, inlined)) == [JPEGS[file] for file in files]
    book = unzipped(exported(told, "epub"))
    assert all(book[f"photos/{file}"] == JPEGS[file] for file in files)
    assert re.findall(r"!\[.+\]\(photos/(.+)\)", exported(told, "md").decode()) == files
    assert re.findall('"file": "(.+)"', exported(told, "json").decode()) == files


@pytest.mark.parametrize("file_format", ["pdf", "html", "epub"])
def test_each_photograph_has_gone_out_before_the_next_is_read(file_format):
    written = bytearray()
    sizes = []

    def read(file):
        sizes.append(len(written))
        return JPEGS[file]

    for piece in export(illustrated(), file_format, read):
        written += piece
    assert len(set(sizes)) == len(sizes) >= len(PHOTOS)


def test_the_title_and_author_are_on_the_title_page_and_in_the_metadata():
    told = illustrated(title="Salt & Ash", author="Zoë <Marsh>", original_title="Detox")
    pdf = exported(told, "pdf")
    assert pdf_pages(pdf)[0].startswith("Salt & Ash ❦ Zoë <Marsh>")
    assert "English Eerie (Detox)" in pdf_pages(pdf)[-1]
    metadata = pypdfium2.PdfDocument(pdf).get_metadata_dict()
    assert (metadata["Title"], metadata["Author"]) == ("Salt & Ash", "Zoë <Marsh>")
    page = exported(told, "html").decode()
    assert '<title>Salt &amp; Ash</title>\n<meta name="author" content="Zoë &lt;Marsh&gt;">' in page
    package = ElementTree.fromstring(unzipped(exported(told, "epub"))["package.opf"])
    assert package.findtext(".//{*}title") == "Salt & Ash"
    assert package.findtext(".//{*}creator") == "Zoë <Marsh>"
    assert as_read(told, "md").startswith("Salt & Ash by Zoë <Marsh>")


def test_an_epub_is_well_formed_and_lists_all_that_it_holds():
    awkward = day(5, "\x07\uffff <b> שלום 🕯️\n[a](http://|) [b](https://b.example/é)")
    epub = exported(tale(*illustrated().pages, awkward), "epub", markdown=True)
    assert epub[6:10] + epub[30:58] == b"\0\0\0\0mimetypeapplication/epub+zip"  # plain and stored
    book = unzipped(epub)
    trees = {name: ElementTree.fromstring(book[name]) for name in book if name.endswith("ml")}
    package = ElementTree.fromstring(book["package.opf"])
    listed = {item.get("href") for item in package.iterfind(".//{*}item")}
    assert set(book) - listed == {"mimetype", "META-INF/container.xml", "package.opf"}
    addresses = {e.get("href") or e.get("src") for tree in trees.values() for e in tree.iter()}
    assert addresses - listed == {None, "https://b.example/%C3%A9"}
    assert b"a (http://|)" in book["part-4.xhtml"]


def test_only_a_day_with_nothing_written_is_ruled():
    told = tale(day(1, "Words. " * 200), day(2, " \n", question="Who?"), day(3, photos=PHOTOS[:1]))
    lines = [len(page) for page in drawn(exported(told, "pdf"), FPDF_PAGEOBJ_PATH)]
    assert [count > 10 for count in lines[2:5]] == [False, True, False]
    assert exported(told, "html").count(b'class="ruled"') == 1


@pytest.mark.parametrize("file_format", ["md", "html", "epub", "pdf"])
def test_words_only_has_no_bare_heading(file_format):
    text = as_read(illustrated(), file_format, words_only=True)
    assert set(re.findall(r"(?:Day|Scene) (\d)", text)) == {"1", "3", "4"}


def test_no_page_is_left_with_a_few_lines_on_it():
    told = tale(*(day(n, "\n".join(["A line."] * n)) for n in (1, 2, *range(22, 32), 56, 57)))
    for page in list(pypdfium2.PdfDocument(exported(told, "pdf")))[2:]:
        assert len(page.get_textpage().get_text_range().splitlines()) >= 5


def test_no_heading_is_parted_from_its_photograph():
    document = exported(tale(day(1, "A line."), day(2, photos=PHOTOS[:1])), "pdf")
    pages = zip(pdf_pages(document), drawn(document, FPDF_PAGEOBJ_IMAGE), strict=True)
    assert [text for text, images in pages if images] == ["3 Day 2 Scene 2"]


@pytest.mark.parametrize(
    ("paper", "size", "days"),
    [("a4", (842, 595), 5), ("letter", (792, 612), 6), ("a4", (842, 595), 0)],
)
def test_a_booklet_reads_in_order_once_it_is_folded(paper, size, days):
    told = tale(*(day(n, f"w{n} " * 200, PHOTOS[1:2] * (n == 2)) for n in range(days)))
    document = exported(told, "pdf", booklet=True, paper=paper)
    sides = pypdfium2.PdfDocument(document)
    width, height = sides[0].get_size()
    assert (width, height) == pytest.approx(size, abs=0.5)
    assert b"/DuplexFlipShortEdge" in document

    def halves(side):
        text = sides[side].get_textpage()
        for left in (0, width / 2):
            yield " ".join(text.get_text_bounded(left, 0, left + width / 2, height).split())

    # Flipped on its short edge, a sheet has the left of its back behind the right of its front.
    folded = []
    for sheet in reversed(range(0, len(sides), 2)):
        (front_left, front_right), (back_left, back_right) = halves(sheet), halves(sheet + 1)
        folded = [front_right, back_left, *folded, back_right, front_left]
    pages = pdf_pages(exported(told, "pdf"))
    assert folded == pages + [""] * (-len(pages) % 4)
    assert sum(map(len, drawn(document, FPDF_PAGEOBJ_IMAGE))) == bool(days)
    assert stray_ink(document) == []
