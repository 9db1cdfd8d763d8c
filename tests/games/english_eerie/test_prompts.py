"""Which prompt a scene has, and that writing stays with the scene it was written to."""

import pytest

from eerie_box.games.english_eerie.events import Ended, Prompt, PromptChosen
from eerie_box.games.history import History
from eerie_box.store.reading import journal_of
from tests.support.evening import BEAST
from tests.support.pure_game import Pure
from tests.support.tales import PLAIN, begin_own, play_out

TWO_LADIES = ("card QH", "pay spirit", "card QC", "pay spirit")


def prose(evening):
    return evening.view.scenes[-1].prose


def test_a_prompt_of_ones_own_is_kept_as_it_was_typed(evening):
    words = "The *well* is {who}’s & <mine>"
    evening.play(BEAST, "card 5S")
    replaced = evening.view.scenes[-1]
    assert words in evening.play(f'prompt own=" {words} "').says
    evening.restart()
    scene = journal_of(evening.store, None).pages[-1].scene
    assert scene.prose == words
    assert scene.question not in ("", replaced.question)
    assert evening.view.prompt_number is None
    assert words in evening.play("story").says


def own_prompt_move(evening):
    return next(move for move in evening.view.moves if move.label == "A prompt of your own")


@pytest.mark.parametrize("played", [(), ("roll 9",)])
@pytest.mark.parametrize("picks", [["prompt"], ["prompt 2", "prompt"], ['prompt own=""']])
def test_undo_brings_back_ones_own_prompt_before_it_takes_anything_else(evening, played, picks):
    mine = evening.play(BEAST, "card 5C", "prompt own=Mine", *played).state, evening.view.scenes
    evening.play(*picks)
    assert "Your own words are back" in evening.play("undo").says
    evening.restart()
    assert (evening.state, evening.view.scenes) == mine
    assert evening.play("undo").state != mine[0]


def test_the_form_offers_the_last_words_written_for_its_card(evening):
    evening.play(BEAST, "card 5C", "prompt own=Mien", "prompt own=Mine", "prompt", "roll 9")
    assert own_prompt_move(evening).questions[0].text == "Mine"
    evening.play("card 6S")
    assert own_prompt_move(evening).questions[0].text == ""
    evening.play("undo", "undo", "undo", "undo", "card 5C", "prompt")
    evening.restart()
    assert own_prompt_move(evening).questions[0].text == "Mine"


@pytest.mark.parametrize(
    "later",
    [
        ["card 6C"],
        ["card QH"],
        [*TWO_LADIES, "card QS"],
        [*TWO_LADIES, "card QS", "confirm", "pay spirit"],
    ],
)
def test_the_forms_words_go_to_its_own_card_whatever_has_come_since(evening, later):
    evening.play(BEAST, "card 5S")
    move = own_prompt_move(evening)
    state, rest = evening.play(*later).state, evening.view.scenes[2:]
    assert "five of spades" in evening.play(f"{move.command} own=Mine").says
    assert (evening.state, evening.view.scenes[2:]) == (state, rest)
    assert evening.play("undo").state != state
    evening.restart()
    assert (evening.view.scenes[1].key, evening.view.scenes[1].prose) == (move.scene, "Mine")


def test_a_scene_may_have_no_prompt_and_then_another(evening):
    evening.play(BEAST, "card 5S", 'prompt own=""')
    assert prose(evening) == ""
    assert "clue" not in evening.play("story").says
    evening.play("prompt")
    assert prose(evening)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("prompt own=Two words", "in quotes"),
        ("prompt own=x who=2", "no option who="),
        ("prompt own=x card=6S", "six of spades is not on the table"),
        ("prompt own=x card=well", "not a playing card"),
        ("prompt 2 card=5S", "no option card="),
        ("prompt own=" + "x" * 2001, "2,000 characters"),
    ],
)
def test_a_bad_prompt_is_refused(evening, line, why):
    evening.play(BEAST, "card 5S")
    assert why in evening.refused(line)


def test_every_fourth_hold_of_the_button_gives_no_prompt(evening):
    evening.play(BEAST, "card 5S")
    offered = [evening.hold("resolve") and prose(evening) for _ in range(8)]
    assert [bool(words) for words in offered] == [True, True, True, False] * 2
    assert len(set(offered)) == 7


@pytest.mark.parametrize("pick", ["prompt", "prompt 2 who=3", "prompt own=Mine", 'prompt own=""'])
def test_a_card_that_is_undone_comes_back_with_the_prompt_that_was_picked(evening, pick):
    evening.play(BEAST, "card 5H", pick)
    picked = prose(evening)
    evening.play("undo", "card 6H")
    assert prose(evening) != picked
    evening.restart()
    evening.play("card 5H")
    assert prose(evening) == picked


def test_a_prompt_picked_after_a_roll_outlasts_the_rolls_undoing(evening):
    evening.play(BEAST, "card 5C", "roll 9", "prompt")
    picked = prose(evening)
    assert evening.play("undo").state["awaiting"] == "roll"
    evening.restart()
    assert prose(evening) == picked


def test_moves_stored_by_the_first_release_replay_as_they_were_played():
    tale = Pure.begin("english-eerie", "plain resolve=3", own=PLAIN).after("card 5C")
    first = tale.state.turn.prompt
    rolled = tale.after("roll 9").state
    history = History(tale.game, rolled, 1, "roll", History(tale.game, tale.state))
    history = history.after(2, "prompt", [PromptChosen(Prompt(first.number % 5 + 1, 1))])
    assert history.without(1).state.turn.prompt == first
    doomed = tale.game.apply(tale.game.apply(rolled, Ended("survived")), Ended("doomed"))
    assert tale.game.view(doomed).scenes[-1].key == "ending"


def test_writing_under_one_ending_is_set_aside_by_the_other(evening):
    evening.play("begin english-eerie detox spirit=3", *TWO_LADIES, "card QS", "confirm")
    evening.play("pay spirit", "write Lost.", "undo")
    evening.restart()
    evening.play("pay resolve", "write Found.")
    for last, aside in [("Found.", "Lost."), ("Lost.", "Found.")]:
        journal = journal_of(evening.store, None)
        assert journal.pages[-1].writing == last
        assert [page.writing for page in journal.set_aside] == [aside]
        evening.play("undo", "pay spirit")


def test_three_tales_of_one_scenario_share_no_prompt(evening):
    used = []
    for _ in range(3):
        play_out(evening, BEAST)
        turns = evening.table.tale.history.state.turns
        used += [(turn.card[-1], turn.prompt.number) for turn in turns if turn.prompt]
    assert len(set(used)) == len(used) == 48


def test_earlier_prompts_are_known_by_their_words_after_the_file_is_edited(evening):
    text = PLAIN["plain.toml"].decode()
    evening.play(begin_own(evening, text), *(f"card {rank}S" for rank in "4567"))
    earlier = {scene.prose for scene in evening.view.scenes}
    evening.play(begin_own(evening, text.replace("clues = [", 'clues = ["New.",')), "card 4S")
    first = prose(evening)
    evening.play("card 5S")
    assert not {first, prose(evening)} & earlier
