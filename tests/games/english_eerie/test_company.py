"""The box as a companion: what it asks, whom it introduces, and how seldom it repeats itself."""

from collections import Counter

import pytest

from eerie_box.games.english_eerie import questions
from eerie_box.games.english_eerie.library import SHIPPED, find_scenario
from eerie_box.sound.spoken import utterances
from tests.support.evening import BEAST
from tests.support.pure_game import Pure
from tests.support.tales import PLAIN, USUAL, begin_own, play_out

MOOR = find_scenario("beast-on-the-moor", {})


def test_a_scene_ends_with_its_prompts_question(evening):
    said = evening.play(BEAST, "card 5H", "prompt 2 who=3").says
    scene = evening.view.scenes[-1]
    assert scene.question == MOOR.entry("harms", 2).question.replace("{who}", "Mr Douglas")
    assert said.endswith(scene.question)
    assert scene.question not in scene.prose
    assert scene.question in evening.play("again").says


@pytest.mark.parametrize("seed", range(5))
def test_with_no_questions_of_its_own_a_tale_is_never_asked_the_same_one_twice(seed):
    tale, asked = Pure.begin("english-eerie", "plain resolve=3", seed, PLAIN), set()
    while not tale.summary["ending"]:
        tale = tale.after(USUAL[tale.summary["awaiting"]])
        asked |= {(scene.key, scene.question) for scene in tale.view.scenes}
    assert len({question for _, question in asked}) == len(asked) == 21 + 8
    assert all(question.count("?") == 1 and "{" not in question for _, question in asked)


def test_a_roll_turns_the_question_by_its_result(evening):
    evening.play(BEAST, "card 7D")
    asked = {evening.view.scenes[-1].question}
    for face in (1, 10):
        said = evening.play(f"roll {face}").says
        assert evening.view.scenes[-1].question in said
        asked.add(evening.view.scenes[-1].question)
        evening.play("undo")
    assert len(asked) == 3


@pytest.mark.parametrize("fears", ["dogs, deep water and fire", "dogs; deep water; and fire."])
def test_questions_draw_on_fears_features_and_clues(evening, fears):
    evening.play(f'{BEAST} fears="{fears}" features="a {{limp}}"', "card 4S", "card 5S")
    for card in ("4C", "5C", "6C", "7C", "4D"):
        evening.play(f"card {card}", "roll 1")
    evening.play("card 5D", "roll 10", "card 6D", "roll 10")
    _, first, second, *rolled = evening.view.scenes
    quoted = ("dogs", second.prose, "deep water", None, "fire", "a {limp}", first.prose)
    for scene, words in zip(rolled, quoted, strict=True):
        assert f"“{words}”" in scene.question if words else "“" not in scene.question


def test_a_character_is_introduced_once_when_first_named(evening):
    lord, _, butler, _ = MOOR.characters
    assert lord.about in evening.play(BEAST).says
    evening.play("card 5H")
    assert butler.about in evening.play("prompt 1 who=3").says
    assert [person.name for person in evening.view.scenes[-1].introduces] == [butler.name]
    assert butler.about not in evening.play("card 6H", "prompt 2 who=3").says
    assert [person.met for person in evening.view.cast][::2] == ["Prologue", "Day 1"]
    assert all(who.about in evening.view.roll_call for who in MOOR.characters)


def test_a_surname_is_enough_to_bring_someone_in(evening):
    evening.play(BEAST, "card 5S")
    assert "The butler" in evening.play('prompt own="Douglas’s keys are gone"').says


def test_the_next_night_has_the_story_so_far(evening):
    evening.play(BEAST, "card 5H", "prompt 1 who=3", "card 5S", "card QH", "pay resolve")
    _, _, clue, lady = evening.view.scenes
    assert "Goodnight" in evening.play("card 6H").says
    evening.restart()
    assert "Goodnight" not in evening.spoken[-1]
    story = evening.play("story").says
    for words in ("Mr Douglas", clue.prose, "One Grey Lady", lady.prose):
        assert words in story
    assert clue.prose not in evening.play("undo").says


def test_the_buttons_are_taught_on_a_first_tale_only(evening):
    def lessons():
        heard = " ".join(play_out(evening, f"{BEAST} deck=box"))
        return [line for line in utterances(heard) if line.startswith(("Press ", "Hold "))]

    evening.play(BEAST)  # begun by mistake, and never played
    first = lessons()
    assert len(first) == len(set(first)) >= 5
    assert lessons() == []


def test_no_stock_line_wears_thin(evening):
    heard = " ".join(play_out(evening, BEAST))
    counts = Counter(line for line in utterances(heard) if not any(map(str.isdigit, line)))
    del counts["Goodnight."]
    assert max(counts.values()) <= 4
    assert heard.count("when you are ready") <= 2


def test_the_last_entry_is_not_asked_for_where_there_is_none():
    for name in SHIPPED:
        tale = Pure.begin("english-eerie", f"{name} spirit=3")
        for card in ("QH", "QC"):
            tale = tale.after(f"card {card}", "pay spirit")
        view = tale.after("card QS", "confirm", "pay spirit").view
        ending = view.scenes[-1]
        assert ending.question in questions.LAST["doomed"]
        assert f"{ending.prose} {ending.question} {view.asks}".count("last entry") == 1
        assert "entry" not in view.asks


def test_the_third_lady_is_told_and_has_her_entry_when_there_is_no_resolve(evening):
    evening.play(BEAST, "card 4C", "stake 3", "roll 9", "card QH", "card QC", "card QS")
    said = evening.play("confirm").says
    lady, ending = evening.view.scenes[-2:]
    assert said.index(lady.prose) < said.index(lady.question) < said.index(ending.prose)
    assert (lady.key, ending.key) == ("QS", "ending")


def test_what_there_is_no_spirit_for_costs_none(evening):
    evening.play("begin english-eerie detox spirit=3")
    for card in ("4C", "5C", "6C", "7C"):
        evening.play(f"card {card}", "roll 1")
    evening.play("card QH", "pay spirit")
    assert [scene.mechanics[-1] for scene in evening.view.scenes[-3:]] == [
        "Failure, at a cost in Spirit.",
        "Failure, with no Spirit left to lose.",
        "No Spirit was left to pay.",
    ]


class TestACampfire:
    def test_the_teller_narrates_before_the_next_is_called(self, evening):
        evening.play(f"{BEAST} players=Ann,Bo")
        said = evening.play("card 5H").says
        assert said.index(evening.view.scenes[-1].question) < said.index("Tell it, Ann.")
        assert said.index("Tell it, Ann.") < said.index("Then Bo’s turn.")
        assert "Goodnight" not in evening.play("card 6H").says

    def test_whoever_laid_the_card_is_named_at_each_decision(self, evening):
        evening.play(f"{BEAST} players=Ann,Bo edition=2")
        for lines, teller in [
            (["card 7C"], "Ann"),
            (["roll 6"], "Ann"),
            (["boost 0", "card QH"], "Bo"),
            (["pay spirit", "card QC", "pay spirit", "card QS"], "Bo"),
        ]:
            evening.play(*lines)
            assert evening.view.asks.startswith(f"{teller} decides.")

    def test_an_early_third_lady_is_shown_and_named_after_a_restart(self, evening):
        evening.play(BEAST, "card QH", "pay spirit", "card QC", "pay spirit", "card QS")
        evening.restart()
        assert "The queen of spades would be the third Lady" in evening.spoken[-1]
        assert (evening.view.scenes[-1].cards, evening.view.scenes[-1].prose) == (("QS",), "")


class TestOtherPeoplesScenarios:
    SPANISH = """
        title = "El Pozo"
        setting = "Soria, 1910"
        role = "un médico"
        language = "ES"
        weather = "rain"
        synopsis = "El pozo canta."
        people = ["{who} grita.", "{who} huye.", "{who} miente.", "{who} reza."]
        environment = ["Niebla.", "Barro.", "Fuego.", "Hielo."]
        clues = ["Una llave.", "Un diente.", "Una carta.", "Un zapato."]
        tension = [{ text = "Una voz.", question = "¿De quién es?" }, "Dos.", "Tres."]
        survived = "Vives."
        barely_survived = "Apenas vives."
        doomed = "Caes."
        characters = [{ name = "Inés" }, { name = "Blas", about = "%s", }]
    """ % ("Un pastor. " * 60)

    def test_one_with_no_hearts_or_descriptions_plays_through(self, evening):
        heard = play_out(evening, begin_own(evening, self.SPANISH))
        assert all(scene.prose and scene.question for scene in evening.view.scenes)
        assert " ".join(heard).count("Blas. Un pastor.") == 1

    @pytest.mark.parametrize(
        ("paid", "words"),
        [("rrs", "Vives."), ("rss", "Apenas vives."), ("sss", "Caes.")],
    )
    def test_exactly_one_spirit_may_have_its_own_conclusion(self, evening, paid, words):
        first, second, third = ({"r": "pay resolve", "s": "pay spirit"}[p] for p in paid)
        evening.play(begin_own(evening, self.SPANISH, "spirit=3"))
        ended = evening.play("card QH", first, "card QC", second, "card QS", "confirm", third)
        assert evening.view.scenes[-1].prose == words
        assert ended.state["ending"] == ("doomed" if paid == "sss" else "survived")

    def test_the_view_says_what_to_speak_in_which_language_over_what_weather(self, evening):
        said = evening.play(begin_own(evening, self.SPANISH), "card QH").says
        view = evening.view
        spanish = [line for line in utterances(said) if view.language_of(line) == "es"]
        assert spanish == ["La primera Dama Gris.", "Una voz.", "¿De quién es?"]
        assert (view.mood.weather, view.mood.ladies) == ("rain", 1)
