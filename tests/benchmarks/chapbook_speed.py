"""The chapbook beside ReportLab: the same 20,000 words, font, page and justified measure."""

import re
import subprocess
import sys
import time
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from eerie_box.games.english_eerie.library import SHIPPED, shipped_file
from eerie_box.games.view import Scene
from eerie_box.journal.model import Page
from eerie_box.paper import fonts
from tests.benchmarks.figures import Figure
from tests.support.journals import exported, journal

WORDS, SCENES, PARAGRAPH, ROUNDS = 20_000, 20, 100, 5


def long_tale(words):
    """Its writing is drawn from the shipped scenarios, so its vocabulary is as wide as prose's."""
    dice = Random(1)
    files = "\n".join(shipped_file(name).decode() for name in SHIPPED)
    stock = " ".join(re.findall(r"[A-Z][^\n\"={}]{40,}[.?]", files)).split()
    starts = range(0, len(stock) - PARAGRAPH, PARAGRAPH)

    def passage(length):
        start = dice.choice(starts)
        return " ".join(stock[start : start + length])

    pages = (
        Page(
            Scene(str(n), f"Day {n // 2 + 1}", "A clue", passage(30), cards=("5S",)),
            "\n".join(passage(PARAGRAPH) for _ in range(words // SCENES // PARAGRAPH)),
        )
        for n in range(SCENES)
    )
    return journal(pages=tuple(pages), set_aside=(), sheets=())


def ours(told):
    return exported(told, "pdf")


def reportlabs(told):
    """With ReportLab's defaults, which neither kern nor make ligatures, and with no cards."""
    from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.lib.units import mm
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    registerFont(TTFont("roman", fonts.REGULAR))
    registerFont(TTFont("italic", fonts.ITALIC))
    plain = ParagraphStyle("plain", fontName="roman", fontSize=11.5, leading=1.3 * 11.5)
    writing = plain.clone("writing", alignment=TA_JUSTIFY, firstLineIndent=plain.leading)
    prose = plain.clone("prose", alignment=TA_JUSTIFY, fontName="italic")
    title = plain.clone("title", alignment=TA_CENTER, fontSize=20, leading=26)
    story, chapter = [Paragraph(told.title, title)], ""
    for page in told.pages:
        if page.scene.chapter != chapter:
            chapter = page.scene.chapter
            story += [PageBreak(), Paragraph(chapter, title)]
        story += [Paragraph(page.scene.title, plain), Paragraph(escape(page.scene.prose), prose)]
        story += [Paragraph(escape(text), writing) for text in page.writing.splitlines()]
    document = BytesIO()
    side, head = 21 * mm - 6, 24 * mm - 6  # its frame has 6 points of padding
    margins = {"leftMargin": side, "rightMargin": side, "topMargin": head, "bottomMargin": head}
    SimpleDocTemplate(document, pagesize=(148 * mm, 210 * mm), **margins).build(story)
    return document.getvalue()


JOBS = {
    "ours": (ours, "eerie_box.paper.formats.pdf"),
    "reportlab": (reportlabs, "reportlab.platypus"),
}


def cost(job, words):
    """Seconds of CPU to import and to make the PDF, and peak megabytes, in a new process."""
    command = [sys.executable, "-m", __name__, job, str(words)]
    return tuple(map(float, subprocess.check_output(command).split()))


def figures():
    rounds = [[cost(job, WORDS) for job in JOBS] for _ in range(ROUNDS)]
    (our_imports, we, peak), (their_imports, they, _) = (
        map(min, zip(*runs, strict=True)) for runs in zip(*rounds, strict=True)
    )
    yield Figure("Chapbook's CPU, times ReportLab's", we / they, 3, f"{we:.2f} s, {they:.2f} s")
    we, they = we + our_imports, they + their_imports
    yield Figure("The same, with imports", we / they, 3, f"{we:.2f} s, {they:.2f} s")
    _, longest, most = cost("ours", 10 * WORDS)
    detail = f"{most:.0f} MB and {longest:.1f} s for ten times the words"
    yield Figure("Chapbook's peak memory, MB", peak, None, detail)


if __name__ == "__main__":
    (make, library), told = JOBS[sys.argv[1]], long_tale(int(sys.argv[2]))
    start = time.process_time()
    import_module(library)
    imported = time.process_time()
    assert make(told).startswith(b"%PDF")
    made = time.process_time()
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(imported - start, made - imported, int(peak) / 1024)
