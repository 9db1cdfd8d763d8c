"""The backups that a box makes by itself, on a virtual clock."""

import shutil
import threading
from pathlib import Path

import pytest
from msgspec.structs import replace

from eerie_box.config.tables import BackupsSettings, Config
from eerie_box.errors import ConfigError
from eerie_box.store import backup_jobs, backups
from eerie_box.store.backup_places import STICK, backups_in, own_backups
from eerie_box.store.nightly import BETWEEN_NIGHTS, KEPT, LULL, SETTLING
from eerie_box.store.records import Records
from tests.store.test_damage import rot
from tests.support.evening import BEAST, Evening
from tests.support.process import PATIENCE, RunningBox
from tests.support.waiting import until


class Box(Evening):
    def __init__(self, data, folder=""):
        super().__init__(data, replace(Config(), backups=BackupsSettings(str(folder))))

    def rest(self, seconds):
        self.clock.skip(seconds)
        self.wait(0.1)
        for thread in threading.enumerate():
            if thread.name == "backup":
                thread.join(PATIENCE)
        self.wait(0.1)

    def night(self, words):
        self.rest(BETWEEN_NIGHTS + 1)
        self.play(f"write {words}")
        self.rest(LULL)

    @property
    def problems(self):
        return [fault.problem for fault in self.box.faults.all()]


def last_words(place):
    """Of each backup there, the latest first."""
    words = []
    for backup in backups_in(place):
        with backups.checked(backup.path) as copy:
            words.append(Records(copy.database).entries(1)["prologue"].text.split()[-1])
    return words


@pytest.fixture(autouse=True)
def jobs(mocker):
    """Each is done in this process, which is quicker."""
    return mocker.patch.object(backup_jobs, "run", side_effect=lambda job, *paths: job(*paths))


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """It is plugged in while its folder is there."""
    monkeypatch.setenv(STICK, str(tmp_path / "stick"))
    monkeypatch.setattr("os.path.ismount", lambda path: Path(path).exists())
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def box(tmp_path, stick):
    with Box(tmp_path / "data") as box:
        box.play(BEAST, "write first")
        yield box


def test_a_box_that_is_left_on_backs_up_in_a_lull_and_soon_after_a_tale_is_shelved(box, stick):
    box.rest(LULL - 1)
    assert last_words(stick) == []
    box.rest(1)
    assert last_words(stick) == ["first"]
    box.play("write second", "shelve")
    box.rest(SETTLING)
    assert last_words(stick) == ["second"]


def test_a_night_that_was_missed_is_made_up_at_the_next_start_and_only_once(box, stick, jobs):
    for _ in range(2):
        box.restart()
        box.rest(SETTLING)
    assert (last_words(stick), jobs.call_count) == (["first"], 1)


def test_the_lamp_is_no_reason_for_a_backup(box, jobs):
    box.rest(LULL)
    box.play("volume 3")
    box.rest(LULL)
    assert jobs.call_count == 1


def test_it_keeps_its_last_nights_and_prunes_nothing_else(box, stick):
    box.rest(LULL)
    (first,) = stick.iterdir()
    others = ["eerie-box-00000000-0001-2020-01-01.db", "eerie-box-2020-01-01.db", "photo.jpg"]
    for name in others:
        shutil.copy(first, stick / name)
    for night in range(KEPT + 1):
        box.night(night)
    assert last_words(stick) == ["5", "4", "3", "2", "1", "first", "first"]
    assert {path.name for path in {*stick.iterdir()} - {*own_backups(box.data, "")}} == {*others}


def test_a_blank_box_writes_nothing_and_its_tales_are_numbered_after_the_last_boxs(box, stick):
    box.rest(LULL)
    with Box(box.data.with_name("blank")) as blank:
        blank.rest(SETTLING)
        assert last_words(stick) == ["first"]
        blank.play(BEAST)
        for night in range(KEPT + 1):
            blank.night(night)
    assert last_words(stick) == ["5", "4", "3", "2", "1", "first"]


def test_backups_from_before_a_mending_are_never_pruned(box, stick):
    box.rest(LULL)
    box.close()
    rot(box.data / "tales.db", "first")
    box.restart()
    for night in range(KEPT + 1):
        box.night(night)
    assert last_words(stick)[KEPT:] == ["first"]


def test_a_stick_that_is_pulled_is_told_of_and_made_up_for(box, stick, jobs):
    box.rest(LULL)
    save, pocket = jobs.side_effect, stick.with_name("pocket")
    jobs.side_effect = lambda *job: (save(*job), stick.rename(pocket))[0]
    box.night("second")
    assert box.problems == ["the USB stick was pulled out before its backup was finished"]
    assert last_words(pocket) == ["first"]
    assert not any("backup" in said for said in box.spoken)

    jobs.side_effect = save
    pocket.rename(stick)
    box.night("third")
    assert (box.problems, last_words(stick)) == ([], ["third", "first"])
    assert len([*stick.iterdir()]) == 2


def test_a_full_stick_keeps_what_it_has_and_does_not_hold_up_the_folder(tmp_path, stick, mocker):
    with Box(tmp_path / "data", tmp_path / "new/folder") as box:
        box.play(BEAST, "write first")
        box.rest(LULL)
        usage = shutil.disk_usage(tmp_path)
        mocker.patch(
            "shutil.disk_usage", lambda at: usage._replace(free=0) if at == stick else usage
        )
        box.night("second")
        assert box.problems == ["the USB stick is full"]
    assert last_words(stick) == ["first"]
    assert last_words(tmp_path / "new/folder") == ["second", "first"]


def test_a_backup_that_reads_back_damaged_gets_no_name_and_displaces_none(box, stick, mocker):
    box.rest(LULL)
    mocker.patch.object(backups, "uncache", lambda file: rot(file, "second"))
    box.night("second")
    assert ("failing" in box.problems[0], last_words(stick)) == (True, ["first"])


def test_the_buttons_back_up_before_they_switch_off(tmp_path, stick, mocker):
    seen = []
    mocker.patch("subprocess.run", side_effect=lambda *_, **__: seen.append(last_words(stick)))
    with Evening(tmp_path / "data", 'power_off = ["true"]') as box:
        box.play(BEAST, "write first")
        box.table.on_power_off()
        until(lambda: box.wait(0.1) or seen, "the box to switch off")
    assert seen == [["first"]]


def test_a_real_box_backs_up_as_it_stops(tmp_path):
    (tmp_path / "box.toml").write_text(f"[backups]\nfolder = '{tmp_path / 'kept'}'")
    with RunningBox("--data", tmp_path / "data", "--config", tmp_path / "box.toml") as box:
        box.send(BEAST)
        box.send("write first")
        assert box.terminate() == 0
    assert last_words(tmp_path / "kept") == ["first"]


def test_a_box_with_no_folder_and_no_stick_has_none_of_this(evening):
    assert evening.service.nightly is None


def test_a_folder_that_depends_on_where_the_box_was_started_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="full path"):
        Evening(tmp_path, '[backups]\nfolder = "backups"')
