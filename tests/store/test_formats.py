"""What any release has stored opens whole."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from eerie_box.games import load_game
from eerie_box.store import photos, schema
from eerie_box.store.database import FILE_NAME
from eerie_box.store.reading import journal_of, read_journal, read_store
from eerie_box.store.schema import FORMAT_VERSION
from tests.store.test_damage import restore, rot
from tests.support import old_folders
from tests.support.evening import BEAST, Evening
from tests.support.old_folders import killed_with_a_log, stored

FORMAT_1 = old_folders.sample(1)


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def sample(request):
    return old_folders.sample(request.param)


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
        journal = journal_of(old_box.store, then["tale"])
        pages = (*journal.pages, *journal.set_aside)
        assert holds(journal.state, then["state"])
        assert {page.scene.key: page.writing for page in pages if page.writing} == then["writing"]
        assert [page.writing for page in journal.set_aside] in ([], ["Undone, but kept."])
        held = {page.scene.key: page.photos for page in pages if page.photos}
        assert holds(json.loads(msgspec.json.encode(held)), then.get("photos", {}))
        assert (journal.title, journal.author) == (
            then.get("title", journal.title),
            then.get("author", ""),
        )


def test_no_field_of_any_event_is_dropped(old_box):
    query = "SELECT game, number, facts FROM moves JOIN tales ON tale = id"
    for name, number, facts in old_box.store.database.execute(query):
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
    assert old_box.store.database.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)


def test_an_old_file_is_exported_without_being_changed(sample, tmp_path):
    before = stored(sample, tmp_path / FILE_NAME).read_bytes()
    for content in (b"a page", b"a page, turned"):  # which format 4 names
        photos.write(tmp_path / photos.FOLDER, content)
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
    with read_store(backup.parent) as records:
        tales = records.tales()
    evening.play(BEAST)
    restore(evening, backup)
    evening.play("roll 5", "undo")
    assert evening.store.tales() == tales
    assert (evening.data / "scenarios" / "mine.toml").read_text() == "# Mine"


def test_a_backup_or_a_snapshot_of_any_format_gives_every_tale(sample, evening, tmp_path):
    def journals(records):
        return [journal_of(records, tale.id) for tale in records.tales()]

    backup = stored(sample, tmp_path / "old" / FILE_NAME)
    with read_store(backup.parent) as records:
        whole = journals(records)
    restore(evening, backup)
    assert journals(evening.store) == whole
    (tmp_path / "lost").mkdir()
    stored(sample, tmp_path / "lost" / "snapshots" / "1.db")
    with closing(Evening(tmp_path / "lost")) as mended:
        assert journals(mended.store) == whole


@pytest.mark.parametrize("text", ["The last entry.", "The journal of"])
@pytest.mark.parametrize("version", [2, 3])
def test_a_migration_hides_no_damage_and_a_snapshot_still_mends_it(tmp_path, version, text):
    file = stored(old_folders.sample(version), tmp_path / FILE_NAME)
    whole = read_journal(tmp_path, 1)
    stored(old_folders.sample(version), tmp_path / "snapshots" / "1.db")
    rot(file, text)
    mended = read_journal(tmp_path, 1)
    assert mended == msgspec.structs.replace(whole, damage="The file of tales is damaged.")


def test_an_old_file_that_has_lost_its_formats_number_keeps_its_writing(tmp_path):
    stored(old_folders.sample(3), tmp_path / FILE_NAME, "PRAGMA user_version = 0")
    assert read_journal(tmp_path, 1).pages[-1].writing == "The last entry."


def test_an_identity_follows_the_tale_and_not_its_number(tmp_path):
    def identity(name, *changes):
        with read_store(stored(FORMAT_1, tmp_path / name / FILE_NAME, *changes).parent) as records:
            return records.tale(1).identity

    earlier = identity("earlier", "DELETE FROM moves WHERE number > 2", "DELETE FROM entries")
    other = identity("other", "UPDATE moves SET facts = replace(facts, 'Ninth', 'Tenth')")
    assert identity("now") == earlier != other


def test_a_tale_of_format_1_gets_the_identity_that_format_2_gave_it(tmp_path):
    with read_store(stored(FORMAT_1, tmp_path / FILE_NAME).parent) as records:
        assert records.tale(1).identity == "43eb62ca0003c3d2d3320b7781b74bd9"


@pytest.mark.parametrize("harm", ["UPDATE moves SET facts = x'ff'", "DELETE FROM moves"])
def test_a_damaged_old_file_gives_up_what_it_can(tmp_path, harm):
    bad_dates = "UPDATE tales SET begun = 'r026-10-31'"
    stored(FORMAT_1, tmp_path / FILE_NAME, f"{harm} WHERE number = 9", bad_dates)
    with closing(Evening(tmp_path)) as evening:
        assert "Tale 1 cannot be read at move 9" in evening.spoken[0]
        assert journal_of(evening.store, 1).set_aside[-2].writing == "The last entry."
        assert "A tale of " in evening.journal()


def test_the_writing_of_a_tale_that_cannot_be_replayed_is_exported(tmp_path):
    stored(FORMAT_1, tmp_path / FILE_NAME, "UPDATE moves SET facts = '[{' WHERE number = 0")
    journal = read_journal(tmp_path, 1)
    assert journal.damage == "Tale 1 cannot be read from move 0 on."
    assert "The last entry." in [page.writing for page in journal.set_aside]


@pytest.mark.parametrize("is_read_only", [False, True])
@pytest.mark.parametrize("version", [1, 2])
def test_a_folder_that_was_killed_with_a_log_in_it_opens_whole(
    tmp_path, mocker, version, is_read_only
):
    clean = stored(old_folders.sample(version), tmp_path / "clean" / FILE_NAME).parent
    whole = [read_journal(clean, tale) for tale in range(1, 6)]
    data = killed_with_a_log(old_folders.sample(version), tmp_path / "data")
    assert [read_journal(data, tale) for tale in range(1, 6)] == whole
    mocker.patch("os.access", return_value=not is_read_only)
    with closing(Evening(data)) as evening:
        assert [journal_of(evening.store, tale) for tale in range(1, 6)] == whole
        assert "damaged" not in evening.spoken[0]
        assert (data / "tales.db-wal").exists() == is_read_only


def test_an_old_log_that_stays_in_a_refreshed_copy_takes_nothing_back(tmp_path):
    data = killed_with_a_log(old_folders.sample(2), tmp_path / "data")
    copy = shutil.copytree(data, tmp_path / "copy")
    with closing(Evening(data)) as evening:
        state = evening.play("roll 5", "write Since.").state
    shutil.copytree(data, copy, dirs_exist_ok=True)
    assert read_journal(copy, 5) == read_journal(data, 5)
    with closing(Evening(copy)) as evening:
        assert (evening.state, "damaged" in evening.spoken[0]) == (state, False)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_ledgers_go_with_their_erased_words_and_a_repeat_is_still_known(tmp_path, is_damaged):
    ledger = (
        "ledger 43eb62ca0003c3d2d3320b7781b74bd9 prologue",
        '{"clock":13,"letters":[[1,"A secre",10],[10,"Kep",null],[8,"t.",null]],'
        '"versions":[[0,1],[2501044383,10]],"edits":{"abc":[2,[[10,13],[8,10]],9]}}',
    )
    receipt = f"INSERT INTO receipts VALUES {(*ledger, schema.checksum(ledger))}"
    file = stored(old_folders.sample(2), tmp_path / "data" / FILE_NAME, receipt)
    stored(old_folders.sample(2), file.parent / "snapshots" / "1.db", receipt)
    if is_damaged:
        rot(file, "The last entry.")
    with closing(Evening(file.parent)) as evening:
        assert [evening.store.receipt(id) for id in ("edit abc", "an-edit")] == ["2", "kept"]
        assert "The last entry." in evening.store.entries(1)["ending"].text
    holders = {f.name for f in file.parent.rglob("*.db") if b"A secre" in f.read_bytes()}
    assert holders == ({"damaged-1.db"} if is_damaged else set())
