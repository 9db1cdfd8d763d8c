"""Other people's scenarios: in another language, and with endings and notes of their own."""

import re
from dataclasses import replace
from string import Formatter

import pytest
from msgspec import structs

from eerie_box.games.english_eerie import GAME, dates, prompts, questions
from eerie_box.games.phrasebook import phrases
from eerie_box.games.view import Cue
from eerie_box.sound.spoken import utterances
from eerie_box.store.reading import journal_of
from tests.support.journals import exported
from tests.support.pure_game import Pure
from tests.support.tales import USUAL, begin_own, play_out

WELL = """
title = "¿Quién canta?"
language = "es-MX"
synopsis = "El pozo canta."
people = ["Alguien grita.", "{who} huye.", "{who} miente.", "Rezan."]
environment = ["Niebla.", "Barro.", "Fuego.", "Hielo."]
clues = ["Una llave.", "Un diente.", "Una carta.", "Un zapato."]
tension = ["Una voz.", "Dos voces.", "Tres voces."]
gm_notes = "El pozo es Blas."
characters = [
    { name = "Inés de la Concepción Valderrama y Sotomayor, viuda del molinero viejo" },
    { name = "Blas", about = "Un pastor." },
]
endings = [
    { least = 2, text = "Vives." },
    { least = 1, most = 1, heading = "La última vela", text = "Mueres en paz." },
    { most = 0, text = "Caes." },
]
"""
ENGLISH = re.compile(r"(?i)\b(the|you|of|what|who|day|is|in|by|target|rolled|spirit|resolve)\b")
FULL = "resolve=5 edition=2 players=Ana,Bea date=1910-03-01 fears=perros features=cojera"


def played(text, options, seed=0):
    tale = Pure.begin("english-eerie", f"pozo {options}", seed, {"pozo.toml": text.encode()})
    while awaiting := tale.summary["awaiting"]:
        tale = tale.after(USUAL.get(awaiting, "boost 0"))
    return tale


@pytest.mark.parametrize("seed", range(4))
def test_a_spanish_tale_has_every_prompt_question_and_heading_in_spanish(seed):
    view = played(WELL, FULL, seed).view
    for scene in view.scenes:
        assert scene.prose
        assert "¿" in scene.question
        words = (scene.chapter, scene.title, scene.prose, scene.question, *scene.mechanics)
        assert not ENGLISH.search(" ".join(words))


def test_with_no_list_for_hearts_it_is_for_the_player_to_say_who_is_harmed():
    scenes = played(WELL, FULL).view.scenes
    harms = [scene.prose for scene in scenes if scene.title == "Alguien sufre un daño"]
    assert len(set(harms)) == 4
    assert not re.search("Inés|Blas", " ".join(harms))


def test_the_phrasebook_has_every_stock_line_with_its_blanks():
    groups = (*questions.STOCK.values(), *questions.TURNED.values(), *questions.LAST.values())
    groups += (questions.OPENING, questions.LADIES, questions.FEARS, questions.FEATURES)
    groups += (questions.CLUES.values(), prompts.PLAIN_HARMS, dates.MONTHS, dates.WEEKDAYS)
    assert {line for group in groups for line in group} <= set(phrases("es"))

    def blanks(text):
        return [name for _, name, _, _ in Formatter().parse(text) if name is not None]

    for english, spanish in phrases("es").items():
        assert blanks(spanish) == ([] if english in prompts.PLAIN_HARMS else blanks(english))


def test_in_a_language_that_the_box_lacks_it_adds_no_prompt_or_question():
    view = played(WELL.replace("es-MX", "gl"), FULL).view
    hearts = [scene for scene in view.scenes if scene.title == "Someone comes to harm"]
    assert not any(scene.question or ENGLISH.search(scene.prose) for scene in view.scenes)
    assert list(view.directions) == [scene.key for scene in hearts]
    assert len(hearts) == 4


def test_a_tale_begun_before_there_was_a_phrasebook_keeps_its_words():
    tale = Pure.begin("english-eerie", "pozo resolve=3", own={"pozo.toml": WELL.encode()})
    scenario = structs.replace(tale.state.scenario, harms=())
    begun = structs.replace(tale.state.begun, scenario=scenario, language="en")
    scene = replace(tale, state=GAME.start(begun)).after("card 5H").view.scenes[-1]
    assert scene.title == "Someone comes to harm"
    assert scene.question in questions.STOCK["H"]
    assert ENGLISH.search(scene.prose) or "falls ill" in scene.prose


def test_each_sentence_is_given_to_the_voice_of_its_language(evening):
    line = begin_own(evening, WELL, "resolve=3 date=1910-03-01")
    for command in (line, "card 4C", "prompt 2 who=2", "roll 1", "card 5H", "card QH", "again"):
        for sentence in utterances(evening.play(command).says):
            if "¿" in sentence or sentence.startswith(("Entra", "Día", "Alguien", "La ")):
                assert evening.view.language_of(sentence) == "es-mx", sentence
            elif ENGLISH.search(sentence):
                assert evening.view.language_of(sentence) == "en", sentence


def test_an_ending_of_the_scenarios_own_is_never_called_survival(evening):
    evening.play(begin_own(evening, WELL, "spirit=3"), "card QH", "pay spirit", "card QC")
    said = evening.play("pay spirit", "card QS", "confirm", "pay resolve").says
    evening.wait(2)
    assert "La última vela. Mueres en paz." in said
    assert evening.view.scenes[-1].title == evening.store.tale(None).progress == "La última vela"
    assert Cue.SURVIVED not in evening.cues
    assert "### La última vela" in evening.journal()
    assert "Survived" not in exported(journal_of(evening.store, None), "json").decode()


def test_notes_for_the_gm_are_in_a_secret_panel_and_nowhere_else(evening):
    heard = [*play_out(evening, begin_own(evening, WELL)), evening.play("cast").says]
    (panel,) = (panel for panel in evening.view.panels if panel.secret)
    assert panel.items[0].label == "El pozo es Blas."
    kept = exported(journal_of(evening.store, None), "json").decode()
    assert "pozo es Blas" not in " ".join((*heard, kept))


def test_with_no_setting_or_role_nothing_is_left_dangling(evening):
    assert evening.play(begin_own(evening, WELL)).says.startswith("¿Quién canta? El pozo canta.")
    assert evening.view.subtitle == ""
    evening.play(begin_own(evening, WELL, "resolve=3 name=Ana"))
    assert evening.view.subtitle == "Diario de Ana."
    assert GAME.setup({"pozo.toml": WELL.encode()})[0].choices[-3].detail == ""
