from random import Random

import pytest

from eerie_box.games.commands import LONGEST_NAME, parse
from eerie_box.games.english_eerie import GAME
from eerie_box.games.english_eerie.scenario import LONGEST_PASSAGE
from eerie_box.games.history import History
from eerie_box.sound.engines import Flite
from eerie_box.sound.spoken import spoken, utterances
from eerie_box.store.pin import Pin
from eerie_box.table import recaps
from tests.support.ear import hear, written_by
from tests.support.evening import BEAST
from tests.support.programs import need

SCENARIOS = [c.value for c in GAME.setup({})[0].choices if c.value not in ("random", "book")]
NAMES = (
    "Wilhelmina Araminta Evangeline Ponsonby-Cholmondeley Ravenscroft"[:LONGEST_NAME],
    "Bartholomew Maximilian Aloysius Fotheringay Wolstenholme-Smythe"[:LONGEST_NAME],
)
COMPANIES = (f'name="{NAMES[0]}" date=1777-09-17', f'players="{",".join(NAMES)}" edition=2')
OWN = "The well is dry."


def views_of(scenario, company, seed=0):
    """Every moment of a first tale, in which each prompt is the player's own, and the longest."""
    dice = Random(seed)
    begin = parse(f"begin {scenario} resolve=5 spirit=5 deck=box {company}")
    tale = History.begin(GAME, GAME.recall(GAME.begin(begin, {}, dice), lambda title=None: ()))
    while not (view := GAME.view(tale.state)).ended:
        yield view
        line, state = view.moves[0].command, tale.state
        if state.turns and state.turn.prompt and not state.turn.has_own_words:
            line = f'prompt own="{(OWN * LONGEST_PASSAGE)[:LONGEST_PASSAGE]}"'
        elif state.awaiting == "roll" and state.resolve and not state.turn.stake:
            line = "stake 1"
        tale = tale.after(0, "", GAME.decide(state, parse(line), dice))
    yield view


def seconds_in_flite(text):
    return sum(hear(written_by(Flite().speak, spoken(line))).seconds for line in utterances(text))


@pytest.mark.parametrize("company", COMPANIES, ids=["alone", "campfire"])
def test_a_recap_is_under_20_seconds_at_any_point_of_any_scenario(company):
    views = [view for scenario in SCENARIOS for view in views_of(scenario, company)]
    said = {recaps.short(view, view.asks) for view in views}
    assert all(" Resolve and " in text for text in said)
    longest = sorted(said, key=lambda text: (recaps.seconds_to_say(text), text))[-2:]
    assert recaps.seconds_to_say(longest[-1]) < 20
    need("flite", "flite")
    assert all(seconds_in_flite(text) < 20 for text in longest)


def test_the_recap_says_how_to_hear_the_rest(evening):
    evening.play(BEAST, "card 5S", f'prompt own="{OWN}"', "card 4H", "card 5H")
    evening.restart()
    assert "3 Resolve and 7 Spirit. For more, hold the d10" in evening.spoken[-1]
    assert OWN not in evening.spoken[-1]
    for button in ("d10", "spirit"):
        evening.push(button, True)
    evening.wait(1.2)
    assert f"You have one clue. {OWN}" in evening.spoken[-1]
    assert evening.spoken[-1] == evening.play("story").says


def test_with_nothing_more_to_tell_the_recap_offers_none(evening):
    assert "story so far" not in evening.play(BEAST, "resume").says


def test_a_private_box_never_recaps_the_players_own_prompts(evening):
    evening.play(BEAST, "card 5S", f'prompt own="{OWN}"', "card 6S", f'prompt own="{OWN}"')
    Pin(evening.data).change("1234")
    evening.spoken.clear()
    evening.box.start("")
    assert "You have 2 clues." in evening.play("shelve", "resume", "story").says
    evening.clock.skip(7 * 3600)
    evening.play("card 4H", "undo", "undo", "undo")
    assert evening.state["cards"] == []
    assert "well is dry" not in " ".join(evening.spoken)
