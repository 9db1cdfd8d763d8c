"""A scenario on paper, numbered so that a box with no voice can point to a prompt."""

from collections.abc import Iterator

from eerie_box.games.english_eerie.prompts import KEYS, WHO, lists
from eerie_box.games.english_eerie.scenario import MOST_SPIRIT, Conclusion, Scenario
from eerie_box.games.english_eerie.setup import as_told
from eerie_box.games.english_eerie.telling import ORDINALS, TITLES
from eerie_box.games.phrasebook import ENGLISH
from eerie_box.games.sentences import joined
from eerie_box.games.view import as_sentence, without_region
from eerie_box.paper.printables.sheets import MARGIN, head_sheet
from eerie_box.paper.symbols import SUIT_PIPS
from eerie_box.paper.typesetting.document import GREY, RED, Document, Style
from eerie_box.paper.typesetting.flow import Column, Flow

GUTTER, FOOT, NUMBER_INSET, GAP = 9, 22, 7, 1.5
BLANK = "\N{HORIZONTAL BAR}"

BODY = Style(12.5)  # large, to be read by a candle
QUESTION = Style(11.5, italic=True)
OPENING = Style(14)
HEADING = Style(13.5, small_caps=True)
NUMBER = Style(12.5, lining=True, ink=RED)
SMALL = Style(8.5, ink=GREY)


def scenario_sheet(scenario: Scenario, paper: str) -> bytes:
    doc = Document(scenario.title, paper)
    _opening(doc, scenario)
    _prompts(doc, as_told(scenario))
    _secrets(doc, scenario)
    if scenario.gm_notes:
        _gm_notes(doc, scenario)
    return doc.finish()


def _pages(
    doc: Document, scenario: Scenario, note: str, margin: float = MARGIN
) -> Iterator[Column]:
    credit = f"{scenario.credit} {scenario.licence}"
    width = doc.width - 2 * MARGIN
    small = doc.boxed(credit, width, 8, SMALL)
    while True:
        top = head_sheet(doc, scenario.title, note)
        doc.block(credit, MARGIN, doc.height - 18, width, small, "centre")
        yield Column(margin, top, doc.width - 2 * margin, doc.height - FOOT)


def _opening(doc: Document, scenario: Scenario) -> None:
    parts = (scenario.setting, scenario.role and f"You are {scenario.role}", scenario.hook)
    note = joined(*(as_sentence(part) for part in parts if part))
    flow = Flow(doc, _pages(doc, scenario, note, margin=38))
    flow.y += 8
    flow.passage(scenario.synopsis.replace("\n\n", "\n"), OPENING)
    flow.skip(6)
    for character in scenario.characters:
        flow.skip(4)
        flow.keep(3 * OPENING.leading)
        flow.paragraph(character.name, HEADING._replace(ink=RED))
        if character.about:
            flow.paragraph(character.about, OPENING._replace(italic=True))
    if scenario.content_notes:
        flow.skip(10)
        flow.paragraph(f"Content notes: {', '.join(scenario.content_notes)}.", BODY)
    if scenario.details:
        flow.skip(10)
        flow.paragraph(" · ".join(scenario.details), SMALL)


def _prompts(doc: Document, scenario: Scenario) -> None:
    note = "P3 on the counters is the third entry under your card’s suit. "
    note += "A long dash is whichever character you choose."
    flow = Flow(doc, _pages(doc, scenario, note))
    width = flow.column.width - NUMBER_INSET
    for kind, title in TITLES.items():
        if not getattr(scenario, KEYS[kind]) and without_region(scenario.language) != ENGLISH:
            continue  # the box has no prompts in that language, and deals none
        entries = [
            (text.replace(WHO, BLANK), _question(scenario, KEYS[kind], number))
            for number, text in enumerate(lists(scenario)[kind], 1)
        ]
        depths = [
            doc.depth(text, width, BODY) + (doc.depth(asked, width, QUESTION) if asked else 0)
            for text, asked in entries
        ]
        flow.skip(GUTTER)
        flow.keep(HEADING.leading + sum(depths) + GAP * (len(depths) + 1))  # a suit stays whole
        doc.symbol(SUIT_PIPS[kind], flow.column.x, flow.y + 0.8, 4.4)
        flow.paragraph(title, HEADING, inset=NUMBER_INSET)
        doc.rule(flow.column.x, flow.y + 1, flow.column.width)
        flow.skip(GAP)
        for number, (text, asked) in enumerate(entries, 1):
            flow.skip(GAP)
            flow.keep(depths[number - 1])
            doc.put(str(number), flow.column.x + 2.1, flow.y, NUMBER, "centre")
            flow.paragraph(text, BODY, inset=NUMBER_INSET)
            if asked:
                flow.paragraph(asked, QUESTION, inset=NUMBER_INSET)


def _question(scenario: Scenario, key: str, number: int) -> str:
    if not getattr(scenario, key):
        return ""
    return scenario.entry(key, number).question.replace(WHO, BLANK)


def _secrets(doc: Document, scenario: Scenario) -> None:
    """Upside down under upright headings, like the answers to a puzzle."""
    note = "Keep this page covered. When the time comes, find the heading and turn the page round."
    flow = Flow(doc, _pages(doc, scenario, note, margin=30))
    secrets = [
        (f"The {ordinal} Grey Lady", joined(event, _question(scenario, "tension", number)))
        for number, (ordinal, event) in enumerate(zip(ORDINALS, scenario.tension, strict=True), 1)
    ]
    secrets += (
        (
            f"The end, with {_spirit(end)}",
            joined(end.heading and as_sentence(end.heading), end.text),
        )
        for end in scenario.conclusions
    )
    for heading, text in secrets:
        x, top, width, bottom = flow.column
        style = doc.boxed(text, width, bottom - top - 12, BODY)  # each must fit on one page
        depth = doc.depth(text, width, style)
        flow.skip(8)
        flow.keep(HEADING.leading + 4 + depth)
        flow.paragraph(heading, HEADING._replace(ink=RED))
        doc.rule(x, flow.y + 1, width)
        flow.skip(4)
        with doc.pdf.rotation(180, x + width / 2, flow.y + depth / 2):
            flow.y = doc.block(text, x, flow.y, width, style, "justify")


def _spirit(end: Conclusion) -> str:
    if end.least == end.most:
        return f"exactly {end.least} Spirit" if end.least else "no Spirit"
    if end.most < MOST_SPIRIT:
        return f"{end.least} to {end.most} Spirit"
    return f"{end.least} Spirit or more" if end.least else "any other Spirit"


def _gm_notes(doc: Document, scenario: Scenario) -> None:
    flow = Flow(doc, _pages(doc, scenario, "For whoever runs the tale.", margin=30))
    flow.passage(scenario.gm_notes.replace("\n\n", "\n"), BODY)
