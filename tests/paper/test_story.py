"""What the exports make of a tale's cast, dates and questions."""

import json
import re

import pytest

from eerie_box.games.view import Person, Scene
from eerie_box.journal.model import Page
from eerie_box.paper.export import FORMATS
from tests.paper.test_export import MARKUP, as_read
from tests.support.journals import exported, journal

to_read = pytest.mark.parametrize("file_format", ["md", "html", "epub", "pdf"])
BUTLER = Person("Mr Douglas", "The butler.", "Day 1")
SCENE = Scene(
    "5H",
    "Day 1, Thursday 4 April 1907",
    "A clue",
    "The well is dry.",
    mechanics=("Rolled 5.",),
    question="Who drank it?",
    introduces=(BUTLER,),
    date="1907-04-04",
)


def dated(**changes):
    cast = (BUTLER, Person("Ms Enfield", "The maid."))
    return journal(pages=(Page(SCENE, "I did."),), cast=cast, **changes)


@to_read
def test_a_scene_has_its_date_its_newcomers_and_its_question(file_format):
    assert re.search(
        r"Day 1,? Thursday 4 April 1907 A clue The well is dry\. Mr Douglas\. The butler\. "
        r"Rolled 5\. Who drank it\? I did\. .*Cast Mr Douglas.*Day 1.* Ms Enfield\.? The maid\.",
        as_read(dated(), file_format),
    )


@pytest.mark.parametrize("file_format", FORMATS)
def test_words_only_keeps_headings_and_writing(file_format):
    text = as_read(dated(), file_format, words_only=True)
    assert not re.search("well is dry|Douglas|Rolled|drank|porter", text)
    for kept in ("4 April 1907", "A clue", "I did.", "opened the gate"):
        assert kept in text


def test_json_keeps_the_question_apart_from_the_prompt():
    scene = json.loads(exported(dated(), "json"))["pages"][0]["scene"]
    assert (scene["prose"], scene["question"]) == ("The well is dry.", "Who drank it?")


def test_a_tale_is_marked_with_its_language():
    assert b'<html lang="es">' in exported(dated(language="es"), "html")
    assert b"/Lang (es)" in exported(dated(language="es"), "pdf")


@to_read
def test_the_boxs_headings_are_in_the_tales_language(file_format):
    text = as_read(dated(language="es-MX"), file_format)
    assert not re.search("Contents|Cast|Set aside|afterwards", text)
    assert "Personajes" in text


@to_read
def test_nothing_but_the_writing_is_ever_markdown(file_format):
    who = Person("Ann", MARKUP)
    page = Page(Scene("k", "Day 1", "", MARKUP, question=MARKUP, introduces=(who,)))
    text = as_read(journal(pages=(page,), cast=(who,)), file_format, markdown=True)
    assert text.count(MARKUP) == 4
