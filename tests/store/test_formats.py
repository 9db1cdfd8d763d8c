"""What any release has stored opens whole."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from eerie_box.games import load_game
from eerie_box.store import backups
from eerie_box.store.database import FILE_NAME, FORMAT_VERSION
from eerie_box.store.reading import journal_of, read_journal, reading
from tests.evening import BEAST, Evening

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def sample(request):
    return Path(__file__).with_name(f"format-{request.param}")


def stored(sample, file, *changes):
    file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(";".join([sample.with_suffix(".sql").read_text(), *changes]))
    return file


@pytest.fixture
def old_box(sample, tmp_path):
    stored(sample, tmp_path / FILE_NAME)
    with closing(Evening(tmp_path)) as evening:
        yield evening


def holds(now, then):
    """All that was there still is, whatever has been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_tale_has_its_state_and_its_writing_under_the_same_scenes(old_box, sample):
    for then in json.loads(sample.with_suffix(".json").read_text()):
        journal = journal_of(old_box.records, then["tale"])
        pages = (*journal.pages, *journal.set_aside)
        assert holds(journal.state, then["state"])
        assert {page.scene.key: page.writing for page in pages if page.writing} == then["writing"]
        assert [page.writing for page in journal.set_aside] in ([], ["Undone, but kept."])


def test_no_field_of_any_event_is_dropped(old_box):
    query = "SELECT game, number, facts FROM moves JOIN tales ON tale = id"
    for name, number, facts in old_box.records.database.execute(query):
        game = load_game(name)
        read = msgspec.json.decode(
            facts, type=list[game.event_type] if number else game.opening_type
        )
        assert holds(json.loads(msgspec.json.encode(read)), json.loads(facts))


def test_the_open_tale_plays_on_with_its_tags_and_its_undo(old_box):
    assert old_box.state["stake"] == 2
    assert old_box.play("roll 5", "tag 04A1B2C3D4E5F6").state["cards"] == ["7D", "5H"]
    assert old_box.play("undo", "undo", "undo").state["cards"] == []


def test_an_old_file_is_not_taken_for_a_damaged_one(old_box):
    assert not list(old_box.data.glob("damaged*"))
    assert old_box.records.database.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)


def test_an_old_file_is_exported_without_being_changed(sample, tmp_path):
    before = stored(sample, tmp_path / FILE_NAME).read_bytes()
    journal = read_journal(tmp_path, 1)
    assert (journal.pages[0].writing, journal.damage) == ("A prologue, in café French.", "")
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_an_old_backup_is_restored_with_its_scenarios_and_identities(evening, tmp_path):
    backup = stored(
        FORMAT_1,
        tmp_path / "old" / FILE_NAME,
        "CREATE TABLE own_files (name BLOB PRIMARY KEY, content BLOB)",
        "INSERT INTO own_files VALUES (CAST('mine.toml' AS BLOB), CAST('# Mine' AS BLOB))",
    )
    with reading(backup.parent) as records:
        tales = records.tales()
    evening.play(BEAST)
    backups.bring_in(backup, evening.data)
    evening.play("restore", "roll 5", "undo")
    assert evening.records.tales() == tales
    assert (evening.data / "scenarios" / "mine.toml").read_text() == "# Mine"


def test_an_identity_follows_the_tale_and_not_its_number(tmp_path):
    def identity(name, *changes):
        with reading(stored(FORMAT_1, tmp_path / name / FILE_NAME, *changes).parent) as records:
            return records.tale(1).identity

    earlier = identity("earlier", "DELETE FROM moves WHERE number > 2", "DELETE FROM entries")
    other = identity("other", "UPDATE moves SET facts = replace(facts, 'Ninth', 'Tenth')")
    assert identity("now") == earlier != other


@pytest.mark.parametrize("harm", ["UPDATE moves SET facts = x'ff'", "DELETE FROM moves"])
def test_a_damaged_old_file_gives_up_what_it_can(tmp_path, harm):
    bad_dates = "UPDATE tales SET begun = 'r026-10-31'"
    stored(FORMAT_1, tmp_path / FILE_NAME, f"{harm} WHERE number = 9", bad_dates)
    with closing(Evening(tmp_path)) as evening:
        assert "Tale 1 cannot be read at move 9" in evening.spoken[0]
        assert journal_of(evening.records, 1).set_aside[-2].writing == "The last entry."
        assert "A tale of " in evening.journal()


def test_the_writing_of_a_tale_that_cannot_be_replayed_is_exported(tmp_path):
    stored(FORMAT_1, tmp_path / FILE_NAME, "UPDATE moves SET facts = '[{' WHERE number = 0")
    journal = read_journal(tmp_path, 1)
    assert journal.damage == "Tale 1 cannot be read from move 0 on."
    assert "The last entry." in [page.writing for page in journal.set_aside]


KILLED_WHILE_MIGRATING = """
import functools, os, pathlib, sqlite3, sys
from eerie_box.store.opening import writing

def kill(status, remaining, total):
    if total - remaining >= total * float(sys.argv[2]):
        os._exit(9)

class Doomed(sqlite3.Connection):
    def backup(self, target):
        target.execute("PRAGMA cache_size = 1")  # so that pages reach the log before the commit
        super().backup(target, pages=1, progress=kill)

sqlite3.connect = functools.partial(sqlite3.connect, factory=Doomed)
with writing(pathlib.Path(sys.argv[1])):
    pass
"""


@pytest.mark.parametrize("share", [0.1, 0.9, 1])
def test_a_kill_during_migration_loses_nothing(tmp_path, share):
    stored(FORMAT_1, tmp_path / FILE_NAME)
    before = [read_journal(tmp_path, tale) for tale in range(1, 6)]
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, tmp_path, str(share)])
    assert killed.returncode == 9
    with closing(Evening(tmp_path)) as evening:
        assert [journal_of(evening.records, tale) for tale in range(1, 6)] == before
        assert not list(tmp_path.glob("damaged*"))
