"""Labels that tell a barcode scanner which card it is looking at, with no enrolment.

Their QR and Code 128 symbols are drawn as rectangles, so that they print sharp at any resolution.
"""

from collections.abc import Iterable
from itertools import groupby

import segno

from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.playing_cards import FIFTY_TWO, JOKERS
from eerie_box.paper.printables.sheets import cut_outs
from eerie_box.paper.symbols import face
from eerie_box.paper.typesetting.document import BLACK, GREY, Document, Style
from hardware.tags import LABEL_PREFIX

WIDTH, HEIGHT = 56, 34  # across a bridge card, the narrowest in common use
CAPTION = Style(8, lining=True, ink=GREY)
DOT = 25.4 / 300  # bars a whole number of these wide come out even on a laser printer
QUIET_MODULES = 10

# The widths of the bars and spaces of each Code 128 value, from 0 to the stop code.
_PATTERNS = """
    212222 222122 222221 121223 121322 131222 122213 122312 132212 221213 221312 231212 112232
    122132 122231 113222 123122 123221 223211 221132 221231 213212 223112 312131 311222 321122
    321221 312212 322112 322211 212123 212321 232121 111323 131123 131321 112313 132113 132311
    211313 231113 231311 112133 112331 132131 113123 113321 133121 313121 211331 231131 213113
    213311 213131 311123 311321 331121 312113 312311 332111 314111 221411 431111 111224 111422
    121124 121421 141122 141221 112214 112412 122114 122411 142112 142211 241211 221114 413111
    241112 134111 111242 121142 121241 114212 124112 124211 411212 421112 421211 212141 214121
    412121 111143 111341 131141 114113 114311 411113 411311 113141 114131 311141 411131 211412
    211214 211232 2331112
""".split()  # noqa: SIM905
_START_B, _STOP = 104, 106


def deck_labels(paper: str, whole: bool) -> bytes:
    title = "Labels for a whole deck" if whole else "Labels for the Story Deck"
    doc = Document(title, paper)
    add_labels(doc, title, (*FIFTY_TWO, *JOKERS) if whole else NUMBER_CARDS + LADIES)
    return doc.finish()


def add_labels(doc: Document, title: str, cards: Iterable[str]) -> None:
    note = "Print at actual size. Stick each on the face of its card, so that the backs stay alike."
    for card, (x, y) in zip(cards, cut_outs(doc, title, note, WIDTH, HEIGHT), strict=False):
        label = LABEL_PREFIX + card
        doc.card(face(card), x + 4, y + 3.5, 15)
        for row, text in enumerate((LABEL_PREFIX, card)):
            doc.put(text, x + 25, y + 7.3 + row * CAPTION.leading, CAPTION, "centre")
        draw_qr(doc, label, x + 36, y + 3.5, 15)
        draw_code128(doc, label, x + 1, y + 22, WIDTH - 2, 9)


def draw_code128(doc: Document, text: str, x: float, y: float, width: float, height: float) -> None:
    """Printable ASCII as bars, centred in a width that takes in their quiet zones."""
    values = [ord(character) - ord(" ") for character in text]
    check = (_START_B + sum(place * value for place, value in enumerate(values, 1))) % 103
    runs = [int(run) for value in (_START_B, *values, check, _STOP) for run in _PATTERNS[value]]
    module = DOT * (width / (sum(runs) + 2 * QUIET_MODULES) // DOT)
    x += (width - module * sum(runs)) / 2
    with doc.pdf.local_context(fill_color=BLACK):
        for place, run in enumerate(runs):
            if place % 2 == 0:
                doc.pdf.rect(x, y, run * module, height, "F")
            x += run * module


def draw_qr(doc: Document, text: str, x: float, y: float, size: float) -> None:
    """Leave a fifth of `size` blank all round it."""
    rows = segno.make_qr(text).matrix  # never a Micro QR, which few scanners know
    module = size / len(rows)
    with doc.pdf.local_context(fill_color=BLACK):
        for down, row in enumerate(rows):
            across = 0
            for dark, run in groupby(row):
                length = len(list(run))
                if dark:
                    doc.pdf.rect(
                        x + across * module, y + down * module, length * module, module, "F"
                    )
                across += length
