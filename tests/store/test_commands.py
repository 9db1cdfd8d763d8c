"""The commands that keep tales, and the socket by which they reach the service."""

import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from eerie_box import client
from eerie_box.cli.transcript import JsonTranscript, PlainTranscript
from eerie_box.errors import StoreError
from eerie_box.journal.model import Entry
from eerie_box.store import backups
from eerie_box.store.reading import read_journal, read_store
from eerie_box.store.records import SavedMove
from eerie_box.system.posix import socket_address
from tests.store.test_damage import command, files
from tests.support import flips
from tests.support.evening import BEAST, Evening
from tests.support.journals import exported
from tests.support.process import EERIE_BOX, PATIENCE
from tests.support.waiting import until

ESCAPES = "a\x1b]0;title\x07 \x9b2J \x00\x08z"


def backup_of(folder, words):
    with closing(Evening(folder)) as evening:
        evening.play(BEAST, f"write {words}")
        backups.back_up(folder, folder / "backup.db")
    return folder / "backup.db"


@pytest.mark.parametrize(
    "harm",
    [
        lambda file: flips.flip(file, 8 * file.read_bytes().index(b"CREATE TABLE box")),
        lambda file: flips.flip(file, 8 * file.read_bytes().index(b"open_tale") + 7),
        lambda file: flips.flip(file, 8 * 63 + 2),
        lambda file: file.write_bytes(os.urandom(9000)),
        lambda file: (file.unlink(), file.mkdir()),
    ],
    ids=["a table's form", "not UTF-8", "a newer format", "noise", "a folder"],
)
def test_restore_works_whatever_state_the_database_is_in(tmp_path, harm):
    backup, data = backup_of(tmp_path / "good", "Good."), backup_of(tmp_path / "bad", "Bad.").parent
    harm(data / "tales.db")
    assert "Restored" in command(data, "restore", backup).stdout
    assert read_journal(data, None).pages[0].writing == "Good."


def test_two_restores_at_once_each_bring_in_their_own_file(tmp_path):
    data, files = tmp_path / "data", [backup_of(tmp_path / words, words) for words in "AB"]
    restores = [
        subprocess.Popen([*EERIE_BOX, "restore", file, "--data", data], stdout=subprocess.DEVNULL)
        for file in files
    ]
    assert [restore.wait(PATIENCE) for restore in restores] == [0, 0]
    (tmp_path / "first").mkdir()
    (data / "replaced-2.db").rename(tmp_path / "first" / "tales.db")
    held = {read_journal(folder, None).pages[0].writing for folder in (tmp_path / "first", data)}
    assert held == {"A", "B"}


def test_a_failed_restore_leaves_nothing_waiting(tmp_path, mocker):
    backup = backup_of(tmp_path, "Kept.")
    mocker.patch.object(backups, "back_up", side_effect=StoreError("No room."))
    assert command(tmp_path, "restore", backup).exit_code == 1
    assert not (tmp_path / backups.INCOMING).exists()


def test_a_save_that_a_kill_cut_short_is_read_past_with_nothing_changed(evening, tmp_path):
    evening.play(BEAST, "write Kept.")
    with evening.store.database as file:
        file.execute("PRAGMA cache_size = 1")  # so that half of the save reaches the file
        file.execute("UPDATE entries SET text = hex(zeroblob(99999))")
        killed = shutil.copytree(evening.data, tmp_path / "killed")
        file.rollback()
    before = files(killed)
    with read_store(killed) as records:
        assert (records.entries(1)["prologue"].text, records.damage) == ("Kept.", "")
    assert (files(killed), len(before)) == (before, 2)


def test_a_reader_has_let_go_of_the_file_before_it_reads_at_leisure(evening):
    evening.play(BEAST)
    with read_store(evening.data) as records:
        evening.play("card 4H")
        assert len(records.moves(1)) == 1


def test_escape_sequences_reach_no_terminal_and_no_export(evening):
    reply = evening.play(BEAST)
    evening.store.put_entry(1, "prologue", Entry("Prologue", ESCAPES))
    journal = replace(read_journal(evening.data, 1), title=ESCAPES)
    reply = replace(reply, says=ESCAPES)
    shown = [exported(journal, form).decode() for form in ("md", "html", "json")]
    shown += (
        kind().answer(reply, evening.table.tale) for kind in (JsonTranscript, PlainTranscript)
    )
    evening.store.add_move(1, SavedMove(1, "wait"), replace(evening.view, title=ESCAPES))
    shown.append(command(evening.data, "tales").stdout)
    for text in shown:
        assert "2J" in text
        assert not set(text) & set("\x1b\x07\x9b\x00\x08")
    assert json.loads(shown[2])["pages"][0]["writing"] == ESCAPES


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of a hang-up at once")
def test_watchers_that_leave_are_let_go_at_once(tmp_path):
    with client.reach(tmp_path) as box:
        staying = box.watch()
        staying._socket.shutdown(socket.SHUT_WR)
        box.ask("state")
        assert staying.receive(PATIENCE)  # so its own threads have started
        before = set(threading.enumerate())
        for _ in range(30):
            with closing(client.Connection(tmp_path)) as watcher:
                watcher.ask("watch")
        until(lambda: set(threading.enumerate()) <= before, threading.enumerate)
        box.ask(BEAST)
        until(lambda: staying.receive(PATIENCE).tale)


def test_the_socket_recovers_from_running_out_of_descriptors(tmp_path, mocker, caplog):
    accept, failures = socket.socket.accept, [OSError(errno.EMFILE, "Too many open files")] * 2

    def failing(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    mocker.patch("socket.socket.accept", failing)
    with client.reach(tmp_path) as box:
        assert box.ask("state").ok
    assert caplog.text.count("Too many open files") == 1


def test_a_frozen_service_is_not_waited_for(tmp_path, mocker):
    mocker.patch.object(client, "TIMEOUT", 0.05)
    with socket.socket(socket.AF_UNIX) as frozen, socket_address(tmp_path) as address:
        frozen.bind(address)
        frozen.listen()
        assert "service does not answer" in command(tmp_path, "cards", "unbind", "5H").stderr
