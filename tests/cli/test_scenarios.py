import pytest
from click.testing import CliRunner

from eerie_box.cli import main
from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file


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
