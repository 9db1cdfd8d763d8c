"""Whatever a party does, from all that the page offers it."""

import re
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eerie_box.games.commands import spell
from eerie_box.paper.export import FORMATS
from eerie_box.store.reading import journal_of
from tests.paper.test_export import as_read
from tests.support.evening import PARTY_GAMES, Evening

TYPED = ("Zoë O'Hara", '"Kit" <b>', "The Old Man", "Fight", "7")


def answered(command, questions, whim):
    for question in questions:
        value, then = "", ()
        if question.choices:
            choice = whim.choice(question.choices)
            value, then = choice.value, choice.then
        elif question.key in ("", "about", "text", "secrets", "title"):
            value = f"{whim.choice(TYPED)} {whim.randrange(10**6)}"
        if value:
            command = (
                spell(command, **{question.key: value}) if question.key else spell(command, value)
            )
        command = answered(command, then, whim)
    return command


@pytest.mark.parametrize("game", PARTY_GAMES)
@settings(max_examples=4)
@given(whim=st.randoms(use_true_random=True))
def test_every_offer_is_accepted_undo_restores_and_replay_equals_live(game, whim):
    with tempfile.TemporaryDirectory() as data, closing(Evening(Path(data))) as evening:
        evening.play(answered(f"begin {game}", evening.table.setup_questions(game), whim))
        asides = evening.table.tale.game.asides
        undo_points = []
        for _ in range(80):
            moves = [move for move in evening.view.moves if move.command != "end"]
            gestures = [move.gesture for move in moves if move.gesture]
            assert len(set(gestures)) == len(gestures)
            move = whim.choice(moves)
            if move.command.split()[0] not in asides:
                undo_points.append((evening.state, evening.view))
            reply = evening.play(answered(move.command, move.questions, whim))
            assert all(tokens is None or 0 <= tokens <= 99 for tokens in reply.box.counters)

        live = evening.state, evening.view
        evening.restart()
        assert (evening.state, evening.view) == live
        while undo_points:
            reply = evening.play("undo")
            assert (reply.state, evening.view) == undo_points.pop()
            assert not re.match(r"Undone. That takes back: ([a-z]+\.| )", reply.says)


@pytest.mark.parametrize("game", PARTY_GAMES)
def test_the_buttons_alone_make_a_character_and_every_export_has_the_sheet(evening, game):
    evening.play(f"begin {game}")
    evening.press("d10")
    assert list(evening.hold("d10").state["characters"]) == ["Player 1"]
    journal = journal_of(evening.store, None)
    assert [sheet.name for sheet in journal.sheets] == ["Player 1"]
    for file_format in FORMATS:
        assert "Player 1" in as_read(journal, file_format)


@pytest.mark.parametrize("typed", ["zoë o’hara", 'ZOE\u0308 "O\'HARA"', '"Zoë  O\'Hara"'])
def test_a_name_is_found_as_people_type_it(evening, typed):
    evening.play("begin dreamlands", 'join "Zoë O\'Hara" playbook=agent rigor=1')
    assert evening.play(f"strain {typed}").state["characters"]["Zoë O'Hara"]["strain"] == 1
