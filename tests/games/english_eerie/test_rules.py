import pytest

from tests.support.evening import BEAST

SAFE = ["4H", "5H", "6H", "7H", "4S", "5S", "6S", "7S"]
OBSTACLES = ["4C", "5C", "6C", "7C", "4D", "5D", "6D", "7D"]


def tokens(reply):
    return reply.state["resolve"], reply.state["spirit"]


def two_ladies(evening, begin=BEAST):
    return evening.play(begin, "card QH", "pay resolve", "card QC", "pay resolve")


def test_the_games_own_worked_example(evening):
    evening.play(BEAST)
    assert tokens(evening.play("card 5H")) == (3, 7)
    assert evening.play("card 6D").state["target"] == 6
    assert tokens(evening.play("roll 5")) == (3, 6)
    assert evening.play("card 7S").state["day"] == 2
    assert evening.play("card QS", "pay resolve").state == {
        "game": "english-eerie",
        "resolve": 2,
        "spirit": 6,
        "ladies": 1,
        "day": 2,
        "cards": ["5H", "6D", "7S", "QS"],
        "awaiting": "card",
        "target": None,
        "stake": 0,
        "ending": None,
    }


def test_each_lady_raises_the_target(evening):
    two_ladies(evening)
    assert evening.play("card 6C").state["target"] == 8


@pytest.mark.parametrize(
    ("stake", "face", "left"),
    [(0, 7, (3, 7)), (0, 6, (3, 6)), (2, 5, (1, 7)), (2, 4, (1, 6)), (3, 0, (0, 7))],
)
def test_a_stake_adds_to_the_roll_and_is_spent_either_way(evening, stake, face, left):
    staked = evening.play(BEAST, "card 7C", f"stake {stake}")
    assert (staked.state["resolve"], staked.state["stake"]) == (3, stake)
    rolled = evening.play(f"roll {face}")
    assert tokens(rolled) == rolled.box.counters == left
    assert (rolled.state["target"], rolled.state["stake"]) == (None, 0)


def test_with_no_resolve_a_lady_takes_spirit_at_once(evening):
    reply = evening.play(BEAST, "card 4C", "stake 3", "roll 9", "card QH")
    assert (tokens(reply), reply.state["awaiting"]) == ((0, 6), "card")
    assert evening.play("undo").state["cards"] == ["4C"]
    assert evening.state["spirit"] == 7


def test_the_tale_goes_on_at_no_spirit_and_a_lady_may_still_be_paid_in_it(evening):
    evening.play("begin english-eerie detox resolve=7 spirit=3")
    for card in OBSTACLES[:4]:
        evening.play(f"card {card}", "roll 1")
    assert tokens(evening.play("card QH", "pay spirit")) == (7, 0)


@pytest.mark.parametrize(("price", "ending"), [("resolve", "survived"), ("spirit", "doomed")])
def test_the_third_lady_takes_her_price_before_spirit_is_counted(evening, price, ending):
    two_ladies(evening)
    for number, card in enumerate(OBSTACLES):
        evening.play(f"card {card}", "roll 1" if number < 6 else "roll 10")
    evening.play(*(f"card {card}" for card in SAFE))
    last = evening.play("card QD")
    assert (last.state["ladies"], last.state["day"], last.state["awaiting"]) == (3, 10, "price")
    ended = evening.play(f"pay {price}")
    assert (ended.state["ending"], ended.state["awaiting"]) == (ending, None)
    assert getattr(evening.table.tale.history.state.scenario, ending) in ended.says
    assert evening.refused("draw") == "The tale has ended."


def test_an_early_third_lady_waits_to_be_confirmed(evening):
    two_ladies(evening)
    before = evening.play("card 4H").state
    assert evening.play("card QS").state == before | {"awaiting": "confirm"}
    assert "Confirm" in evening.refused("card 5H")
    assert evening.play("undo").state == before
    confirmed = evening.play("card QS", "confirm").state
    assert (confirmed["ladies"], confirmed["day"], confirmed["cards"][-1]) == (3, 3, "QS")
    assert evening.play("undo").state["awaiting"] == "confirm"


@pytest.mark.parametrize(
    ("so_far", "line", "why"),
    [
        (["card 5H"], "card 5♥", "already on the table"),
        ([], "card 8H", "not in the Story Deck"),
        ([], "card KS", "not in the Story Deck"),
        ([], "card Q", "not a playing card"),
        (["card 5C"], "card 5H", "obstacle to roll"),
        (["card 5C"], "draw", "obstacle to roll"),
        (["card QC"], "card 5H", "must be paid"),
        (["card 5C"], "stake 4", "only 3 Resolve"),
        (["card 5C"], "stake -1", "from 0 to 10"),
        (["card 5C"], "roll 11", "from 0 to 10"),
        (["card 5C"], "roll ²", "whole number"),
        (["card 5C", "roll 1"], "boost 3", "waiting for a card"),
        (["card QC"], "pay gold", "resolve or spirit"),
        (["card QC"], "prompt", "number card"),
        ([], "roll", "waiting for a card"),
        ([], "confirm", "waiting for a card"),
        ([], "undo", "nothing to undo"),
    ],
)
def test_refusals_say_why_and_change_nothing(evening, so_far, line, why):
    evening.play(BEAST, *so_far)
    assert why in evening.refused(line)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("detox resolve=2 spirit=8", "from 3 to 7"),
        ("detox resolve=4 spirit=7", "add up to 10"),
        ("detox", "add up to 10"),
        ("nowhere resolve=3 spirit=7", "There is no scenario"),
        ("detox resolve=3 edition=3", "from 1 to 2"),
        ("detox resolve=3 deck=tarot", "real or box"),
        ("detox resolve=3 colour=red", "no option colour="),
        ("detox resolve=3 players=Ann, Bo", "in quotes"),
        ("detox resolve=3 name=Ann Lee", 'name="Ann Lee"'),
        ("detox resolve=3 name=" + "x" * 61, "1 to 60"),
    ],
)
def test_a_bad_beginning_leaves_the_open_tale_open(evening, options, why):
    evening.play(BEAST, "card 5H")
    assert why in evening.refused(f"begin english-eerie {options}")


class TestSecondEdition:
    @pytest.fixture(autouse=True)
    def _at_an_obstacle(self, evening):
        evening.play(f"{BEAST} edition=2", "card 7C")

    def test_a_stake_counts_double(self, evening):
        assert tokens(evening.play("stake 2", "roll 3")) == (1, 7)

    def test_a_late_spend_turns_a_failure(self, evening):
        short = evening.play("roll 5").state
        assert (short["awaiting"], short["spirit"], short["target"]) == ("boost", 7, 7)
        assert "2 short" in evening.refused("boost 1")
        assert "only 3" in evening.refused("boost 4")
        assert tokens(evening.play("boost 2")) == (1, 7)
        assert evening.play("undo").state == short
        assert tokens(evening.play("boost 0")) == (3, 6)

    def test_a_late_spend_may_take_all_the_resolve_that_is_left(self, evening):
        assert evening.play("roll 4").state["awaiting"] == "boost"
        assert tokens(evening.play("boost 3")) == (0, 7)

    @pytest.mark.parametrize("lines", [["stake 1", "roll 4"], ["roll 3"], ["roll 7"]])
    def test_it_is_offered_only_with_no_stake_and_when_it_would_help(self, evening, lines):
        assert evening.play(*lines).state["awaiting"] == "card"


def test_a_campfire_passes_the_turn_with_each_card(evening):
    assert "Ann’s turn" in evening.play(f"{BEAST} players=Ann,Bo").says
    assert "Bo’s turn" in evening.play("card 5H").says
    assert "Ann’s turn" in evening.play("card 5C", "roll 9").says
    assert evening.view.scenes[-1].mechanics[-1] == "Told by Bo."


def test_the_end_of_a_day_is_marked_once_its_second_card_is_settled(evening):
    assert "ends day" not in evening.play(BEAST, "card 5H").says
    assert "ends day" not in evening.play("card 5C").says
    assert "Goodnight" in evening.play("roll 9").says


def test_an_undone_roll_gets_its_stake_back_and_rolls_afresh(evening):
    staked = evening.play(BEAST, "card 7C", "stake 2").state
    faces = set()
    for _ in range(12):
        faces.add(evening.play("roll").says.split(".")[0])
        assert evening.play("undo").state == staked
    assert len(faces) > 3
    assert evening.play("undo").state["cards"] == []


def test_an_undone_draw_comes_again_with_its_prompt_even_after_a_restart(evening):
    first = evening.play(BEAST, "draw")
    evening.play("undo")
    evening.restart()
    assert evening.play("draw").says == first.says


def test_the_boxs_deck_allows_for_real_cards(evening):
    evening.play(BEAST, *(f"card {card}" for card in SAFE[:5]))
    assert evening.play("draw").state["awaiting"] == "price"
    assert evening.play("pay resolve", "draw").state["cards"][-1] in SAFE[5:] + OBSTACLES


def test_no_prompt_is_offered_twice(evening):
    evening.play(BEAST)
    numbers = []
    for card in SAFE[4:]:
        for line in (f"card {card}", "prompt", "prompt"):
            evening.play(line)
            numbers.append(evening.view.prompt_number)
    assert sorted(numbers) == list(range(1, 13))


def test_a_prompt_and_its_character_can_be_picked(evening):
    scenario = evening.play(BEAST, "card 5H") and evening.table.tale.history.state.scenario
    evening.play("prompt 2 who=3")
    assert evening.view.scenes[-1].prose == scenario.harms[1].replace("{who}", "Mr Douglas")


def test_a_character_who_has_vanished_is_not_named(evening):
    two_ladies(evening)
    for card in SAFE[:4]:
        assert "Cunningham" not in evening.play(f"card {card}").says
