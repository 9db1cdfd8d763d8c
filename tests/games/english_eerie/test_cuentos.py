import json
import re
from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eerie_box.games.english_eerie.cuentos import convert
from eerie_box.games.english_eerie.scenario_file import ScenarioError, read_scenario
from eerie_box.store.scenarios import import_scenarios
from tests.support.cuentos import SHAPES, collection, scenario


def converted(theirs):
    (only,) = convert("a.json", collection(theirs), "")
    return only


def imported(**changes):
    return read_scenario("a.toml", converted(scenario(**changes)).file)


def words(value):
    if isinstance(value, dict | list | tuple):
        return sum(map(words, value.values() if isinstance(value, dict) else value), Counter())
    return Counter(re.findall(r"\w+", value) if isinstance(value, str) else ())


def test_every_published_shape_fits_with_no_word_dropped_or_invented():
    published = [scenario(number) for number in range(len(SHAPES))]
    assert len(published) == 34
    for theirs, made in zip(published, convert("a", collection(*published), ""), strict=True):
        ours = read_scenario("a.toml", made.file)
        labels = Counter(["id", "duration", "players", "modes", "tags", "es"])
        assert words(msgspec.to_builtins(ours)) == words(theirs) + labels
        assert made.left_out == ()
        assert (ours.synopsis, ours.gm_notes) == (theirs["synopsis"], theirs["guardianNotes"])
        assert list(ours.people) == theirs["characterObstacles"]
        assert list(ours.environment) == theirs["environmentObstacles"]
        assert [[end.heading, end.least, end.most, end.text] for end in ours.endings] == [
            list(row.values()) for row in theirs["epilogues"]
        ]


@pytest.mark.parametrize(
    ("epilogues", "told"),
    [
        ([{"min": 4, "text": "A"}, {"min": "1", "max": 5.0, "text": "B"}, "C"], "CBBBAAAA"),
        ([{"min": 2, "max": 3, "text": "A"}, {"min": 0, "max": 0, "text": "B"}], "BBAABBBB"),
        ({"high": "A", "low": "B", "zero": "C"}, "CBAAAAAA"),
    ],
)
def test_the_first_ending_that_holds_the_spirit_is_told_or_else_the_last(epilogues, told):
    ours = imported(epilogues=epilogues)
    assert "".join(ours.conclusion(spirit).text for spirit in range(8)) == told


def test_what_the_program_exports_finds_its_place_or_is_named():
    made = converted(
        scenario(
            synopsis="<p>Sal &amp; <b>hu</b>mo.</p><p>1 &lt; 2</p>",
            introduction="<p>Luego.</p>",
            hook="Ven.",
            contentNotes=["Frío"],
            incidents=[{"title": "Un paso", "text": "Cae.", "guardian": "Adrede.", "image": "a"}],
            characters=["Una", {"name": "Otra", "secret": "Miente.", "image": ""}],
            truths=[{"text": "Nada."}],
            scenes=[],
            sounds={"intro": ""},
            img="cover.webp",
        )
    )
    ours = read_scenario("a.toml", made.file)
    assert ours.synopsis == "Sal & humo.\n\n1 < 2\n\nLuego."
    assert (ours.hook, ours.content_notes, ours.harms) == ("Ven.", ("Frío",), ("Un paso. Cae.",))
    assert [who.name for who in ours.characters] == ["Una", "Otra"]
    assert ours.gm_notes == "Un paso. Cae.: Adrede.\n\nOtra: Miente."
    assert made.left_out == ("image in incidents", "truths", "img")


def test_a_scenario_with_no_source_has_its_collections():
    whole = collection(scenario(source=None, author="Yo"), collection={"license": "CC0"})
    ours = read_scenario("a.toml", convert("a.json", whole, "pt_BR")[0].file)
    assert (ours.credit, ours.licence, ours.language) == ("Yo.", "CC0", "pt-br")


@pytest.mark.parametrize(
    "resave",
    [
        lambda one: json.dumps(one).encode(),
        lambda one: json.dumps([one]).encode(),
        lambda one: json.dumps({"scenario": one}).encode(),
        lambda one: collection(one).decode().replace("\n", "\r\n").encode("utf-8-sig"),
        lambda one: collection(one).decode().encode("utf-16"),
        lambda one: collection(one).replace(b"\\n", b"\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(resave):
    assert convert("a.json", resave(scenario()), "") == [converted(scenario())]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"name": ""}, "name is empty."),
        ({"characterObstacles": []}, "characterObstacles must have 1 to 50 entries, not 0."),
        ({"tension": ["A"] * 4}, "tension must have exactly 3 entries, not 4."),
        ({"epilogues": None}, "epilogues is missing."),
        ({"epilogues": [{"min": "dos", "text": "A"}]}, "epilogues, entry 1: min must be a whole"),
        ({"characters": [{"description": "A"}]}, "characters, entry 1: name is empty."),
        ({"clues": ["A {nombre}"]}, "clues, entry 1, has {nombre}."),
    ],
)
def test_a_fault_is_named_by_the_files_own_keys(changes, fault):
    assert converted(scenario(**changes)).fault.startswith(fault)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" ", "is empty"),
        (b'{"files": ["a.json"]}', "holds no scenarios"),
        (collection(scenario(), format="other"), "holds no scenarios"),
        (collection(scenario(), version=3), "later version"),
        (collection(*[{}] * 201), "has 201 scenarios: the limit is 200"),
        (collection(scenario())[:-9], "is not JSON.*line"),
        (b"```json\n{}\n```", "backticks"),
        ('{"name": "ñu"}'.encode("cp1252"), "as UTF-8"),
        (b"[" * 100_000, "too many brackets"),
        (b" " * (5 * 2**20 + 1), "5 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, message):
    with pytest.raises(ScenarioError, match=f"^a.json.*{message}"):
        convert("a.json", data, "")


KEYS = st.sampled_from([*scenario(), "text", "min", "high", "url", "\ud800"])
ANY_JSON = st.recursive(
    st.sampled_from([None, True, 0, 2.5, "", "A", "<p>", "\0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
SOUND = scenario()


@given(KEYS, ANY_JSON)
def test_any_value_anywhere_gives_a_sound_file_or_a_message(key, value):
    with suppress(ScenarioError):
        (made,) = convert("a.json", json.dumps([SOUND | {key: value}]).encode(), "")
        assert msgspec.json.encode(made)
        assert made.fault or read_scenario("a.toml", made.file)


@pytest.mark.parametrize("clues", [["Una."], ["Una.", "Otra.", "Más."]])
def test_an_imported_tale_with_a_short_list_plays_to_its_own_ending(evening, clues):
    theirs = scenario(name="Corto", clues=clues)
    import_scenarios(evening.table.store.data, "a.json", collection(theirs), "", replace=False)
    evening.play("begin english-eerie corto resolve=3 deck=box")
    moves = {"card": "draw", "roll": "roll 10", "price": "pay resolve", "confirm": "confirm"}
    while awaiting := evening.state["awaiting"]:
        evening.play(moves[awaiting])
    ending = evening.view.scenes[-1]
    assert (ending.title, ending.prose) == tuple(
        theirs["epilogues"][0][k] for k in ("label", "text")
    )
    assert set(clues) <= {scene.prose for scene in evening.view.scenes}


def test_the_buttons_go_ten_at_a_time_through_a_collection(evening):
    theirs = [scenario(name=f"Cuento {number}") for number in range(11, 31)]
    import_scenarios(evening.table.store.data, "a.json", collection(*theirs), "", replace=False)
    evening.press("d10")
    evening.press("d10")
    assert evening.hold("resolve").says == "Cuento 11."
    assert evening.hold("resolve").says == "Cuento 21."
