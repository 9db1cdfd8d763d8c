from functools import reduce
from random import Random

import pytest

from eerie_box.games.commands import Command, parse
from eerie_box.games.english_eerie import GAME
from eerie_box.games.english_eerie.odds import roll_chance, survival

EXACT = {
    (3, 7): (0.939357, 0.939357),
    (4, 6): (0.778163, 0.804765),
    (5, 5): (0.509646, 0.583009),
    (6, 4): (0.240699, 0.333976),
    (7, 3): (0.074930, 0.139570),
}
NEVER_STAKING = {"card": Command("draw"), "roll": Command("roll"), "price": parse("pay resolve")}


def timid_tale(resolve, dice):
    tale = GAME.start(GAME.begin(parse(f"begin detox resolve={resolve}"), {}, dice))
    while tale.awaiting:
        tale = reduce(GAME.apply, GAME.decide(tale, NEVER_STAKING[tale.awaiting], dice), tale)
    return tale


def test_the_computed_chances_are_the_exact_ones():
    chances = {split: (survival()[split], survival(shrewd=True)[split]) for split in survival()}
    assert chances == {split: pytest.approx(both, abs=5e-7) for split, both in EXACT.items()}


@pytest.mark.parametrize(("resolve", "spirit"), EXACT)
def test_tales_that_never_stake_survive_as_often_as_they_should(resolve, spirit):
    dice, tales, chance = Random(resolve), 400, EXACT[resolve, spirit][0]
    survived = sum(timid_tale(resolve, dice).ending == "survived" for _ in range(tales))
    assert survived / tales == pytest.approx(chance, abs=3 * (chance * (1 - chance) / tales) ** 0.5)


@pytest.mark.parametrize("seed", range(5))
def test_the_boxs_deck_is_nineteen_cards_in_piles_of_five_five_and_six(seed):
    tale = timid_tale(3, Random(seed))
    assert len(set(tale.cards)) == 19
    assert [n for n, card in enumerate(tale.cards, 1) if card[0] == "Q"] == [6, 12, 19]
    assert tale.day == 10


def test_the_chance_of_a_roll_is_a_count_of_faces():
    for target in range(4, 10):
        for bonus in range(15):
            assert roll_chance(target, bonus) == sum(f + bonus >= target for f in range(1, 11)) / 10
