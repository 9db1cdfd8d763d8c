import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from eerie_box.doctor.checks import check_tales
from eerie_box.errors import StoreError
from eerie_box.games.english_eerie.library import shipped_file
from eerie_box.store import database, snapshots
from eerie_box.store.reading import read_journal
from eerie_box.store.schema import FORMAT_VERSION
from tests.support.evening import BEAST, Evening
from tests.support.old_folders import killed_with_a_log, sample
from tests.support.process import RunningBox


def test_every_commit_is_synced(evening):
    database = evening.store.database
    assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert database.execute("PRAGMA synchronous").fetchone() == (3,)
    assert database.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)


def test_a_file_that_another_program_gave_a_log_goes_back_to_a_journal(evening):
    evening.store.database.execute("PRAGMA journal_mode = WAL")
    evening.restart()
    assert evening.store.database.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_journal_that_has_just_gone_is_not_called_read_only(evening, mocker):
    file = evening.data / "tales.db"
    mocker.patch.object(database, "files_of", return_value=[file.with_suffix(".db-journal"), file])
    assert database.unwritable(file) == []


def test_a_command_is_one_transaction_and_idling_is_none(evening):
    evening.play(BEAST, "card 4H", "card 7C")
    statements = []
    evening.store.database.set_trace_callback(statements.append)
    evening.play("roll 1")
    evening.wait(60)
    assert statements.count("COMMIT") == 1


def test_undo_deletes_nothing(evening):
    evening.play(BEAST, "card 4H", "undo")
    verbs = evening.store.database.execute("SELECT verb FROM moves ORDER BY number")
    assert [verb for (verb,) in verbs] == ["begin", "card", "undo"]


def test_a_shelved_tale_stays_shelved_over_a_restart_and_can_be_resumed(evening):
    first = evening.play(BEAST, "card 4H")
    second = evening.play(BEAST, "card 5H")
    evening.play("shelve")
    evening.restart()
    assert evening.state is None
    assert evening.play("resume").state == second.state
    assert evening.play(f"resume {first.tale}").state == first.state
    assert "no tale 9" in evening.refused("resume 9")


def test_the_latest_tale_does_not_depend_on_the_date(evening, mocker):
    today = mocker.patch("eerie_box.store.records.date").today
    for day in (date(2031, 1, 15), date(1970, 1, 1)):
        today.return_value = day
        latest = evening.play(BEAST).tale
    assert read_journal(evening.data, None).tale == latest


def test_a_tale_keeps_its_own_copy_of_the_scenario(evening):
    own = evening.data / "scenarios" / "mine.toml"
    own.parent.mkdir()
    own.write_bytes(shipped_file("detox"))
    evening.play("begin english-eerie mine resolve=3", "card 5H")
    view = evening.view
    own.write_text("broken")
    evening.restart()
    assert evening.view == view


def test_a_full_disk_moves_nothing_and_needs_no_restart(evening):
    evening.play(BEAST, "card 4H")
    database = evening.store.database
    database.execute("PRAGMA max_page_count = 1")
    for line in (BEAST, "write " + "word " * 3000):
        assert "not saved: the disk is full" in evening.refused(line)
    assert evening.digits == ("not ", "SAVE")
    database.execute("PRAGMA max_page_count = 100000")
    assert evening.play("card 5H").state["cards"] == ["4H", "5H"]
    assert len(evening.store.tales()) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:50],
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-4096],
        lambda whole: whole[:-100],
        lambda whole: bytes(len(whole)),
        lambda whole: whole[:4096].ljust(len(whole), b"\0"),
        lambda whole: whole[:-8192].ljust(len(whole), b"\0"),
    ],
    ids=["empty", "stub", "half", "a page short", "a little short", "zeros", "header", "zero tail"],
)
def test_a_damaged_file_is_set_aside_and_the_player_is_told(evening, damage):
    evening.play(BEAST, "card 4H")
    evening.close()
    path = evening.data / "tales.db"
    damaged = damage(path.read_bytes())
    for number in (1, 2):
        evening.close()
        path.write_bytes(damaged)
        evening.restart()
        assert "eerie-box restore" in evening.spoken[-1]
        assert (evening.data / f"damaged-{number}.db").read_bytes() == damaged
    assert evening.play(BEAST).ok


def test_a_file_from_a_newer_release_is_left_alone(evening):
    evening.store.database.execute("PRAGMA user_version = 99")
    evening.close()
    before = (evening.data / "tales.db").read_bytes()
    with pytest.raises(StoreError, match="newer eerie-box"):
        Evening(evening.data)
    assert (evening.data / "tales.db").read_bytes() == before


def test_one_unreadable_tale_does_not_stop_the_box(evening):
    evening.play(BEAST, "card 4H")
    evening.close()
    snapshots.forget(evening.data)
    with closing(sqlite3.connect(evening.data / "tales.db")) as database, database:
        database.execute("UPDATE moves SET facts = '[{' WHERE number = 1")
    evening.restart()
    assert "Tale 1 cannot be read" in evening.spoken[-1]
    assert evening.play(BEAST).tale == 2


def test_a_second_box_cannot_share_the_folder(evening):
    with pytest.raises(StoreError, match="already using"):
        Evening(evening.data)


def test_a_folder_copied_in_mid_play_opens_whole(evening, tmp_path):
    state = evening.play(BEAST, "card 4H").state
    name = "100% #1" if sys.platform == "win32" else "what? 100% #1"
    with closing(Evening(shutil.copytree(evening.data, tmp_path / name))) as copy:
        assert copy.state == state


def test_the_box_starts_on_a_disk_with_no_room_at_all(evening):
    import resource

    state = evening.play(BEAST, "card 4H").state
    evening.close()
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, unlimited[1]))

    with RunningBox("--data", evening.data, preexec_fn=no_room, stderr=subprocess.DEVNULL) as box:
        assert box.ready["state"] == state
        assert "not saved: the disk is full" in box.send("card 5H")["error"]
        resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert box.send("card 5H")["ok"]


@pytest.mark.parametrize("harm", [os.unlink, lambda file: file.write_bytes(b"")])
def test_the_log_of_a_lost_file_is_set_aside_and_not_played_on_to_a_new_one(tmp_path, harm):
    data = killed_with_a_log(sample(2), tmp_path / "data")
    harm(data / "tales.db")
    with pytest.raises(StoreError, match="damaged"):
        read_journal(data, None)
    with closing(Evening(data)) as evening:
        assert "started afresh" in evening.spoken[0]
        assert evening.play(BEAST).tale == 1
    assert b"The last entry." in (data / "damaged-1.db-wal").read_bytes()


def test_what_a_kill_left_half_done_is_cleared_at_the_next_start(evening):
    strays = ("incoming.db", ".eerie-box-1", "scenarios/.eerie-box-2", ".eerie-box-3/mended.db")
    for name in (*strays, "scenarios/mine.toml"):
        (evening.data / name).parent.mkdir(exist_ok=True)
        (evening.data / name).touch()
    evening.restart()
    assert {path.name for path in evening.data.rglob("*")} <= {
        *("tales.db", "scenarios", "mine.toml", "box.lock")
    }


def test_nothing_that_is_saved_depends_on_an_empty_file(evening):
    """On a Mac, such a file on a FAT stick changes its inode number when it is written."""
    evening.play(BEAST, "card 4H")
    assert [file.name for file in evening.data.glob("tales*")] == ["tales.db"]


def test_a_folder_that_has_gone_read_only_is_read_without_a_write(tmp_path, mocker):
    with closing(Evening(tmp_path)) as evening:
        evening.play(BEAST, "write Kept.")
    before = set(tmp_path.iterdir())
    mocker.patch("os.access", return_value=False)  # root may write whatever a file's mode says
    assert read_journal(tmp_path, None).pages[0].writing == "Kept."
    assert set(tmp_path.iterdir()) == before
    assert str(tmp_path / "tales.db") in check_tales(tmp_path).text
