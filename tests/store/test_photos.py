"""Photographs are kept as writing is."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from eerie_box.errors import NotABackup, StoreError
from eerie_box.journal.model import Photo
from eerie_box.store import backup_jobs, backups, photo_archive, photos, snapshots
from eerie_box.store.backup_places import backups_in
from eerie_box.store.copies import kept_copies, remove_copy
from eerie_box.store.health import health
from eerie_box.store.nightly import KEPT, LULL
from eerie_box.store.reading import read_journal
from tests.store.test_damage import command, restore, rot
from tests.store.test_nightly import Box
from tests.support.evening import BEAST, Evening
from tests.support.stored_photos import add_photos

PAGE, SKETCH, OTHER = b"A page in ink.", b"A sketch of the moor.", b"Another page."
MISSING = "A photograph is missing or damaged in “The Beast on the Moor” (tale 1)."


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path / "data")) as evening:
        evening.play(BEAST)
        add_photos(evening.table.shelf, 1, "prologue", PAGE, SKETCH)
        yield evening


@pytest.fixture
def backup(evening, tmp_path):
    backups.back_up(evening.data, tmp_path / backup_jobs.FILE)
    return tmp_path / backup_jobs.FILE


def shown(data, tale=1):
    journal = read_journal(data, tale)
    pages = (*journal.pages, *journal.set_aside)
    return [photos.read(data, photo.file) for page in pages for photo in page.photos]


def on_disk(data, folder="photos"):
    return {file.read_bytes() for file in (data / folder).iterdir()}


def file_of(data, content):
    return data / "photos" / photos.name_of(content)


def test_an_entry_with_no_words_is_set_aside_and_comes_back(evening):
    evening.play("card 4H")
    add_photos(evening.table.shelf, 1, "4H", OTHER)
    evening.play("undo")
    evening.restart()
    assert [len(page.photos) for page in read_journal(evening.data, 1).set_aside] == [1]
    evening.play("card 4H", "write Words too.")
    assert read_journal(evening.data, 1).set_aside == ()
    assert shown(evening.data) == [PAGE, SKETCH, OTHER]


def test_a_file_goes_with_the_last_entry_that_has_it(evening):
    evening.play(BEAST)
    add_photos(evening.table.shelf, 2, "prologue", PAGE, OTHER)
    evening.table.shelf.save_photos(1, "prologue", ())
    assert on_disk(evening.data) == {PAGE, OTHER}
    evening.play(f"delete-tale {evening.store.tale(2).identity}")
    assert on_disk(evening.data) == set()


def test_none_is_called_gone_while_its_folder_is_read_only(evening, mocker):
    mocker.patch("os.access", lambda path, mode: path != evening.data / "photos")
    with pytest.raises(StoreError, match="photos is read-only"):
        evening.table.shelf.save_photos(1, "prologue", ())
    with pytest.raises(StoreError, match="photos is read-only"):
        evening.table.shelf.delete(evening.store.tale(1).identity)
    evening.play("write Words are still saved.")
    assert evening.store.entries(1)["prologue"].text == "Words are still saved."
    assert shown(evening.data) == [PAGE, SKETCH]


def test_a_save_that_fails_leaves_no_file(evening, mocker):
    mocker.patch.object(evening.store, "put_entry", side_effect=StoreError("The disk is full."))
    with pytest.raises(StoreError):
        add_photos(evening.table.shelf, 1, "prologue", OTHER, PAGE)
    assert on_disk(evening.data) == {PAGE, SKETCH}


def test_they_count_as_an_entry(evening):
    evening.play(BEAST)
    assert evening.store.latest_unfinished().id == 1
    assert evening.store.writing_in(1).says == "It has 2 photographs, in 1 entry."
    evening.play("resume 1", "card 4H", "write Rain.")
    says = evening.store.writing_in(1).says
    assert says == "It has 1 word of writing and 2 photographs, in 2 entries."


def test_a_restore_brings_them_back_and_keeps_those_that_it_replaces(evening, backup):
    evening.table.shelf.save_photos(1, "prologue", ())
    add_photos(evening.table.shelf, 1, "prologue", OTHER)
    account = backup_jobs.examine(evening.data, backup.parent)
    assert (account.box.photos, account.backup.photos, account.differing) == (1, 2, 1)
    restore(evening, backup)
    assert (shown(evening.data), on_disk(evening.data)) == ([PAGE, SKETCH], {PAGE, SKETCH})
    restore(evening, evening.data / "replaced-1.db")
    assert (shown(evening.data), on_disk(evening.data)) == ([OTHER], {OTHER})


def test_a_backup_that_is_cut_short_is_refused_and_a_plain_copy_is_not(evening, backup):
    backup.write_bytes(backup.read_bytes()[:-30])
    with pytest.raises(NotABackup):
        restore(evening, backup)
    restore(evening, shutil.copy(evening.data / "tales.db", backup))
    assert shown(evening.data) == [PAGE, SKETCH]


def test_a_damaged_one_in_a_backup_is_named_and_the_rest_are_restored(evening, backup):
    rot(backup, PAGE.decode())
    assert backup_jobs.examine(evening.data, backup.parent).missing == ""  # the box has it
    evening.table.shelf.save_photos(1, "prologue", ())
    assert backup_jobs.examine(evening.data, backup.parent).missing == MISSING
    restore(evening, backup)
    assert MISSING in evening.box.says
    assert shown(evening.data) == [SKETCH]


def test_no_name_in_a_backup_is_used_as_a_path(evening, backup, tmp_path):
    entry = evening.store.entries(1)["prologue"]
    stray = Photo("x", "../../stray", 1, 1, "../tales.db")
    evening.store.put_entry(1, "prologue", entry._replace(photos=(stray, *entry.photos)))
    backups.back_up(evening.data, backup)
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("photos/../../stray", b"Out of place.")
    restore(evening, backup)
    assert (shown(evening.data), [*tmp_path.rglob("stray")]) == ([PAGE, SKETCH], [])


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: rot(file, "page")])
def test_a_lost_file_is_named_and_stops_no_export_or_backup(evening, backup, tmp_path, harm):
    harm(file_of(evening.data, PAGE))
    assert (read_journal(evening.data, 1).damage, shown(evening.data)) == (MISSING, [SKETCH])
    assert health(evening.data).text == MISSING
    assert MISSING in command(evening.data, "backup", tmp_path / "rest.db").stderr
    with backups.checked(tmp_path / "rest.db") as rest:
        assert [content for _, content in rest.photos()] == [SKETCH]

    evening.play("write Since the backup.")
    restore(evening, backup)
    restore(evening, evening.data / "replaced-1.db")
    assert shown(evening.data) == [PAGE, SKETCH]
    assert evening.store.entries(1)["prologue"].text == "Since the backup."


def test_one_that_is_removed_during_a_backup_is_not_called_missing(evening, tmp_path, mocker):
    def append(*arguments, real=photo_archive.append):
        evening.table.shelf.save_photos(
            1, "prologue", evening.table.shelf.entry(1, "prologue").photos[:1]
        )
        return real(*arguments)

    mocker.patch.object(photo_archive, "append", append)
    assert backups.back_up(evening.data, tmp_path / "backup.db").missing == []


def test_a_snapshot_mends_an_entry_but_brings_back_no_removed_photograph(evening):
    evening.restart()
    evening.table.shelf.save_photos(
        1, "prologue", evening.table.shelf.entry(1, "prologue").photos[1:]
    )
    evening.close()
    snapshots.latest_first(evening.data)[0].unlink()
    (evening.data / "tales.db").unlink()
    evening.restart()
    assert (read_journal(evening.data, 1).damage, shown(evening.data)) == (MISSING, [SKETCH])


@pytest.mark.parametrize("is_large", [False, True])
def test_damage_to_an_entry_costs_no_file(evening, mocker, is_large):
    evening.play(BEAST)
    evening.close()
    mocker.patch("eerie_box.store.database.is_large", return_value=is_large)
    with closing(sqlite3.connect(evening.data / "tales.db")) as file, file:
        file.execute("DELETE FROM entries")
    evening.restart()
    evening.wait(0.1)
    assert shown(evening.data) == [PAGE, SKETCH]


def test_what_a_mending_leaves_unclaimed_is_kept_with_the_damaged_file(evening):
    evening.close()
    snapshots.forget(evening.data)
    rot(evening.data / "tales.db", "width")
    evening.restart()
    assert "damaged-1.db-photos" in evening.spoken[-1]
    assert (shown(evening.data), on_disk(evening.data, "damaged-1.db-photos")) == ([PAGE], {SKETCH})
    assert [file.name for file in kept_copies(evening.data, "")] == ["damaged-1.db"]
    remove_copy(evening.data, "", "damaged-1.db")
    assert not [*evening.data.glob("damaged*")]


def test_the_nightly_backup_notices_them_needs_room_for_them_and_spares_a_sound_one(
    tmp_path, mocker
):
    def counts():
        """Of the photographs in each backup, the latest first."""
        for backup in backups_in(folder):
            with backups.checked(backup.path) as checked:
                yield len([*checked.photos()])

    mocker.patch.object(backup_jobs, "run", side_effect=lambda job, *paths: job(*paths))
    folder, page = tmp_path / "backups", PAGE * 100_000
    with closing(Box(tmp_path / "data", folder)) as box:
        box.play(BEAST)
        box.night("Once.")
        add_photos(box.table.shelf, 1, "prologue", page)
        full = mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=len(page)))
        box.rest(0)
        box.rest(LULL)
        assert box.problems == [f"{folder} is full"]
        mocker.stop(full)
        box.service.nightly.back_up().result()
        assert next(counts()) == 1

        file_of(box.data, page).unlink()
        for _ in range(KEPT + 1):
            box.night("Again.")
        assert MISSING[1:-1] in box.problems[0]
        assert [*counts()][: KEPT + 1] == [0] * KEPT + [1]
