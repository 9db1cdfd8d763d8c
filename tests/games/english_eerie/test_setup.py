import pytest

from eerie_box.games.english_eerie import GAME
from eerie_box.games.english_eerie.library import SHIPPED, all_scenarios
from tests.support.evening import BEAST
from tests.support.pure_game import Pure
from tests.support.tales import PLAIN

HARMLESS = [name for name in SHIPPED if name not in ("the-bill-of-mortality", "the-odd-acre")]


def begun(options, **more):
    return Pure.begin("english-eerie", options, **more).state.begun


def test_the_lot_falls_on_any_scenario_that_harms_no_child_and_gives_its_notes_first(evening):
    chosen = {begun("Random resolve=3", seed=seed).scenario for seed in range(100)}
    assert chosen == {all_scenarios({})[name] for name in HARMLESS}
    said = evening.play("begin english-eerie random resolve=3").says
    assert said.index("Content notes") < said.index(evening.view.scenes[0].prose)


def test_the_die_may_be_asked_for_another_until_the_first_card(evening):
    evening.play("begin english-eerie random resolve=3 name=Ann", "write Dear diary")
    titles = [evening.view.title]
    for _ in HARMLESS[1:]:
        said = evening.hold("resolve").says
        notes, prologue = evening.view.directions["prologue"], evening.view.scenes[0]
        assert notes.startswith("Content notes")
        assert said.index(notes) < said.index(prologue.prose)
        titles.append(evening.view.title)
    assert len(set(titles)) == len(HARMLESS)
    evening.play("undo")
    evening.restart()
    assert [tale.title for tale in evening.store.tales()] == [titles[-2]]
    assert "Dear diary" in evening.journal()
    assert "Ann" in evening.view.subtitle
    assert "Content notes" not in evening.journal()
    evening.play("draw")
    assert "before its first card" in evening.refused("reroll")


def test_a_scenario_called_random_is_played_and_not_drawn_for():
    own = {"Random.toml": PLAIN["plain.toml"]}
    assert begun("random resolve=3", own=own).lot == 0
    assert [choice.value for choice in GAME.setup(own)[0].choices] == [*SHIPPED, "random", "book"]


def test_scenarios_with_one_title_are_told_apart():
    choices = GAME.setup(PLAIN)[0].choices
    assert len({choice.label for choice in choices}) == len(choices)
    assert (choices[-3].label, choices[-3].value) == ("The Ninth Bell (plain)", "plain")


@pytest.mark.parametrize(
    "options",
    [
        'players="Ann, Bo and Cy"',
        'players="Ann; Bo; Cy"',
        'players="Ann, Bo, & Cy,"',
        'players=3 names="Ann Bo Cy"',
        'players=3 names="Ann, Bo, and Cy"',
    ],
)
def test_names_are_read_as_people_list_them(options):
    assert begun(f"detox resolve=3 {options}").players == ("Ann", "Bo", "Cy")


def test_a_name_may_have_spaces_and_the_letters_of_and():
    assert begun('detox resolve=3 players=2 names="Ann Lee, Andy"').players == ("Ann Lee", "Andy")


def test_a_form_filled_to_its_limits_is_accepted():
    limits = {question.key: question.longest for question in GAME.setup({}) if question.longest}
    opening = begun("detox resolve=3 " + " ".join(f"{k}=" + r"\"" * n for k, n in limits.items()))
    assert {key: len(getattr(opening, key)) for key in limits} == limits


@pytest.mark.parametrize(
    ("date", "second_day"),
    [
        ("1907-04-04", "Friday 5 April 1907"),
        ("1908/2/28", "Saturday 29 February 1908"),
        ("1665-12-31", "1 January 1666"),
    ],
)
def test_a_story_may_keep_dates(evening, date, second_day):
    said = evening.play(f"{BEAST} date={date}", "card 4H", "card 5H", "card 6H").says
    assert said.startswith(f"Day 2, {second_day}.")
    assert evening.view.scenes[-1].chapter == f"Day 2, {second_day}"
    assert second_day in evening.journal()


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("date=04/05/1907", "year first"),
        ("date=1907-02-29", "not in the calendar"),
        ("date=9999-12-31", "not in the calendar"),
        ('players=3 names="Ann Lee, Bo"', "There are 3 players, but “Ann Lee, Bo” names 2"),
        ("backstory=" + "x" * 2001, "2,000 characters"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(evening, options, why):
    assert why in evening.refused(f"{BEAST} {options}")
