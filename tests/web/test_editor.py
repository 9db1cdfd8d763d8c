"""Writing a scenario on the page: the form, the drafts and their routes."""

import subprocess
import sys

import pytest
from starlette.exceptions import HTTPException

from eerie_box.errors import Refusal
from eerie_box.games.english_eerie.cuentos import convert
from eerie_box.games.english_eerie.library import (
    EXAMPLE,
    SHIPPED,
    all_scenarios,
    find_scenario,
    shipped_file,
)
from eerie_box.games.english_eerie.scenario_file import read_scenario, to_toml
from eerie_box.games.english_eerie.scenario_format import FORMAT, Many, Table
from eerie_box.store import backups
from eerie_box.store.own_files import read_own_files
from eerie_box.web.editor import form
from eerie_box.web.editor.drafts import Draft, Drafts
from tests.support import cuentos
from tests.support.served import PHONE

MINE = shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"Mine"')
ENTRY = {"text": "{who} falls.\n\nAgain.", "question": "Why?", "topics": ["fire"], "ours": True}
EVERYTHING = {
    **dict.fromkeys(("title", "setting", "role", "hook", "credit", "licence"), '<b>"Ñ" # \'\\'),
    **dict.fromkeys(("synopsis", "gm_notes"), 'One """.\n\n# Two.'),
    **dict.fromkeys(("content_notes", "details"), ("One", "Two")),
    **dict.fromkeys(("harms", "people", "environment", "clues"), (ENTRY, "Plain.")),
    "language": "es",
    "weather": "rain",
    "topics": ["animals"],
    "tension": ["One.", "Two.", ENTRY | {"text": "Three."}],
    "characters": [{"name": "Ann", "about": "Six.", "until_lady": 0, "child": True}, {"name": "B"}],
    "endings": [{"heading": "Lost", "least": 0, "most": 0, "text": "No."}, {"text": "Yes."}],
}
IMPORTED = convert("a.json", cuentos.collection(cuentos.scenario(33)), "")[0].file


@pytest.fixture
def drafts(tmp_path):
    (tmp_path / "scenarios").mkdir()
    return Drafts(tmp_path)


def keep(drafts, opened, **changes):
    opened["draft"].table |= changes
    drafts.put("a", opened["draft"])
    return drafts.keep("a")["name"]


def test_the_form_has_a_field_for_every_key_of_the_format():
    shown = {field["key"]: field for section in form.sections() for field in section["fields"]}
    assert shown.keys() == {*FORMAT.keys, "comments"}
    for key, field in FORMAT.keys.items():
        if isinstance(field, Many) and isinstance(field.of, Table):
            assert {part["key"] for part in shown[key]["fields"]} == field.of.keys.keys()


@pytest.mark.parametrize(
    "content",
    [*map(shipped_file, SHIPPED), IMPORTED, to_toml(EVERYTHING)],
    ids=[*SHIPPED, "imported", "all"],
)
def test_a_scenario_comes_through_the_form_whole(content):
    table = form.from_file("a", content)
    assert form.faults(table) == []
    assert read_scenario("a", form.to_file(table)) == read_scenario("a", content)
    assert form.from_file("a", form.to_file(table)) == table


def test_a_blank_form_lacks_only_words():
    faults = form.faults(form.blank())
    assert {("title",), ("characters", 0, "name"), ("clues", 3)} < {fault.path for fault in faults}
    assert not any("entries" in fault.message for fault in faults)


def test_a_scenario_too_long_for_a_file_has_a_fault():
    table = form.from_file("a", MINE) | {"characters": [{"name": "A", "about": "x" * 9999}] * 20}
    assert [fault.path for fault in form.faults(table)] == [()]


def test_comments_and_whatever_fits_no_field_are_kept_as_comments():
    content = b"""# Mine.\r
title = "No. #1" # for now\r
rool = "a cook"
synopsis = '''It's # not one'''
setting = 1936
people = "Nobody."
clues = [1936-01-01, { text = "Silt.", qestion = "Whose?" }]
"""
    written = form.to_file(form.from_file("a", content))
    assert written.decode().splitlines()[:8] == [
        "# Mine.",
        "# for now",
        '# rool = "a cook"',
        "# setting = 1936",
        '# people = "Nobody."',
        '# clues 1 = "1936-01-01"',
        '# clues 2 qestion = "Whose?"',
        'title = "No. #1"',
    ]


@pytest.mark.parametrize("name", ["detox", "beast-on-the-moor"])
def test_a_copy_keeps_its_credit_and_never_takes_the_place_of_the_original(drafts, tmp_path, name):
    original = all_scenarios({})[name]
    kept = keep(drafts, drafts.copy_shipped(name), role="a copy")
    again = keep(drafts, drafts.copy(kept), role="a copy of a copy")
    own = read_own_files(tmp_path)
    assert find_scenario(name, own) == find_scenario(original.title, own) == original
    assert find_scenario(kept, own).role == "a copy"
    copy = find_scenario(again, own)
    assert (copy.credit, copy.licence) == (original.credit, "CC BY-SA 4.0")


@pytest.mark.parametrize(
    ("title", "name"), [("../?", "scenario"), ("Random", "random-2"), ("é" * 200, "é" * 50)]
)
def test_any_title_gives_a_name(drafts, title, name):
    assert keep(drafts, drafts.copy_shipped("detox"), title=title) == name


def test_an_edit_replaces_its_file_only_once_it_is_sound_and_changed(drafts, tmp_path):
    file = tmp_path / "scenarios/My Tale.toml"
    file.write_bytes(MINE)
    assert keep(drafts, drafts.edit("my-tale")) == "my-tale"
    with pytest.raises(Refusal, match="title is empty"):
        keep(drafts, drafts.edit("my-tale"), title="")
    assert read_own_files(tmp_path) == {file.name: MINE}
    assert keep(drafts, drafts.get("a"), title="Revised") == "my-tale"
    assert find_scenario("my-tale", read_own_files(tmp_path)).title == "Revised"
    assert b"# where and when\n" in file.read_bytes()
    assert list(file.parent.iterdir()) == [file]


def test_a_file_that_has_changed_meanwhile_is_not_replaced(drafts, tmp_path):
    (tmp_path / "scenarios/mine.toml").write_bytes(MINE)
    first, second = drafts.edit("mine"), drafts.edit("mine")
    assert keep(drafts, first, role="first") == "mine"
    assert keep(drafts, second, role="second") == "mine-2"
    assert keep(drafts, second) == "mine-2"  # as when the answer is lost
    assert find_scenario("mine", read_own_files(tmp_path)).role == "first"


def test_no_tab_replaces_words_that_it_has_not_seen(drafts):
    def put(title, **version):
        drafts.put("a", Draft({"title": title}, version=version))
        return drafts.get("a")["draft"].table["title"]

    assert put("one", ann=1) == "one"
    assert put("two", ann=1, bo=1) == "two"
    assert put("one", ann=1) == "two"
    with pytest.raises(HTTPException, match="409"):
        put("three", ann=2)


def test_the_box_holds_only_so_many_drafts(drafts, mocker):
    mocker.patch("eerie_box.web.editor.drafts.MOST_DRAFTS", 1)
    drafts.put("a", Draft({}))
    drafts.put("a", Draft({}))
    with pytest.raises(Refusal, match="Throw one away"):
        drafts.put("b", Draft({}))


def test_a_draft_is_backed_up_but_not_offered_and_its_download_is_what_is_kept(box, tmp_path):
    path = "/api/editor/drafts/a"
    draft = box.get("/api/editor/shipped/detox").json["draft"]
    assert box.ask("PUT", path, draft).json == {"faults": []}
    assert box.get("/api/scenarios").json == []
    backups.back_up(box.data, tmp_path / "backup.db")
    with backups.checked(tmp_path / "backup.db") as backup:
        assert [name for name, _ in backups.own_files_in(backup.database)] == [b"a.draft"]

    downloaded = box.get(f"{path}/toml").body
    assert box.ask("POST", f"{path}/keep").json == {"game": "english-eerie", "name": "detox-2"}
    assert read_own_files(box.data) == {"detox-2.toml": downloaded}
    assert "kept as a scenario" in box.get(path).error

    assert box.ask("PUT", "/api/editor/drafts/a.b", draft).status == 404
    assert box.ask("PUT", path, {"table": []}).status == 400
    assert box.ask("PUT", path, {"table": {"clues": [None, [1]], "title": {}}}).json["faults"]
    box.client = PHONE
    assert box.get(path).status == box.get("/api/editor/contents").status == 401


def test_the_editor_is_not_imported_until_it_is_opened():
    script = (
        "import sys, eerie_box.web.editor as editor; editor.editor_routes(None, None);"
        "print(*(name for name in sys.modules if name.startswith(editor.__name__)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"eerie_box.web.editor"
    ]
