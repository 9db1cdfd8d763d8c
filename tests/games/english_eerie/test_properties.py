"""Whatever a player does, in whatever order."""

import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

from hypothesis import given, settings
from hypothesis import strategies as st

from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from tests.support.evening import Evening

UNDOABLE = ("card", "draw", "roll", "boost", "pay", "confirm")
lines = st.one_of(
    st.sampled_from(["draw", "roll", "undo", "confirm", "pay resolve", "pay spirit", "prompt"]),
    st.sampled_from(["draw", "roll 1", "pay spirit", "boost 0"]),
    st.sampled_from(NUMBER_CARDS + LADIES * 2).map("card {}".format),
    st.integers(0, 4).map("stake {}".format),
    st.integers(0, 4).map("boost {}".format),
)


@settings(max_examples=25)
@given(st.integers(3, 7), st.integers(1, 2), st.lists(lines, min_size=60, max_size=140))
def test_tokens_stay_sane_undo_restores_and_replay_equals_live(resolve, edition, script):
    with tempfile.TemporaryDirectory() as data, closing(Evening(Path(data))) as evening:
        evening.play(f"begin english-eerie the-inn resolve={resolve} edition={edition}")
        undo_points = []
        for line in script:
            before = evening.state, evening.view
            reply = evening.send(line)
            assert 0 <= reply.state["resolve"] <= resolve
            assert 0 <= reply.state["spirit"] <= 10 - resolve
            if not reply.ok:
                assert (evening.state, evening.view) == before
                assert line != "undo" or not undo_points
            elif line == "undo":
                assert (evening.state, evening.view) == undo_points.pop()
            elif line.startswith(UNDOABLE):
                undo_points.append(before)
            elif line == "prompt":  # it outlasts an undo, as does the refusal, on its suit's list
                suit = reply.state["cards"][-1][-1]
                undo_points = [
                    (state, ANY if "".join(state["cards"]).endswith(suit) else view)
                    for state, view in undo_points
                ]

        live = evening.state, evening.view
        evening.restart()
        assert (evening.state, evening.view) == live
        while undo_points:
            assert (evening.play("undo").state, evening.view) == undo_points.pop()
