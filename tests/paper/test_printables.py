from collections import Counter

import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace

from eerie_box.games.english_eerie.cuentos import convert
from eerie_box.games.english_eerie.library import SHIPPED, find_scenario
from eerie_box.games.english_eerie.scenario import Character
from eerie_box.games.english_eerie.scenario_file import read_scenario
from eerie_box.games.playing_cards import FIFTY_TWO
from eerie_box.paper.printables.buttons import (
    BUTTONS,
    CHORDS,
    CONTROLS,
    buttons_guide,
    control_cards,
)
from eerie_box.paper.printables.labels import deck_labels, draw_code128
from eerie_box.paper.printables.scenario_sheet import BLANK, scenario_sheet
from eerie_box.paper.printables.zener import zener_kit
from eerie_box.paper.typesetting.document import Document
from eerie_box.table.gestures import Chord
from tests.support import cuentos
from tests.support.journals import pdf_pages, stray_ink

QR, BARS = zxingcpp.BarcodeFormat.QRCode, zxingcpp.BarcodeFormat.Code128
either_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


def scan(document):
    """How often each symbol is found on the pages as a 300 dpi printer would give them."""
    return Counter(
        (found.format, found.text)
        for page in pypdfium2.PdfDocument(document)
        for found in zxingcpp.read_barcodes(
            page.render(scale=300 / 72, grayscale=True).to_numpy(), try_downscale=False
        )
    )


def both_kinds(names):
    return Counter((kind, f"EERIE:{name}") for name in names for kind in (QR, BARS))


@either_paper
def test_the_story_decks_labels_scan(paper):
    document = deck_labels(paper, whole=False)
    assert scan(document) == both_kinds([rank + suit for rank in "4567Q" for suit in "HCDS"])
    assert len(pdf_pages(document)) == 1
    assert stray_ink(document) == []


def test_a_whole_decks_labels_name_every_card():
    document = deck_labels("letter", whole=True)
    assert scan(document) == both_kinds([*FIFTY_TWO, "XR", "XB"])
    assert stray_ink(document) == []


@either_paper
def test_the_control_cards_scan(paper):
    document = control_cards(paper)
    buttons = ("D10", "RESOLVE", "SPIRIT", "BACK")
    gestures = [how + name for how in ("", "HOLD-") for name in buttons]
    assert scan(document) == both_kinds([*gestures, "PAIR"])
    assert len(pdf_pages(document)) == 1
    assert stray_ink(document) == []


@pytest.mark.parametrize(("paper", "extra"), [("a4", ()), ("letter", ("STAR",))])
def test_each_zener_card_and_its_label_scan_as_that_card_alone(paper, extra):
    document = zener_kit(paper, star=bool(extra))
    symbols = ("CIRCLE", "CROSS", "WAVES", "SQUARE", *extra)
    cards = [f"{symbol}-{copy}" for symbol in symbols for copy in range(1, 6)]
    assert scan(document) == both_kinds(cards) + Counter((QR, f"EERIE:{card}") for card in cards)
    assert pdf_pages(document)[-1].count(" ".join(symbols).lower()) == 3
    assert stray_ink(document) == []


def test_every_code_128_pattern_is_right():
    printable = "".join(map(chr, range(32, 127)))
    texts = [printable[start : start + 19] for start in range(0, 95, 19)]
    texts += [f"{letter}@" for letter in "?@ABCDEF"]  # check values 95 to 102 are not characters
    doc = Document("Bars", "a4")
    doc.pdf.add_page()
    for row, text in enumerate(texts):
        draw_code128(doc, text, 20, 10 + 20 * row, 100, 10)
    assert scan(doc.finish()) == Counter((BARS, text) for text in texts)


@either_paper
def test_the_guide_to_the_buttons_is_one_page_with_every_control(paper):
    document = buttons_guide(paper)
    (page,) = pdf_pages(document)
    for moment, controls in CONTROLS.items():
        assert len(controls) == len(BUTTONS)
        words = (f"{tap} {hold and 'hold: ' + hold}" for tap, hold in controls)
        assert " ".join(f"{moment} {' '.join(words)}".split()) in page
    for chord in Chord:
        assert f"{' and '.join(chord.buttons)} {CHORDS[chord]}" in page
    assert "Switching on" in page
    assert stray_ink(document) == []


@pytest.mark.parametrize("name", SHIPPED)
def test_a_sheet_numbers_the_prompts_and_keeps_the_secrets_overleaf(name):
    scenario = find_scenario(name, {})
    opening, *suits, secrets = pdf_pages(scenario_sheet(scenario, "letter"))
    prompts = " ".join(suits)
    assert all(character.name in opening for character in scenario.characters)
    for key in ("harms", "people", "environment", "clues"):
        for number, text in enumerate(getattr(scenario, key), 1):
            line = f"{number} {text} {scenario.entry(key, number).question}"
            assert line.replace("{who}", BLANK) in prompts
    hidden = (*scenario.tension, scenario.survived, scenario.doomed)
    assert not any(secret[:25] in opening + prompts for secret in hidden)
    # pdfium jumbles text that is upside down, so only the letters can be counted.
    assert Counter("".join(" ".join(hidden).split())) <= Counter(secrets)


def test_an_imported_scenario_has_its_endings_and_notes_on_its_sheet():
    (made,) = convert("a.json", cuentos.collection(cuentos.scenario(16)), "")
    scenario = read_scenario("a.toml", made.file)
    opening, *others, notes = pdf_pages(scenario_sheet(scenario, "a4"))
    assert "You are" not in opening
    galician = pdf_pages(scenario_sheet(replace(scenario, language="gl"), "a4"))
    assert "is found hurt" not in " ".join([*others, *galician])
    for spirit in ("2 Spirit or more", "exactly 1 Spirit", "no Spirit"):
        assert f"the end, with {spirit.lower()}" in " ".join(others).lower()
    assert scenario.gm_notes.split()[-1] in notes


def test_the_largest_scenario_stays_on_its_pages():
    prompts, passage = ("Wide words. " * 83,) * 4, "Wide words. " * 833
    scenario = replace(
        find_scenario("detox", {}),
        title="W" * 200,
        hook=prompts[0],
        credit=prompts[0],
        licence=prompts[0],
        characters=(Character("N" * 200, passage),),
        harms=prompts,
        synopsis=passage,
        survived=passage,
        doomed="Q\n\n" * 60,
    )
    document = scenario_sheet(scenario, "letter")
    assert stray_ink(document) == []
    assert " ".join(pdf_pages(document)).count("Q") == 60
