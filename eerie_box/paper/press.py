"""A small printing press over fpdf2: type, rules and symbols, placed in millimetres."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fpdf import FPDF
from fpdf.fonts import TTFFont

from eerie_box import fonts
from eerie_box.paper.line_breaking import break_lines
from eerie_box.paper.symbols import STROKE, Face, Symbol

Align = Literal["left", "centre", "right", "justify"]

BLACK, GREY, PALE, RED = "#000000", "#555555", "#aaaaaa", "#8c1d18"
POINT = 25.4 / 72
FLEURON = "\N{FLORAL HEART}"
LOOSEST_SPACE = 3.2  # times a natural one; a line that needs more is left ragged


class Style(NamedTuple):
    size: float
    """In points."""
    italic: bool = False
    small_caps: bool = False
    lining: bool = False
    """Figures as tall as capitals, in place of old-style ones."""
    ink: str = BLACK

    @property
    def leading(self) -> float:
        return 1.3 * self.size * POINT


class Line(NamedTuple):
    words: list[str]
    indent: float
    last: bool


class Press:
    def __init__(self, title: str, paper: str | tuple[float, float]) -> None:
        self.pdf = pdf = FPDF(format=paper)
        pdf.set_title(title)
        pdf.set_creator("eerie-box")
        pdf.set_lang("en-GB")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or a player who writes {nb} gets the page count
        pdf.c_margin = 0
        pdf.add_font("garamond", "", fonts.REGULAR)
        pdf.add_font("garamond", "I", fonts.ITALIC)
        self.width, self.height = pdf.w, pdf.h
        self.lacking: set[str] = set()
        """Characters that the font has not got, and that were therefore spelt out."""
        self._sorts = set.intersection(
            *(set(font.cmap) for font in pdf.fonts.values() if isinstance(font, TTFFont))
        )
        self._widths: dict[tuple[str, Style], float] = {}

    def finish(self) -> bytes:
        return bytes(self.pdf.output())

    def measure(self, text: str, style: Style) -> float:
        if (text, style) not in self._widths:
            self._choose(style)
            self._widths[text, style] = self.pdf.get_string_width(self._printable(text))
        return self._widths[text, style]

    def put(self, text: str, x: float, y: float, style: Style, align: Align = "left") -> None:
        """Set a run of text in a line whose top is at `y`."""
        if text := self._printable(text):
            if align in ("centre", "right"):
                x -= self.measure(text, style) / (2 if align == "centre" else 1)
            self._choose(style)
            self.pdf.set_xy(x, y)
            self.pdf.cell(w=1, h=style.leading, text=text)

    def wrap(self, text: str, width: float, style: Style, indent: float = 0) -> list[Line]:
        words = [
            piece
            for word in re.findall("[^ ]+", self._printable(text))
            for piece in self._pieces(word, width - indent, style)
        ]
        widths = [self.measure(word, style) for word in words]
        spans = break_lines(widths, self.measure(" ", style), width, indent)
        return [Line(words[a:b], 0 if a else indent, b == len(words)) for a, b in spans]

    def set_line(
        self, line: Line, x: float, y: float, width: float, style: Style, align: Align
    ) -> None:
        x, width = x + line.indent, width - line.indent
        if align == "justify" and not line.last and len(line.words) > 1:
            widths = [self.measure(word, style) for word in line.words]
            space = (width - sum(widths)) / (len(widths) - 1)
            if space <= LOOSEST_SPACE * self.measure(" ", style):
                for word, advance in zip(line.words, widths, strict=True):
                    self.put(f"{word} ", x, y, style)  # the space is for those who copy and search
                    x += advance + space
                return
        anchor = {"centre": width / 2, "right": width}.get(align, 0)
        self.put(" ".join(line.words), x + anchor, y, style, align)

    def block(
        self, text: str, x: float, y: float, width: float, style: Style, align: Align = "left"
    ) -> float:
        """Set paragraphs that are known to fit on the page. Gives the `y` below them."""
        lines = self.paragraphs(text, width, style)
        if align == "centre":  # the narrowest measure that needs no more lines evens them out
            for share in (0.9, 0.8, 0.7):
                narrower = self.paragraphs(text, share * width, style)
                if len(narrower) == len(lines):
                    lines = narrower
        for line in lines:
            self.set_line(line, x, y, width, style, align)
            y += style.leading
        return y

    def paragraphs(self, text: str, width: float, style: Style) -> list[Line]:
        """The lines of a passage, with each paragraph but the first indented."""
        return [
            line
            for number, paragraph in enumerate(text.split("\n\n"))
            for line in self.wrap(paragraph, width, style, style.leading if number else 0)
        ]

    def depth(self, text: str, width: float, style: Style) -> float:
        return len(self.paragraphs(text, width, style)) * style.leading

    def rule(self, x: float, y: float, width: float, ink: str = PALE) -> None:
        with self.pdf.local_context(draw_color=ink, line_width=0.15):
            self.pdf.line(x, y, x + width, y)

    def frame(
        self, x: float, y: float, width: float, height: float, ink: str = PALE, radius: float = 0
    ) -> None:
        with self.pdf.local_context(draw_color=ink, line_width=0.15):
            self.pdf.rect(x, y, width, height, round_corners=bool(radius), corner_radius=radius)

    def symbol(self, symbol: Symbol, x: float, y: float, size: float) -> None:
        scale, ink = size / 100, RED if symbol.red else BLACK
        with self.pdf.new_path() as path:
            path.style.auto_close = False
            path.style.fill_color = ink if symbol.solid else None
            path.style.stroke_color = None if symbol.solid else ink
            path.style.stroke_width = STROKE * scale
            pens = {"M": path.move_to, "L": path.line_to, "C": path.curve_to, "Z": path.close}
            for verb, numbers in re.findall("([MLCZ])([^MLCZ]*)", symbol.path):
                pens[verb](  # type: ignore[operator]
                    *((x, y)[i % 2] + scale * float(n) for i, n in enumerate(numbers.split()))
                )

    def card(self, face: Face, x: float, y: float, height: float) -> None:
        """A card in miniature, 0.7 as wide as it is tall."""
        width = 0.7 * height
        self.frame(x, y, width, height, GREY, height / 12)
        pip = height * (0.36 if face.legend else 0.46)
        if face.symbol:
            top = 0.53 * height if face.legend else (height - pip) / 2
            self.symbol(face.symbol, x + (width - pip) / 2, y + top, pip)
        ink = RED if face.symbol and face.symbol.red else BLACK
        style = self.fitted(face.legend, 0.8 * width, Style(1.2 * height, lining=True, ink=ink))
        self.put(face.legend, x + width / 2, y + 0.27 * height - style.leading / 2, style, "centre")

    def fitted(self, text: str, width: float, style: Style) -> Style:
        """The style, made smaller if that is the only way to keep the text on one line."""
        natural = self.measure(text, style)
        return style._replace(size=style.size * width / natural) if natural > width else style

    def boxed(self, text: str, width: float, depth: float, style: Style) -> Style:
        """The style, made smaller if that is the only way to keep the text within a depth."""
        while self.depth(text, width, style) > depth:
            style = style._replace(size=0.9 * style.size)
        return style

    def _choose(self, style: Style) -> None:
        pdf = self.pdf
        pdf.set_font("garamond", "I" if style.italic else "", style.size)
        pdf.set_text_color(style.ink)
        features = {"lnum" if style.lining else "onum": True, "pnum": True}
        if style.small_caps:
            features |= {"smcp": True, "liga": False}
        pdf.set_text_shaping(features=features)

    def _pieces(self, word: str, width: float, style: Style) -> Iterator[str]:
        """A word, cut up if it is longer than a whole line."""
        if len(word) < 100 and self.measure(word, style) <= width:
            yield word
            return
        start, used = 0, 0.0
        for place, letter in enumerate(word):
            used += self.measure(letter, style)
            if used > width:
                yield word[start:place]
                start, used = place, self.measure(letter, style)
        yield word[start:]

    def _printable(self, text: str) -> str:
        """The text on one line, with each character that the font lacks spelt out in brackets."""
        return re.sub("[^ -~]", lambda m: self._sort(m[0]), unicodedata.normalize("NFC", text))

    def _sort(self, character: str) -> str:
        name = unicodedata.name(character, "")
        if unicodedata.category(character) == "Cf" or name.startswith("VARIATION SELECTOR"):
            return ""  # joiners, soft hyphens and direction marks have no shape of their own
        if ord(character) in self._sorts:
            return character
        if character.isspace():
            return " "
        self.lacking.add(character)
        is_picture = unicodedata.category(character) == "So"
        return f"[{name.lower()}]" if is_picture else f"[U+{ord(character):04X}]"
