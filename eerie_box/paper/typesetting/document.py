"""A PDF in the making, over fpdf2: text, rules and symbols, placed in millimetres."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fpdf import FPDF, ViewerPreferences

from eerie_box.paper.symbols import STROKE, Face, Symbol
from eerie_box.paper.typesetting.letters import printable
from eerie_box.paper.typesetting.shaping import (
    EM,
    PIP_ADVANCE,
    GlyphRun,
    Shaper,
    Variant,
    joined,
    widened,
)
from eerie_box.paper.typesetting.text import Span, Text, break_lines, merged, plain

Align = Literal["left", "centre", "right", "justify"]

BLACK, GREY, PALE, RED = "#000000", "#555555", "#aaaaaa", "#8c1d18"
POINT = 25.4 / 72
FLEURON = "\N{FLORAL HEART}"
LOOSEST_SPACE = 3.2  # times a natural one; a line that needs more is left ragged
BASELINE = 0.95  # in ems, below the top of a line
PIP_SIZE = 0.58  # in ems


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
    words: Sequence[Text]
    indent: float
    last: bool


class Document:
    def __init__(self, title: str, paper: str | tuple[float, float]) -> None:
        self.pdf = pdf = FPDF(format=paper)
        pdf.set_title(title)
        pdf.set_creator("eerie-box")
        pdf.set_lang("en-GB")
        if isinstance(paper, str):  # a printer's sheet, on which cards and templates are full size
            pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or a player who writes {nb} gets the page count
        pdf.c_margin = 0
        self.width, self.height = pdf.w, pdf.h
        self._shaper = Shaper(pdf)
        self._runs: dict[tuple[Text, tuple[bool, bool, bool]], GlyphRun] = {}

    def finish(self) -> bytes:
        return bytes(self.pdf.output())

    def measure(self, text: Text, style: Style) -> float:
        return self._run(text, style).width * style.size * POINT / EM

    def put(self, text: str, x: float, y: float, style: Style, align: Align = "left") -> None:
        """Set a run of text in a line whose top is at `y`."""
        self._draw(self._run(text, style), x, y, style, align)

    def wrap(self, text: Text, width: float, style: Style, indent: float = 0) -> list[Line]:
        words = [
            part
            for word in self._words(text)
            for part in self._fitting_parts(word, width - indent, style)
        ]
        widths = [self.measure(word, style) for word in words]
        spans = break_lines(widths, self.measure(" ", style), width, indent)
        return [Line(words[a:b], 0 if a else indent, b == len(words)) for a, b in spans]

    def set_line(
        self, line: Line, x: float, y: float, width: float, style: Style, align: Align
    ) -> None:
        x, width = x + line.indent, width - line.indent
        runs = [self._run(word, style) for word in line.words]
        space = self._run(" ", style)
        if align == "justify" and not line.last and len(runs) > 1:
            room = width * EM / (style.size * POINT) - sum(run.width for run in runs)
            if (gap := room / (len(runs) - 1)) <= LOOSEST_SPACE * space.width:
                space = widened(space, gap)
        anchor = {"centre": width / 2, "right": width}.get(align, 0)
        self._draw(joined(runs, space), x + anchor, y, style, align)

    def block(
        self, text: str, x: float, y: float, width: float, style: Style, align: Align = "left"
    ) -> float:
        """Set paragraphs that are known to fit on the page. Gives the `y` below them."""
        lines = self.paragraphs(text, width, style)
        if align == "centre":  # the narrowest width that needs no more lines evens them out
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

    def symbol(self, symbol: Symbol, x: float, y: float, size: float, ink: str = "") -> None:
        scale, ink = size / 100, ink or (RED if symbol.red else BLACK)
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

    def _run(self, text: Text, style: Style) -> GlyphRun:
        key = text, (style.italic, style.small_caps, style.lining)
        if (run := self._runs.get(key)) is None:
            run = self._runs[key] = self._shape(text, Variant(*key[1]))
        return run

    def _shape(self, text: Text, variant: Variant) -> GlyphRun:
        if isinstance(text, str):
            return self._shaper.shape(printable(text), variant)
        runs = []
        for span in text:
            own = Variant(
                variant.italic != span.emphasised, variant.small_caps or span.strong, variant.lining
            )
            runs.append(self._shaper.shape_amid(printable(span.text), own, variant))
        return joined(runs)

    def _draw(self, run: GlyphRun, x: float, y: float, style: Style, align: Align) -> None:
        em = style.size * POINT
        x -= {"centre": 0.5, "right": 1}.get(align, 0) * run.width * em / EM
        y += BASELINE * em
        if run.glyphs:
            self._shaper.draw(run, x, y, style.size, style.italic, style.ink)
        for along, pip in run.pips:
            middle = x + (along + PIP_ADVANCE / 2) * em / EM
            self.symbol(pip, middle - PIP_SIZE * em / 2, y - 0.95 * PIP_SIZE * em, PIP_SIZE * em)

    def _words(self, text: Text) -> Sequence[Text]:
        if isinstance(text, str):
            return re.findall("[^ ]+", printable(text))
        words: list[list[Span]] = [[]]
        for span in text:
            for part in re.findall(" +|[^ ]+", printable(span.text)):
                if part.startswith(" "):
                    words.append([])
                else:
                    words[-1].append(span._replace(text=part))
        return [merged(word) for word in words if word]

    def _fitting_parts(self, word: Text, width: float, style: Style) -> Iterator[Text]:
        """A word, cut up if it is longer than a whole line."""
        if len(plain(word)) < 100 and self.measure(word, style) <= width:
            yield word
            return
        spans = (Span(word),) if isinstance(word, str) else word
        letters = [span._replace(text=letter) for span in spans for letter in span.text]
        start, used = 0, 0.0
        for place, letter in enumerate(letters):
            used += self.measure((letter,), style)
            if used > width:
                yield merged(letters[start:place])
                start, used = place, self.measure((letter,), style)
        yield merged(letters[start:])
