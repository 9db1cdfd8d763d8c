"""Turns, names and slips, which the party games share."""

import pytest

from eerie_box.games.commands import spell
from eerie_box.games.party.setup import LONGEST_NOTE
from tests.support.pure_game import Pure

SHEETS = {
    "zener": "fight=3 flee=2 think=1",
    "silence": "move=1 fight=2 think=0 hide=3",
    "dreamlands": "playbook=agent rigor=1",
}
TURN = {
    "zener": ("test {} think mark=circle", "card circle"),
    "silence": ("test {} move against=1", "roll 9"),
    "dreamlands": ("move {} spell", "roll 6 6"),
}
OUT = {"zener": "harm {} 4", "silence": "harm {} 10", "dreamlands": "alienate {} 11"}
SLIPS = {"zener": ("fight", 5), "silence": ("hide", 0), "dreamlands": ("intellect", 1)}

each_game = pytest.mark.parametrize("game", SHEETS)


def party(game, *names, options="gm=yes"):
    return Pure.begin(game, options).after(*(f"join {name} {SHEETS[game]}" for name in names))


def turn(game, name):
    return [line.format(name) for line in TURN[game]]


@each_game
def test_turns_skip_characters_who_are_out(game):
    tale = party(game, "Ann", "Bo", "Cy").after(OUT[game].format("Bo"), *turn(game, "Ann"))
    assert (tale.summary["turn"], tale.view.asks) == ("Cy", "Cy, what do you do?")
    assert tale.after(OUT[game].format("Ann"), *turn(game, "Cy")).summary["turn"] == "Cy"


@each_game
def test_a_slip_is_corrected_and_the_turns_and_the_writing_stay(evening, game):
    stat, value = SLIPS[game]
    evening.play(f"begin {game}", f"join Anm {SHEETS[game]}", f"join Bo {SHEETS[game]}")
    evening.play(*turn(game, "Anm"), "write It was cold.")
    assert "Anm is now called Ann" in evening.play(f"correct anm name=Ann {stat}={value}").says
    evening.restart()
    assert list(evening.state["characters"]) == ["Ann", "Bo"]
    assert (evening.state["characters"]["Ann"][stat], evening.state["turn"]) == (value, "Bo")
    assert "Set aside" not in evening.journal()
    assert "already has someone called Bo" in evening.refused("correct Ann name=bo")
    assert "Anm" in evening.play("undo").state["characters"]


@each_game
def test_no_name_is_drawn_as_a_card(game):
    moves = party(game, "JD", "KC", "circle").view.moves
    choices = [c for move in moves for q in move.questions if q.face == "WHO" for c in q.choices]
    assert {c.card for c in choices if c.value in ("JD", "KC", "circle")} == {""}


@each_game
def test_a_gms_scenes_have_something_to_say_without_their_numbers(game):
    scenes = party(game, "Ann").after(*turn(game, "Ann")).view.scenes
    assert all(scene.prose or scene.gist for scene in scenes)
    assert "Ann" in scenes[-1].gist


def test_six_long_secrets_fit(evening):
    secrets = [f"{n}".ljust(LONGEST_NOTE, "'") for n in range(6)]
    join = spell(f"join Ann {SHEETS['zener']}", secrets="; ".join(secrets))
    assert evening.play("begin zener", join).state["characters"]["Ann"]["secrets"] == secrets


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("zener", "correct Ann name=A=B", "A name cannot hold an equals sign, as “A=B” does."),
        ("silence", "test Ann hide against=six", "A difficulty goes in figures, from 0 to 10."),
        ("dreamlands", "master Ann", "Which spell has Ann mastered? Give it a name."),
    ],
)
def test_what_a_form_can_send_is_refused_in_a_players_words(evening, game, line, reason):
    evening.play(f"begin {game}", f"join Ann {SHEETS[game]}")
    assert evening.refused(line).endswith(reason)


@each_game
def test_a_name_with_its_own_stop_gets_no_second(game):
    sheet, other = SHEETS[game], "J. D."
    tale = Pure.begin(game).after(f"join Ann {sheet}", f"correct Ann name='{other}'")
    lines = {
        "zener": ("encounter horror=It weakness=etc.", "harm J. D. 1", "cross ritual at=Co."),
        "silence": ("foe K. C. fight=0", "test J. D. fight against='K. C.'", "roll 2 1 1 1"),
        "dreamlands": ("move J. D. spell", "roll 1 1"),
    }
    view = tale.after(*lines[game]).view
    logged = (words for s in view.scenes for words in (s.prose, s.gist, *s.mechanics))
    text = " ".join((view.subtitle, view.recap, *logged))
    assert view.subtitle == "The tale of J. D."
    assert ".." not in text
    assert "?." not in text
