"""What a player with a pen hears: a scene, its question, and very little after it."""

from random import Random

import pytest
from msgspec import structs

from eerie_box.games.commands import parse
from eerie_box.games.english_eerie import GAME
from eerie_box.games.english_eerie.library import SHIPPED
from eerie_box.games.history import History
from eerie_box.games.sentences import joined
from tests.support.evening import BEAST


def replies(options, seed, is_first):
    """What is said at each move of a whole tale, and the scene that is then in hand."""
    dice = Random(seed)
    points = f"resolve={3 + seed % 5} edition={1 + seed % 2}"
    begun = GAME.begin(parse(f"begin {options} {points} deck=box"), {}, dice)
    tale = History.begin(GAME, structs.replace(begun, first_tale=is_first))
    beats = [GAME.tell(tale.state, tale.state.begun)]
    while True:
        view = GAME.view(tale.state)
        yield joined(*(beat.says for beat in beats), view.asks), view.scenes[-1]
        if view.ended:
            return
        line = view.moves[0].command
        if line == "roll" and tale.state.resolve and dice.random() < 0.3:
            line = "stake 1"
        tale = tale.after(0, "", GAME.decide(tale.state, parse(line), dice))
        beats = list(tale.told())


@pytest.mark.parametrize(
    ("company", "is_first", "most"),
    [("", False, 9), ("players=Ann,Bo", False, 10), ("", True, 12), ("players=Ann,Bo", True, 14)],
)
def test_a_scene_runs_into_its_question_and_little_follows(company, is_first, most):
    for seed, scenario in enumerate((*SHIPPED[::2], "book")):
        for said, scene in replies(f"{scenario} {company}", seed, is_first):
            if scene.prose and scene.prose in said:
                assert f"{scene.prose} {scene.question}" in said
            if scene.question in said:
                assert len(said.rpartition(scene.question)[2].split()) <= most, said


def test_a_price_that_is_taken_unasked_is_told_once_ahead_of_the_lady(evening):
    said = evening.play(BEAST, "card 4C", "stake 3", "roll 9", "card QH").says
    assert said.count("her price") == 1
    assert said.index("You have 6 Spirit left.") < said.index(evening.view.scenes[-1].prose)
