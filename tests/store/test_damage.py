"""A card that rots, turns read-only or goes away."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from eerie_box.cli import main
from eerie_box.store import backups, database, opening, snapshots
from eerie_box.store.health import health
from eerie_box.store.reading import read_journal
from tests.support import flips
from tests.support.evening import BEAST, Evening

FIRST, SECOND = "The moor was still.", "Something knocked."


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path / "data")) as evening:
        evening.play(BEAST, f"write {FIRST}", "card 4H", f"write {SECOND}", "card 5H")
        yield evening


def command(data, *arguments):
    return CliRunner().invoke(
        main, [*map(str, arguments), f"--data={data}"], catch_exceptions=False
    )


def restore(evening, backup):
    with backups.checked(backup) as copy:
        backups.save_incoming(copy, evening.data)
    evening.play("restore")


def rot(file, text):
    """Turn the last copy of a text's first letter into the other case."""
    flips.flip(file, 8 * file.read_bytes().rindex(text.encode()) + 5)


def written(data):
    journal = read_journal(data, 1)
    return [page.writing for page in (*journal.pages, *journal.set_aside) if page.writing]


def rest(evening, seconds):
    for step in (0, seconds):
        evening.clock.skip(step)
        evening.wait(0.1)


def files(data):
    return {f: (f.stat().st_mtime_ns, f.stat().st_size) for f in data.rglob("*") if f.is_file()}


@pytest.mark.parametrize("case", flips.CASES)
def test_no_flipped_bit_is_silent_or_costs_an_export(tmp_path, case):
    found = flips.campaign(tmp_path, case, flips=12, scenes=4)
    assert not {bit: outcome for bit, outcome in found.items() if outcome in flips.FORBIDDEN}


def test_no_flip_in_the_first_page_loses_anything_that_a_snapshot_has(tmp_path):
    data = flips.prepare(tmp_path, "file, with a snapshot", scenes=2)
    bits = [8 * byte + 2 for byte in (0, 16, 18, 19, 21, 31, 47, 55, 59, 62, 68, 100, 104, 4000)]
    bits += [8 * 63 + 2]  # to a format's number of 0
    assert {outcome for _, outcome in flips.trials(data, bits)} <= {*flips.OUTCOMES[:2]}


def test_a_bad_page_costs_only_the_rows_on_it(tmp_path):
    data = flips.prepare(tmp_path, "file, with none")
    whole, content = flips.entries(flips.journals(data)), (data / "tales.db").read_bytes()
    pages = [content[at : at + 4096] for at in range(0, len(content), 4096)]
    bad = [page for page in pages if "naïve".encode() in page][3]
    (data / "tales.db").write_bytes(content.replace(bad, bytes(4096)))
    read = flips.journals(data)
    lost = whole - flips.entries(read)
    assert lost
    assert all(text.encode() in bad for _, text in lost)
    assert f"writing in tale {next(iter(lost))[0]} may be missing" in read[0].damage


def test_a_damaged_entry_is_mended_from_a_snapshot(evening):
    evening.close()
    rot(evening.data / "tales.db", SECOND)
    damaged = (evening.data / "tales.db").read_bytes()
    exported = command(evening.data, "export")
    assert SECOND in exported.stdout
    assert "The file of tales is damaged" in exported.stderr
    assert "damaged" in health(evening.data).text

    evening.restart()
    assert "It is kept as damaged-1.db" in evening.spoken[-1]
    assert evening.digits == ("Err ", "dAtA")
    assert (evening.data / "damaged-1.db").read_bytes() == damaged
    assert (written(evening.data), evening.state["cards"]) == ([FIRST, SECOND], ["4H", "5H"])


def test_play_since_the_snapshot_is_kept_and_so_are_both_copies_of_a_damaged_entry(evening):
    evening.play("write Older.")
    evening.restart()
    evening.play("write Newer.", "card 6H", "write Newest.")
    evening.close()
    snapshots.latest_first(evening.data)[0].unlink()
    rot(evening.data / "tales.db", "Newer.")
    evening.restart()
    *kept, note = written(evening.data)
    assert kept == [FIRST, SECOND, "Older.\nnewer.", "Newest.", "Older."]
    assert (
        note
        == "The entry “Someone comes to harm” in tale 1 is damaged, and may not read as written."
    )


@pytest.mark.parametrize("has_a_snapshot", [False, True])
def test_damage_to_a_tales_own_row_loses_no_writing_and_says_none_is_lost(
    evening, mocker, has_a_snapshot
):
    evening.restart()
    evening.play("write Newer.", "shelve")
    identity = evening.store.tale(1).identity
    evening.close()
    for snapshot in snapshots.latest_first(evening.data)[: 1 if has_a_snapshot else None]:
        snapshot.unlink()
    with closing(sqlite3.connect(evening.data / "tales.db")) as file, file:
        file.execute("UPDATE tales SET subtitle = 'Rot.'")
    mocker.patch.object(database, "LARGE", 0)
    evening.restart()
    assert "may be missing" not in evening.spoken[-1]
    assert evening.play("resume 1").state["cards"] == ["4H", "5H"]
    assert written(evening.data)[:3] == [FIRST, SECOND, "Newer."]
    assert (evening.store.tale(1).identity == identity) == has_a_snapshot


def test_a_damaged_snapshot_is_passed_over(evening):
    evening.restart()
    evening.play("card 6H")
    evening.close()
    for file in (evening.data / "tales.db", snapshots.latest_first(evening.data)[0]):
        rot(file, SECOND)
    evening.restart()
    assert (written(evening.data), evening.state["cards"][-1]) == ([FIRST, SECOND], "6H")


def test_a_lost_move_costs_no_writing_and_the_tale_plays_on(evening):
    evening.close()
    snapshots.forget(evening.data)
    rot(evening.data / "tales.db", 'CardLaid","card":"4H')
    evening.restart()
    assert "Tale 1 cannot be read at move 1" in evening.spoken[-1]
    evening.play("card 4H")
    assert written(evening.data)[:2] == [FIRST, SECOND]


@pytest.mark.parametrize("harm", [os.unlink, lambda file: file.write_bytes(b"")])
def test_a_file_that_is_wholly_lost_comes_back_from_a_snapshot(evening, harm):
    evening.play("lamp gentle on", "volume 2")
    evening.close()
    harm(evening.data / "tales.db")
    evening.restart()
    assert (evening.candlelight.gentle, evening.table.sound.volume) == (True, 2)
    assert "as they were at the latest snapshot" in evening.spoken[-1]
    assert written(evening.data) == [FIRST, SECOND]


@pytest.mark.parametrize("step", ["put_in_place", "database.set_aside"])
def test_a_mending_that_is_cut_short_is_finished_at_the_next_start(evening, mocker, step):
    evening.close()
    rot(evening.data / "tales.db", SECOND)
    cut = mocker.patch(f"eerie_box.store.opening.{step}", side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        evening.restart()
    mocker.stop(cut)
    evening.restart()
    assert "mended" in evening.spoken[-1]
    assert written(evening.data) == [FIRST, SECOND]


@pytest.mark.parametrize("is_large", [False, True])
def test_damage_met_in_play_is_mended_without_a_restart(evening, mocker, is_large):
    rest(evening, opening.QUIET)
    if is_large:
        mocker.patch.object(database, "LARGE", 0)
    with closing(sqlite3.connect(evening.data / "tales.db")) as file, file:
        file.execute("UPDATE entries SET text = 'Rot.' WHERE text = ?", (FIRST,))
    evening.play("card 6H")
    rest(evening, opening.BETWEEN_SNAPSHOTS)
    evening.store._finish_snapshot()
    evening.wait(0.1)
    assert "mended" in evening.spoken[-1]
    assert evening.play("card 7H").state["cards"] == ["4H", "5H", "6H", "7H"]
    assert written(evening.data) == [FIRST, SECOND]


def test_a_large_file_is_checked_as_far_as_it_is_used(evening, mocker):
    mocker.patch.object(database, "LARGE", 0)
    evening.play(BEAST)
    evening.close()
    rot(evening.data / "tales.db", SECOND)
    assert written(evening.data) == [FIRST, SECOND]
    evening.restart()
    assert not list(evening.data.glob("damaged*"))
    evening.send("write Meanwhile.")
    assert SECOND in command(evening.data, "export", 1).stdout


def test_soon_after_play_a_snapshot_is_taken_and_then_nothing_is_written(evening):
    rest(evening, opening.QUIET)
    assert SECOND.encode() in snapshots.latest_first(evening.data)[0].read_bytes()
    before = files(evening.data)
    rest(evening, 24 * 3600)
    assert files(evening.data) == before


def test_snapshots_are_few_and_far_between(evening):
    for _ in range(5):
        for pause in (opening.QUIET, opening.QUIET, opening.BETWEEN_SNAPSHOTS):
            evening.play("write More.")
            rest(evening, pause)
    assert [path.stem for path in snapshots.latest_first(evening.data)] == ["6", "5", "4"]


def test_a_backup_of_damaged_tales_warns_and_can_be_restored(evening, tmp_path):
    evening.close()
    rot(evening.data / "tales.db", SECOND)
    done = command(evening.data, "backup", tmp_path / "backup.db")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "The file of tales is damaged" in done.stderr
    assert command(tmp_path / "new", "restore", tmp_path / "backup.db").exit_code == 0
    assert written(tmp_path / "new") == [FIRST, SECOND]


@pytest.mark.parametrize("text", [SECOND, "Mine"])
def test_a_backup_with_a_flipped_bit_is_refused(evening, tmp_path, text):
    (evening.data / "scenarios").mkdir()
    (evening.data / "scenarios" / "own.toml").write_text("# Mine")
    command(evening.data, "backup", tmp_path / "backup.db")
    rot(tmp_path / "backup.db", text)
    assert "is damaged" in command(evening.data, "restore", tmp_path / "backup.db").stderr


def test_a_mending_never_brings_back_what_a_restore_replaced(evening, tmp_path):
    backups.back_up(evening.data, tmp_path / "backup.db")
    evening.play(BEAST)
    evening.restart()
    restore(evening, tmp_path / "backup.db")
    assert not snapshots.latest_first(evening.data)
    evening.close()
    rot(evening.data / "tales.db", SECOND)
    evening.restart()
    assert [tale.id for tale in evening.store.tales()] == [1]


@pytest.mark.parametrize("was_killed", [False, True])
def test_on_a_read_only_card_tales_are_read_and_moves_refused(
    evening, tmp_path, mocker, was_killed
):
    if not was_killed:
        evening.close()
    card = shutil.copytree(evening.data, tmp_path / "card")
    before = (card / "tales.db").read_bytes()
    mocker.patch("os.access", return_value=False)  # root may write whatever a file's mode says
    with closing(Evening(card)) as box:
        assert "read-only" in box.spoken[0]
        assert min(box.flames()) > 0
        assert "read-only" in box.refused("card 6H")
        assert box.digits == ("not ", "SAVE")
        assert SECOND in box.journal()
    assert "read-only" in health(card).text
    assert (card / "tales.db").read_bytes() == before


@pytest.mark.parametrize("name", ["", "tales.db"])
def test_nothing_is_called_saved_while_its_file_is_gone(evening, tmp_path, name):
    (evening.data / name).rename(tmp_path / "elsewhere")
    assert "has gone" in evening.refused("card 6H")
    assert "Everything is saved" not in evening.send("hold resolve+spirit").says
    rest(evening, opening.QUIET)
    (tmp_path / "elsewhere").rename(evening.data / name)
    evening.play("card 6H")


def test_a_receipt_is_saved_with_its_move_or_not_at_all(evening, mocker):
    mocker.patch("eerie_box.store.records.RECEIPTS_KEPT", 2)
    with evening.store.receipted("edit 1", "7"):
        evening.store.save_receipt()
    for id, line in enumerate(("card 6H", "write Once.", "card 6H", "undo")):
        with evening.store.receipted(str(id), line):
            evening.send(line)
    evening.restart()
    assert [evening.store.receipt(id) for id in "0123"] == [None, "write Once.", None, "undo"]
    assert evening.store.receipt("edit 1") == "7"


def test_settings_are_remembered_and_a_wrong_one_gives_the_default(evening):
    evening.store.save_setting("volume", 3)
    evening.store.save_setting("volume", 7)
    evening.restart()
    setting = evening.store.setting
    assert (setting("volume", 5), setting("volume", "loud"), setting("lit", True)) == (
        7,
        "loud",
        True,
    )
