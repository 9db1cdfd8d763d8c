import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eerie_box.errors import Refusal
from eerie_box.games.english_eerie.library import (
    SHIPPED,
    all_scenarios,
    find_scenario,
    scenario_id,
    shipped_file,
)
from eerie_box.games.english_eerie.scenario import Entry, Scenario
from eerie_box.games.english_eerie.scenario_file import (
    LARGEST_FILE,
    ScenarioError,
    parse,
    read_scenario,
    to_toml,
)
from eerie_box.games.english_eerie.scenario_format import checked

TEXT = Path(__file__).with_name("released.toml").read_text(encoding="utf-8")
"""The example as it was first released, which players have copied."""
TITLE = 'title = "The Ninth Bell"'
OWN = TEXT.replace(TITLE, 'title = "The Café"').encode()


def read(text):
    return read_scenario("mine.toml", text.encode())


def test_the_games_five_come_first_with_their_places_and_dates():
    assert [(name, s.setting) for name, s in all_scenarios({}).items()][:5] == [
        ("beast-on-the-moor", "Derbyshire, 1907"),
        ("lost-river", "Cumbria, 1921"),
        ("detox", "The Yorkshire Dales, 2017"),
        ("rattle-of-chains", "Derbyshire, 1878"),
        ("the-inn", "The Cotswolds, 1968"),
    ]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_scenario_is_credited_and_fit_to_be_spoken(name):
    scenario = find_scenario(name, {})
    assert "Scott Malthouse" in scenario.credit
    assert "Powered by the Eerie Engine" in scenario.credit
    assert scenario.licence == "CC BY-SA 4.0"
    assert scenario.content_notes
    leavers = [c.name.split()[-1] for c in scenario.characters if c.until_lady < 3]
    for prompt in scenario.harms + scenario.people + scenario.environment + scenario.clues:
        assert re.fullmatch(r"(\{who\}|[A-Z]).{30,160}[.?]", prompt)
        assert "{who}" not in prompt or not re.search(r"(?i)\b(he|she|him|his|her)\b", prompt)
        assert not any(f"{leaver} " in prompt for leaver in leavers)
    assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_scenario_lasts_three_tales_and_asks_about_everything(name):
    scenario = find_scenario(name, {})
    assert scenario.weather
    for key in ("harms", "people", "environment", "clues", "tension"):
        texts = getattr(scenario, key)
        assert len(set(texts)) == len(texts) >= (3 if key == "tension" else 12)
        assert all(scenario.entry(key, n + 1).question.endswith("?") for n in range(len(texts)))


def test_every_file_in_the_folder_is_shipped():
    folder = Path(__file__).parents[3] / "eerie_box/games/english_eerie/scenarios"
    assert {file.stem for file in folder.glob("*.toml")} == set(SHIPPED)


def test_an_entry_may_be_a_table_in_toml_1_1():
    entry = 'clues = [{ text = "A {who}.",\n question = "Why {Who}?", ours = true, },'
    scenario = read(TEXT.replace("clues = [", entry))
    assert scenario.clues[:2] == ("A {who}.", read(TEXT).clues[0])
    assert scenario.entry("clues", 1) == Entry("A {who}.", "Why {who}?", ours=True)
    assert scenario.entry("clues", 2) == Entry(scenario.clues[1])


def test_wrapped_prose_is_unwrapped_and_paragraphs_are_kept():
    first, second = read(TEXT).synopsis.split("\n\n")
    assert "silent since the great flood" in first
    assert second.startswith("On the first evening")
    assert "stand listening to the hum die away" in read(TEXT).tension[0]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n").rstrip(),
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("{who}", "{Who}"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(resave):
    assert read(resave(OWN.decode())) == read(OWN.decode())


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (TITLE, "", "title is missing"),
        (TEXT, "\n", "is empty"),
        (TITLE, f"```toml\n{TITLE}", "Remove the lines of backticks"),
        ("\n", "\r", "line endings"),
        (TITLE, 'Titel = "A"', "Titel is not a key. Did you mean title?"),
        (TITLE, 'zzz = "A"', "zzz is not a key. The keys are title, setting"),
        (TEXT, r"{\rtf1\ansi title", "save it as plain text"),
        (TITLE, f'{TITLE}\nweather = "fog"', "weather must be wind, rain, river or hearth"),
        (TITLE, f'{TITLE}\nlanguage = "Spanish"', 'language must be a code, such as "es"'),
        (TITLE, f"{TITLE}\nglosses = []", "glosses is not a key"),
        ("clues = [", 'clues = [{ question = "A?" },', "clues, entry 1: text is missing"),
        ("clues = [", 'clues = [{ text = "A", qestion = "B" },', "Did you mean question?"),
        ("clues = [", 'clues = [{ text = "A", ours = "yes" },', "ours must be true or false"),
        (TITLE, "title = 1893", "title must be text"),
        (TITLE, 'title = " "', "title is empty"),
        (TITLE, f'title = "{"a" * 201}"', "title has 201 characters. Cut it to 200."),
        (TITLE, r'title = "a\bc"', "title has a control character"),
        (TITLE, "title = “A”", "line 4, column 9). Curly quotes"),
        (TITLE, 'title = "A”', "Curly quotes"),
        (TITLE, "title = A", "line 4, column 9). Put text in straight quotes"),
        (TITLE, 'title\N{NO-BREAK SPACE}= "A"', "no-break space"),
        (TITLE, f"{TITLE}\n{TITLE}", "given twice"),
        (TITLE, "title = " + "[" * 5000, "is not a scenario"),
        ('["drowning", "crushing injuries", "a death foretold"]', '"x"', "notes must be a list"),
        ("tension = [", 'tension = ["More.",', "tension must have exactly 3 entries, not 4."),
        ("clues = [", "clues = [" + '"A.",' * 46, "clues must have 1 to 50 entries, not 51."),
        ("{who} is pulled", "{name} is", "harms, entry 2, has {name}. The only blank is {who}."),
        ("The foundry has", "{who} has", "synopsis has {who}. Only prompts have blanks"),
        ("until_lady = 2", "until_lady = true", "characters, entry 4: until_lady must be a whole"),
        ("until_lady = 2", 'credit = "Me"', "Move it above the first [[characters]]."),
        ('name = "Tom Wray"', "", "characters, entry 3: name is missing"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file_and_its_fix(right, wrong, message):
    with pytest.raises(ScenarioError, match=f"^mine.toml.*{re.escape(message)}"):
        read(TEXT.replace(right, wrong))


def test_somebody_must_stay_to_the_end():
    text = TEXT.replace("until_lady = 2", "").replace("about =", "until_lady = 1\nabout =")
    with pytest.raises(ScenarioError, match="all leave before the end"):
        read(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_by_name(encoding):
    with pytest.raises(ScenarioError, match="as UTF-8"):
        read_scenario("mine.toml", TEXT.encode(encoding))


def test_the_size_limit():
    assert read_scenario("mine.toml", OWN.ljust(LARGEST_FILE)).title == "The Café"
    with pytest.raises(ScenarioError, match="128 KiB"):
        read_scenario("mine.toml", OWN.ljust(LARGEST_FILE + 1))


@given(st.integers(0, len(TEXT)), st.integers(0, 200), st.text("\"'[]{}=\\\n\r.,a1“", max_size=4))
def test_a_damaged_file_is_read_or_refused_and_nothing_else(start, length, typed):
    with suppress(ScenarioError):
        assert len(read(TEXT[:start] + typed + TEXT[start + length :]).tension) == 3


@pytest.mark.parametrize(
    ("file_name", "name"),
    [("My Tale.TOML", "my-tale"), ("Tom’s_mill (2).toml", "toms-mill-2"), ("Café.toml", "café")],
)
def test_ids(file_name, name):
    assert scenario_id(file_name) == name


@pytest.mark.parametrize("name", ["mine", "MINE", "mine.toml", "the café"])
def test_an_own_scenario_is_found_by_id_or_title(name):
    assert find_scenario(name, {"Mine.toml": OWN, "bad.toml": b"?"}).title == "The Café"


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"beast-on-the-moor, .* or mine\."):
        find_scenario("moor", {"mine.toml": OWN})


def test_a_broken_file_is_left_out_but_explains_itself_when_asked_for():
    assert list(all_scenarios({"bad.toml": b"?"})) == list(SHIPPED)
    with pytest.raises(ScenarioError, match=r"bad\.toml"):
        find_scenario("bad", {"bad.toml": b"?"})


def test_a_sound_file_takes_the_place_of_a_shipped_one():
    own = {"detox.toml": OWN}
    assert find_scenario("detox", own).title == all_scenarios(own)["detox"].title == "The Café"


@pytest.mark.parametrize("name", ["lost-river", "The Lost River"])
def test_a_shipped_one_is_never_played_for_a_broken_version_of_it(name):
    with pytest.raises(ScenarioError, match=r"lost-river\.toml"):
        find_scenario(name, {"lost-river.toml": b"?"})


def test_the_manuals_example_is_playable():
    manual = (Path(__file__).parents[3] / "docs/scenarios.md").read_text(encoding="utf-8")
    assert read(re.search("(?s)```toml\n(.*?)```", manual)[1]).title == "The Night Ferry"


def test_every_fault_of_a_table_is_found_with_its_path():
    table = parse("a.toml", OWN) | {"title": "", "role": " ", "tension": ["A", {"text": 1}]}
    table["clues"][2] = {"text": "A", "question": "{x}", "topics": ["fire", "ice"]}
    del table["doomed"]
    assert [fault.path for fault in checked(table)[1]] == [
        ("title",),
        ("clues", 2, "question"),
        ("clues", 2, "topics", 1),
        ("tension",),
        ("tension", 1, "text"),
        ("doomed",),
    ]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("least = 1\nmost = 5", "endings have none for a Spirit of 0, 6 or 7."),
        ("least = 3\nmost = 2\n[[endings]]\ntext = 'B'", "entry 1: most must not be below"),
    ],
)
def test_endings_must_hold_every_spirit(ending, message):
    table = {k: v for k, v in parse("a.toml", OWN).items() if k not in ("survived", "doomed")}
    with pytest.raises(ScenarioError, match=message):
        read(f"{to_toml(table).decode()}[[endings]]\ntext = 'A'\n{ending}")


def test_no_conclusion_is_passed_over_in_silence():
    with pytest.raises(ScenarioError, match="survived would never be told"):
        read(f"{TEXT}[[endings]]\ntext = 'A'")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_table_written_out_is_the_same_scenario(name):
    written = to_toml(parse("a.toml", shipped_file(name)))
    assert read_scenario("a.toml", written) == find_scenario(name, {})


def test_among_many_an_unknown_name_is_refused_with_the_nearest():
    own = {f"{name}.toml": OWN for name in ("pozo", *range(30))}
    with pytest.raises(Refusal, match=r"Choose pozo, .* or one of 36 others\."):
        find_scenario("poso", own)
