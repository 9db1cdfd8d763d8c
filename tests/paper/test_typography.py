import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from eerie_box.paper.formats.typography import punctuated
from tests.paper.test_export import as_read
from tests.support.journals import journal, journal_saying

STRAIGHT = str.maketrans({**dict.fromkeys("“”″", '"'), **dict.fromkeys("‘’′", "'")})


@pytest.mark.parametrize(
    "printed",
    [
        "“Don’t,” she said. “It’s the boys’ room.”",
        "“He said ‘no’.” (“‘No,’ he said.”)",
        "‘Mind the ’orse,’ he said, ‘it’s goin’ lame.’",
        "’Tis cold, and ’twas colder in the ’90s, and in ’07; tell ’em ‘so’.",
        "Rock ’n’ roll at the old ’ouse. l’été, ’s morgens, the 1990’s.",
        "He was 5′10″, or 6′ 2″, with a 12″ blade.",
        "“He was 5′10″ in 1907,” I said. “Room 12” and ‘Room 13’.",
        "“I was—” “What?” He turned—“Go.” —“…and then?”",
        "‘Till then,’ he said, ‘30 pounds for the letter ‘S’.’",
        "‘It was dark.\n‘It is dark still.’",
        "“A first paragraph.\n“And a second.”",
        "*“Late”* and “*later*”, 1914–18 — or so.",
    ],
)
def test_a_keyboards_marks_become_a_printers(printed):
    assert punctuated(re.sub("[—–]", "--", printed.translate(STRAIGHT))) == printed


@pytest.mark.parametrize(
    "text",
    [
        "Mr B---- of ----shire --> here <-- there",
        "Dusk.\n---\n--\nDark.",
        "https://a.example/it's--here o'neil--x@a.example",
        'אמר "שלום" לצה"ל\n他说"你好"。',
        'They call it the צה"ל, I hear.',
        'A ditto: " and no more.',
    ],
)
def test_what_is_no_punctuation_stays(text):
    assert punctuated(text) == text


def test_markdowns_code_stays():
    code = '`a --b \'c\'` \\"d\n```sh\ne --f "g"\n```\n'
    assert punctuated(f'{code}"h"', markdown=True) == f"{code}“h”"


@given(st.text("ab1 '\"-*.\n“’(`\\", max_size=30), st.booleans())
def test_no_word_changes(text, markdown):
    def levelled(text):
        return re.sub("[-—–]+", "-", text.translate(STRAIGHT))

    assert levelled(punctuated(text, markdown=markdown)) == levelled(text)


@pytest.mark.parametrize(
    ("language", "printed"),
    [("de-AT", "„So geht’s“"), ("fr", "«So geht’s»"), ("zu", '"So geht’s"')],
)
def test_quotation_marks_are_those_of_the_tales_language(language, printed):
    told = journal({"prologue": '"So geht\'s"'}, language=language)
    assert printed in as_read(told, "html")


def test_a_card_goes_unnamed_in_the_tales_own_language():
    told = journal_saying("Sí.", cards=("5H",), mechanics=("Cinco de corazones.",))
    assert "Cinco" not in as_read(replace(told, language="es-MX"), "html")


@pytest.mark.parametrize("file_format", ["pdf", "html", "epub", "md"])
def test_only_typeset_formats_are_changed_and_they_name_no_card_that_they_draw(file_format):
    scene = {"cards": ("5H",), "mechanics": ("Five of hearts.", "Rolled 3."), "prose": "Ann's"}
    text = as_read(journal_saying('"No" -- never.', **scene), file_format)
    as_typed = 'Ann\'s Five of hearts. Rolled 3. "No" -- never.'
    assert (as_typed if file_format == "md" else "Ann’s Rolled 3. “No” — never.") in text
