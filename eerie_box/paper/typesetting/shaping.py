"""Words shaped once by HarfBuzz, then written straight into the PDF as often as they are used.

fpdf2's own `cell` runs the bidirectional algorithm and shapes its text several times over, which
costs a millisecond a word. So fpdf2 only embeds the glyphs, and this module and `book.py`
reach into its workings.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import uharfbuzz  # type: ignore[import-untyped]
from fpdf import FPDF
from fpdf.enums import PDFResourceType
from fpdf.fonts import Glyph, TTFFont

from eerie_box.paper import fonts
from eerie_box.paper.symbols import SUIT_PIPS, Symbol

EM = 1000  # in the font's units, which are also those of a PDF's glyphs
PIP_ADVANCE = 660
PIPS = {
    character: SUIT_PIPS[suit]
    for suit, characters in {"H": "♥♡", "C": "♣♧", "D": "♦♢", "S": "♠♤"}.items()
    for character in characters
}
"""The font has no suits, so each is a blank that copies as a suit, to be drawn over."""
_PIP = re.compile(f"([{''.join(PIPS)}])")


class Variant(NamedTuple):
    """All that decides a word's glyphs, at any size."""

    italic: bool
    small_caps: bool
    lining: bool


class GlyphRun(NamedTuple):
    """Text as glyphs, ready to be drawn."""

    width: int
    glyphs: str
    """What goes between the brackets of a PDF's `TJ`."""
    pips: tuple[tuple[int, Symbol], ...] = ()
    """The suits to be drawn, and how far along."""


class Shaper:
    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        pdf.add_font("garamond", "", fonts.REGULAR)
        pdf.add_font("garamond", "I", fonts.ITALIC)
        self._fonts = [font for font in pdf.fonts.values() if isinstance(font, TTFFont)]
        """Roman, then italic."""
        for font in self._fonts:
            font.ttfont.recalcBBoxes = False  # or each glyph is unpacked, only to be packed again
        self._code = cache(self._embed)

    def shape(self, text: str, variant: Variant) -> GlyphRun:
        return joined(
            [
                self._blank(part, variant) if part in PIPS else self._letters(part, variant)
                for part in _PIP.split(text)
                if part
            ]
        )

    def shape_amid(self, text: str, variant: Variant, around: Variant) -> GlyphRun:
        """Text that changes to its own font, and back to that of the line around it."""
        run = self.shape(text, variant)
        there, back = (f"]TJ/F{self._fonts[c.italic].i} 1 Tf[" for c in (variant, around))
        return run._replace(glyphs=there + run.glyphs + back)

    def draw(self, run: GlyphRun, x: float, y: float, size: float, italic: bool, ink: str) -> None:
        """Print at `size` points, on a baseline that starts at `x` and `y` millimetres."""
        pdf = self._pdf
        for font in self._fonts:
            pdf._resource_catalog.add(PDFResourceType.FONT, font.i, pdf.page)
        colour = " ".join(f"{part / 255:.4f}" for part in bytes.fromhex(ink[1:]))
        place = f"{size:.2f} 0 0 {size:.2f} {x * pdf.k:.2f} {(pdf.h - y) * pdf.k:.2f} Tm"
        pdf._out(f"q {colour} rg BT/F{self._fonts[italic].i} 1 Tf {place}[{run.glyphs}]TJ ET Q")

    def _blank(self, suit: str, variant: Variant) -> GlyphRun:
        space = self._fonts[variant.italic].glyph_ids[ord(" ")]
        code, width = self._code(variant.italic, space, suit)
        return GlyphRun(width, f"<{code}>", ((0, PIPS[suit]),))

    def _letters(self, text: str, variant: Variant) -> GlyphRun:
        features = {"lnum" if variant.lining else "onum": True, "pnum": True}
        if variant.small_caps:
            features |= {"smcp": True, "liga": False}
        buffer = uharfbuzz.Buffer()
        buffer.cluster_level = uharfbuzz.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._fonts[variant.italic].hbfont, buffer, features)
        infos, width = buffer.glyph_infos, 0
        glyphs: list[str] = []
        ends = [*(info.cluster for info in infos[1:]), len(text)]
        for info, end, place in zip(infos, ends, buffer.glyph_positions, strict=True):
            code, natural = self._code(variant.italic, info.codepoint, text[info.cluster : end])
            glyphs += _placed(code, place.x_offset, place.y_offset, natural - place.x_advance)
            width += place.x_advance
        return GlyphRun(width, "".join(glyphs).replace("><", ""))

    def _embed(self, italic: bool, glyph: int, letters: str) -> tuple[str, int]:
        """The code and width of a glyph that stands for these letters when it is copied."""
        font = self._fonts[italic]
        name = font.ttfont.getGlyphName(glyph)
        width = PIP_ADVANCE if letters in PIPS else font.hbfont.get_glyph_h_advance(glyph)
        code = font.subset.pick_glyph(Glyph(glyph, tuple(map(ord, letters)), name, width))
        return f"{code:04x}", width


def joined(runs: Sequence[GlyphRun], space: GlyphRun = GlyphRun(0, "")) -> GlyphRun:  # noqa: B008
    if len(runs) == 1:
        return runs[0]
    pips: list[tuple[int, Symbol]] = []
    along = 0
    for run in runs:
        pips += [(along + offset, pip) for offset, pip in run.pips]
        along += run.width + space.width
    return GlyphRun(along - space.width, space.glyphs.join(run.glyphs for run in runs), tuple(pips))


def widened(space: GlyphRun, width: float) -> GlyphRun:
    """It stays a real space, for those who copy and search."""
    return GlyphRun(round(width), f"{space.glyphs}{space.width - width:.1f}")


def _placed(code: str, right: int, up: int, kern: int) -> Iterator[str]:
    """A glyph that may be kerned, or be an accent that is moved on to its letter."""
    if up:
        yield f"]TJ {up / EM} Ts["
    if right:
        yield f" {-right}"
    yield f"<{code}>"
    if kern + right:
        yield str(kern + right)
    if up:
        yield "]TJ 0 Ts["
