"""`tales`, `backup`, `restore` and `cards`, with the service running and without."""

import os
import subprocess
from contextlib import nullcontext

import pytest

from eerie_box.games.english_eerie.library import shipped_file
from eerie_box.store.reading import read_journal, read_store
from firmware_bridge.emulators import Pn532Emulator
from tests.support.evening import BEAST
from tests.support.process import EERIE_BOX, PATIENCE, RunningBox, eerie_box
from tests.support.waiting import until


def read_tags(data):
    with read_store(data) as records:
        return records.tags()


def script(data, *lines):
    assert eerie_box("run", "--data", data, "--script", "-", stdin="\n".join(lines)).returncode == 0


def test_tales_are_listed_latest_first(tmp_path):
    assert "no tales yet" in eerie_box("tales", "--data", tmp_path).stdout
    script(tmp_path, BEAST, "begin english-eerie detox resolve=3")
    _, latest, earlier = eerie_box("tales", "--data", tmp_path).stdout.splitlines()
    assert latest.split()[2:] == ["Detox", "english-eerie", "Day", "1", "(open)"]
    assert earlier.startswith("1 ")


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
def test_a_backup_carries_everything_and_a_restore_keeps_what_it_replaces(tmp_path, running):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "backup.db"
    for data, scenario in ((old, "detox"), (new, "the-inn")):
        (data / "scenarios").mkdir(parents=True)
        (data / "scenarios" / "mine.toml").write_bytes(shipped_file(scenario))
    with RunningBox("--data", old) as box:
        for line in (BEAST, "card 4H", "write Née.", "bind 0001234567 5H"):
            box.send(line)
        assert "Tales: 1" in eerie_box("backup", file, "--data", old).stdout
    script(new, "begin english-eerie mine resolve=3", "write Replaced.")

    with RunningBox("--data", new) if running else nullcontext() as box:
        assert "replaced-1.db" in eerie_box("restore", file, "--data", new).stdout
        with nullcontext(box) if running else RunningBox("--data", new) as box:
            assert box.send("tag 0001234567")["state"]["cards"] == ["4H", "5H"]
    assert read_journal(new, None).pages[1].writing == "Née."
    assert (new / "scenarios" / "mine.toml").read_bytes() == shipped_file("detox")

    eerie_box("restore", new / "replaced-1.db", "--data", new)
    assert read_journal(new, None).pages[0].writing == "Replaced."
    assert (new / "scenarios" / "mine.toml").read_bytes() == shipped_file("the-inn")


def test_a_bad_backup_is_refused_and_an_old_one_is_never_overwritten(tmp_path):
    data, file = tmp_path / "data", tmp_path / "backup.db"
    script(data, BEAST, "write Kept.")
    eerie_box("backup", file, "--data", data)
    whole = file.read_bytes()
    assert "already there" in eerie_box("backup", file, "--data", data).stderr
    assert "No such file" in eerie_box("backup", tmp_path / "no" / "x.db", "--data", data).stderr
    for content in (b"", b"a letter", whole[: len(whole) // 2]):
        file.write_bytes(content)
        done = eerie_box("restore", file, "--data", data)
        assert (done.returncode, "is damaged" in done.stderr) == (1, True)
    assert read_journal(data, None).pages[0].writing == "Kept."


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
def test_cards_are_bound_listed_and_unbound(tmp_path, running):
    def cards(*arguments):
        return eerie_box("cards", "--data", tmp_path, *arguments)

    with RunningBox("--data", tmp_path) if running else nullcontext():
        assert "No cards" in cards().stdout
        cards("bind", "1a:2b:3c:4d", "five", "of", "hearts")
        assert cards("list").stdout.split() == ["5H", "five", "of", "hearts", "1A2B3C4D"]
        taken = cards("bind", "1A2B3C4D", "6H")
        assert (taken.returncode, "five of hearts" in taken.stderr) == (1, True)
        assert read_tags(tmp_path) == {"1A2B3C4D": "5H"}
        cards("unbind", "5H")
        assert "No cards" in cards().stdout


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
def test_guided_enrolment_from_the_command_line(tmp_path, running):
    with Pn532Emulator() as reader:
        config = tmp_path / "box.toml"
        config.write_text(f'[scanner]\nkind = "pn532"\nport = "{reader.port}"')
        where = ["--config", config, "--data", tmp_path]
        with (
            RunningBox(*where) if running else nullcontext(),
            subprocess.Popen(
                [*EERIE_BOX, "cards", "enrol", *where],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                bufsize=1,
            ) as enrolling,
        ):
            until(lambda: "four of hearts" in enrolling.stdout.readline())
            enrolling.stdin.write("s\n")
            until(lambda: "five of hearts" in enrolling.stdout.readline())
            reader.lay("1A2B3C4D")
            until(lambda: "six of hearts" in enrolling.stdout.readline())
            enrolling.stdin.write("f\n")
            assert enrolling.wait(PATIENCE) == 0
    assert eerie_box("cards", "--data", tmp_path).stdout.split()[::4] == ["5H", "1A2B3C4D"]


def test_an_enrolment_whose_command_dies_gives_the_box_back(tmp_path):
    with RunningBox("--simulate", "--data", tmp_path) as box:
        command = [*EERIE_BOX, "cards", "enrol", "--data", tmp_path]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as enrolling:
            until(lambda: box.send("state")["mode"] == "enrolling")
            enrolling.kill()
        until(lambda: box.send("state")["mode"] == "lamp")


def test_scenarios_are_backed_up_before_any_tale_whatever_their_names(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "backup.db"
    eerie_box("scenarios", "--data", old, "new", "Mine")
    latin = os.fsdecode(b"caf\xe9.toml")
    (old / "scenarios" / latin).write_text("# Not finished")
    eerie_box("backup", file, "--data", old)
    eerie_box("restore", file, "--data", new)
    assert "mine" in eerie_box("scenarios", f"--data={new}").stdout
    assert (new / "scenarios" / latin).read_text() == "# Not finished"


def test_a_scenario_that_cannot_be_kept_stops_a_backup_and_a_restore(tmp_path):
    script(tmp_path, BEAST)
    eerie_box("backup", tmp_path / "old.db", "--data", tmp_path)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "gone.toml").symlink_to("nowhere")
    for command in (("backup", tmp_path / "new.db"), ("restore", tmp_path / "old.db")):
        done = eerie_box(*command, "--data", tmp_path)
        assert (done.returncode, "gone.toml" in done.stderr) == (1, True)
    script(tmp_path, BEAST)


def test_an_export_cannot_take_the_place_of_the_tales(tmp_path):
    script(tmp_path, BEAST)
    assert eerie_box("export", "-o", tmp_path / "tales.db", "--data", tmp_path).returncode == 2
    assert read_journal(tmp_path, None).tale == 1


def test_what_the_system_refuses_is_one_line(tmp_path):
    done = eerie_box("backup", tmp_path / ("x" * 300), "--data", tmp_path)
    assert done.returncode
    assert len(done.stderr.splitlines()) == 1
