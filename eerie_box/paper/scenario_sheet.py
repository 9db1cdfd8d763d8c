"""A scenario on paper, numbered so that a box with no voice can point to a prompt."""

from collections.abc import Iterator

from eerie_box.games.english_eerie.prompts import WHO, lists
from eerie_box.games.english_eerie.scenario import Scenario
from eerie_box.games.english_eerie.story_deck import Kind
from eerie_box.games.english_eerie.telling import ORDINALS, TITLES
from eerie_box.paper.flow import Column, Flow
from eerie_box.paper.press import GREY, RED, Press, Style
from eerie_box.paper.sheets import MARGIN, head_sheet
from eerie_box.paper.symbols import SUIT_PIPS

GUTTER, FOOT, NUMBER_INSET = 9, 22, 7
BLANK = "\N{HORIZONTAL BAR}"

BODY = Style(12.5)  # large, to be read by a candle
OPENING = Style(14)
HEADING = Style(13.5, small_caps=True)
NUMBER = Style(12.5, lining=True, ink=RED)
SMALL = Style(8.5, ink=GREY)


def scenario_sheet(scenario: Scenario, paper: str) -> bytes:
    press = Press(scenario.title, paper)
    _opening(press, scenario)
    _prompts(press, scenario)
    _secrets(press, scenario)
    return press.finish()


def _columns(
    press: Press, scenario: Scenario, note: str, across: int, margin: float = MARGIN
) -> Iterator[Column]:
    pitch = (press.width - 2 * margin + GUTTER) / across
    credit = f"{scenario.credit} {scenario.licence}"
    width = press.width - 2 * MARGIN
    small = press.boxed(credit, width, 8, SMALL)
    while True:
        top = head_sheet(press, scenario.title, note)
        press.block(credit, MARGIN, press.height - 18, width, small, "centre")
        for place in range(across):
            yield Column(margin + place * pitch, top, pitch - GUTTER, press.height - FOOT)


def _opening(press: Press, scenario: Scenario) -> None:
    note = f"{scenario.setting}. You are {scenario.role}."
    flow = Flow(press, _columns(press, scenario, note, 1, margin=38))
    flow.y += 8
    flow.passage(scenario.synopsis.replace("\n\n", "\n"), OPENING)
    flow.skip(6)
    for character in scenario.characters:
        flow.skip(4)
        flow.keep(3 * OPENING.leading)
        flow.paragraph(character.name, HEADING._replace(ink=RED))
        flow.paragraph(character.about, OPENING._replace(italic=True))
    if scenario.content_notes:
        flow.skip(10)
        flow.paragraph(f"Content notes: {', '.join(scenario.content_notes)}.", BODY)


def _prompts(press: Press, scenario: Scenario) -> None:
    note = "P3 on the counters is the third entry under your card’s suit. "
    note += "A long dash is whichever character you choose."
    flow = Flow(press, _columns(press, scenario, note, 2))
    for kind, title in TITLES.items():
        flow.skip(7)
        flow.keep(30)
        if kind == Kind.PLACE and flow.column.x == MARGIN:
            flow.turn()  # two suits to a column, when they are short enough
        press.symbol(SUIT_PIPS[kind], flow.column.x, flow.y + 0.8, 4.4)
        flow.paragraph(title, HEADING, inset=NUMBER_INSET)
        press.rule(flow.column.x, flow.y + 1, flow.column.width)
        flow.skip(1.5)
        for number, prompt in enumerate(lists(scenario)[kind], 1):
            text = prompt.replace(WHO, BLANK)
            flow.skip(2)
            flow.keep(press.depth(text, flow.column.width - NUMBER_INSET, BODY))
            press.put(str(number), flow.column.x + 2.1, flow.y, NUMBER, "centre")
            flow.paragraph(text, BODY, inset=NUMBER_INSET)


def _secrets(press: Press, scenario: Scenario) -> None:
    """Upside down under upright headings, like the answers to a puzzle."""
    note = "Keep this page covered. When the time comes, find the heading and turn the page round."
    flow = Flow(press, _columns(press, scenario, note, 1, margin=30))
    ladies = (f"The {ordinal} Grey Lady" for ordinal in ORDINALS)
    for heading, text in (
        *zip(ladies, scenario.tension, strict=True),
        ("The end, with Spirit left", scenario.survived),
        ("The end, with none", scenario.doomed),
    ):
        x, top, width, bottom = flow.column
        style = press.boxed(text, width, bottom - top - 12, BODY)  # each must fit on one page
        depth = press.depth(text, width, style)
        flow.skip(8)
        flow.keep(HEADING.leading + 4 + depth)
        flow.paragraph(heading, HEADING._replace(ink=RED))
        press.rule(x, flow.y + 1, width)
        flow.skip(4)
        with press.pdf.rotation(180, x + width / 2, flow.y + depth / 2):
            flow.y = press.block(text, x, flow.y, width, style, "justify")
