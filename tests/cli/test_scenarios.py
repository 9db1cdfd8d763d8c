import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from eerie_box.cli import main
from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from tests.support.cuentos import collection, scenario


@pytest.fixture
def scenarios(tmp_path):
    def run(*words):
        arguments = ["scenarios", *map(str, words), "--data", str(tmp_path)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scenarios").mkdir()
    return tmp_path / "scenarios"


def test_a_new_scenario_is_listed_and_passes_its_check(scenarios, tmp_path):
    made = scenarios("new", 'The "Café"', "\\1")
    assert made.stdout == f"{tmp_path / 'scenarios/the-café-1.toml'}\n"
    assert 'The "Café" \\1. The Lincolnshire Fens, 1893 (your own)' in scenarios("list").stdout
    for checked in (scenarios("check"), scenarios("check", "the-café-1")):
        assert checked.exit_code == 0
        assert "is ready to play" in checked.stdout


@pytest.mark.parametrize("title", ["My Tale", "my-tale.toml", "Detox"])
def test_new_never_overwrites_or_hides_a_scenario(scenarios, folder, title):
    (folder / "My tale.toml").write_text("ten evenings of work")
    refused = scenarios("new", title)
    assert refused.exit_code == 1
    assert "already" in refused.stderr
    assert [file.read_text() for file in folder.iterdir()] == ["ten evenings of work"]


@pytest.mark.parametrize("title", ["", "../..", "a" * 201])
def test_new_wants_a_title(scenarios, tmp_path, title):
    assert "A title takes" in scenarios("new", title).stderr
    assert list(tmp_path.iterdir()) == []


def test_list_gives_content_notes_and_says_what_was_left_out(scenarios, folder):
    (folder / "bad.toml").write_text("title = 3")
    listed = scenarios("list")
    assert listed.exit_code == 0
    assert "Content notes: suicide" in listed.stdout
    assert "your own" not in listed.stdout
    assert listed.stderr.startswith("Left out: bad.toml: ")


def test_check_reports_on_every_file(scenarios, folder):
    (folder / "bad.toml").write_text("title = “Mine”", encoding="utf-8")
    for name in ("good.toml", "notepad.toml.txt"):
        (folder / name).write_bytes(shipped_file(EXAMPLE))
    checked = scenarios("check")
    assert checked.exit_code == 1
    assert checked.stdout == "good.toml: The Ninth Bell is ready to play.\n"
    assert "Curly quotes" in checked.stderr
    assert "notepad.toml.txt will be passed over" in checked.stderr


def test_check_of_a_missing_file(scenarios, tmp_path):
    checked = scenarios("check", tmp_path / "gone.toml")
    assert checked.exit_code == 1
    assert "No such file" in checked.stderr


def test_check_with_nothing_to_check(scenarios):
    assert "There are no scenarios" in scenarios("check").stdout


def test_a_file_that_another_hides_is_named(scenarios, folder):
    for name in ("My Tale.toml", "my-tale.toml"):
        (folder / name).write_bytes(shipped_file(EXAMPLE))
    assert "My Tale.toml has the same id as my-tale.toml" in scenarios("check").stderr
    assert scenarios("check", "my-tale").stdout.startswith("my-tale.toml")


@pytest.fixture
def importing(scenarios, tmp_path):
    def run(theirs, *options):
        (tmp_path / "theirs.json").write_bytes(collection(*theirs))
        return scenarios("import", tmp_path / "theirs.json", *options)

    return run


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_good_are_imported_and_each_bad_one_is_named(importing, scenarios):
    theirs = [scenario(name="Mal", clues=[]), scenario(name="¿El Ñu?", img="a"), "Nada"]
    result = importing(theirs)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "el-ñu: ¿El Ñu? is ready to play.",
        "“¿El Ñu?” came without what has no place here: img.",
    ]
    assert result.stderr.splitlines() == [
        "“Mal” was not imported: clues must have 1 to 50 entries, not 0.",
        "“Scenario 3” was not imported: it is not an object in braces.",
    ]
    assert "¿El Ñu? (your own)" in scenarios("list").stdout


def test_importing_twice_makes_no_twins_and_namesakes_live_side_by_side(importing, folder):
    (folder / "Pozo.toml").write_bytes(shipped_file(EXAMPLE))
    titles = ["Pozo", "Pozo", "Detox", "../…", "Ñ" * 200]
    theirs = [scenario(n, name=title, author="Yo", source=None) for n, title in enumerate(titles)]
    assert importing(theirs).exit_code == 0
    first = contents(folder)
    names = {"Pozo", "pozo-2", "pozo-3", "detox-2", "scenario", "ñ" * 50}
    assert {name.removesuffix(".toml") for name in first} == names
    assert importing(theirs[::-1] + theirs).exit_code == 0
    assert contents(folder) == first


@pytest.mark.parametrize("edit", [(b'"es"', b'"gl"'), (b"title =", b"title")])
def test_an_edited_import_is_replaced_only_when_asked(importing, folder, edit):
    importing([scenario(name="Pozo")])
    first = contents(folder)
    (folder / "pozo.toml").write_bytes(edited := first["pozo.toml"].replace(*edit))
    assert "--replace" in importing([scenario(name="Pozo")]).stderr
    assert contents(folder) == {"pozo.toml": edited}
    assert importing([scenario(name="Pozo")], "--replace").exit_code == 0
    assert contents(folder) == first


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file may have any name")
def test_a_title_that_the_locale_cannot_spell_is_refused_and_the_rest_come_in(tmp_path, folder):
    theirs = tmp_path / "theirs.json"
    theirs.write_bytes(collection(scenario(name="Bruñazó"), scenario(name="Tarmu")))
    command = [sys.executable, "-m", "eerie_box", "scenarios", "import", theirs, "--data", tmp_path]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    result = subprocess.run(command, env=ascii_only, capture_output=True, check=False)
    assert result.returncode == 1
    assert b"was not imported: The locale cannot spell its file name." in result.stderr
    assert list(contents(folder)) == ["tarmu.toml"]


def test_the_language_may_be_given(importing, folder):
    assert "must be a code" in importing([scenario()], "--language", "English").stderr
    importing([scenario(name="Well")], "--language", "en")
    assert b'language = "en"' in contents(folder)["well.toml"]


@pytest.mark.parametrize("name", ["theirs.json", "theirs.toml"])
def test_check_points_json_to_import(scenarios, tmp_path, name):
    (tmp_path / name).write_bytes(collection(*map(scenario, range(34))))
    assert "eerie-box scenarios import" in scenarios("check", tmp_path / name).stderr


def test_check_gives_every_fault(scenarios, folder):
    (folder / "a.toml").write_bytes(b"zzz = 1\nyyy = 2\n" + shipped_file(EXAMPLE))
    faults = scenarios("check").stderr.splitlines()
    assert [fault.split(" is")[0] for fault in faults] == ["a.toml: zzz", "a.toml: yyy"]
