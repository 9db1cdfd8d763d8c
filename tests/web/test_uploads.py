from urllib.parse import quote

import pytest

from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from eerie_box.games.english_eerie.scenario_file import LARGEST_FILE
from tests.support.cuentos import collection, scenario

MINE = shipped_file(EXAMPLE).replace(b'"The Ninth Bell"', b'"Mine"')
REVISED = MINE.replace(b'"Mine"', b'"Mine Again"')


def upload(box, name, content, more=""):
    return box.ask("POST", f"/api/scenarios?name={quote(name, safe='')}{more}", content)


def kept(box):
    return {file.name: file.read_bytes() for file in box.data.glob("scenarios/*")}


@pytest.mark.parametrize("name", ["My Tale.toml", "my-tale.toml.txt", "../my tale.TOML"])
def test_an_uploaded_scenario_can_be_played(box, name):
    assert upload(box, name, MINE).json == {"title": "Mine"}
    assert kept(box) == {"my-tale.toml": MINE}
    assert box.play("begin english-eerie my-tale resolve=3")["awaiting"] == "card"


def test_nothing_is_replaced_without_leave(box):
    (box.data / "scenarios").mkdir()
    (box.data / "scenarios/My Tale.toml").write_bytes(MINE)
    assert upload(box, "my-tale.toml", MINE).status == 200
    assert upload(box, "my-tale.toml", REVISED).status == 409
    assert upload(box, "detox.toml", REVISED).status == 409
    assert kept(box) == {"My Tale.toml": MINE}
    assert upload(box, "my-tale.toml", REVISED, "&replace").status == 200
    assert kept(box) == {"My Tale.toml": REVISED}


def test_a_bad_upload_says_what_is_wrong_and_leaves_nothing(box):
    misspelt = MINE.replace(b"\nrole =", b"\nrool =")
    assert upload(box, "a.toml", misspelt).error == "a.toml: rool is not a key. Did you mean role?"
    assert "128 KiB" in upload(box, "a.toml", b"#" * (LARGEST_FILE + 1)).error
    assert "128 KiB" in upload(box, "a.toml", iter([b"#" * LARGEST_FILE, b"#"])).error
    for name in ("", "..", "/", "x" * 300):
        assert "Give the file a name" in upload(box, name, MINE).error
    assert kept(box) == {}


def test_the_box_holds_only_so_many_scenarios(box, mocker):
    mocker.patch("eerie_box.store.scenarios.MOST_FILES", 1)
    assert upload(box, "one.toml", box.get("/api/scenarios/example").body).status == 200
    assert "Delete one" in upload(box, "two.toml", MINE).error


def test_own_scenarios_are_listed_and_removed(box):
    upload(box, "mine.toml", MINE)
    (box.data / "scenarios/Half Done.toml").write_text("title =")
    listed = [{"name": "half-done", "title": ""}, {"name": "mine", "title": "Mine"}]
    assert box.get("/api/scenarios").json == listed
    box.play("begin english-eerie mine resolve=3")
    removals = [box.ask("DELETE", f"/api/scenarios/{n}") for n in ("mine", "half-done", "detox")]
    assert [removal.status for removal in removals] == [200, 200, 404]
    assert kept(box) == {}
    box.play("shelve", "resume", "card 5H")


def test_a_collection_is_imported_as_far_as_there_is_room(box, mocker):
    mocker.patch("eerie_box.store.scenarios.MOST_FILES", 33)
    theirs = [scenario(number) for number in range(34)]
    report = upload(box, "theirs.json", collection(*theirs)).json
    assert list(report["ready"].values()) == [one["name"] for one in theirs[:33]]
    (problem,) = report["problems"]
    assert theirs[33]["name"] in problem
    assert "Delete one" in problem
    english = upload(box, "theirs", collection(theirs[0]), "&language=en").json
    assert (english["ready"], english["changed"]) == ({}, [theirs[0]["name"]])
    assert upload(box, "theirs", collection(theirs[0]), "&language=en&replace").json["ready"]
    assert len(kept(box)) == 33
